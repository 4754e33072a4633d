"""Tells columns of prose, which are read one after another, from a table, which is read across."""

import re
from itertools import pairwise
from statistics import fmean

from ...page import PageWord
from .blocks import NUMERIC, Grid, Interval, spelt
from .gutters import Gutters

_LIST_MARKER = re.compile(r"(?:\d+\.)*\d+[.)]?|[^\w\s]|\w[.)]|o")

# «Март 2021 —», «с 03.2019 по», «2016–2020»
_PERIOD = re.compile(
    r"(?i)(?:с )?(?:[^\W\d]{3,9}\.? |(?:\d\d[./]){1,2})?(?:19|20)\d\d(?: ?г\.?)?(?: ?[-–—]| по\b| to\b|$)"
)


def dated_entries(grid: Grid) -> list[Grid]:
    """The columns cut at each period, if the left one gives the dates of the jobs in the right one."""
    starts, dated, above = [], 0, None
    for index, (left, *others) in enumerate(grid):
        if not left:
            continue
        is_period = bool(_PERIOD.match(spelt(left))) and any(others)
        is_apart = not above or left[0].top - above[0].bottom > 0.6 * left[0].height
        if is_apart or (is_period and above and not spelt(above).endswith(("-", "–", "—", " по"))):
            starts.append(index)
            dated += is_period
        above = left
    if 2 * dated < len(starts):
        return [grid]
    return [grid[start:end] for start, end in pairwise(sorted({0, *starts, len(grid)}))]


def is_list(grid: Grid) -> bool:
    return len(grid[0]) == 2 and all(_LIST_MARKER.fullmatch(spelt(line[0])) for line in grid if line[0])


def _is_drawn_by_column(columns: list[list[list[PageWord]]], lines: int) -> bool:
    drawn = sorted((cell[0].order, index) for index, cells in enumerate(columns) for cell in cells)
    switches = sum(before != after for (_, before), (_, after) in pairwise(drawn))
    return switches <= len(columns) + lines // 15 and min(map(len, columns)) > 2


def is_prose(grid: Grid) -> bool:
    """Whether the columns are read one after another, and not across."""
    if len(grid) < 4:
        return False
    columns = [list(filter(None, column)) for column in zip(*grid, strict=True)]
    texts = [[spelt(cell) for cell in cells] for cells in columns]
    if any(sum(bool(NUMERIC.fullmatch(text)) for text in column) > len(column) / 2 for column in texts):
        return False
    if _is_drawn_by_column(columns, len(grid)):
        return not all(text.endswith(":") for text in texts[0])
    if len(columns) > 2:
        return False
    alone = [sum(not line[1 - side] for line in grid) / len(columns[side]) for side in (0, 1)]
    headings = [sum(text.isupper() and text.count(" ") < 3 for text in side) / len(side) for side in texts]
    words_a_line = [sum(map(len, cells)) / len(cells) for cells in columns]
    return (
        min(alone) > 0.15
        or (min(headings) > 0 and max(headings) < 0.5 and len(grid) > 7)
        or (min(words_a_line) > 4.5 and len(grid) > 9)
    )


def is_running_text(grid: Grid) -> bool:
    """Whether sentences run down each column, as in a newspaper. Only such prose has many columns."""
    columns = [list(filter(None, column)) for column in zip(*grid, strict=True)]
    in_lower_case = (fmean(word.text.islower() for cell in cells for word in cell) for cells in columns)
    return all(share >= 0.15 for share in in_lower_case) and _is_drawn_by_column(columns, len(grid))


def is_white(gutters: Gutters, index: int, x: float) -> bool:
    return not any(left <= x <= right for left, right in gutters.spans[index])


def halves(gutters: Gutters, x: float, start: int, end: int) -> Grid:
    return [
        [[word for word in line if word.left < x], [word for word in line if word.left >= x]]
        for line in gutters.lines[start:end]
    ]


def _has_tabs(spans: list[Interval], x: float, height: float) -> bool:
    return any(right - left > height and not left < x < right for (_, left), (right, _) in pairwise(spans))


def prose_gutter(gutters: Gutters, start: int) -> tuple[float, int] | None:
    """The gutter between two columns of prose, which may have tabs and small tables of their own."""
    height = gutters.lines[start][-1].height
    for x, end in gutters.long_gutters(start):
        band = gutters.spans[start:end]
        tabbed = sum(_has_tabs(spans, x, height) for spans in band)
        if len(band) < 4 or tabbed > len(band) / 2:
            continue
        grid = halves(gutters, x, start, end)
        columns = [list(filter(None, column)) for column in zip(*grid, strict=True)]
        trusted = tabbed <= len(band) / 6 or _is_drawn_by_column(columns, len(grid))
        if all(columns) and trusted and not is_list(grid) and is_prose(grid):
            return x, end
    return None
