"""ZIP archives. Each member is read as a file of its own, under its name."""

import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath

from ..errors import ExtractError
from ..records import Extraction, Reading
from .attachments import with_files
from .container import Container
from .recognition import Format, Sample
from .text import decode

_NAME_IS_UTF8 = 0x800
# What a system adds to a folder by itself.
_SYSTEM_FILES = frozenset({"__macosx", ".ds_store", "thumbs.db", "desktop.ini"})
_OFFICE_SUFFIXES = (".doc", ".xls", ".ppt", ".od")


def _name(member: zipfile.ZipInfo) -> str:
    """Without the flag, Russian Windows writes CP866, and zipfile takes that for CP437."""
    name = member.orig_filename
    if not member.flag_bits & _NAME_IS_UTF8:
        name = decode(name.encode("cp437"), "cp866")
    return unicodedata.normalize("NFC", name).replace("\\", "/")


def members(data: bytes, reading: Reading) -> Iterator[tuple[str, bytes]]:
    container = Container(data, reading)
    for member in container.files:
        name = _name(member)
        if _SYSTEM_FILES.isdisjoint(PurePosixPath(name.lower()).parts):
            yield name, container.unpacked(member)


def read(data: bytes, reading: Reading) -> Extraction:
    extraction = with_files(Extraction(""), members(data, reading), "file", reading)
    if not extraction.text.strip() and not extraction.unread and not reading.depth:
        raise ExtractError("the file is empty", code="empty-file")
    return extraction


def _recognises(file: Sample) -> bool:
    """Other programs' documents are archives too, and their insides are not for reading."""
    is_document = (
        file.open_document or "_rels/.rels" in file.parts or file.suffix.startswith(_OFFICE_SUFFIXES)
    )
    return file.is_zip and not is_document


FORMAT: Format = Format("zip", (".zip",), read, _recognises)
