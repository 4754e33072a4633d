"""A file in, Markdown out. Knows nothing of personal data. Format libraries load only when needed."""

from pii_ingest.extract.errors import ExtractError
from pii_ingest.extract.formats import SUFFIXES, detect, extract, read_file
from pii_ingest.extract.records import Extraction, Limits, Reading

__all__ = ["SUFFIXES", "ExtractError", "Extraction", "Limits", "Reading", "detect", "extract", "read_file"]
