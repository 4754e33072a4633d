"""Which files a run takes."""

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from pii_ingest.extract import SUFFIXES, refusal_for, system
from pii_ingest.extract.messages import Notice
from pii_ingest.mask.errors import SettingsError

from ..errors import describe
from ..options import StrPath
from ..records import FAILED, SKIPPED, FileResult
from ..storage.naming import is_output
from ..storage.paths import is_same

_HIDDEN_BY_WINDOWS = {"desktop.ini", "thumbs.db", "$recycle.bin", "system volume information"}


def existing(paths: Sequence[StrPath]) -> list[Path]:
    """The user's paths, absolute and without repeats. A link to a file keeps its own name and place."""
    found = []
    for given in paths:
        path = Path(given)
        # An unset variable in a script must not stand for the working folder.
        if given == "" or not (path.is_dir() or path.is_file()):
            raise SettingsError("{path}: no such file or folder", code="no-such-path", path=given)
        found.append(path.resolve() if path.is_dir() else path.parent.resolve() / path.name)
    return list(dict.fromkeys(found))


def _globs(given: Sequence[str]) -> list[str]:
    globs = [given] if isinstance(given, str) else given
    return [
        system.folded(glob).replace(os.sep, "/").rstrip("/").removeprefix("./").removeprefix("**/")
        for glob in globs
    ]


def _matches(relative: Path, globs: list[str]) -> bool:
    """A glob may fit the name, the path below the root, or any folder on the way. Letter case is ignored."""
    for path in (relative, *relative.parents[:-1]):
        name, whole = system.folded(path.name), system.folded(path.as_posix())
        if any(fnmatchcase(name, glob) or fnmatchcase(whole, glob) for glob in globs):
            return True
    return False


def _why_skipped(path: Path) -> Notice:
    refusal = refusal_for(path.suffix)
    return describe(refusal) if refusal else Notice("not a supported kind of file", code="unsupported-file")


class Inbox:
    def __init__(self, include: Sequence[str], exclude: Sequence[str], ours: set[Path]) -> None:
        """`ours` are the run's own folders, lists and keys, which are never documents."""
        self._include, self._exclude, self._ours = _globs(include), _globs(exclude), ours
        self._our_names = {system.folded(path.name) for path in ours}
        self.hidden: list[Path] = []
        self.not_taken: list[FileResult] = []

    def _is_ours(self, path: Path) -> bool:
        return system.folded(path.name) in self._our_names and any(is_same(path, ours) for ours in self._ours)

    def _is_wanted(self, path: Path, root: Path, is_folder: bool) -> bool:
        if self._exclude and _matches(path.relative_to(root), self._exclude):
            return False
        return is_folder or not self._include or _matches(path.relative_to(root), self._include)

    def files(self, root: Path) -> Iterator[Path]:
        if root.is_dir():
            yield from self._files_under(root)
        elif is_output(root.name):
            self.not_taken.append(
                FileResult(root, SKIPPED, Notice("an output of an earlier run", code="earlier-output"))
            )
        elif self._is_wanted(root, root.parent, is_folder=False):
            yield root

    def _files_under(self, root: Path) -> Iterator[Path]:
        folders = [root]
        while folders:
            folder = folders.pop()
            try:
                entries = list(os.scandir(folder))
            except OSError as error:
                self.not_taken.append(FileResult(folder, FAILED, describe(error)))
                continue
            for entry in entries:
                if system.is_link(entry) or (entry.is_file() and is_output(entry.name)):
                    continue
                path = folder / entry.name
                if entry.name.startswith((".", "~$")) or entry.name.lower() in _HIDDEN_BY_WINDOWS:
                    self.hidden.append(path)
                elif self._is_ours(path) or not self._is_wanted(path, root, entry.is_dir()):
                    continue
                elif entry.is_dir():
                    folders.append(path)
                elif entry.is_file() and path.suffix.lower() in SUFFIXES:
                    yield path
                else:
                    self.not_taken.append(FileResult(path, SKIPPED, _why_skipped(path)))
