"""All that a finished copy says, read from its bytes, for a last look before it leaves."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any, NamedTuple

import pypdfium2
from PIL import Image, ImageSequence
from pypdf import PdfReader

from ...ocr import tesseract
from ...ocr.preparing import enlarged
from ...ocr.scan import DPI
from ...page import stream_lines
from ...readers.pdf import pdfium
from ...readers.pdf.objects import LOCK
from .records import Redacted

_APART = " |\n\n"  # keeps two strings from being read as one value
_PAGES_AT_ONCE = 50  # PDFium keeps all that it has parsed for as long as a file is open


class Contents(NamedTuple):
    text_layer: str
    strings: str  # those in the file's structure
    scans: str  # what OCR reads on the pages that were scans


def _by_ocr(page: Image.Image, quarters: int) -> str:
    lines = stream_lines(tesseract.read_turned(page, quarters).page().words)
    return "\n".join(" ".join(word.text for word in line) for line in lines)


def _strings(node: Any) -> Iterator[str]:
    if isinstance(node, dict | list):
        for inner in [*node, *node.values()] if isinstance(node, dict) else node:
            yield from _strings(inner)
    elif isinstance(node, str):
        yield node


def _pdf_strings(content: bytes) -> Iterator[str]:
    reader = PdfReader(BytesIO(content), strict=True)
    yield from _strings(reader.trailer)
    for number in reader.xref[0]:
        yield from _strings(reader.get_object(number))
        reader.resolved_objects.clear()  # or it would hold the picture of every page


def of_pdf(redacted: Redacted) -> Contents:
    layers, scans = [], []
    for first in range(0, redacted.pages, _PAGES_AT_ONCE):
        with LOCK, pypdfium2.PdfDocument(redacted.content) as document:
            for number in range(first, min(first + _PAGES_AT_ONCE, redacted.pages)):
                page = document[number]
                layers.append(pdfium.plain_text(page.get_textpage()))
                if number in redacted.scanned:
                    picture = page.render(min(DPI / 72, 9000 / max(page.get_size())), grayscale=True)
                    scans.append(_by_ocr(picture.to_pil(), redacted.scanned[number]))
                    picture.close()
                page.close()
    strings = dict.fromkeys(_pdf_strings(redacted.content))
    return Contents(_APART.join(layers), _APART.join(strings), _APART.join(scans))


def of_picture(redacted: Redacted) -> Contents:
    strings: list[str] = []
    scans = []
    with Image.open(BytesIO(redacted.content)) as image:
        for number, frame in enumerate(ImageSequence.Iterator(image)):
            notes = [*frame.info.values(), *frame.getexif().values()]
            strings += _strings(
                [note.decode("utf-8", "replace") if isinstance(note, bytes) else note for note in notes]
            )
            scans.append(_by_ocr(enlarged(frame), redacted.scanned[number]))
    return Contents("", _APART.join(strings), _APART.join(scans))
