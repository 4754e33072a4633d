"""A file in, Markdown out. Knows nothing of personal data. Format libraries load only when needed."""

from .errors import ExtractError
from .formats import SUFFIXES, detect, extract, read_file
from .records import Extraction, Limits, Reading

__all__ = ["SUFFIXES", "ExtractError", "Extraction", "Limits", "Reading", "detect", "extract", "read_file"]
