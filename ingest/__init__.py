"""Mask personal data in Russian documents, and put it back. docs/python.md describes this API."""

from pii_ingest.extract import ExtractError, Extraction
from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.options import Options, RunOptions
from pii_ingest.jobs.records import Doubts, FileResult, RunResult
from pii_ingest.jobs.version import VERSION
from pii_ingest.mask.errors import MaskError, SettingsError
from pii_ingest.mask.labels.mapping import Mapping

from .api import (
    MaskedText,
    RestoredText,
    extract_file,
    load_mapping,
    mask_file,
    mask_folder,
    mask_text,
    redact_text,
    save_mapping,
    unmask_file,
    unmask_text,
)

__version__ = VERSION
__all__ = [
    "Doubts",
    "ExtractError",
    "Extraction",
    "FileResult",
    "JobError",
    "Mapping",
    "MaskError",
    "MaskedText",
    "Options",
    "RestoredText",
    "RunOptions",
    "RunResult",
    "SettingsError",
    "extract_file",
    "load_mapping",
    "mask_file",
    "mask_folder",
    "mask_text",
    "redact_text",
    "save_mapping",
    "unmask_file",
    "unmask_text",
]
