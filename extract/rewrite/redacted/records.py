"""What passes between the steps of redaction."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...geometry import Box, Point
from ...ocr.scan import rotated

Replacements = Sequence[tuple[int, int, str]]
# What becomes of a character. From 0 up, a verdict is the index of the replacement that hides it.
# Where a character gets two verdicts, the greater wins.
UNSEEN = -3  # the source itself covers it
UNREAD = -2  # the masker has not read it, so the copy covers it
KEPT = -1
# The corners of a stretch of text, in pixels, clockwise from the top of its first letter.
Quad = list[Point]
ToPixels = Callable[[float, float], Point]


class Letter(NamedTuple):
    """A character of a text layer, or a piece of a word that OCR read."""

    text: str
    box: Box  # in axes along and across its line
    angle: float
    verdict: int
    goes_on: bool  # it is of the same word as the letter before


class Mark(NamedTuple):
    """A kept word, or a line's worth of something to cover."""

    text: str
    quad: Quad
    verdict: int
    goes_on: bool = False

    @property
    def width(self) -> float:
        return math.dist(self.quad[0], self.quad[1])

    @property
    def height(self) -> float:
        return math.dist(self.quad[0], self.quad[3])

    @property
    def centre(self) -> Point:
        return Box.around(self.quad).centre


def quad_of(box: Box, angle: float, to_pixels: ToPixels) -> Quad:
    return [to_pixels(*rotated(x, y, angle)) for x, y in box.corners]


def _continues(run: Letter, letter: Letter) -> bool:
    if letter.verdict != run.verdict or letter.angle != run.angle:
        return False
    shared, height = run.box & letter.box, min(run.box.height, letter.box.height)
    is_near = shared.height > height / 2 and -shared.width < 1.5 * run.box.height
    return is_near and (letter.goes_on or letter.verdict != KEPT)


def into_marks(letters: Iterable[Letter], to_pixels: ToPixels, margin: float) -> list[Mark]:
    """What is to be covered gets `margin` on each side."""
    runs: list[Letter] = []
    for letter in letters:
        if runs and _continues(run := runs[-1], letter):
            runs[-1] = Letter(run.text + letter.text, run.box | letter.box, *run[2:])
        else:
            runs.append(letter)
    return [
        Mark(text, quad_of(box if verdict == KEPT else box.grown(margin), angle, to_pixels), verdict, goes_on)
        for text, box, angle, verdict, goes_on in runs
    ]


@dataclass
class Tally:
    """For the summary."""

    covered_pictures: int = 0
    kept_pictures: int = 0
    unread_words: int = 0


@dataclass(repr=False)
class Redacted:
    pages: int
    content: bytes = b""
    tally: Tally = field(default_factory=Tally)
    # For each page that was a scan, how many quarter turns anticlockwise put it upright.
    scanned: dict[int, int] = field(default_factory=dict)
    lacks_extras: bool = False  # the text has comments, links or attachments that no page prints
