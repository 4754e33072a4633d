"""The ledger's SQLite file. If it is damaged or cannot be written, a run goes on without it."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from ..errors import JobError
from ..storage.files import touch_secret

VERSION = 1
# A ledger that lacks a table gets it, and an earlier release passes over the tables that it does not know.
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS inputs (
    path BLOB PRIMARY KEY, stamp TEXT, digest TEXT, settings TEXT, mapping BLOB, outputs TEXT, purged INTEGER
);
CREATE TABLE IF NOT EXISTS mappings (path BLOB PRIMARY KEY, stamp TEXT, counters TEXT);
CREATE TABLE IF NOT EXISTS purges (mapping BLOB PRIMARY KEY, counters TEXT);
CREATE TABLE IF NOT EXISTS doubts (path BLOB PRIMARY KEY, doubts TEXT);
CREATE TABLE IF NOT EXISTS skipped (path BLOB PRIMARY KEY, state TEXT);
CREATE INDEX IF NOT EXISTS inputs_by_mapping ON inputs (mapping);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_KEY_COLUMNS = {
    "inputs": "path",
    "mappings": "path",
    "purges": "mapping",
    "doubts": "path",
    "skipped": "path",
}
# A commit waits for the disk, so records are saved up. A crash loses at most this much work.
_COMMIT_SECONDS = 0.5
Tables = dict[str, list[Any]]


class LedgerFile:
    def __init__(self, path: Path, read_only: bool, only: Sequence[bytes]) -> None:
        """With `only`, it reads the rows with those keys and no others."""
        self._path, self._read_only, self._only = path, read_only, only
        self._unsaved: list[tuple[str, tuple[object, ...]]] = []
        self._saved_at = time.monotonic()

    def read(self) -> Tables:
        """Opens it, and gives the rows of each table."""
        path, read_only = self._path, self._read_only
        try:
            return self._open(None if read_only and not path.exists() else path)
        except sqlite3.OperationalError as error:
            if read_only and error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                # Going on without its purges could give a number twice.
                raise JobError("another program holds {path}", code="ledger-held", path=path) from None
            return self._open(None)  # the disk is full, or a share cannot lock it
        except sqlite3.DatabaseError:  # it is damaged
            if not read_only:
                path.unlink()
            return self._open(None if read_only else path)

    def _open(self, path: Path | None) -> Tables:
        if path and not path.exists():
            touch_secret(path)
        self._is_on_disk = path is not None
        self._database = database = sqlite3.connect(path or ":memory:")
        try:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise JobError("{path} was written by a newer pii-ingest", code="newer-ledger", path=path)
            present = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
            if not present.issuperset(_KEY_COLUMNS) and not self._read_only:
                with suppress(sqlite3.OperationalError):  # on a full disk, what it holds still counts
                    database.executescript(_SCHEMA)
                database.rollback()
            return {table: self._rows(table) if table in present else [] for table in _KEY_COLUMNS}
        except BaseException:
            database.close()
            raise

    def _rows(self, table: str) -> list[Any]:
        keys = self._only
        where = f" WHERE {_KEY_COLUMNS[table]} IN ({', '.join('?' * len(keys))})" if keys else ""
        return self._database.execute(f"SELECT * FROM {table}{where}", keys).fetchall()

    def write(self, statement: str, *values: object) -> None:
        """It takes effect at the next save."""
        if not self._read_only:
            self._unsaved.append((statement, values))

    def save(self) -> bool:
        """Whether the records reached the disk."""
        unsaved, self._unsaved, self._saved_at = self._unsaved, [], time.monotonic()
        try:
            with self._database:
                for statement, values in unsaved:
                    self._database.execute(statement, values)
        except sqlite3.Error:
            return False
        return self._is_on_disk

    def save_now_and_then(self) -> None:
        if time.monotonic() - self._saved_at > _COMMIT_SECONDS:
            self.save()

    def close(self) -> None:
        with closing(self._database):
            self.save()
