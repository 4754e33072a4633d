"""What the layout of a page comes to: lines of prose, and tables."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ...located import join
from ...page import PageWord

Interval = tuple[float, float]
Lines = list[list[PageWord]]
# Each line's words, column by column.
Grid = list[list[list[PageWord]]]
# A row number, a sum or a date: something that never wraps.
NUMERIC = re.compile(r"[-+−]?\d[\d .,/:]*%?")
_HYPHENS = "-‐‑\xad"


@dataclass(slots=True)
class Line:
    left: float
    top: float
    right: float
    bottom: float
    text: str
    running: bool = False  # a page's header or footer

    @property
    def height(self) -> float:
        return self.bottom - self.top


@dataclass(slots=True)
class Table:
    top: float
    columns: list[Interval]
    rows: list[list[str]]


Block = Line | Table


def spelt(words: list[PageWord]) -> str:
    if len(words) < 2:
        return words[0].text if words else ""
    return join(" ", [word.text for word in words])


def is_hyphenated(text: str) -> bool:
    """A hyphen that stands alone is a dash."""
    return len(text) > 1 and text[-1] in _HYPHENS and text[-2] != " "


def unwrapped(lines: Iterable[str]) -> str:
    """A cell's lines as one. A printed hyphen stays, with no space after it."""
    filled = [line for line in lines if line]
    if len(filled) == 1:
        return filled[0]
    return join("", [piece for line in filled for piece in (line, "" if is_hyphenated(line) else " ")][:-1])


def line_of(words: list[PageWord], running: bool = False) -> Line:
    top, bottom = min([word.top for word in words]), max([word.bottom for word in words])
    return Line(words[0].left, top, words[-1].right, bottom, spelt(words), running)


def into_lines(words: list[PageWord]) -> Lines:
    """Top to bottom, and each from left to right."""
    lines: Lines = []
    line_y, line_height = float("-inf"), 0.0
    for word in sorted(words, key=lambda word: word.top + word.bottom):
        y, height = (word.top + word.bottom) / 2, word.bottom - word.top
        drop = y - line_y
        # Large type beside small must not gather two small lines.
        is_near_both = drop < 0.7 * height and drop < 0.7 * line_height
        if drop < 0.1 or (is_near_both and (drop < 0.35 * height or drop < 0.35 * line_height)):
            lines[-1].append(word)
        else:
            lines.append([word])
            line_y, line_height = y, height
    return [sorted(line) for line in lines]


def anchor_column(rows: list[list[str]]) -> int | None:
    """The first column of numbers, which has exactly one line in each row."""
    for column, cells in enumerate(zip(*rows, strict=True)):
        filled = [cell for cell in cells if cell]
        numbers = sum(bool(NUMERIC.fullmatch(cell)) for cell in filled)
        if numbers and numbers >= 0.8 * (len(filled) - 2) and numbers >= len(rows) / 12:
            return column
    return None
