"""PNG, JPEG, TIFF and WebP."""

from ...records import Extraction, Reading
from ..recognition import Format, Sample


def _read(data: bytes, reading: Reading) -> Extraction:
    from . import frames

    return frames.read(data, reading)


def _recognises(file: Sample) -> bool:
    is_webp = file.data.startswith(b"RIFF") and file.data[8:12] == b"WEBP"
    return is_webp or file.data.startswith((b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*"))


FORMAT = Format("image", (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp"), _read, _recognises)
