"""Writing files so that a crash leaves each one whole or absent, and clearing up after one."""

import errno
import os
import re
import shutil
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from pii_ingest.extract import system
from pii_ingest.extract.messages import CodedError
from pii_ingest.extract.records import SCRATCH_PREFIX
from pii_ingest.mask.errors import SettingsError

_SCRATCH = re.compile(rf"{re.escape(SCRATCH_PREFIX)}(\d+)-")
# A process's start time is known only roughly.
_CLOCK_SLACK_SECONDS = 5
# Antivirus and search programs open each new file for a moment.
_PAUSES_SECONDS = (0.01, 0.05, 0.2, 0.5, 1)


class HeldOpenError(CodedError, PermissionError):
    """Windows does not replace or remove a file that some program has open."""


def stamp(path: Path | str) -> str:
    """Changes when the file does; empty if there is no file."""
    try:
        status = os.stat(path)  # noqa: PTH116 - the ledger asks about thousands of plain strings
    except (FileNotFoundError, NotADirectoryError):
        return ""
    # A copy can keep the modification time, but not the change time.
    return f"{status.st_size} {status.st_mtime_ns} {system.change_time(path, status)}"


def _when_closed(path: Path, change: Callable[[], object]) -> None:
    for pause in _PAUSES_SECONDS:
        try:
            change()
            return
        except OSError as error:
            if not system.is_held_open(error, path):
                raise
        time.sleep(pause)
    raise HeldOpenError(
        "{path} is open in another program and is out of date; close it, and run again",
        code="held-open",
        path=path,
    )


def touch_secret(path: Path) -> None:
    """Makes an empty file that only its owner can open. One that exists is not even opened."""
    with suppress(FileExistsError):
        os.close(system.create_private(path))


def write_whole(path: Path, data: bytes | Iterable[bytes], secret: bool = False) -> None:
    """A secret file is for its owner alone from its first byte, and on the disk before it takes its name.

    Other files are not waited for: if a power cut spoils one, the next run writes it again.
    """
    scratch = path.with_name(f"{SCRATCH_PREFIX}{os.getpid()}-{os.urandom(6).hex()}")
    try:
        with os.fdopen(system.create_private(scratch), "wb") if secret else scratch.open("xb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            if secret:
                file.flush()
                os.fsync(file.fileno())
        _when_closed(path, lambda: scratch.replace(path))
    except BaseException as error:
        with suppress(OSError):
            scratch.unlink()
        if isinstance(error, OSError) and error.errno:
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise


def rename(path: Path, target: Path) -> Path:
    _when_closed(path, lambda: path.rename(target))
    return target


def remove_output(path: Path) -> None:
    """One that is held open cannot be removed, so it is emptied if its holder allows that."""
    try:
        _when_closed(path, lambda: path.unlink(missing_ok=True))
    except HeldOpenError:
        with suppress(OSError):
            os.truncate(path, 0)
        raise


def sync_folder(folder: Path) -> None:
    """Makes a rename outlast a power cut. Windows and some shares cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_writable_folder(folder: Path, secret: bool = False) -> None:
    """Finds out before any work that nothing could be written there."""
    try:
        folder.mkdir(mode=0o700 if secret else 0o777, parents=True, exist_ok=True)
    except FileExistsError:
        raise SettingsError(
            "cannot write to {folder}: it is not a folder", code="not-a-folder", folder=folder
        ) from None
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise
        raise SettingsError(
            "cannot write to {folder}: {reason}",
            code="unwritable-folder",
            folder=folder,
            reason=error.strerror,
        ) from None
    if not os.access(folder, os.W_OK | os.X_OK):
        raise SettingsError(
            "cannot write to {folder}: it is read-only", code="read-only-folder", folder=folder
        )


def _is_in_use(scratch: Path, process_id: int) -> bool:
    import psutil

    try:
        process = psutil.Process(process_id)
        # A process younger than the file has only inherited its writer's id.
        is_older = process.create_time() < scratch.lstat().st_mtime + _CLOCK_SLACK_SECONDS
        return is_older and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
    except psutil.AccessDenied:
        return True


def clear_leftovers(paths: Iterable[Path]) -> None:
    """Removes those of `paths` that are temporary files of a process that has died."""
    for path in paths:
        scratch = _SCRATCH.match(path.name)
        with suppress(OSError):
            if not scratch or _is_in_use(path, int(scratch[1])):
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
