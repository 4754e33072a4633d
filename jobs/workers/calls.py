"""What a run asks of its workers. The masker is imported inside, so that only a worker loads it."""

from ..records import FileOutcome, Task


def mask_and_write(task: Task) -> FileOutcome:
    from .. import one_file

    return one_file.mask_and_write(task)
