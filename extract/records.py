"""What every reader takes and gives."""

from dataclasses import dataclass, field

from .errors import LimitError
from .messages import Notice

MEGABYTE = 2**20
# With a process id after it, this starts the name of every temporary file and folder.
SCRATCH_PREFIX = ".pii-ingest-tmp-"


@dataclass(frozen=True)
class Limits:
    file_mb: int = 256
    unzipped_mb: int = 2048
    pages: int = 5000
    cells: int = 10_000_000
    depth: int = 3

    def check_size(self, size: int) -> None:
        if size > self.file_mb * MEGABYTE:
            raise LimitError(
                "more than {limit:,} MB; raise the limit with Options.max_file_mb",
                code="too-large",
                limit=self.file_mb,
            )

    def check_pages(self, pages: int) -> None:
        if pages > self.pages:
            raise LimitError(
                "more than {limit:,} pages; raise the limit with Options.max_pages",
                code="too-many-pages",
                limit=self.pages,
            )

    def check_cells(self, cells: int) -> None:
        if cells > self.cells:
            raise LimitError(
                "more than {limit:,} cells; raise the limit with Options.max_cells",
                code="too-many-cells",
                limit=self.cells,
            )


@dataclass
class UnzippedSize:
    total: int = 0


@dataclass(frozen=True)
class Reading:
    """How to read."""

    pdf_mode: str = "auto"
    pdf_engine: str = "pdfium"
    passwords: tuple[str, ...] = field(default=(), repr=False)
    limits: Limits = Limits()
    depth: int = 0  # how many files this one is inside
    # Shared by the outermost file and all inside it. `extract` starts it.
    unzipped: UnzippedSize | None = field(default=None, compare=False)

    def count_unzipped(self, size: int) -> None:
        if self.unzipped:
            size = self.unzipped.total = self.unzipped.total + size
        if size > self.limits.unzipped_mb * MEGABYTE:
            raise LimitError(
                "more than {limit:,} MB when unzipped; raise the limit with Options.max_unzipped_mb",
                code="too-large-unzipped",
                limit=self.limits.unzipped_mb,
            )


@dataclass(frozen=True)
class Extraction:
    text: str = field(repr=False)
    # What was left out, in words of our own: "2 pictures".
    unread: tuple[str, ...] = ()
    ocr: bool = False


def counted(count: int, thing: str) -> tuple[Notice, ...]:
    """For `unread`. `thing` is a noun of our own whose plural takes an s."""
    if not count:
        return ()
    ending = "" if count == 1 else "s"
    return (Notice("{count} {thing}{ending}", code="unread", count=count, thing=thing, ending=ending),)
