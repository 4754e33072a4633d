"""Files that we know and do not read. Each is refused by name, with what to do instead."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..errors import UnsupportedError, own_file, protected
from .recognition import Sample

_MAPPING = (
    rb'"version":1,"(?:labels":\{(?:\}|"(?:\{\{|\+7000|user\d))|encrypted":")'
    rb'|"labels":\{"(?:\{\{[A-Z_]+_\w+\}\}|\+7000[\d-]+|user\d+@example\.com)":\{'
)
_REPORT = rb'^\{"version":1,"totals":\{[^}]*\},"files":\['
_JOURNAL = rb'^\{"journal":1,"time":'
_OWN_FILE = re.compile(b"|".join((_MAPPING, _REPORT, _JOURNAL)))
# A version and a date open the header of 32 bytes. The first column's name and type follow it.
_DBF = re.compile(rb"(?s)[\x02-\x05\x30-\x32\x83\x8b\xf5].[\x01-\x0c][\x01-\x1f].{28}[^\0].{9}\0[A-Z]")
_OFFICE_XML = re.compile(rb"^(?:<\?[^>]*>\s*)*<(?:w:wordDocument|pkg:package|office:document)\s")
_HEIC = re.compile(rb"(?s).{4}ftyp(?:hei[cxms]|hev[cx]|m[is]f1)")


def _archive(name: str) -> UnsupportedError:
    return UnsupportedError(
        "a {format} archive is not read; unpack it, or pack it as ZIP",
        code="unsupported-archive",
        format=name,
    )


def _convertible(name: str, wanted: str) -> UnsupportedError:
    return UnsupportedError(
        "{format} is not read; save it as {wanted}", code="unsupported-format", format=name, wanted=wanted
    )


class _Refused(NamedTuple):
    suffixes: tuple[str, ...]
    recognises: Callable[[Sample], object]
    error: Callable[[], UnsupportedError]


_REFUSED = (
    _Refused((".7z",), lambda file: file.data.startswith(b"7z\xbc\xaf"), lambda: _archive("7z")),
    _Refused((".rar",), lambda file: file.data.startswith(b"Rar!\x1a"), lambda: _archive("RAR")),
    _Refused((".heic", ".heif"), lambda file: _HEIC.match(file.data), lambda: _convertible("HEIC", "JPEG")),
    _Refused((".xlsb",), lambda file: "xl/workbook.bin" in file.parts, lambda: _convertible("XLSB", "XLSX")),
    # Its markup cuts names into pieces, so it cannot be masked as XML.
    _Refused((), lambda file: _OFFICE_XML.search(file.markup), lambda: _convertible("Word XML", "DOCX")),
    _Refused((".dbf",), lambda file: _DBF.match(file.data), lambda: _convertible("DBF", "XLSX")),
    _Refused(
        (".djvu", ".djv"), lambda file: file.data.startswith(b"AT&TFORM"), lambda: _convertible("DjVu", "PDF")
    ),
)


def refusal_for(suffix: str) -> UnsupportedError | None:
    """Why files with this suffix are not read, if we know their format."""
    return next((refused.error() for refused in _REFUSED if suffix.lower() in refused.suffixes), None)


def refuse_by_content(file: Sample) -> None:
    if "encryptedpackage" in file.parts:
        raise protected()
    if file.head.startswith(b"{") and _OWN_FILE.search(b"".join(file.head.split())):
        raise own_file()
    for refused in _REFUSED:
        if refused.recognises(file):
            raise refused.error()
