"""Tables whose cells are drawn."""

from bisect import bisect_right
from itertools import pairwise

from pii_ingest.extract.pdf.blocks import NUMERIC, Table, into_lines
from pii_ingest.extract.pdf.page import Page, Ruling, Word, run_together

_TOUCH = 2.5
# More crossings than this make a drawing, not a table.
_MOST_CROSSINGS = 100_000


def _merged(rulings: list[Ruling]) -> list[Ruling]:
    """Borders are often drawn a cell at a time."""
    levelled, level = [], float("-inf")
    for ruling in sorted(rulings):
        level = ruling.at if ruling.at - level > _TOUCH else level
        levelled.append(Ruling(level, ruling.start, ruling.end))
    merged: list[Ruling] = []
    for ruling in sorted(levelled):
        if merged and merged[-1].at == ruling.at and ruling.start <= merged[-1].end + _TOUCH:
            merged[-1] = Ruling(ruling.at, merged[-1].start, max(merged[-1].end, ruling.end))
        else:
            merged.append(ruling)
    return merged


def _reaches(ruling: Ruling, position: float) -> bool:
    return ruling.start - _TOUCH <= position <= ruling.end + _TOUCH


def _grids(page: Page) -> list[tuple[set[Ruling], set[Ruling]]]:
    horizontals, verticals = _merged(page.horizontals), _merged(page.verticals)
    grids: list[tuple[set[Ruling], set[Ruling]]] = []
    for vertical in verticals if len(horizontals) * len(verticals) < _MOST_CROSSINGS else ():
        across = {h for h in horizontals if _reaches(h, vertical.at) and _reaches(vertical, h.at)}
        down = {vertical}
        for grid in [grid for grid in grids if not across.isdisjoint(grid[0])]:
            grids.remove(grid)
            across, down = across | grid[0], down | grid[1]
        grids.append((across, down))
    return [grid for grid in grids if grid[0]]


class _Axis:
    """The borders that cut a grid one way. A row cut by the page's edge has no border there."""

    def __init__(self, borders: set[Ruling], crossing: set[Ruling]) -> None:
        self._borders: dict[float, list[Ruling]] = {}
        for border in borders:
            self._borders.setdefault(border.at, []).append(border)
        ends = min(ruling.start for ruling in crossing), max(ruling.end for ruling in crossing)
        self.edges = sorted(
            {
                *self._borders,
                *(end for end in ends if all(abs(end - at) > 2 * _TOUCH for at in self._borders)),
            }
        )

    def holds(self, position: float) -> bool:
        return self.edges[0] <= position < self.edges[-1]

    def cell(self, position: float, along: float) -> int:
        """A merged cell counts as the first that it covers."""
        index = bisect_right(self.edges, position) - 1
        while index and not any(
            border.start <= along <= border.end for border in self._borders[self.edges[index]]
        ):
            index -= 1
        return index


def _in_reading_order(words: list[Word]) -> list[Word]:
    sideways = any(len(word.text) > 3 and word.height > word.right - word.left for word in words)
    return words if sideways or len(words) == 1 else [word for line in into_lines(words) for word in line]


def _holds_many_rows(cells: list[list[Word]]) -> bool:
    """A frame with column lines only: its one drawn row is all the table's rows."""
    stacked = [into_lines(cell) for cell in cells if len(cell) > 3]
    return (
        sum(
            len(lines) > 3 and all(NUMERIC.fullmatch(run_together(line)) for line in lines)
            for lines in stacked
        )
        > 1
    )


def ruled_tables(page: Page) -> tuple[list[Table], list[Word]]:
    """The tables, and the words outside them."""
    tables, words = [], page.words
    for horizontals, verticals in _grids(page):
        rows, columns = _Axis(horizontals, verticals), _Axis(verticals, horizontals)
        if len(columns.edges) < 3:
            continue
        cells: list[list[list[Word]]] = [[[] for _ in columns.edges[1:]] for _ in rows.edges[1:]]
        outside = []
        for word in words:
            x, y = word.x, word.y
            if rows.holds(y) and columns.holds(x):
                cells[rows.cell(y, x)][columns.cell(x, y)].append(word)
            else:
                outside.append(word)
        if len(outside) < len(words) and not any(map(_holds_many_rows, cells)):
            texts = [
                [run_together(_in_reading_order(cell)) if cell else "" for cell in row]
                for row in cells
                if any(row)
            ]
            tables.append(Table(rows.edges[0], list(pairwise(columns.edges)), texts))
            words = outside
    return tables, words
