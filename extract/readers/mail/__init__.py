"""E-mail with its attachments."""

from ...records import Extraction, Reading
from ..recognition import Format


def _read_eml(data: bytes, reading: Reading) -> Extraction:
    from . import eml

    return eml.read(data, reading)


EML = Format(
    "eml", (".eml",), _read_eml, lambda file: file.markup.startswith(b"MIME-Version:"), by_suffix=(".eml",)
)
