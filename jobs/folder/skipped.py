"""Even a quiet run tells of each document that it could not take, but only once."""

from collections.abc import Iterable
from pathlib import Path

from pii_ingest.extract.errors import own_file
from pii_ingest.extract.messages import Notice

from ..errors import describe
from ..records import OWN_FILE, SKIPPED, FileResult
from .ledger import Ledger

_NOT_DOCUMENTS = (OWN_FILE, "earlier-output")


def code_of(result: FileResult) -> str:
    return result.cause.code if isinstance(result.cause, Notice) else ""


def skipped_as_own(source: Path) -> FileResult:
    """For a file that a worker has refused before, and that has not changed since."""
    return FileResult(source, SKIPPED, describe(own_file()))


def newly_skipped(files: Iterable[FileResult], ledgers: dict[Path, Ledger]) -> tuple[FileResult, ...]:
    """Notes the skipped files, and gives the documents among them that are news. `ledgers` are by root."""
    news = []
    for file in files:
        if file.status != SKIPPED:
            continue
        ledger = next(ledger for root, ledger in ledgers.items() if file.path.is_relative_to(root))
        if not ledger.was_skipped(file.path, code := code_of(file)):
            ledger.record_skipped(file.path, code)
            if code not in _NOT_DOCUMENTS:
                news.append(file)
    return tuple(news)
