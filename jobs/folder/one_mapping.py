"""One mapping for a whole run. Workers read and recognize; labels are given here, in file order."""

from collections.abc import Iterator
from pathlib import Path

from ..errors import JobError
from ..masking import Masking
from ..one_file import mask_in_memory, open_masking, read_and_recognize
from ..outputs import MaskedFile
from ..prepared import Prepared
from ..records import FileOutcome, Task, failure
from ..storage import mappings
from ..storage.files import sync_folder
from ..storage.locks import file_lock
from ..storage.numbers import highest
from ..workers.pool import Pool
from .ledger import Ledger

_MOST_WAITING_BYTES = 64 * 2**20


def _write(batch: list[MaskedFile], path: Path, masking: Masking, ledger: Ledger) -> list[FileOutcome]:
    """The mapping first, and no output if that fails."""
    try:
        mappings.save(path, masking.mapping, masking.prepared.mapping_key)
    except OSError as error:
        return [failure(masked_file.task, error) for masked_file in batch]
    sync_folder(path.parent)
    ledger.record_numbers(path, masking.mapping.counters)
    outcomes = []
    for masked_file in batch:
        try:
            outcomes.append(masked_file.write())
        except (JobError, OSError) as error:
            outcomes.append(failure(masked_file.task, error))
    return outcomes


def under_one_mapping(
    tasks: list[Task], path: Path, prepared: Prepared, pool: Pool, ledger: Ledger
) -> Iterator[FileOutcome]:
    with file_lock(path):
        masking = open_masking(path, highest(*(task.counters for task in tasks)), prepared)
        batch: list[MaskedFile] = []
        size = 0
        for count, (task, future) in enumerate(pool.in_order(read_and_recognize, tasks)):
            try:
                masked_file = mask_in_memory(task, future.result(), masking)
            except Exception as error:
                yield failure(task, error)
                continue
            batch.append(masked_file)
            size += sum(map(len, masked_file.contents.values()))
            # Saving the growing mapping after every file would take quadratic time.
            if len(batch) > count // 4 or size > _MOST_WAITING_BYTES:
                yield from _write(batch, path, masking, ledger)
                batch, size = [], 0
        if batch:
            yield from _write(batch, path, masking, ledger)
