"""All that Windows, macOS and Linux do differently. No other module asks which of them it runs on."""

import glob
import os
import signal
import stat
import sys
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from subprocess import Popen

if sys.platform == "win32":
    from . import win32

NAME = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")


# Files


def create_private(path: Path) -> int:
    """Gives the descriptor of a new file that only its owner can open."""
    if sys.platform == "win32":
        return win32.create_private(str(path))
    return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)


def is_readable_by_others(path: Path) -> bool:
    if sys.platform == "win32":
        return win32.is_readable_by_others(str(path))
    return bool(path.stat().st_mode & 0o077)


def change_time(path: Path | str, status: os.stat_result) -> int:
    """Unlike the modification time, it cannot be copied or set back."""
    if sys.platform == "win32":
        with suppress(OSError):  # some network drives do not keep it
            return win32.change_time(str(path))
    return status.st_ctime_ns  # on Windows, the time of creation


def is_held_open(error: OSError, path: Path) -> bool:
    """Whether `path` could not be replaced or removed because a program has it open."""
    return NAME == "windows" and isinstance(error, PermissionError) and os.access(path, os.W_OK)


def is_link(entry: os.DirEntry[str]) -> bool:
    """A junction is one too: on Windows, `Documents\\My Music` leads to another folder."""
    if sys.platform == "win32":
        tag = entry.stat(follow_symlinks=False).st_reparse_tag
        return tag in (stat.IO_REPARSE_TAG_SYMLINK, stat.IO_REPARSE_TAG_MOUNT_POINT)
    return entry.is_symlink()


def folded(name: str) -> str:
    """The same for all spellings that some disk takes for one name: `Й` or `й`, as one character or two."""
    return unicodedata.normalize("NFC", name).casefold()


def name_key(path: Path) -> str:
    """Equal for two paths that would be one file on this system's usual disks."""
    return str(path) if NAME == "linux" else folded(str(path))


def allow_long_paths() -> None:
    if sys.platform == "win32":
        win32.allow_long_paths()


def cache_folder() -> Path:
    """Where programs keep this user's files that are safe to lose."""
    usual = {"windows": "AppData/Local", "macos": "Library/Caches", "linux": ".cache"}[NAME]
    chosen = os.environ.get("LOCALAPPDATA" if NAME == "windows" else "XDG_CACHE_HOME")
    return Path(chosen or Path.home() / usual)


# What a POSIX shell does for a program, and a Windows shell does not


def with_home_expanded(argument: str) -> str:
    if NAME == "windows" and argument.startswith(("~/", "~\\")):
        return str(Path(argument).expanduser())
    return argument


def with_wildcards_expanded(paths: Iterable[str]) -> list[str]:
    """A pattern that fits nothing stays as it is. Square brackets are ordinary letters on Windows."""
    if NAME != "windows":
        return list(paths)
    return [found for path in paths for found in sorted(glob.glob(path.replace("[", "[[]"))) or [path]]  # noqa: PTH207


# Processes


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class ProcessTree:
    """A new process, and all that it starts. On Windows they die with us.

    Elsewhere, a tree that has no process group of its own is killed with ours, and hears our Ctrl-C.
    """

    def __init__(self, command: list[str], own_group: bool, **settings: Any) -> None:
        import subprocess

        self._own_group = own_group
        self.root: Popen[bytes]
        if sys.platform == "win32":
            import psutil

            # It must start nothing before it is in the job.
            flags = win32.CREATE_SUSPENDED | subprocess.CREATE_NO_WINDOW
            self.root = subprocess.Popen(command, creationflags=flags, **settings)
            try:
                self._job = win32.put_in_job(self.root.pid)
            except OSError:
                self.root.kill()
                raise
            psutil.Process(self.root.pid).resume()
        else:
            self.root = subprocess.Popen(command, start_new_session=own_group, **settings)

    def kill(self) -> None:
        if sys.platform == "win32":
            job, self._job = self._job, 0
            if job:
                win32.close_handle(job)
        elif self.root.returncode is not None:
            return  # its id may be another process's by now
        elif self._own_group:
            with suppress(OSError):
                os.killpg(self.root.pid, signal.SIGKILL)
        else:
            _kill_with_children(self.root.pid)


def _kill_with_children(process_id: int) -> None:
    import psutil

    with suppress(psutil.Error):
        parent = psutil.Process(process_id)
        for process in [*parent.children(recursive=True), parent]:
            with suppress(psutil.Error):
                process.kill()


def kill_own_group() -> None:
    """For the root of a ProcessTree with its own group, when its parent is gone."""
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def die_when_closed(pipe: int) -> None:
    """Has Linux kill our process group, even while a library hangs and holds the interpreter.

    On Windows the parent's job does the same. macOS has no such means.
    """
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(pipe, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)


def limit_own_process(memory_mb: int) -> None:
    """Forbids a core dump, which would hold the document. Only Linux limits the memory."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if memory_mb and sys.platform == "linux":  # macOS rejects this limit
            resource.setrlimit(resource.RLIMIT_DATA, (memory_mb * 2**20,) * 2)
