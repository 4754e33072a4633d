"""One mapping for a whole run. Workers read and recognize; labels are given here, in file order."""

from collections.abc import Iterator
from pathlib import Path

from pii_ingest.jobs import mappings
from pii_ingest.jobs.one_file import Finished, finish, open_masker
from pii_ingest.jobs.pool import Pool
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.jobs.records import Done, Task, failure
from pii_ingest.mask.mapping import Mapping

_MOST_WAITING_BYTES = 64 * 2**20


def _flush(
    waiting: list[tuple[Task, Finished]], path: Path, mapping: Mapping, prepared: Prepared
) -> Iterator[Done]:
    saved = False
    for task, finished in waiting:
        try:
            if not saved:
                mappings.save(path, mapping, prepared.mapping_key)
                saved = True
            yield finished.write()
        except OSError as error:
            yield failure(task, error)
    waiting.clear()


def under_one_mapping(tasks: list[Task], path: Path, prepared: Prepared, pool: Pool) -> Iterator[Done]:
    with mappings.turn(path):
        masker = open_masker(path, tasks[0].counters, prepared)
        waiting: list[tuple[Task, Finished]] = []
        size = 0
        for count, (task, draft) in enumerate(pool.in_order("do_draft", tasks)):
            try:
                waiting.append((task, finished := finish(task, draft(), prepared, masker)))
            except Exception as error:
                yield failure(task, error)
                continue
            size += sum(map(len, finished.contents.values()))
            # Saving the growing mapping after every file would take quadratic time.
            if len(waiting) > count // 4 or size > _MOST_WAITING_BYTES:
                yield from _flush(waiting, path, masker.mapping, prepared)
                size = 0
        yield from _flush(waiting, path, masker.mapping, prepared)
