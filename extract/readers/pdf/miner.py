"""The second engine, pdfminer.six: slower, but it reads some files that PDFium cannot."""

import logging
import math
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTCurve, LTFigure, LTImage
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from ...page import Page, Word

# Its warnings quote the file.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)


def _flat(container: Any) -> Iterator[Any]:
    for item in container:
        if isinstance(item, LTFigure):
            yield from _flat(item)
        else:
            yield item


def _quarters(char: LTChar) -> int:
    return round(math.atan2(char.matrix[1], char.matrix[0]) / (math.pi / 2)) % 4


def _step(previous: LTChar, char: LTChar) -> tuple[float, float]:
    """From the end of one character to the start of the next, along and across the line, in heights."""
    turned = _quarters(char)
    gaps = (char.x0 - previous.x1, char.y0 - previous.y1, previous.x0 - char.x1, previous.y0 - char.y1)
    across, size = (char.x0 - previous.x0, char.width) if turned % 2 else (char.y0 - previous.y0, char.height)
    return gaps[turned] / max(size, 1), abs(across) / max(size, 1)


def _overprints(previous: LTChar, char: LTChar) -> bool:
    """Fake bold, a letter at a time."""
    distance = math.dist((previous.x0, previous.y0), (char.x0, char.y0))
    return previous.get_text() == char.get_text() and distance < min(char.width, char.height) / 4


def _longer(word: Word, char: LTChar) -> Word:
    left, right = min(word.left, char.x0), max(word.right, char.x1)
    top, bottom = min(word.top, -char.y1), max(word.bottom, -char.y0)
    return Word(left, top, right, bottom, word.text + char.get_text(), word.order, word.starts_line)


def _words(chars: list[LTChar]) -> list[Word]:
    words: list[Word] = []
    previous = None
    for char in chars:
        text = char.get_text()
        if text.isspace() and words:
            words[-1] = words[-1]._replace(spaced=True)
        if not text.strip() or (previous and _overprints(previous, char)):
            continue
        along, across = _step(previous, char) if previous else (0, 1)
        if across > 0.45 or words[-1].spaced or not -0.5 < along < 0.13:
            words.append(Word(char.x0, -char.y1, char.x1, -char.y0, text, len(words), across > 0.45))
        else:
            words[-1] = _longer(words[-1], char)
        previous = char
    return words


def _page(layout: Any) -> Page:
    items = list(_flat(layout))
    chars = [item for item in items if isinstance(item, LTChar)]
    page = Page(_words(chars), annotated=True)
    for item in items:
        if isinstance(item, LTImage):
            page.pictures += 1
            page.picture_share += item.width * item.height / max(layout.width * layout.height, 1)
        elif isinstance(item, LTCurve):
            steps = [step[0] for step in item.original_path or ()]
            page.curves += 3 * steps.count("c")
            points = [(x, -y) for x, y in item.pts]
            if "h" in steps:  # a closed path
                points.append(points[0])
            page.add_outline(points, item.stroke)
    for turned, count in Counter(map(_quarters, chars)).items():
        if count > 0.8 * len(chars):
            page.turn(turned)
    return page


class Miner:
    def __init__(self, data: bytes, password: str) -> None:
        self.pages = list(PDFPage.get_pages(BytesIO(data), password=password))
        self._resources = PDFResourceManager()

    def read_page(self, number: int) -> Page:
        device = PDFPageAggregator(self._resources)
        PDFPageInterpreter(self._resources, device).process_page(self.pages[number])
        return _page(device.get_result())
