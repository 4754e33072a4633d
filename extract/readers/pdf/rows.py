"""Which printed lines of a table without a grid make one row.

A cut is the index of a line that starts a row. The surest sign that the page offers decides: the order
of drawing, then rules across the table, then wider gaps. What is left goes by the column of numbers.
"""

from bisect import bisect_left
from itertools import pairwise

from ...page import PageWord, Ruling
from .blocks import NUMERIC, Grid, anchor_column, is_hyphenated, spelt, unwrapped

_WIDER = 0.18


def leading(grid: Grid) -> float:
    """The step from one line of a cell to the next."""
    steps = [
        below[0].bottom - above[0].bottom
        for column in zip(*grid, strict=True)
        for above, below in pairwise(filter(None, column))
        if below[0].bottom - above[0].bottom > 0.7 * above[0].height
    ]
    return min(steps, default=0)


class _Band:
    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.texts = [[spelt(cell) for cell in line] for line in grid]
        self.firsts: list[PageWord] = [next(filter(None, line))[0] for line in grid]
        self.anchor = anchor_column(self.texts)
        self.anchors = [line[self.anchor] if self.anchor is not None else "" for line in self.texts]
        self.numbered = [bool(NUMERIC.fullmatch(text)) for text in self.anchors]

    def cuts_by_gaps(self) -> set[int]:
        step = leading(self.grid)
        # In heights, beyond the usual step.
        gaps = [
            (below.bottom - above.bottom - step) / max(above.height, 1)
            for above, below in pairwise(self.firsts)
        ]
        wide = sorted(gap for gap in gaps if gap > _WIDER)
        if not wide:
            return set()
        # Where rows stand well apart, a small difference is a scan's noise.
        least = max(_WIDER, min(0.6, 0.45 * wide[len(wide) * 3 // 4]))
        return {index for index, gap in enumerate(gaps, 1) if gap > least}

    def cuts_by_order(self, gaps: set[int]) -> set[int]:
        """Most programs draw a cell at a time, and go back to the left only for a new row."""
        drawn = sorted(
            (cell[0].order, index, column)
            for index, line in enumerate(self.grid)
            for column, cell in enumerate(line)
            if cell
        )
        cuts, climbs = set(range(1, len(self.grid))), False
        for (_, line, column), (_, next_line, next_column) in pairwise(drawn):
            crossed = range(min(line, next_line) + 1, max(line, next_line) + 1)
            if next_column < column or sum(self.numbered[crossed.start - 1 : crossed.stop]) > 1:
                continue
            if next_column > column or (next_line > line and gaps.isdisjoint(crossed)):
                cuts.difference_update(crossed)
                climbs |= next_line < line
        return cuts if climbs else set()

    def cuts_by_rules(self, rules: list[Ruling]) -> set[int]:
        middles = [word.y for word in self.firsts]
        left = min(word.left for word in self.firsts)
        right = max(cell[-1].right for line in self.grid for cell in line if cell)
        lengths: dict[int, float] = {}
        for rule in rules:
            index = bisect_left(middles, rule.at)
            lengths[index] = lengths.get(index, 0) + max(0, min(right, rule.end) - max(left, rule.start))
        return {i for i, length in lengths.items() if 0 < i < len(middles) and length > 0.8 * (right - left)}

    def cuts_by_first_column(self) -> set[int]:
        return {i for i, line in enumerate(self.texts) if line[0] and sum(map(bool, line)) > 1}

    def _marks(self, start: int, end: int) -> list[tuple[int, int]]:
        """The first and last line of each cell in the column of numbers. Only its header may wrap."""
        marks: list[tuple[int, int]] = []
        for index in range(start, end):
            if not self.anchors[index]:
                continue
            if marks and not self.numbered[index] and not self.numbered[marks[-1][0]]:
                marks[-1] = (marks[-1][0], index)
            else:
                marks.append((index, index))
        return marks

    def _centred_cuts(self, start: int, marks: list[tuple[int, int]]) -> list[int]:
        """Each row reaches as far below its number as above it."""
        cuts = []
        for (first, last), (following, _) in pairwise(marks):
            reach = self.firsts[first].y - self.firsts[start].y
            limit = self.firsts[last].y + reach + self.firsts[last].height / 4
            start = next((i for i in range(last + 1, following) if self.firsts[i].y > limit), following)
            cuts.append(start)
        return cuts

    def _flaws(self, edges: list[int], share: float) -> int:
        """Cells that end in a hyphen, or do not sit where this alignment would put them."""
        flaws = 0
        for start, end in pairwise(edges):
            top, bottom = self.firsts[start], self.firsts[end - 1]
            for column in range(len(self.grid[0])):
                filled = [index for index in range(start, end) if self.grid[index][column]]
                if filled:
                    above, below = self.firsts[filled[0]].y - top.y, bottom.y - self.firsts[filled[-1]].y
                    flaws += abs(above - share * (above + below)) > top.height / 4
                    flaws += is_hyphenated(self.texts[filled[-1]][column])
        return flaws

    def cuts_by_numbers(self, start: int, end: int) -> list[int]:
        """A row's number stands on its first line, its last, or half-way."""
        marks = self._marks(start, end)
        if len(marks) < 2 and not (marks and start == 0):
            return []
        choices = {
            0.0: [first for first, _ in marks if first > start],
            1.0: [last + 1 for _, last in marks if last + 1 < end],
            0.5: self._centred_cuts(start, marks),
        }
        return choices[min(choices, key=lambda share: self._flaws([start, *choices[share], end], share))]


def into_rows(grid: Grid, rules: list[Ruling]) -> list[list[str]]:
    band = _Band(grid)
    gaps, ruled = band.cuts_by_gaps(), band.cuts_by_rules(rules)
    by_order = band.cuts_by_order(gaps)
    if by_order:
        cuts = by_order | ruled
    elif len(ruled) > 2 and len(ruled) >= len(gaps) - 1:
        cuts = ruled
    elif band.anchor is None and len(gaps) < (len(grid) - 1) / 5:
        cuts = gaps | ruled | band.cuts_by_first_column()
    else:
        cuts = gaps | ruled
    for start, end in pairwise(sorted({0, *cuts, len(grid)})):
        if not by_order or sum(band.numbered[start:end]) > 1:
            cuts.update(band.cuts_by_numbers(start, end))
    return [
        [unwrapped(column) for column in zip(*band.texts[start:end], strict=True)]
        for start, end in pairwise(sorted({0, *cuts, len(grid)}))
    ]
