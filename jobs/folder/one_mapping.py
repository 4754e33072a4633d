"""One mapping for a whole run. Workers read and recognize; labels are given here, in file order."""

from collections.abc import Iterator
from pathlib import Path

from pii_ingest.mask.labels.mapping import Mapping

from ..errors import JobError
from ..one_file import finish, open_masking, read_and_recognize
from ..outputs import MaskedFile
from ..prepared import Prepared
from ..records import FileOutcome, Task, failure
from ..storage import mappings
from ..storage.files import sync_folder
from ..storage.locks import turn
from ..storage.numbers import highest
from ..workers.pool import Pool

_MOST_WAITING_BYTES = 64 * 2**20


def _write(
    batch: list[tuple[Task, MaskedFile]], path: Path, mapping: Mapping, key: bytes | None
) -> list[FileOutcome]:
    """The mapping first, and no output if that fails."""
    try:
        mappings.save(path, mapping, key)
    except OSError as error:
        return [failure(task, error) for task, _ in batch]
    sync_folder(path.parent)
    outcomes = []
    for task, finished in batch:
        try:
            outcomes.append(finished.write())
        except (JobError, OSError) as error:
            outcomes.append(failure(task, error))
    return outcomes


def under_one_mapping(tasks: list[Task], path: Path, prepared: Prepared, pool: Pool) -> Iterator[FileOutcome]:
    with turn(path):
        masking = open_masking(path, highest(*(task.counters for task in tasks)), prepared)
        batch: list[tuple[Task, MaskedFile]] = []
        size = 0
        for count, (task, draft) in enumerate(pool.in_order(read_and_recognize, tasks)):
            try:
                finished = finish(task, draft.result(), masking)
            except Exception as error:
                yield failure(task, error)
                continue
            batch.append((task, finished))
            size += sum(map(len, finished.contents.values()))
            # Saving the growing mapping after every file would take quadratic time.
            if len(batch) > count // 4 or size > _MOST_WAITING_BYTES:
                yield from _write(batch, path, masking.mapping, prepared.mapping_key)
                batch, size = [], 0
        if batch:
            yield from _write(batch, path, masking.mapping, prepared.mapping_key)
