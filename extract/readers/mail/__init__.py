"""E-mail with its attachments."""

from ...records import Extraction, Reading
from ..recognition import Format


def _read_eml(data: bytes, reading: Reading) -> Extraction:
    from . import eml

    return eml.read(data, reading)


def _read_msg(data: bytes, reading: Reading) -> Extraction:
    from . import msg

    return msg.read(data, reading)


EML = Format(
    "eml", (".eml",), _read_eml, lambda file: file.markup.startswith(b"MIME-Version:"), by_suffix=(".eml",)
)
MSG = Format("msg", (".msg",), _read_msg, lambda file: "__properties_version1.0" in file.parts)
