"""Writing files so that a crash leaves each one whole or absent."""

import os
import re
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pii_ingest.extract.records import SCRATCH_PREFIX

Stamp = tuple[int, int]
_SCRATCH = re.compile(rf"{re.escape(SCRATCH_PREFIX)}(\d+)-")


def stamp(path: Path) -> Stamp | None:
    """Changes when the file does; None if there is no file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    # A copy can keep the modification time, but not the change time.
    return status.st_size, status.st_mtime_ns ^ status.st_ctime_ns << 1 & (2**63 - 1)


def _sync_folder(folder: Path) -> None:
    """Keeps the order of two renames through a power cut. Windows and some shares cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_whole(path: Path, data: bytes, secret: bool = False) -> None:
    """A secret file is 0600 from its first byte."""
    scratch = path.with_name(f"{SCRATCH_PREFIX}{os.getpid()}-{secrets.token_hex(6)}")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        with os.fdopen(os.open(scratch, flags, 0o600 if secret else 0o666), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):
            scratch.unlink()
    if secret:
        _sync_folder(path.parent)


def is_readable_by_others(path: Path) -> bool:
    return bool(path.stat().st_mode & 0o077)


def clear_leftovers(paths: Iterable[Path]) -> None:
    """Removes those that are temporary files of a process that has died."""
    for path in paths:
        if scratch := _SCRATCH.match(path.name):
            import psutil

            with suppress(OSError):
                try:
                    if psutil.Process(int(scratch[1])).status() != psutil.STATUS_ZOMBIE:
                        continue
                except psutil.NoSuchProcess:
                    pass
                shutil.rmtree(path) if path.is_dir() else path.unlink()
