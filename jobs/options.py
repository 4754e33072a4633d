"""What a user can ask for. Options hold paths and never content, so they may cross a network."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from pii_ingest.extract.messages import Notice
from pii_ingest.extract.records import Limits
from pii_ingest.mask.settings import Auditor

StrPath = str | os.PathLike[str]
PDF_MODES = ("auto", "layout", "stream")
PDF_ENGINES = ("pdfium", "pdfminer")


def option_name(field: str) -> Notice:
    """For a message, which each front door then words in its own way."""
    record = "Options" if field in Options.__dataclass_fields__ else "RunOptions"
    return Notice(f"{record}.{field}", code="option")


@dataclass(frozen=True, kw_only=True)
class Options:
    """How to read and mask. Each field is the command-line option of the same name."""

    preset: StrPath = "all"
    types: Sequence[str] | None = None
    ner: bool = True
    cautious: bool = False
    legend: bool = False
    journal: StrPath | None = None
    org_dict: StrPath | None = None
    audit: bool = False
    audit_model: str = Auditor.model
    audit_timeout: float = Auditor.timeout
    ollama_url: str = Auditor.url
    allow_remote_ollama: bool = False
    case: StrPath | None = None
    irreversible: bool = False
    label_key: StrPath | None = None
    mapping_key: StrPath | None = None
    keep_format: bool = False
    keep_pictures: bool = False
    pdf_mode: str = "auto"
    pdf_engine: str = "pdfium"
    password_file: StrPath | None = None
    max_file_mb: int = Limits.file_mb
    max_unzipped_mb: int = Limits.unzipped_mb
    max_pages: int = Limits.pages
    max_cells: int = Limits.cells
    max_depth: int = Limits.depth


@dataclass(frozen=True, kw_only=True)
class RunOptions:
    """How to go through a folder. Each field is the `run` option of the same name."""

    out: StrPath | None = None
    mapping_dir: StrPath | None = None
    mapping: StrPath | None = None
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    force: bool = False
    dry_run: bool = False
    jobs: int | None = None
    timeout: float = 900.0
    worker_memory_mb: int | None = None
    scheduler: str | None = None
