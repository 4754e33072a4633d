"""Deletes old mappings, and nothing else."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from pii_ingest.extract.messages import Notice
from pii_ingest.mask.errors import MappingError
from pii_ingest.mask.labels.mapping import Mapping

from ..errors import JobError, describe
from ..options import StrPath
from ..records import FAILED, PLANNED, PURGED, SKIPPED, FileResult
from ..storage import mappings, naming
from ..storage.files import stamp
from ..storage.locks import folder_lock
from .inbox import existing
from .ledger import Ledger
from .ledgers_above import LedgersAbove
from .plan import folder_of


def _mappings_under(root: Path) -> list[Path]:
    """Those named as mappings, and those that `run --mapping` wrote there under any other name."""
    if not root.is_dir():
        return [root.resolve()]
    with closing(Ledger(root, read_only=True)) as ledger:
        recorded = [path for path in ledger.mappings() if path.is_file() and not path.is_symlink()]
    return sorted({*mappings.find_all(root), *recorded})


def _is_orphan(path: Path, mapping: Mapping) -> bool:
    """A mapping that names no input, such as a dialogue's, never is."""
    stem = str(path).removesuffix(naming.MAPPING)
    renamed_with_it = [Path(stem), Path(f"{stem}.md")] if stem != str(path) else []
    inputs = mappings.inputs_of(path, mapping)
    return bool(inputs) and not any(source.exists() for source in inputs + renamed_with_it)


def _may_be_unmounted(source: Path) -> bool:
    """A share that is not mounted shows as an empty folder, or no drive, above the input's own folder."""
    nearest = next((folder for folder in source.parents if folder.is_dir()), None)
    return nearest is None or (nearest != source.parent and not any(nearest.iterdir()))


class Purge:
    """With both an age in seconds and `orphans`, a mapping must meet both."""

    def __init__(self, older_than: float | None, orphans: bool, dry_run: bool, key: bytes | None) -> None:
        self._older_than, self._orphans, self._dry_run, self._key = older_than, orphans, dry_run, key
        self._above = LedgersAbove()
        self._ledgers: dict[Path, Ledger] = {}
        self._held = ExitStack()

    def go(self, paths: Sequence[StrPath]) -> Iterator[FileResult]:
        """A result for each mapping that is deleted, and for each that should have been."""
        with self._held:
            for root in existing(paths):
                for path in filter(self._is_old, _mappings_under(root)):
                    folders = self._above.folders_that_know(path) or [folder_of(root.resolve())]
                    ledgers = [self._ledger_in(folder) for folder in folders]
                    try:
                        result = self._purge(path, ledgers)
                    except (JobError, OSError) as error:
                        result = FileResult(path, FAILED, describe(error))
                    if result:
                        yield result

    def _is_old(self, path: Path) -> bool:
        return self._older_than is None or time.time() - path.stat().st_mtime >= self._older_than

    def _ledger_in(self, folder: Path) -> Ledger:
        if folder not in self._ledgers:
            if not self._dry_run:
                self._held.enter_context(folder_lock(folder))
            self._ledgers[folder] = self._held.enter_context(closing(Ledger(folder, self._dry_run)))
        return self._ledgers[folder]

    def _purge(self, path: Path, ledgers: list[Ledger]) -> FileResult | None:
        before = stamp(path)
        try:
            mapping = mappings.load(path, self._key)
        except mappings.LockedMappingError:
            # The ledger knows its counters, but only the mapping knows its inputs.
            counters = ledgers[-1].counters_in(path)
            if self._key or self._orphans or counters is None:
                return FileResult(
                    path,
                    FAILED,
                    Notice(
                        "it is encrypted; give the right key with Options.mapping_key", code="purge-needs-key"
                    ),
                )
            mapping = Mapping(counters=counters)
        except MappingError:
            return FileResult(
                path, SKIPPED, Notice("not a mapping that can be read", code="purge-unreadable")
            )
        if self._orphans and not _is_orphan(path, mapping):
            return None
        if self._orphans and any(map(_may_be_unmounted, mappings.inputs_of(path, mapping))):
            return FileResult(
                path,
                SKIPPED,
                Notice("its input may be on a share that is not mounted", code="maybe-unmounted"),
            )
        if self._dry_run:
            return FileResult(path, PLANNED)
        for ledger in ledgers:
            ledger.record_purge(path, mapping.counters)
        if stamp(path) != before or not self._is_old(path):
            return FileResult(path, SKIPPED, Notice("it was written meanwhile", code="written-meanwhile"))
        path.unlink()
        return FileResult(path, PURGED)
