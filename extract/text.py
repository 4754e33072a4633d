"""Plain text and Markdown pass through unchanged, line ends included."""

import re
from contextlib import suppress

from pii_ingest.extract.errors import ExtractError, UnsupportedError
from pii_ingest.extract.records import Extraction, Reading

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]
_EIGHT_BIT = ["cp1251", "koi8_r", "cp866"]
_EIGHT_BIT_WORD = re.compile(rb"[\x80-\xff]{3,}")
_RUSSIAN_IN_UTF8 = re.compile(rb"(?:\xd0[\x90-\xbf]|\xd1[\x80-\x8f]){5}")
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")


def _is_damaged_utf8(data: bytes) -> bool:
    """An 8-bit encoding would accept it, and give nonsense in which no name is found."""
    return bool(_RUSSIAN_IN_UTF8.search(data)) and b"\0" not in data


def decode(data: bytes) -> str:
    # Valid UTF-8 is never an accident, but the detector can prefer another reading of it: № as тДЦ.
    with suppress(UnicodeDecodeError):
        if not _CONTROL.search(utf8 := data.decode()):
            return utf8
    if _is_damaged_utf8(data):
        raise ExtractError("damaged UTF-8, or a mix of encodings; save it again as UTF-8")
    from charset_normalizer import from_bytes

    # The detector reads only samples, and could miss the few Russian words of a long export.
    words = b" ".join(_EIGHT_BIT_WORD.findall(data))
    is_sparse = 0 < len(words) < len(data) / 20 and b"\0" not in data
    sample, encodings = (words, _EIGHT_BIT) if is_sparse else (data, _UNICODE + _EIGHT_BIT)
    # A charset named inside a file is often stale, and tables of numbers look like noise by default.
    match = from_bytes(sample, cp_isolation=encodings, preemptive_behaviour=False, threshold=1.0).best()
    text = data.decode(match.encoding) if match else None
    if text is None or _CONTROL.search(text):
        raise UnsupportedError("not text in UTF-8, UTF-16, Windows-1251, KOI8-R or CP866")
    return text


def read(data: bytes, reading: Reading) -> Extraction:
    return Extraction(decode(data))
