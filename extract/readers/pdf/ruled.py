"""Tables whose cells are drawn."""

import re
from bisect import bisect_right
from itertools import pairwise

from ...located import join
from ...markdown import filled
from ...page import Page, PageWord, Ruling
from ...records import Limits
from ..merged import Merge, filled_down
from .blocks import NUMERIC, Interval, Lines, Table, into_lines, spelt, unwrapped

_TOUCH = 2.5
_WIDEST_PADDING = 6
# More crossings than this make a drawing, not a table.
_MOST_CROSSINGS = 100_000
# A date, a sum, an account or an e-mail address.
_ONE_VALUE = re.compile(r"\d\d\.\d\d\.\d{4}|\d{1,12}[.,]\d\d|\d{20}|[\w.+-]+@[\w.-]+\.[a-z]{2,4}", re.ASCII)
# Endings of long words and names, which are no words themselves.
_ENDING = re.compile(r"(?i)[ео]?вна|[ео]?вич|[ео]?ва|[ео]в|на|ич|[ио]й|и[ея]|[аеийчыья]")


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
    if len(horizontals) * len(verticals) > _MOST_CROSSINGS:
        return []
    grids: list[tuple[set[Ruling], set[Ruling]]] = []
    for vertical in verticals:
        across = {h for h in horizontals if _reaches(h, vertical.at) and _reaches(vertical, h.at)}
        down = {vertical}
        for grid in [grid for grid in grids if not across.isdisjoint(grid[0])]:
            grids.remove(grid)
            across, down = across | grid[0], down | grid[1]
        grids.append((across, down))
    return [(across, down) for across, down in grids if across]


class _Axis:
    """The borders that cut a grid one way. A row cut by the page's edge has no border there."""

    def __init__(self, borders: set[Ruling], crossing: set[Ruling]) -> None:
        self._borders: dict[float, list[Ruling]] = {}
        for border in borders:
            self._borders.setdefault(border.at, []).append(border)
        ends = min(ruling.start for ruling in crossing), max(ruling.end for ruling in crossing)
        open_ends = [end for end in ends if all(abs(end - at) > 2 * _TOUCH for at in self._borders)]
        self.edges = sorted({*self._borders, *open_ends})

    def cell(self, position: float, along: float) -> int:
        """A merged cell counts as the first that it covers."""
        index = bisect_right(self.edges, position) - 1
        while index:
            for border in self._borders[self.edges[index]]:
                if border.start <= along <= border.end:
                    return index
            index -= 1
        return 0


def _fills(line: list[PageWord], room: float) -> bool:
    """Whether the line is one word, with no room for another letter."""
    word = line[0]
    return len(line) == 1 and not word.spaced and word.right - word.left + word.height >= room


def _is_one_value(lines: Lines, room: float) -> bool:
    if not all(_fills(line, room) for line in lines[:-1]):
        return False
    texts = [spelt(line) for line in lines]
    two_numbers = [len(text) for text in texts] == [10, 10]  # such as an INN and a phone
    return (
        bool(_ONE_VALUE.fullmatch("".join(texts))) and not two_numbers and not _ONE_VALUE.fullmatch(texts[0])
    )


def _is_cut_short(line: list[PageWord], below: list[PageWord], room: float, marks_spaces: bool) -> bool:
    """Whether a word too long for its cell goes on in the next line, with no hyphen to say so."""
    if not _fills(line, room):
        return False
    word, rest = line[0], below[0]
    seam = word.text[-1] + rest.text[0]
    if not seam.isalpha() or not (seam.islower() or seam.isupper()):
        return False
    return marks_spaces or (len(below) == 1 and len(word.text) > 6 and bool(_ENDING.fullmatch(rest.text)))


def _is_sideways(word: PageWord) -> bool:
    return len(word.text) > 3 and word.bottom - word.top > word.right - word.left


def _cell_text(words: list[PageWord], room: float, marks_spaces: bool) -> str:
    if len(words) < 2 or any(map(_is_sideways, words)):
        return spelt(words)
    lines = into_lines(words)
    if len(lines) == 1:
        return spelt(lines[0])
    if _is_one_value(lines, room):
        return join("", map(spelt, lines))
    texts = [spelt(lines[0])]
    for above, line in pairwise(lines):
        if _is_cut_short(above, line, room, marks_spaces):
            texts[-1] = join("", [texts[-1], spelt(line)])
        else:
            texts.append(spelt(line))
    return unwrapped(texts)


def _texts(cells: list[list[list[PageWord]]], columns: list[Interval]) -> list[list[str]]:
    rooms = []
    for (left, right), column in zip(columns, zip(*cells, strict=True), strict=True):
        padding = min((word.left - left for cell in column for word in cell), default=0)
        rooms.append(right - left - 2 * min(padding, _WIDEST_PADDING))
    # Some producers keep the space at which a line wraps, and then its absence tells.
    marks_spaces = any(
        word.spaced and following.starts_line
        for row in cells
        for cell in row
        for word, following in pairwise(cell)
    )
    return [
        [_cell_text(cell, room, marks_spaces) if cell else "" for cell, room in zip(row, rooms, strict=True)]
        for row in cells
    ]


def _with_merged_cells(texts: list[list[str]], rows: _Axis, columns: list[Interval]) -> list[list[str]]:
    """A cell that is merged down rows of data is given in each. Empty rows are left out."""
    last_rows = {}
    for number, (row, (top, bottom)) in enumerate(zip(texts, pairwise(rows.edges), strict=True)):
        for column in (column for column, text in enumerate(row) if not text):
            last_rows[column, rows.cell((top + bottom) / 2, sum(columns[column]) / 2)] = number
    merges = [Merge(column, first, last) for (column, first), last in last_rows.items() if first < last]
    kept = {number: row for number, row in enumerate(texts) if any(row)}
    if not merges:
        return list(kept.values())
    whole = filled_down({number: filled(row) for number, row in kept.items()}, merges, Limits())
    by_number = dict(zip(kept, whole, strict=True))
    for column, first, last in merges:
        for number in range(first + 1, last + 1):
            if repeated := by_number.get(number, {}).get(column):
                # It is printed once, so each copy has the first one's place on the page.
                text = texts[first][column]
                texts[number][column] = join("", [text, repeated[len(text) :]])
    return list(kept.values())


def _holds_many_rows(cells: list[list[PageWord]], fewest: int) -> bool:
    """Whether numbers are stacked in several cells of one drawn row."""
    stacks = 0
    for cell in (cell for cell in cells if len(cell) >= fewest):
        numbers = [word for word in cell if word.text[0].isdigit() and NUMERIC.fullmatch(word.text)]
        if len(numbers) >= max(fewest, len(cell) - 3):  # the rest may be a header
            stacks += len(into_lines(numbers)) >= fewest
    return stacks > 1


def _is_a_frame(cells: list[list[list[PageWord]]]) -> bool:
    """Lines round a page's columns, or round a table's columns with none between its rows."""
    if len(cells) > 1:
        return any(_holds_many_rows(row, 4) for row in cells)
    [row] = cells
    return _holds_many_rows(row, 2) or (len(row) < 4 and any(len(into_lines(cell)) > 8 for cell in row))


def ruled_tables(page: Page) -> tuple[list[Table], list[PageWord]]:
    """The tables, top to bottom, and the words outside them."""
    tables, words = [], page.words
    for horizontals, verticals in _grids(page):
        rows, columns = _Axis(horizontals, verticals), _Axis(verticals, horizontals)
        if len(columns.edges) < 3 or len(rows.edges) < 2:
            continue
        cells: list[list[list[PageWord]]] = [[[] for _ in columns.edges[1:]] for _ in rows.edges[1:]]
        (top, *_, bottom), (left, *_, right), outside = rows.edges, columns.edges, []
        for word in words:
            x, y = (word.left + word.right) / 2, (word.top + word.bottom) / 2
            if top <= y < bottom and left <= x < right:
                cells[rows.cell(y, x)][columns.cell(x, y)].append(word)
            else:
                outside.append(word)
        if len(outside) < len(words) and not _is_a_frame(cells):
            extents = list(pairwise(columns.edges))
            texts = _with_merged_cells(_texts(cells, extents), rows, extents)
            tables.append(Table(rows.edges[0], extents, texts))
            words = outside
    return sorted(tables, key=lambda table: table.top), words
