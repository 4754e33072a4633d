"""Plain text and Markdown pass through unchanged, line ends included."""

import re

from charset_normalizer import from_bytes

from pii_ingest.extract.errors import UnsupportedError
from pii_ingest.extract.records import Extraction, Reading

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1251", "koi8_r", "cp866"]
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")


def decode(data: bytes) -> str:
    # A charset named inside a file is often stale, and tables of numbers look like noise by default.
    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=1.0).best()
    if match is None or _CONTROL.search(text := data.decode(match.encoding)):
        raise UnsupportedError("not text in UTF-8, UTF-16, Windows-1251, KOI8-R or CP866")
    return text


def read(data: bytes, reading: Reading) -> Extraction:
    return Extraction(decode(data))
