"""What the layout of a page comes to: lines of prose, and tables."""

import re
from dataclasses import dataclass

from pii_ingest.extract.pdf.page import Word

Interval = tuple[float, float]
# A row number, a sum or a date: something that never wraps.
NUMERIC = re.compile(r"[-+−]?\d[\d .,/:]*%?")


@dataclass(slots=True)
class Line:
    left: float
    top: float
    right: float
    bottom: float
    text: str


@dataclass(slots=True)
class Table:
    top: float
    columns: list[Interval]
    rows: list[list[str]]


Block = Line | Table


def line_of(words: list[Word]) -> Line:
    top, bottom = min(word.top for word in words), max(word.bottom for word in words)
    return Line(words[0].left, top, words[-1].right, bottom, " ".join(word.text for word in words))


def into_lines(words: list[Word]) -> list[list[Word]]:
    """Top to bottom, and each from left to right."""
    lines: list[list[Word]] = []
    for word in sorted(words, key=lambda word: word.top + word.bottom):
        if lines and word.y - lines[-1][0].y < 0.35 * min(
            max(word.height, lines[-1][0].height), 2 * min(word.height, lines[-1][0].height)
        ):
            lines[-1].append(word)
        else:
            lines.append([word])
    return [sorted(line) for line in lines]


def anchor_column(rows: list[list[str]]) -> int | None:
    """The first column of numbers, which has exactly one line in each row."""
    for column, cells in enumerate(zip(*rows, strict=True)):
        filled = [cell for cell in cells if cell]
        numbers = sum(bool(NUMERIC.fullmatch(cell)) for cell in filled)
        if numbers and numbers >= 0.8 * (len(filled) - 2) and numbers >= len(rows) / 10:
            return column
    return None
