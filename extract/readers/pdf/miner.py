"""The second engine, pdfminer.six: slower, but it reads some files that PDFium cannot."""

import logging
import math
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTCurve, LTFigure, LTImage
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from ...geometry import Box
from ...ocr.scan import rotated
from ...page import Page, PageWord, line_angle
from .raised import is_shifted
from .ticks import MAYBE_TICK, tick_in_font

# Its warnings quote the file.
logging.getLogger("pdfminer").setLevel(logging.CRITICAL)


def _flat(container: Any) -> Iterator[Any]:
    for item in container:
        if isinstance(item, LTFigure):
            yield from _flat(item)
        else:
            yield item


def _angle(char: LTChar) -> int:
    return line_angle(*char.matrix[:2])


def _step(previous: LTChar, char: LTChar) -> tuple[float, float]:
    """From the end of one character to the start of the next, along and across the line, in heights."""
    angle = _angle(char)
    if angle != _angle(previous):
        return 0, 1
    if angle % 90:
        x, y = rotated(char.matrix[4] - previous.matrix[4], previous.matrix[5] - char.matrix[5], -angle)
        size = max(char.height, 1)
        return (x - previous.adv * math.hypot(*previous.matrix[:2])) / size, abs(y) / size
    turned = angle // 90
    gaps = (char.x0 - previous.x1, char.y0 - previous.y1, previous.x0 - char.x1, previous.y0 - char.y1)
    across, size = (char.x0 - previous.x0, char.width) if turned % 2 else (char.y0 - previous.y0, char.height)
    return gaps[turned] / max(size, 1), abs(across) / max(size, 1)


def _overprints(previous: LTChar, char: LTChar) -> bool:
    """Fake bold, a letter at a time."""
    distance = math.dist((previous.x0, previous.y0), (char.x0, char.y0))
    return previous.get_text() == char.get_text() and distance < min(char.width, char.height) / 4


def _as_word(char: LTChar, order: int, starts_line: bool, with_origins: bool) -> PageWord:
    text = char.get_text()
    if MAYBE_TICK.fullmatch(text):
        text = tick_in_font(text, str(char.fontname))
    origins = ((char.matrix[4], -char.matrix[5]),) * len(text) if with_origins else ()
    edges = char.x0, -char.y1, char.x1, -char.y0
    return PageWord(*edges, text, order, starts_line, angle=_angle(char), origins=origins)


def _words(chars: list[LTChar], with_origins: bool) -> list[PageWord]:
    words: list[PageWord] = []
    previous = None
    for char in chars:
        text = char.get_text()
        if text.isspace() and words:
            words[-1] = words[-1]._replace(spaced=True)
        if not text.strip() or (previous and _overprints(previous, char)):
            continue
        along, across = _step(previous, char) if previous else (0, 1)
        word = _as_word(char, len(words), across > 0.45, with_origins)
        is_apart = word.starts_line or words[-1].spaced or not -0.5 < along < 0.13
        if is_apart or (across and (is_shifted(word, words[-1]) or is_shifted(words[-1], word))):
            words.append(word)
        else:
            words[-1] = words[-1].followed_by(word)
        previous = char
    return words


def _page(layout: Any, with_origins: bool) -> Page:
    items = list(_flat(layout))
    chars = [item for item in items if isinstance(item, LTChar)]
    page = Page(_words(chars, with_origins), annotated=True)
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
            page.add_path([points], Box.around(points), item.stroke)
    return page


class Miner:
    def __init__(self, data: bytes, password: str) -> None:
        self.pages = list(PDFPage.get_pages(BytesIO(data), password=password))
        self._resources = PDFResourceManager()

    def read_page(self, number: int, with_origins: bool) -> Page:
        device, source = PDFPageAggregator(self._resources), self.pages[number]
        # Words are given in the file's own axes, as PDFium gives them.
        source.rotate, source.mediabox = 0, (0, 0, *source.mediabox[2:])
        PDFPageInterpreter(self._resources, device).process_page(source)
        return _page(device.get_result(), with_origins)
