"""PDF. Two engines and OCR all give words with boxes, and `flow` makes Markdown of them."""

from ...records import Extraction, Reading


def read(data: bytes, reading: Reading) -> Extraction:
    from .document import Document  # pictures use `flow` without any engine

    return Document(data, reading).read()
