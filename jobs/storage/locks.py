"""Locks between processes.

Each is a transaction on an empty SQLite file: it works on every system, ends with its process, and needs
no library that a run has not loaded already.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from pii_ingest.extract.system import folded

from ..errors import BusyError, JobError

_FOLDER_LOCK = ".pii-ingest.lock"
# Ctrl-C cannot interrupt a wait in SQLite, so a long wait is made of short ones.
_WAIT_SECONDS = 0.2


def _try_to_lock(database: sqlite3.Connection) -> bool:
    try:
        database.execute("PRAGMA journal_mode = MEMORY")  # so that it works on a full disk
        database.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


@contextmanager
def _locked(path: Path, wait: bool) -> Iterator[None]:
    # An existing file is not opened here: closing it would drop the lock of another thread.
    with suppress(FileExistsError):
        path.touch(0o600, exist_ok=False)
    try:
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)) as database:
            while not _try_to_lock(database):
                if not wait:
                    raise BusyError("another run holds {folder}", code="folder-held", folder=path.parent)
            yield
    except sqlite3.Error as error:
        raise JobError("cannot lock {path}: {cause}", code="cannot-lock", path=path, cause=error) from None


def folder_lock(folder: Path) -> AbstractContextManager[None]:
    """Held by the one run or purge that may work in a folder. A second gets BusyError."""
    return _locked(folder / _FOLDER_LOCK, wait=False)


def file_lock(path: Path) -> AbstractContextManager[None]:
    """Waits for its turn. With a shared mapping, it keeps two writers from giving out one label."""
    name = hashlib.sha256(os.fsencode(folded(path.name))).hexdigest()[:8]
    return _locked(path.with_name(f".pii-ingest-{name}.lock"), wait=True)
