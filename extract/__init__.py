"""A file in, Markdown out. Knows nothing of personal data. Format libraries load only when needed."""

from .errors import ExtractError, OwnFileError
from .formats import SUFFIXES, detect, extract, read_file
from .readers.refusals import refusal_for
from .records import Extraction, Limits, Reading

__all__ = [
    "SUFFIXES",
    "ExtractError",
    "Extraction",
    "Limits",
    "OwnFileError",
    "Reading",
    "detect",
    "extract",
    "read_file",
    "refusal_for",
]
