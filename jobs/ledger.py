"""What was done before, so that it is not done again. It holds file names, and no document text."""

import hashlib
import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from pii_ingest.jobs.errors import BusyError, JobError
from pii_ingest.jobs.files import stamp
from pii_ingest.jobs.records import Done

NAME = ".pii-ingest.sqlite"
LOCK = ".pii-ingest.lock"
VERSION = 1
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS inputs (path BLOB PRIMARY KEY, stamp TEXT, digest TEXT, settings TEXT, mapping BLOB, outputs TEXT);
CREATE TABLE IF NOT EXISTS mappings (path BLOB PRIMARY KEY, stamp TEXT, counters TEXT, purged INTEGER);
PRAGMA user_version = {VERSION};
"""


class _Input(NamedTuple):
    stamp: str
    digest: str
    settings: str
    mapping: bytes | None
    outputs: str  # JSON: a path -> its stamp


def _stamp(path: Path) -> str:
    return json.dumps(stamp(path))


@contextmanager
def holding(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    try:
        held = FileLock(folder / LOCK, timeout=0, mode=0o600).acquire()
    except Timeout:
        raise BusyError(f"another run holds {folder}") from None
    except OSError as error:
        raise JobError(
            f"cannot write to {folder} ({error.strerror}); --out with --mapping-dir serves a read-only folder"
        ) from None
    with held:
        yield


class Ledger:
    """Paths are stored relative to its folder. Failing to write it costs only time, and is not an error."""

    def __init__(self, folder: Path, read_only: bool = False) -> None:
        self._folder, self._read_only = folder, read_only
        self._prefix = os.path.join(folder, "")  # noqa: PTH118 - with its closing separator
        try:
            self._open(folder / NAME)
        except sqlite3.OperationalError:  # locked, or the disk is full
            self._open(None)
        except sqlite3.DatabaseError:
            if not read_only:
                (folder / NAME).unlink()
            self._open(None if read_only else folder / NAME)

    def _open(self, path: Path | None) -> None:
        if path and self._read_only:
            path = path if path.exists() else None
        elif path:
            path.touch(0o600)
        self._database = database = sqlite3.connect(path or ":memory:")
        try:
            if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise JobError(f"{path} was written by a newer pii-ingest")
            if not version:
                database.executescript(_SCHEMA)
            database.execute("PRAGMA synchronous = OFF")
            self._inputs = {key: _Input(*rest) for key, *rest in database.execute("SELECT * FROM inputs")}
            self._mappings = {key: rest for key, *rest in database.execute("SELECT * FROM mappings")}
        except BaseException:
            database.close()
            raise

    def close(self) -> None:
        self._database.close()

    def _key(self, path: Path) -> bytes:
        return os.fsencode(str(path).removeprefix(self._prefix))

    def _write(self, *statements: tuple[str, list[tuple[object, ...]]]) -> None:
        if not self._read_only:
            with suppress(sqlite3.Error), self._database:
                for statement, rows in statements:
                    self._database.executemany(statement, rows)

    def outputs_of(self, source: Path) -> list[Path]:
        known = self._inputs.get(self._key(source))
        return [self._folder / name for name in json.loads(known.outputs)] if known else []

    def is_current(self, source: Path, settings: str) -> bool:
        known = self._inputs.get(self._key(source))
        if not known or known.settings != settings:
            return False
        if known.mapping:
            saved, _, purged = self._mappings.get(known.mapping, ("", "", False))
            if not purged and saved != _stamp(self._folder / os.fsdecode(known.mapping)):
                return False
        else:
            purged = False
        # After a purge nothing is masked again, whatever became of the outputs.
        if not purged and any(
            _stamp(self._folder / name) != saved for name, saved in json.loads(known.outputs).items()
        ):
            return False
        if (now := _stamp(source)) == known.stamp:
            return True
        with source.open("rb") as file:
            same = hashlib.file_digest(file, "sha256").hexdigest() == known.digest
        if same:
            self._write(("UPDATE inputs SET stamp = ? WHERE path = ?", [(now, self._key(source))]))
        return same

    def start(self, sources: list[Path], shared_mapping: Path | None) -> None:
        """These are no longer done, even if the run dies before it gets to them."""
        self._write(
            ("UPDATE inputs SET settings = '' WHERE path = ?", [(self._key(source),) for source in sources])
        )
        saved, _, purged = (
            self._mappings.get(self._key(shared_mapping), ("", "", True))
            if shared_mapping
            else ("", "", True)
        )
        if shared_mapping and not purged and saved != _stamp(shared_mapping):
            self._write(("UPDATE inputs SET settings = '' WHERE mapping = ?", [(self._key(shared_mapping),)]))

    def record(self, done: Done, settings: str) -> None:
        result = done.result
        outputs = json.dumps({os.fsdecode(self._key(path)): _stamp(path) for path in result.outputs})
        mapping = result.mapping and self._key(result.mapping)
        row = (self._key(result.path), json.dumps(done.stamp), done.digest, settings, mapping, outputs)
        mappings: list[tuple[object, ...]] = (
            [(mapping, _stamp(result.mapping), json.dumps(done.counters))] if result.mapping else []
        )
        self._write(
            ("REPLACE INTO inputs VALUES (?, ?, ?, ?, ?, ?)", [row]),
            ("REPLACE INTO mappings VALUES (?, ?, ?, 0)", mappings),
        )

    def counters_of(self, mapping: Path, only_purged: bool = True) -> dict[str, int]:
        _, counters, purged = self._mappings.get(self._key(mapping), ("", "{}", False))
        return dict(json.loads(counters)) if purged or not only_purged else {}

    def record_purge(self, mapping: Path, counters: dict[str, int]) -> None:
        """Unlike other writes this one must succeed, or a number could be given twice."""
        try:
            self._database.execute("PRAGMA synchronous = FULL")
            with self._database:
                self._database.execute(
                    "REPLACE INTO mappings VALUES (?, '', ?, 1)", (self._key(mapping), json.dumps(counters))
                )
        except sqlite3.Error:
            raise JobError(f"cannot write the ledger in {self._folder}") from None


def folders_above(path: Path) -> list[Path]:
    """Those with a ledger, the nearest first."""
    return [folder for folder in path.parents if os.access(folder / NAME, os.R_OK)]


class Purges:
    """The last numbers of purged mappings, from whichever ledger above a mapping remembers it."""

    def __init__(self) -> None:
        self._ledgers: dict[Path, Ledger] = {}

    def counters(self, mapping: Path | None) -> dict[str, int]:
        highest: dict[str, int] = {}
        for folder in folders_above(mapping) if mapping else ():
            if folder not in self._ledgers:
                with closing(Ledger(folder, read_only=True)) as ledger:
                    self._ledgers[folder] = ledger
            assert mapping
            for type_, number in self._ledgers[folder].counters_of(mapping).items():
                highest[type_] = max(number, highest.get(type_, 0))
        return highest
