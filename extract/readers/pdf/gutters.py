"""The white gutters that run down through lines of text, and the columns between them."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import inf
from statistics import median
from typing import NamedTuple

from ...page import PageWord
from .blocks import Grid, Interval, Lines, is_hyphenated
from .justified import justified_lines

_ESTABLISHED = 3  # lines in a column, after which a line that crosses its gutter ends the band
_DATE_OR_SUM = re.compile(r"\d\d\.\d\d\.\d{4}|\d+,\d\d")


class _Column(NamedTuple):
    left: float
    right: float
    lines: int


def _narrowest_gutter(lines: Lines) -> float:
    gaps = ((b.left - a.right, a.bottom - a.top) for line in lines for a, b in pairwise(line))
    spaces = [gap for gap, height in gaps if 0 < gap < 0.7 * height]
    height = median(line[0].height for line in lines)
    return max(0.4 * height, 1.4 * median(spaces)) if spaces else 0.5 * height


def _dates_after_hyphens(line: list[PageWord]) -> list[PageWord]:
    return [b for a, b in pairwise(line) if is_hyphenated(a.text) and _DATE_OR_SUM.fullmatch(b.text)]


def _tab_stops(lines: Lines, gutter: float) -> set[float]:
    """Where text often starts. A cell that starts there is a new one, however full its neighbour is."""
    starts = Counter(round(line[0].left, 1) for line in lines)
    starts.update(round(b.left, 1) for line in lines for a, b in pairwise(line) if b.left - a.right >= gutter)
    starts.update(round(word.left, 1) for line in lines for word in _dates_after_hyphens(line))
    return {left for left, count in starts.items() if count >= _ESTABLISHED}


def _are_two_figures(first: PageWord, second: PageWord) -> bool:
    return bool(_DATE_OR_SUM.fullmatch(first.text) and _DATE_OR_SUM.fullmatch(second.text))


def _is_stretched(line: list[PageWord], gutter: float) -> bool:
    """Justified prose, whose spaces are wide but all alike."""
    if len(line) < 4 or line[1].left - line[0].right < 0.8 * gutter:
        return False
    gaps = [b.left - a.right for a, b in pairwise(line)]
    in_lower_case = sum(word.text.islower() for word in line)
    return max(gaps) < min(1.3 * min(gaps), 3 * line[0].height) and in_lower_case > len(line) / 2


def _spans(line: list[PageWord], gutter: float, stops: set[float]) -> list[Interval]:
    if _is_stretched(line, gutter):
        return [(line[0].left, line[-1].right)]
    spans, left = [], line[0].left
    for word, following in pairwise(line):
        gap = following.left - word.right
        is_wide = gap >= gutter and gap > 0.35 * (word.bottom - word.top)  # a heading has larger spaces
        if is_wide or (gap > 0 and (round(following.left, 1) in stops or _are_two_figures(word, following))):
            spans.append((left, word.right))
            left = following.left
    return [*spans, (left, max(left, line[-1].right))]


def _with_whole_lines(line: list[PageWord], spans: list[Interval], starts: dict[int, int]) -> list[Interval]:
    """Each line of a justified column becomes one span, whatever its spaces and its neighbours."""
    whole = []
    for start, group in groupby(line, key=lambda word: starts.get(word.order)):
        words = list(group)
        low, high = words[0].left, max(words[0].left, words[-1].right)
        parts = [(max(left, low), min(right, high)) for left, right in spans if left <= high and right >= low]
        whole += parts if start is None and parts else [(low, high)]
    return whole


def _fit(columns: list[_Column], spans: list[Interval]) -> bool:
    """Whether the line changes nothing, as most lines of a long table do."""
    for left, right in spans:
        column = columns[bisect_right(columns, (left, inf)) - 1]
        if left < column.left or right > column.right or column.lines < _ESTABLISHED:
            return False
    return len(columns) > 1


def _widened(columns: list[_Column], spans: list[Interval]) -> list[_Column] | None:
    """The columns after one more line; None if the line breaks them."""
    if _fit(columns, spans):
        return columns
    merged: list[_Column] = []
    for column in sorted([*columns, *(_Column(left, right, 0) for left, right in spans)]):
        if not merged or column.left > merged[-1].right:
            merged.append(column)
            continue
        last = merged[-1]
        if min(column.lines, last.lines) >= _ESTABLISHED:
            return None
        merged[-1] = _Column(last.left, max(column.right, last.right), max(column.lines, last.lines))
    if len(merged) < max(2, 0.7 * len(columns)):
        return None
    starts = [column.left for column in merged]
    filled = {bisect_right(starts, left) - 1 for left, _ in spans}
    return [_Column(left, right, lines + (i in filled)) for i, (left, right, lines) in enumerate(merged)]


def _narrowed(gutter: Interval, spans: list[Interval]) -> Interval:
    """The widest part of a gutter that a line leaves white."""
    low, high = gutter
    lefts, rights = [low, *(right for _, right in spans)], [*(left for left, _ in spans), high]
    parts = [(max(low, left), min(high, right)) for left, right in zip(lefts, rights, strict=True)]
    return max(parts, key=lambda part: part[1] - part[0])


class Gutters:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        gutter = _narrowest_gutter(lines)
        stops = _tab_stops(lines, gutter)
        # Each line's stretches of text with no gutter inside.
        self.spans = [_spans(line, gutter, stops) for line in lines]
        has_gaps = any(len(spans) > 1 for spans in self.spans)
        if has_gaps and (starts := justified_lines([word for line in lines for word in line])):
            self.spans = [_with_whole_lines(*both, starts) for both in zip(lines, self.spans, strict=True)]
        self._columns: dict[tuple[int, int], list[Interval]] = {}
        self._grids: dict[tuple[int, int], Grid] = {}

    def band_end(self, start: int) -> int:
        """Where the lines that share gutters with this one end."""
        if len(self.spans[start]) == 1 and not self._is_staggered(start):
            return start + 1
        columns = [_Column(left, right, 1) for left, right in self.spans[start]]
        for end in range(start + 1, len(self.lines)):
            widened = _widened(columns, self.spans[end])
            if widened is None:
                return end
            columns = widened
        return len(self.lines)

    def _is_staggered(self, start: int) -> bool:
        """Columns whose lines do not share baselines take turns."""
        if start + 1 == len(self.spans):
            return False
        [(left, right)] = self.spans[start]
        return all(right < start or end < left for start, end in self.spans[start + 1])

    def long_gutters(self, start: int) -> Iterator[tuple[float, int]]:
        """Each gutter at this line, followed alone: a place inside it, and the line at which it ends."""
        spans = self.spans[start]
        if len(spans) == 1 and self._is_staggered(start):
            spans = sorted(spans + self.spans[start + 1])
        narrowest = 0.5 * self.lines[start][0].height
        for (_, left), (right, _) in pairwise(spans):
            gutter, end = (left, right), start
            while end < len(self.lines):
                narrowed = _narrowed(gutter, self.spans[end])
                if narrowed[1] - narrowed[0] < narrowest:
                    break
                gutter, end = narrowed, end + 1
            yield sum(gutter) / 2, end

    def columns(self, start: int, end: int) -> list[Interval]:
        if (start, end) not in self._columns:
            columns = self._columns[start, end] = []
            for left, right in sorted({span for spans in self.spans[start:end] for span in spans}):
                if not columns or left > columns[-1][1]:
                    columns.append((left, right))
                elif right > columns[-1][1]:
                    columns[-1] = (columns[-1][0], right)
        return list(self._columns[start, end])

    def split(self, start: int, end: int) -> tuple[list[Interval], Grid]:
        columns = self.columns(start, end)
        if (start, end) in self._grids:
            return columns, self._grids[start, end]
        starts = [left for left, _ in columns]
        grid: Grid = [[[] for _ in columns] for _ in range(start, end)]
        for line, cells in zip(self.lines[start:end], grid, strict=True):
            for word in line:
                cells[bisect_right(starts, word.left) - 1].append(word)
        self._grids[start, end] = grid
        return columns, grid
