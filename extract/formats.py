"""Which reader a file gets. Its content decides; its name only tells plain kinds of text apart."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from .errors import ExtractError, UnsupportedError
from .garbling import without_stray_words
from .readers import (
    archive,
    delimited,
    excel_xml,
    image,
    libreoffice,
    mail,
    ods,
    ooxml,
    pdf,
    rtf,
    structured,
    text,
    web,
    xls,
)
from .readers.recognition import Format, Sample
from .readers.refusals import refusal_for, refuse_by_content
from .records import Extraction, Reading, UnzippedSize

# The first that recognises a file reads it.
FORMATS = (
    ooxml.DOCX,
    ooxml.XLSX,
    ooxml.PPTX,
    *libreoffice.FORMATS,
    xls.FORMAT,
    ods.FORMAT,
    mail.MSG,
    archive.FORMAT,
    pdf.FORMAT,
    image.FORMAT,
    rtf.FORMAT,
    excel_xml.FORMAT,
    structured.XML,
    structured.JSON,
    web.FORMAT,
    mail.EML,
    delimited.FORMAT,
    text.FORMAT,
)
SUFFIXES = frozenset(suffix for format_ in FORMATS for suffix in format_.suffixes)


def _sample(data: bytes, name: str) -> Sample:
    try:
        return Sample(data, name)
    except Exception:
        raise ExtractError(
            "damaged or truncated: its container does not open", code="broken-container"
        ) from None


def _format_of(data: bytes, name: str) -> Format:
    file = _sample(data, name)
    refuse_by_content(file)
    for format_ in FORMATS:
        if format_.recognises(file):
            return format_
    if file.is_zip:
        raise UnsupportedError(
            "a ZIP archive, but not a Word, Excel, PowerPoint or OpenDocument file", code="unknown-zip"
        )
    if file.is_old_office:
        raise UnsupportedError("an old Office file of a kind that is not read", code="unknown-old-office")
    for format_ in FORMATS:
        if file.suffix in format_.by_suffix:
            return format_
    if refusal := refusal_for(file.suffix):
        raise refusal
    if file.suffix in SUFFIXES:
        raise ExtractError(
            "named {suffix}, but its content is something else", code="wrong-suffix", suffix=file.suffix
        )
    return text.FORMAT


def detect(data: bytes, name: str) -> str:
    return _format_of(data, name).name


@contextmanager
def explained(format_: str) -> Iterator[None]:
    try:
        yield
    except (ExtractError, MemoryError):
        raise
    except Exception as error:
        # A library's own message may quote the document, so only the error's kind is told.
        raise ExtractError(
            "damaged or truncated {format} ({kind})",
            code="damaged-file",
            format=format_.upper(),
            kind=type(error).__name__,
        ) from None


def extract(data: bytes, name: str, reading: Reading) -> Extraction:
    reading.limits.check_size(len(data))
    if not data:
        raise ExtractError("the file is empty", code="empty-file")
    format_ = _format_of(data, name)
    with explained(format_.name):
        extraction = format_.read(data, replace(reading, unzipped=reading.unzipped or UnzippedSize()))
    if not extraction.text.strip() and extraction.unread and not reading.depth:
        raise ExtractError(
            "no text to read, only {parts}", code="no-text", parts=", ".join(extraction.unread)
        )
    return without_stray_words(extraction)


def read_file(path: Path, reading: Reading) -> bytes:
    reading.limits.check_size(path.stat().st_size)
    return path.read_bytes()
