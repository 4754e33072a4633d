"""Plain text and Markdown pass through, line ends included. Only what the masker could not read changes."""

import math
import re
from contextlib import suppress

from ..errors import ExtractError, UnsupportedError
from ..records import Extraction, Reading, counted
from .encoded import has_escaped_russian, letters_written_out, without_data_links
from .recognition import PLAIN_SUFFIXES, Format

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251", "koi8_r", "cp866"]
_RUSSIAN_IN_UTF8 = re.compile(rb"(?:\xd0[\x90-\xbf]|\xd1[\x80-\x8f]){5}")
_CODE_PAGES = {
    10007: "mac_cyrillic",
    20127: "ascii",
    20866: "koi8_r",
    21866: "koi8_u",
    28591: "latin_1",
    28595: "iso8859_5",
}
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")
_MOST_CONTROLS = 0.05  # of all characters


def encoding_of_code_page(page: int) -> str:
    """Takes Windows' number of an encoding."""
    return _CODE_PAGES.get(page, f"cp{page}")


def _is_text(text: str, encoding: str) -> bool:
    """Text copied out of a PDF has a stray control character. A binary file or misread UTF-16 has many."""
    if encoding != "utf_8":
        return not _CONTROL.search(text)
    return _CONTROL.subn("", text)[1] <= len(text) * _MOST_CONTROLS


def _is_russian_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    return bool(_RUSSIAN_IN_UTF8.search(data) or ("\ufffd" not in text and re.search("[А-яЁё]", text)))


def decode(data: bytes, declared: str = "") -> str:
    """`declared` is the encoding that the file names. Mailers and editors leave a stale or a wrong one."""
    if declared and not _is_russian_utf8(data):
        with suppress(LookupError, UnicodeError):
            return data.decode(declared)
    # Valid UTF-8 is never an accident, though a short text can score better otherwise: № as тДЦ.
    with suppress(UnicodeError):
        if _is_text(text := data.decode("utf_8"), "utf_8"):
            return text
    return _decode_by_guess(data)


def _decode_by_guess(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Tables of numbers look like noise by default.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=math.inf)
    readable = [one for one in matches if _is_text(str(one), one.encoding)]
    if not readable:
        raise UnsupportedError(
            "not text in UTF-8, UTF-16, Windows-1251, KOI8-R or CP866", code="unknown-encoding"
        )
    if _RUSSIAN_IN_UTF8.search(data):
        raise ExtractError(
            "damaged UTF-8, or a mix of encodings; save it again as UTF-8", code="damaged-utf8"
        )
    return data.decode(readable[0].encoding)


def read(data: bytes, reading: Reading) -> Extraction:
    text, pictures = without_data_links(decode(data))
    if has_escaped_russian(text):
        text = letters_written_out(text)
    return Extraction(text, counted(pictures, "picture"))


FORMAT = Format("text", PLAIN_SUFFIXES, read, by_suffix=(*PLAIN_SUFFIXES, ".doc", ".rtf"))
