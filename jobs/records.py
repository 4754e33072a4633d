"""What goes to a worker and what comes back: paths and counts only."""

from dataclasses import dataclass, field
from pathlib import Path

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


@dataclass(frozen=True)
class Task:
    source: Path
    options: Options
    mapping: Path | None
    # Where the masked text goes; with an outbox, its folder and the names to mask on the way down.
    output: Path
    outbox_names: tuple[str, ...] = ()
    # The last numbers given by a mapping that was purged.
    counters: Counters = field(default_factory=dict)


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

    @property
    def failed(self) -> tuple[FileResult, ...]:
        return tuple(file for file in self.files if file.status == FAILED)


def failure(task: Task, error: Exception) -> FileOutcome:
    status = WAITING if isinstance(error, ChangedError) else FAILED
    return FileOutcome(FileResult(task.source, status, describe(error)))
