"""Which reader a file gets. Its content decides; its name only tells plain kinds of text apart."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from io import BytesIO
from pathlib import Path, PurePath

from .errors import ExtractError, UnsupportedError
from .records import Extraction, Reading

# A format -> the module whose `read(data, reading) -> Extraction` handles it.
_READERS = {
    "pdf": "pdf",
    "docx": "ooxml.word",
    "xlsx": "ooxml.workbook",
    "xls": "xls",
    "ods": "ods",
    "doc": "libreoffice",
    "odt": "libreoffice",
    "rtf": "rtf",
    "html": "web",
    "eml": "mail",
    "csv": "delimited",
    "image": "image",
    "text": "text",
}
_TEXT_SUFFIXES = {
    ".txt": "text",
    ".md": "text",
    ".markdown": "text",
    ".csv": "csv",
    ".tsv": "csv",
    ".eml": "eml",
    ".html": "html",
    ".htm": "html",
}
_BINARY_SUFFIXES = frozenset(".pdf .docx .docm .xlsx .xlsm .ods .odt .png .jpg .jpeg .tif .tiff".split())
SUFFIXES = frozenset({*_TEXT_SUFFIXES, *_BINARY_SUFFIXES, ".doc", ".xls", ".rtf"})
_IMAGES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
_HTML = re.compile(
    rb"(?is)\W{0,20}(?:<\?xml.{0,200}?\?>\s*)?(?:<!--.{0,500}?-->\s*)?<(?:!doctype html|html|head|body"
    rb"|meta)\b"
)


def _zipped(data: bytes) -> str:
    import zipfile

    with zipfile.ZipFile(BytesIO(data)) as archive:
        names = [name.lower().replace("\\", "/") for name in archive.namelist()]
        kind = archive.open("mimetype").read(100) if "mimetype" in names else b""
    for folder, format_ in (("word/", "docx"), ("xl/", "xlsx")):
        if any(name.startswith(folder) for name in names):
            return format_
    if b"opendocument.spreadsheet" in kind or b"opendocument.text" in kind:
        return "ods" if b"spreadsheet" in kind else "odt"
    raise UnsupportedError("a ZIP archive, but not a Word, Excel or OpenDocument file", code="unknown-zip")


def _compound(data: bytes) -> str:
    import olefile

    with olefile.OleFileIO(BytesIO(data)) as container:
        if container.exists("EncryptedPackage"):
            raise ExtractError("protected by a password; save a copy without it", code="protected-file")
        if container.exists("WordDocument"):
            return "doc"
        if container.exists("Workbook") or container.exists("Book"):
            return "xls"
    raise UnsupportedError("an old Office file, but not one of Word or Excel", code="unknown-old-office")


def detect(data: bytes, name: str) -> str:
    suffix = PurePath(name).suffix.lower()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        try:
            return _zipped(data) if data.startswith(b"PK") else _compound(data)
        except ExtractError:
            raise
        except Exception:
            raise ExtractError(
                "damaged or truncated: its container does not open", code="broken-container"
            ) from None
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        return "pdf"
    if data.startswith(_IMAGES):
        return "image"
    if data[:20].removeprefix(BOM_UTF8).lstrip().startswith(b"{\\rtf"):
        return "rtf"
    head = data[:4000].replace(b"\0", b"")
    if _TEXT_SUFFIXES.get(suffix) != "text":
        if _HTML.match(head) or (suffix in (".xls", ".doc") and b"<table" in head.lower()):
            return "html"
        if head.startswith(b"MIME-Version:"):
            return "eml"
    is_xml = head.removeprefix(BOM_UTF8).startswith(b"<?xml")
    if is_xml and suffix in (".xls", ".doc"):
        raise ExtractError(
            "named {suffix}, but it is Office 2003 XML; save it as {format}X",
            code="office-2003-xml",
            suffix=suffix,
            format=suffix[1:].upper(),
        )
    if suffix in _BINARY_SUFFIXES:
        raise ExtractError(
            "named {suffix}, but its content is something else", code="wrong-suffix", suffix=suffix
        )
    return _TEXT_SUFFIXES.get(suffix, "csv" if suffix == ".xls" else "text")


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
    format_ = detect(data, name)
    reader = import_module(f"pii_ingest.extract.readers.{_READERS[format_]}")
    with explained(format_):
        extraction: Extraction = reader.read(data, reading)
    if not extraction.text.strip() and extraction.unread and not reading.depth:
        raise ExtractError(
            "no text to read, only {parts}", code="no-text", parts=", ".join(extraction.unread)
        )
    return extraction


def read_file(path: Path, reading: Reading) -> bytes:
    reading.limits.check_size(path.stat().st_size)
    return path.read_bytes()
