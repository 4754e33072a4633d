"""Any folder above a mapping may hold a ledger that remembers it, and the numbers that it gave."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ..records import Counters
from ..storage.numbers import highest
from .ledger import NAME, Ledger


class LedgersAbove:
    """Each ledger is read once."""

    def __init__(self, only: Sequence[Path] = ()) -> None:
        """`only` are all the mappings that it will be asked about, where they are few."""
        self._only = only
        self._by_folder: dict[Path, dict[Path, Ledger]] = {}

    def _from(self, folder: Path) -> dict[Path, Ledger]:
        if folder not in self._by_folder:
            ledgers = {} if folder.parent == folder else dict(self._from(folder.parent))
            if os.access(folder / NAME, os.R_OK):
                with closing(Ledger(folder, read_only=True, only=self._only)) as ledger:
                    ledgers[folder] = ledger
            self._by_folder[folder] = ledgers
        return self._by_folder[folder]

    def folders_that_know(self, mapping: Path) -> list[Path]:
        return [folder for folder, ledger in self._from(mapping.parent).items() if ledger.knows(mapping)]

    def numbers_given(self, *mappings: Path | None) -> Counters:
        known = ((ledger, path) for path in mappings if path for ledger in self._from(path.parent).values())
        return highest(*(ledger.numbers_given(path) for ledger, path in known))

    def lost_numbers_under(self, folder: Path) -> list[tuple[Path, Counters]]:
        """The highest given by each mapping under a folder that is no longer there."""
        ledgers = dict(self._from(folder))
        for path in folder.rglob(NAME):
            ledgers |= self._from(path.parent)
        lost = (one for ledger in ledgers.values() for one in ledger.lost_numbers())
        return [(mapping, counters) for mapping, counters in lost if mapping.is_relative_to(folder)]
