"""What an engine or OCR says about a page. Units are points, and y grows downwards."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from .geometry import Box, Frame, Point

# The origin of a character that we add and the page does not draw, such as the marks of struck text.
NOWHERE = (math.nan, math.nan)
SCAN_SHARE = 0.4  # pictures that take more of a page than this may be a scan of it
_TWINS_COMPARED = 50  # keeps a page of equal words linear
_UPRIGHT_ENOUGH = 10  # degrees; the text layer of a crooked scan is a little slanted
_SMALLEST_TICK_BOX, _LARGEST_TICK_BOX = 5, 18


class Recognised(NamedTuple):
    """What OCR says of a word."""

    ink: Box
    confidence: float  # of 100


class PageWord(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str
    order: int  # its place in the content stream
    starts_line: bool
    spaced: bool = False  # the file itself has a space after it
    angle: int = 0  # of its line, in degrees anticlockwise
    # Where the file draws each character, however the page is turned later. Given only on request.
    origins: tuple[Point, ...] = ()
    recognised: Recognised | None = None

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def box(self) -> Box:
        return Box(*self[:4])

    def followed_by(self, rest: "PageWord") -> "PageWord":
        """One word of the two."""
        text, origins = self.text + rest.text, self.origins + rest.origins
        box = self.box | rest.box
        return PageWord(*box, text, self.order, self.starts_line, rest.spaced, self.angle, origins)


class Ruling(NamedTuple):
    """A drawn line: where it lies across the page, and its ends along it."""

    at: float
    start: float
    end: float


@dataclass
class Page:
    words: list[PageWord]
    horizontals: list[Ruling] = field(default_factory=list)
    verticals: list[Ruling] = field(default_factory=list)
    pictures: int = 0
    picture_share: float = 0.0  # of the page's area
    curves: int = 0  # letters drawn as outlines are many of these
    annotated: bool = False
    frame: Frame | None = None  # unknown if PDFium cannot open the page
    has_ocr_layer: bool = False  # its words are not seen, but lie over or under a scan of them
    # The origins of characters that were left out, as something covers them.
    hidden: list[Point] = field(default_factory=list)
    is_cropped: bool = False  # words beyond an edge were left out
    is_clipped: bool = False  # text that overflows its cell was moved into it
    has_shadows: bool = False  # texts are printed twice, and only the upper ones were read
    # What tick boxes are drawn of: each small square with whether it has an outline, and small slanted lines.
    squares: list[tuple[Box, bool]] = field(default_factory=list)
    slashes: list[Box] = field(default_factory=list)

    def add_path(self, outlines: list[list[Point]], box: Box, stroked: bool) -> None:
        """`outlines` are the path's straight stretches. A wide filled box is a background, and no ruling."""
        for points in outlines:
            if stroked:
                for start, end in pairwise(points):
                    self._add_line(*start, *end)
            else:
                self._add_line(*Box.around(points))
        if box.width <= _LARGEST_TICK_BOX and 2 < box.height <= _LARGEST_TICK_BOX:
            self._add_small_path(outlines, box, stroked)

    def _add_line(self, x0: float, y0: float, x1: float, y1: float) -> None:
        width, height = abs(x1 - x0), abs(y1 - y0)
        if height < 3 <= width:
            self.horizontals.append(Ruling((y0 + y1) / 2, min(x0, x1), max(x0, x1)))
        elif width < 3 <= height:
            self.verticals.append(Ruling((x0 + x1) / 2, min(y0, y1), max(y0, y1)))

    def _add_small_path(self, outlines: list[list[Point]], box: Box, stroked: bool) -> None:
        steps = [(abs(b[0] - a[0]), abs(b[1] - a[1])) for points in outlines for a, b in pairwise(points)]
        sides = sum(max(step) > box.width / 2 for step in steps)
        if any(min(step) > 1.5 for step in steps):
            self.slashes.append(box)
        elif sides >= 3 and box.width >= _SMALLEST_TICK_BOX and abs(box.width - box.height) < 1:
            self.squares.append((box, stroked or sides >= 6))  # a filled frame has an inner outline too

    def quarters_to_upright(self) -> int:
        """How many quarter turns clockwise put most of the words upright."""
        angles = [word.angle for word in self.words]
        return max((0, 90, 180, 270), key=angles.count) // 90

    def turn(self, quarters: int) -> None:
        """Turns the words and the rulings clockwise."""
        for _ in range(quarters % 4):
            self.words = [
                PageWord(-w.bottom, w.left, -w.top, w.right, *w[4:8], (w.angle - 90) % 360, *w[9:])
                for w in self.words
            ]
            self.horizontals, self.verticals = (
                [Ruling(r.at, -r.end, -r.start) for r in self.verticals],
                [Ruling(-r.at, r.start, r.end) for r in self.horizontals],
            )

    def drop_fake_bold(self) -> None:
        """Some producers print a word twice, a hair apart."""
        seen: dict[str, list[PageWord]] = {}
        kept = []
        for word in self.words:
            twins = seen.setdefault(word.text, [])
            if not twins or not _overprints(word, twins[-_TWINS_COMPARED:]):
                twins.append(word)
                kept.append(word)
        self.words = kept

    def drop_cropped(self) -> None:
        """Leaves out the words beyond the edges of what shows."""
        if self.frame:
            left, top, right, bottom = self.frame.box
            kept = [
                word
                for word in self.words
                if word.right >= left and word.left <= right and top <= (word.top + word.bottom) / 2 <= bottom
            ]
            self.is_cropped |= len(kept) < len(self.words)
            self.words = kept


def _overprints(word: PageWord, twins: list[PageWord]) -> bool:
    high, low = word.top - 1, word.top + 1
    level = [twin for twin in twins if high < twin.top < low]
    return any(abs(twin.left - word.left) < min(1.0, (word.right - word.left) / 3) for twin in level)


def line_angle(across: float, up: float) -> int:
    """For `PageWord.angle`, from the direction of a line in a PDF's own axes."""
    degrees = math.degrees(math.atan2(up, across))
    nearest = 90 * round(degrees / 90)
    return (nearest if abs(degrees - nearest) < _UPRIGHT_ENOUGH else round(degrees)) % 360


def stream_lines(words: list[PageWord]) -> list[list[PageWord]]:
    """The lines as the file draws them, or as OCR gave them."""
    lines: list[list[PageWord]] = []
    for word in words:
        if word.starts_line or not lines:
            lines.append([])
        lines[-1].append(word)
    return lines


def renumbered(words: list[PageWord]) -> list[PageWord]:
    return [word._replace(order=order) for order, word in enumerate(words)]
