"""What was done before, so that no work is repeated and no number given twice. It holds no document text."""

import hashlib
import json
import os
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from ..errors import JobError
from ..records import Counters, Doubts, FileOutcome, Task
from ..storage.files import stamp
from ..storage.numbers import highest
from .ledger_file import LedgerFile

NAME = ".pii-ingest.sqlite"


class State(Enum):
    DUE = auto()
    CURRENT = auto()
    # It would be due for new settings or a lost output, but its mapping was purged.
    PURGED = auto()


class _Input(NamedTuple):
    stamp: str
    digest: str
    settings: str
    mapping: bytes | None
    outputs: str  # JSON: a path -> its stamp
    purged: bool


class _Mapping(NamedTuple):
    stamp: str  # empty if no run has written it
    counters: str  # JSON


class Ledger:
    """Paths in its folder are stored relative to it. Losing a record is no error."""

    def __init__(self, folder: Path, read_only: bool = False, only: Sequence[Path] = ()) -> None:
        """With `only`, it reads the records of those paths and no others."""
        self._folder, self._prefix = folder, str(folder).rstrip(os.sep) + os.sep
        self._file = LedgerFile(folder / NAME, read_only, list(map(self._key, only)))
        rows = self._file.read()
        self._inputs = {key: _Input(*row) for key, *row in rows["inputs"]}
        self._mappings = {key: _Mapping(*row) for key, *row in rows["mappings"]}
        self._purges: dict[bytes, str] = dict(rows["purges"])
        self._doubts: dict[bytes, str] = dict(rows["doubts"])
        self._skipped: dict[bytes, str] = dict(rows["skipped"])

    def close(self) -> None:
        self._file.close()

    def _name(self, path: Path) -> str:
        return str(path).removeprefix(self._prefix)

    def _key(self, path: Path) -> bytes:
        return os.fsencode(self._name(path))

    def _stamp_of(self, name: str) -> str:
        return stamp(os.path.join(self._prefix, name))  # noqa: PTH118 - three times as fast

    def outputs_of(self, source: Path) -> tuple[Path, ...]:
        known = self._inputs.get(self._key(source))
        return tuple(self._folder / name for name in json.loads(known.outputs)) if known else ()

    def untouched_outputs(self, source: Path) -> frozenset[Path]:
        """Those that are as they were written."""
        known = self._inputs.get(self._key(source))
        saved = json.loads(known.outputs) if known else {}
        # Backup programs move the change time, which is the last part of a stamp.
        same = (name for name in saved if self._stamp_of(name).split()[:2] == saved[name].split()[:2])
        return frozenset(self._folder / name for name in same)

    def mapping_of(self, source: Path) -> Path | None:
        known = self._inputs.get(self._key(source))
        return self._folder / os.fsdecode(known.mapping) if known and known.mapping else None

    def inputs_by_mapping(self) -> dict[Path, Path]:
        """For each mapping, one input that it was used for."""
        sources = (self._folder / os.fsdecode(key) for key in self._inputs)
        return {mapping: source for source in sources if (mapping := self.mapping_of(source))}

    def doubts_of(self, source: Path) -> Doubts:
        count, lines = json.loads(self._doubts.get(self._key(source), "[0, []]"))
        return Doubts(count, tuple(lines))

    def was_skipped(self, source: Path, code: str) -> bool:
        """Whether a run has skipped this very version of the file, for the cause with this code."""
        known = self._skipped.get(self._key(source))
        return known is not None and known == f"{code} {stamp(source)}"

    def record_skipped(self, source: Path, code: str) -> None:
        self._file.write("REPLACE INTO skipped VALUES (?, ?)", self._key(source), f"{code} {stamp(source)}")

    def state_of(self, task: Task, settings: str) -> State:
        known = self._inputs.get(self._key(task.source))
        if not known:
            return State.DUE
        outputs = json.loads(known.outputs)
        is_intact = (
            known.settings == settings
            and known.mapping == (task.mapping and self._key(task.mapping))
            and all(self._stamp_of(name) == saved for name, saved in outputs.items())
            and (known.purged or not task.mapping or self._is_as_recorded(task.mapping))
        )
        if not (is_intact or known.purged) or self._has_changed(task.source, known):
            return State.DUE
        return State.CURRENT if is_intact else State.PURGED

    def _is_as_recorded(self, mapping: Path) -> bool:
        known = self._mappings.get(self._key(mapping))
        return bool(known and known.stamp and known.stamp == stamp(mapping))

    def _has_changed(self, source: Path, known: _Input) -> bool:
        """Reads the file only if it was touched."""
        now = stamp(source)
        if now == known.stamp:
            return False
        with source.open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != known.digest:
                return True
        self._file.write("UPDATE inputs SET stamp = ? WHERE path = ?", now, self._key(source))
        return False

    def check_shared(self, mapping: Path) -> None:
        """If it was lost or replaced, all its files are due, also those that this run does not reach."""
        if not self._is_as_recorded(mapping):
            self._file.write(
                "UPDATE inputs SET settings = '' WHERE mapping = ? AND NOT purged", self._key(mapping)
            )

    def record(self, outcome: FileOutcome, settings: str) -> None:
        result = outcome.result
        outputs = json.dumps({self._name(path): stamp(path) for path in result.outputs})
        mapping = self._key(result.mapping) if result.mapping else None
        row = _Input(outcome.stamp, outcome.digest, settings, mapping, outputs, purged=False)
        self._file.write("REPLACE INTO inputs VALUES (?, ?, ?, ?, ?, ?, ?)", self._key(result.path), *row)
        doubts = json.dumps([result.doubts.count, result.doubts.lines])
        self._file.write("REPLACE INTO doubts VALUES (?, ?)", self._key(result.path), doubts)
        if result.mapping:
            counters = json.dumps(highest(outcome.counters, self.numbers_given(result.mapping)))
            self._file.write(
                "REPLACE INTO mappings VALUES (?, ?, ?)", mapping, stamp(result.mapping), counters
            )
        self._file.save_now_and_then()

    def record_numbers(self, mapping: Path, counters: Counters) -> None:
        """Saves them at once. The stamp stays, so a run sees that the mapping has changed."""
        key, given = self._key(mapping), json.dumps(highest(counters, self.numbers_given(mapping)))
        self._mappings[key] = self._mappings.get(key, _Mapping("", ""))._replace(counters=given)
        self._file.write(
            "INSERT INTO mappings VALUES (?, '', ?) ON CONFLICT (path) DO UPDATE SET counters = ?",
            key,
            given,
            given,
        )
        self._file.save()

    def mappings(self) -> list[Path]:
        """Those that a run wrote."""
        return [self._folder / os.fsdecode(key) for key, known in self._mappings.items() if known.stamp]

    def knows(self, mapping: Path) -> bool:
        return self._key(mapping) in self._mappings

    def counters_in(self, mapping: Path) -> Counters | None:
        """None if something else has written the mapping since it was recorded."""
        if not self._is_as_recorded(mapping):
            return None
        return dict(json.loads(self._mappings[self._key(mapping)].counters))

    def numbers_given(self, mapping: Path) -> Counters:
        """The highest that any mapping at this path has given."""
        key = self._key(mapping)
        recorded = self._mappings[key].counters if key in self._mappings else "{}"
        return highest(json.loads(recorded), json.loads(self._purges.get(key, "{}")))

    def lost_numbers(self) -> Iterator[tuple[Path, Counters]]:
        """The highest given by each mapping that was purged, or is gone in some other way."""
        for key in self._purges.keys() | self._mappings.keys():
            mapping = self._folder / os.fsdecode(key)
            at_purge = json.loads(self._purges.get(key, "{}"))
            yield mapping, at_purge if mapping.exists() else self.numbers_given(mapping)

    def record_purge(self, mapping: Path, counters: Counters) -> None:
        """Unlike other records this one must be saved, or a number could be given twice."""
        key, counters = self._key(mapping), highest(counters, self.numbers_given(mapping))
        self._file.write("REPLACE INTO purges VALUES (?, ?)", key, json.dumps(counters))
        self._file.write("UPDATE inputs SET purged = 1 WHERE mapping = ?", key)
        if not self._file.save():
            raise JobError(
                "cannot write the ledger in {folder}", code="unwritable-ledger", folder=self._folder
            )
