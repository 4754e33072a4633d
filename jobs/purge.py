"""Deletes old mappings, and nothing else."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from pii_ingest.jobs import mappings
from pii_ingest.jobs.ledger import Ledger, folders_above, holding
from pii_ingest.jobs.options import StrPath
from pii_ingest.jobs.records import FAILED, PLANNED, SKIPPED, FileResult
from pii_ingest.jobs.run import existing
from pii_ingest.mask.errors import MappingError
from pii_ingest.mask.mapping import Mapping

PURGED = "purged"


def _is_orphan(path: Path, mapping: Mapping) -> bool:
    """An input whose whole folder is gone may be on a share that is not mounted, and does not count."""
    inputs = [(path.parent / source).resolve() for source in mapping.inputs.values()]
    return bool(inputs) and all(source.parent.is_dir() and not source.exists() for source in inputs)


def purge(
    paths: Sequence[StrPath], older_than: float | None, orphans: bool, dry_run: bool, key: bytes | None
) -> Iterator[FileResult]:
    """With both an age in seconds and `orphans`, a mapping must meet both."""
    with ExitStack() as stack:
        ledgers: dict[Path, Ledger] = {}

        def ledger_in(folder: Path) -> Ledger:
            if folder not in ledgers:
                if not dry_run:
                    stack.enter_context(holding(folder))
                ledgers[folder] = stack.enter_context(closing(Ledger(folder, dry_run)))
            return ledgers[folder]

        for root in existing(paths):
            for path in mappings.find_all(root) if root.is_dir() else [root]:
                if older_than is not None and time.time() - path.stat().st_mtime < older_than:
                    continue
                above = [
                    ledger_in(folder)
                    for folder in folders_above(path) or [root if root.is_dir() else root.parent]
                ]
                try:
                    mapping = mappings.load(path, key)
                except mappings.LockedMappingError:
                    # The ledger knows its counters, but only the mapping knows its inputs.
                    mapping = Mapping(counters=above[0].counters_of(path, only_purged=False))
                    if orphans or not mapping.counters:
                        yield FileResult(path, FAILED, "it is encrypted; give its key with --mapping-key")
                        continue
                except MappingError:
                    yield FileResult(path, SKIPPED, "not a mapping that can be read")
                    continue
                if orphans and not _is_orphan(path, mapping):
                    continue
                if not dry_run:
                    for ledger in above:
                        ledger.record_purge(path, mapping.counters)
                    path.unlink()
                yield FileResult(path, PLANNED if dry_run else PURGED)
