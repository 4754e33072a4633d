"""PDF. Two engines and OCR all give words with boxes, and `flow` makes Markdown of them."""

from ...records import Extraction, Reading
from ..recognition import Format, Sample


def _read(data: bytes, reading: Reading) -> Extraction:
    from .document import Document

    return Document(data, reading).read()


def _recognises(file: Sample) -> bool:
    return file.data.startswith(b"%PDF-") or (file.suffix == ".pdf" and b"%PDF-" in file.data[:1024])


FORMAT = Format("pdf", (".pdf",), _read, _recognises)
