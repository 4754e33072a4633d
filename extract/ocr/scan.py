"""What OCR made of a picture, and the way from its words back to that picture."""

import math
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import NamedTuple

from ..geometry import Box, Point
from ..page import Page, PageWord, Recognised, Ruling
from ..records import Extraction

# At 200 dpi Tesseract reads some Latin words as Cyrillic look-alikes.
DPI = 300
POINTS = 72 / DPI  # in a pixel


class _Row(NamedTuple):
    """A row of Tesseract's table: a word, a line, or a block with no text."""

    is_line: bool
    text: str
    confidence: float
    box: Box


@dataclass(frozen=True, repr=False)
class Scan:
    """Words and rulings lie on the picture as it was turned for OCR, in points."""

    table: bytes  # as Tesseract gave it, which takes a tenth of the memory that its words would
    horizontals: list[Ruling]
    verticals: list[Ruling]
    degrees: float  # how far anticlockwise the picture was turned
    size: tuple[int, int]
    turned_size: tuple[int, int]

    def _rows(self) -> list[_Row]:
        rows = []
        for line in self.table.decode().splitlines()[1:]:
            level, *_, left, top, width, height, confidence, text = line.split("\t")
            x, y, across, down = (int(pixels) * POINTS for pixels in (left, top, width, height))
            rows.append(_Row(level == "4", text.strip(), float(confidence), Box(x, y, x + across, y + down)))
        return rows

    def confidence(self) -> float:
        """The mean, or 0 if it lies on its side: Tesseract reads that well, but gives no usable lines."""
        words = [row for row in self._rows() if row.text]
        sideways = [row.box.height > row.box.width for row in words if len(row.text) > 3]
        return fmean(row.confidence for row in words) if words and 2 * sum(sideways) <= len(sideways) else 0

    def page(self) -> Page:
        """Each word takes its line's height, evened out, since that varies with the letters in the line."""
        rows = self._rows()
        usual = median([row.box.height for row in rows if row.is_line] or [1])
        words: list[PageWord] = []
        top, bottom, starts_line = 0.0, 0.0, True
        for is_line, text, confidence, box in rows:
            if is_line:
                top, starts_line = box.top, True
                bottom = top + usual if 0.7 < box.height / usual < 1.4 else box.bottom
            elif text:
                place, seen = (box.left, top, box.right, bottom), Recognised(box, confidence)
                words.append(PageWord(*place, text, len(words), starts_line, recognised=seen))
                starts_line = False
        return Page(words, self.horizontals, self.verticals)

    def to_picture(self, x: float, y: float) -> Point:
        """As shares of the width and height of the picture before it was turned."""
        (width, height), (turned_width, turned_height) = self.size, self.turned_size
        across, down = rotated(x / POINTS - turned_width / 2, y / POINTS - turned_height / 2, -self.degrees)
        return across / width + 0.5, down / height + 0.5

    def from_picture(self, across: float, down: float) -> Point:
        (width, height), (turned_width, turned_height) = self.size, self.turned_size
        x, y = rotated((across - 0.5) * width, (down - 0.5) * height, self.degrees)
        return (x + turned_width / 2) * POINTS, (y + turned_height / 2) * POINTS


def rotated(x: float, y: float, degrees: float) -> Point:
    """Anticlockwise, as it is seen when y grows downwards."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos + y * sin, y * cos - x * sin


@dataclass(frozen=True)
class ScannedExtraction(Extraction):
    """It keeps the scans by page, so that a redacted copy does not pay for OCR again."""

    scans: dict[int, Scan] = field(default_factory=dict, repr=False, compare=False)
