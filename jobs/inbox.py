"""Which files a run takes."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

from pii_ingest.extract import SUFFIXES
from pii_ingest.jobs.errors import describe
from pii_ingest.jobs.naming import is_output
from pii_ingest.jobs.records import FAILED, SKIPPED, FileResult


def _matches(relative: Path, globs: Sequence[str]) -> bool:
    """A glob may fit the name, the path below the root, or any folder on the way. Letter case is ignored."""
    spellings = [
        text.lower() for path in (relative, *relative.parents[:-1]) for text in (path.name, path.as_posix())
    ]
    return any(
        fnmatchcase(text, glob.lower().rstrip("/").removeprefix("**/"))
        for glob in globs
        for text in spellings
    )


@dataclass
class Inbox:
    include: Sequence[str]
    exclude: Sequence[str]
    # Our own folders and the user's lists and keys, which are never documents.
    ours: set[Path]
    hidden: list[Path] = field(default_factory=list)
    not_taken: list[FileResult] = field(default_factory=list)

    def _wanted(self, relative: Path) -> bool:
        return not (self.exclude and _matches(relative, self.exclude)) and (
            not self.include or _matches(relative, self.include)
        )

    def files(self, root: Path) -> Iterator[Path]:
        folders = [root]
        while folders:
            folder = folders.pop()
            try:
                entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
            except OSError as error:
                self.not_taken.append(FileResult(folder, FAILED, describe(error)))
                continue
            for entry in entries:
                if is_output(entry.name) or entry.is_symlink() or (path := folder / entry.name) in self.ours:
                    continue
                if entry.name.startswith((".", "~$")):
                    self.hidden.append(path)
                elif entry.is_dir():
                    folders += [] if _matches(path.relative_to(root), self.exclude) else [path]
                elif (self.include or self.exclude) and not self._wanted(path.relative_to(root)):
                    continue
                elif entry.is_file() and path.suffix.lower() in SUFFIXES:
                    yield path
                else:
                    self.not_taken.append(FileResult(path, SKIPPED, "not a supported kind of file"))
