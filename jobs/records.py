"""What goes to a worker and what comes back: paths and counts only."""

from dataclasses import dataclass, field
from pathlib import Path

from pii_ingest.extract.messages import Notice

from .errors import ChangedError, describe
from .options import Options

MASKED = "masked"
UNCHANGED = "unchanged"
PLANNED = "planned"
SKIPPED = "skipped"
WAITING = "waiting"
FAILED = "failed"
PURGED = "purged"
# The highest number given to a label of each type.
Counters = dict[str, int]
# The code of the refusal to read a mapping, a report or a journal.
OWN_FILE = "own-file"


@dataclass(frozen=True)
class Task:
    source: Path
    options: Options
    mapping: Path | None
    # Where the masked text goes; with an outbox, its folder and the names to mask on the way down.
    output: Path
    outbox_names: tuple[str, ...] = ()
    # Numbers that were given already, though the mapping may have been purged or put back from a backup.
    counters: Counters = field(default_factory=dict)
    # Earlier outputs that the ledger knows to be as they were written.
    untouched: frozenset[Path] = frozenset()
    is_printed: bool = False  # the masked text is not written to `output`


@dataclass(frozen=True)
class Doubts:
    """How many values left in clear may identify someone, and their lines in the masked text."""

    count: int = 0
    lines: tuple[int, ...] = ()

    def __bool__(self) -> bool:
        return self.count > 0


@dataclass(frozen=True)
class FileResult:
    """What happened to one file. It holds no document text."""

    path: Path
    status: str
    cause: str = ""
    preset: str = ""
    preset_reason: str = ""
    counts: dict[str, int] = field(default_factory=dict)
    unread: tuple[str, ...] = ()
    ocr: bool = False
    outputs: tuple[Path, ...] = ()
    mapping: Path | None = None
    seconds: float = 0.0
    edited_copies: tuple[Path, ...] = ()
    doubts: Doubts = Doubts()
    id: str = ""
    copy_notices: tuple[Notice, ...] = ()
    earlier_mapping: Path | None = None


@dataclass(frozen=True)
class FileOutcome:
    """A result with what the ledger and the summary need besides."""

    result: FileResult
    stamp: str = ""
    digest: str = ""
    counters: Counters = field(default_factory=dict)
    dictionary_hits: frozenset[int] = frozenset()


@dataclass(frozen=True)
class RunResult:
    """What happened to each file of a run, in the order of their paths."""

    files: tuple[FileResult, ...]
    # How many entries of the organisation dictionary matched, and how many it has.
    dictionary_matched: int = 0
    dictionary_size: int = 0
    # The skipped documents that no earlier run has told of.
    newly_skipped: tuple[FileResult, ...] = ()

    @property
    def failed(self) -> tuple[FileResult, ...]:
        return tuple(file for file in self.files if file.status == FAILED)


def failure(task: Task, error: Exception) -> FileOutcome:
    cause = describe(error)
    if cause.code == OWN_FILE:
        return FileOutcome(FileResult(task.source, SKIPPED, cause))
    return FileOutcome(FileResult(task.source, WAITING if isinstance(error, ChangedError) else FAILED, cause))
