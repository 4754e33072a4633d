"""A cell that is merged down rows of data belongs to each of them, so each shows it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from ..markdown import Row, filled
from ..records import Limits

_AMOUNT = re.compile(
    r"-?(?:[1-9]\d{3,8}|\d{1,3}(?:[ \xa0]\d{3}){1,3}|[\d \xa0]+[.,]\d\d?)(?: ?[^\d\s.,:/-].{0,12})?"
)
_DIGIT = re.compile(r"\d")
_LONGEST_REPEATED = 500


class Merge(NamedTuple):
    column: int
    first_row: int
    last_row: int


def _repeated(text: str) -> str:
    """A sum that stood twice would be added twice. Only the first copy knows its place in the file."""
    return f"{text} (same cell)" if _AMOUNT.fullmatch(text.strip()) else text[:]


def _is_data(upper: Row, lower: Row) -> bool:
    """The lower row of a header divides the upper one's columns, and a form's rows share none."""
    if upper.keys().isdisjoint(lower):
        return False
    return lower.keys() <= upper.keys() or any(map(_DIGIT.search, lower.values()))


def _is_caption(lower: Row, column: int, widest: int) -> bool:
    """A form has a lone word in small print under a field, where a tall cell to its right passes by."""
    return len(lower) == 1 and max(lower) < column and widest > 2


def filled_down(rows: dict[int, Row], merges: Iterable[Merge], limits: Limits) -> list[Row]:
    """Takes the rows by their numbers, and gives them in order."""
    numbers = sorted(number for number, row in rows.items() if row)
    added: dict[int, Row] = {}
    is_data: dict[tuple[int, int], bool] = {}
    cells, widest = 0, max(map(len, rows.values()), default=0)
    for column, first, last in merges:
        text = rows.get(first, {}).get(column, "")
        if not 0 < len(text) <= _LONGEST_REPEATED:
            continue
        repeated = _repeated(text)
        for index in range(bisect_right(numbers, first), bisect_right(numbers, last)):
            number, cells = numbers[index], cells + 1
            limits.check_cells(cells)
            if (first, number) not in is_data:
                is_data[first, number] = _is_data(rows[first], rows[number])
            if is_data[first, number] and not _is_caption(rows[number], column, widest):
                added.setdefault(number, {})[column] = repeated
    return [added[number] | rows[number] if number in added else rows[number] for number in numbers]


class MergesByMarks:
    """For formats that mark each cell which continues the one above it."""

    def __init__(self) -> None:
        self._merges: dict[tuple[int, int], Merge] = {}
        self._latest: dict[int, Merge] = {}

    def continues(self, row: int, column: int) -> None:
        above = self._latest.get(column)
        first = above.first_row if above and above.last_row == row - 1 else row - 1
        self._latest[column] = self._merges[column, first] = Merge(column, first, row)

    def filled_down(self, rows: list[list[str]], limits: Limits) -> list[Row]:
        return filled_down(dict(enumerate(map(filled, rows))), self._merges.values(), limits)
