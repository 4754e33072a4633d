"""Text outside drawn grids: plain lines, columns of prose, and tables without lines."""

from itertools import pairwise

from ...page import PageWord, Ruling
from .blocks import Block, Grid, Interval, Table, into_lines, line_of
from .gutters import Gutters
from .prose import dated_entries, halves, is_list, is_prose, is_running_text, is_white, prose_gutter
from .rows import into_rows, leading

_DEEPEST = 2  # columns inside columns


def _is_chance(columns: list[Interval], grid: Grid) -> bool:
    """Wide spaces in justified prose line up now and then, and so do the markers of a list."""
    if len(columns) < 2 or len(grid) < 2 or is_list(grid):
        return True
    height = next(filter(None, grid[0]))[0].height
    gutters = [right[0] - left[1] for left, right in pairwise(columns)]
    if len(grid) > 5:
        return len(columns) == 2 and gutters[0] < 0.4 * height
    wide = sum(gutter > height for gutter in gutters)
    side_by_side = sum(sum(map(bool, line)) > 1 for line in grid)
    return 2 * wide < len(gutters) or side_by_side < 2


def _is_a_sentence(line: list[PageWord]) -> bool:
    """In type of one width, a title's spaces may fall on the gutters below."""
    close = all(b.left - a.right < 1.3 * a.height for a, b in pairwise(line))
    return close and sum(word.text.isalpha() and word.text.islower() for word in line) > 2


def _table_range(gutters: Gutters, earliest: int, start: int, end: int) -> tuple[int, int]:
    """A lone line at a table's edge may be part of a tall cell, or a title or a short line of prose."""
    several = [index for index in range(start, end) if len(gutters.spans[index]) > 1]
    if not several:
        return start, start
    if len(several) > 2 and _is_a_sentence(gutters.lines[several[0]]):
        del several[0]
    first, last = several[0], several[-1]
    columns, grid = gutters.split(first, last + 1)
    step = leading(grid)

    def belongs(index: int, neighbour: int) -> bool:
        word, spans = gutters.lines[index][0], gutters.spans[index]
        touched = [low for low, high in columns if spans[0][0] < high and spans[-1][1] > low]
        distance = abs(word.bottom - gutters.lines[neighbour][0].bottom)
        if len(touched) > 1:
            return False
        if word.left > columns[0][1]:
            return distance < 3.2 * word.height
        return index > neighbour and distance < max(step, word.height) + 0.3 * word.height

    while first > earliest and belongs(first - 1, first):
        first -= 1
    while last + 1 < end and belongs(last + 1, last):
        last += 1
    return first, last + 1


def _starts_with_title(gutters: Gutters, start: int, end: int) -> bool:
    """A line such as a city and a date has a gap too, but hides the gutters of the table below it."""
    count = len(gutters.columns(start, end))
    for below in range(start + 1, min(start + 5, end - 3)):
        above, word = gutters.lines[below - 1][0], gutters.lines[below][0]
        apart = word.top - above.bottom > 0.8 * word.height
        is_header = len(gutters.spans[below]) > count
        if is_header and len(gutters.columns(below, end)) > count + (0 if apart else 1):
            return True
    return False


def _are_one_column(left: list[list[PageWord]], right: list[list[PageWord]], is_first: bool) -> bool:
    """A header may stand beside its figures, and a justified cell has a gutter of its own."""
    on_left, on_right = ([index for index, cell in enumerate(side) if cell] for side in (left, right))
    upper, lower = sorted([on_left, on_right])
    if upper[-1] < min(lower[0], 3) and len(lower) > 2:
        return True
    wraps = sum(
        end[-1].order + 1 == start[0].order
        for end, start in zip(right, left[1:], strict=False)
        if end and start
    )
    return not is_first and wraps > 0.6 * len(on_right) > 1


def _table(gutters: Gutters, rules: list[Ruling], start: int, end: int) -> Table:
    extents, grid = gutters.split(start, end)
    columns = [list(column) for column in zip(*grid, strict=True)]
    for index in reversed(range(1, len(columns))):
        left, right = columns[index - 1 : index + 1]
        if _are_one_column(left, right, is_first=index == 1):
            columns[index - 1 : index + 1] = [[a + b for a, b in zip(left, right, strict=True)]]
            extents[index - 1 : index + 1] = [(extents[index - 1][0], extents[index][1])]
    grid = [list(line) for line in zip(*columns, strict=True)]
    return Table(gutters.lines[start][0].top, extents, into_rows(grid, rules))


def _one_after_another(grid: Grid, rules: list[Ruling], depth: int) -> list[Block]:
    parts = (column for entry in dated_entries(grid) for column in zip(*entry, strict=True))
    columns = ([word for cell in column for word in cell] for column in parts)
    return [block for words in columns for block in lay_out(words, rules, depth + 1)[0]]


def _structure(
    gutters: Gutters, rules: list[Ruling], depth: int, earliest: int, start: int
) -> tuple[int, int, list[Block]] | None:
    """The columns or the table at this line: the range of its lines, and its blocks."""
    end = gutters.band_end(start)
    count = len(gutters.columns(start, end))
    may_be_prose = depth < _DEEPEST and (count < 4 or end - start < 5)
    if may_be_prose and (prose := prose_gutter(gutters, start)):
        x, end = prose
        # One column may start higher than the other.
        while start > earliest and is_white(gutters, start - 1, x):
            start -= 1
        return start, end, _one_after_another(halves(gutters, x, start, end), rules, depth)
    if end - start < 2:
        return None
    if may_be_prose and count < 4:
        columns, grid = gutters.split(start, end)
        if not _is_chance(columns, grid) and is_prose(grid):
            return start, end, _one_after_another(grid, rules, depth)
    if depth < _DEEPEST and count > 3 and is_running_text(grid := gutters.split(start, end)[1]):
        return start, end, _one_after_another(grid, rules, depth)
    first, end = _table_range(gutters, earliest, start, end)
    if _is_chance(*gutters.split(first, end)) or _starts_with_title(gutters, first, end):
        return None
    return first, end, [_table(gutters, rules, first, end)]


def lay_out(words: list[PageWord], rules: list[Ruling], depth: int = 0) -> tuple[list[Block], bool]:
    """Blocks in reading order, and whether any columns or tables were found."""
    if not words:
        return [], False
    lines = into_lines(words)
    gutters = Gutters(lines)
    blocks: list[Block] = []
    done = start = 0
    while start < len(lines):
        structure = _structure(gutters, rules, depth, done, start)
        if structure is None:
            start += 1
            continue
        first, end, inner = structure
        blocks += [*map(line_of, lines[done:first]), *inner]
        done = start = end
    return [*blocks, *map(line_of, lines[done:])], done > 0
