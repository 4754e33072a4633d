"""What an engine or OCR says about a page. Units are points, and y grows downwards."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

_TWINS_COMPARED = 50  # keeps a page of equal words linear


class Word(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str
    order: int  # its place in the content stream
    starts_line: bool
    spaced: bool = False  # the file itself has a space after it

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2


class Ruling(NamedTuple):
    """A drawn line: where it lies across the page, and its ends along it."""

    at: float
    start: float
    end: float


@dataclass
class Page:
    words: list[Word]
    horizontals: list[Ruling] = field(default_factory=list)
    verticals: list[Ruling] = field(default_factory=list)
    pictures: int = 0
    picture_share: float = 0.0  # of the page's area
    curves: int = 0  # letters drawn as outlines are many of these
    annotated: bool = False

    def add_outline(self, points: list[tuple[float, float]], stroked: bool) -> None:
        """Strokes and thin filled boxes are rulings; a wide filled box is a background."""
        if stroked:
            for start, end in pairwise(points):
                self._add_line(*start, *end)
        elif points:
            xs, ys = zip(*points, strict=True)
            self._add_line(min(xs), min(ys), max(xs), max(ys))

    def _add_line(self, x0: float, y0: float, x1: float, y1: float) -> None:
        width, height = abs(x1 - x0), abs(y1 - y0)
        if height < 3 <= width:
            self.horizontals.append(Ruling((y0 + y1) / 2, min(x0, x1), max(x0, x1)))
        elif width < 3 <= height:
            self.verticals.append(Ruling((x0 + x1) / 2, min(y0, y1), max(y0, y1)))

    def turn(self, quarters: int) -> None:
        """Turns the page clockwise, for text that runs up or down it."""
        for _ in range(quarters % 4):
            self.words = [
                word._replace(left=-word.bottom, top=word.left, right=-word.top, bottom=word.right)
                for word in self.words
            ]
            self.horizontals, self.verticals = (
                [Ruling(r.at, -r.end, -r.start) for r in self.verticals],
                [Ruling(-r.at, r.start, r.end) for r in self.horizontals],
            )

    def drop_fake_bold(self) -> None:
        """Some producers print a word twice, a hair apart."""
        seen: dict[str, list[Word]] = {}
        kept = []
        for word in self.words:
            twins = seen.setdefault(word.text, [])
            if not twins or not _overprints(word, twins[-_TWINS_COMPARED:]):
                twins.append(word)
                kept.append(word)
        self.words = kept


def _overprints(word: Word, twins: list[Word]) -> bool:
    left, top = word.left, word.top
    hair = min(1.0, (word.right - left) / 3)
    return any(-1 < twin.top - top < 1 and abs(twin.left - left) < hair for twin in twins)
