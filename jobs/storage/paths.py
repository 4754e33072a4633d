"""Whether two paths lead to one place. Many disks ignore letter case and NFD, so the disk itself is asked."""

from contextlib import suppress
from pathlib import Path

from pii_ingest.extract.system import folded


def _identity(path: Path) -> tuple[object, ...]:
    """The id of the nearest thing that exists, and the names below it in a spelling that any disk accepts."""
    with suppress(OSError):
        status = path.stat()
        if status.st_ino:  # some network drives give every file the id 0
            return status.st_dev, status.st_ino
    if path.parent == path:
        return (folded(str(path)),)
    return *_identity(path.parent), folded(path.name)


def is_same(one: Path, other: Path) -> bool:
    """Two names that do not exist yet, and differ only in letter case, count as the same."""
    return _identity(one.resolve()) == _identity(other.resolve())


def is_inside(path: Path, folder: Path) -> bool:
    """True also for the folder itself."""
    path = path.resolve()
    return _identity(folder.resolve()) in map(_identity, (path, *path.parents))
