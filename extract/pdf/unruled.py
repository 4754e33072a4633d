"""Columns of prose and tables without lines, found by the white gutters that run through them."""

import re
from bisect import bisect_right
from itertools import pairwise
from statistics import median

from pii_ingest.extract.pdf.blocks import NUMERIC, Block, Interval, Table, anchor_column, into_lines, line_of
from pii_ingest.extract.pdf.page import Word, run_together

Lines = list[list[Word]]
# Each line's words, column by column.
Grid = list[list[list[Word]]]
_LIST_MARKER = re.compile(r"(?:\d+\.)*\d+[.)]?|[^\w\s]|\w[.)]|o")
_ESTABLISHED = 3  # lines in a column, after which a line that crosses its gutter ends the band


def _spans(line: list[Word], gutter: float) -> list[Interval]:
    spans: list[Interval] = []
    for word in line:
        if spans and word.left - spans[-1][1] < gutter:
            spans[-1] = (spans[-1][0], max(word.right, spans[-1][1]))
        else:
            spans.append((word.left, word.right))
    return spans


def _widened(
    columns: list[tuple[float, float, int]], spans: list[Interval], gutter: float
) -> list[tuple[float, float, int]] | None:
    """The columns, each with its count of lines, after one more line; None if the line breaks them."""
    merged: list[tuple[float, float, int]] = []
    for left, right, count in sorted([*columns, *((*span, 0) for span in spans)]):
        if merged and left - merged[-1][1] < gutter:
            if min(count, merged[-1][2]) >= _ESTABLISHED:
                return None
            merged[-1] = (merged[-1][0], max(right, merged[-1][1]), max(count, merged[-1][2]))
        else:
            merged.append((left, right, count))
    if len(merged) < max(2, 0.7 * len(columns)):
        return None
    return [
        (left, right, count + any(left <= span[0] <= right for span in spans))
        for left, right, count in merged
    ]


def _narrowest_gutter(lines: Lines) -> float:
    gaps = [
        b.left - a.right for line in lines for a, b in pairwise(line) if 0 < b.left - a.right < 0.7 * a.height
    ]
    height = median(line[0].height for line in lines)
    return max(0.4 * height, 1.4 * median(gaps)) if gaps else 0.5 * height


def _band(spans: list[list[Interval]], start: int, gutter: float) -> int:
    """Where the lines that share gutters with this one end."""
    columns: list[tuple[float, float, int]] | None = [(*span, 1) for span in spans[start]]
    end = start + 1
    while end < len(spans) and columns is not None:
        columns = _widened(columns, spans[end], gutter)
        end += columns is not None
    return end


def _split(lines: Lines, gutter: float) -> tuple[list[Interval], Grid]:
    columns = _spans(sorted(word for line in lines for word in line), gutter)
    starts = [left for left, _ in columns]
    grid: Grid = [[[] for _ in columns] for _ in lines]
    for line, cells in zip(lines, grid, strict=True):
        for word in line:
            cells[bisect_right(starts, word.left) - 1].append(word)
    return columns, grid


def _is_chance(columns: list[Interval], grid: Grid) -> bool:
    """Wide spaces in justified prose line up now and then, and so do the markers of a list."""
    height = next(cell for cell in grid[0] if cell)[0].height
    if len(columns) == 2 and all(_LIST_MARKER.fullmatch(run_together(row[0])) for row in grid if row[0]):
        return True
    if len(grid) > 5:
        return False
    wide = sum(b[0] - a[1] > height for a, b in pairwise(columns))
    return len(grid) < 2 or 2 * wide < len(columns) - 1 or sum(sum(map(bool, row)) > 1 for row in grid) < 2


def _is_prose(grid: Grid) -> bool:
    """Whether the columns are read one after another, and not across."""
    count = len(grid[0])
    if count > 3 or len(grid) < 4:
        return False
    columns = [[row[index] for row in grid if row[index]] for index in range(count)]
    if any(
        sum(bool(NUMERIC.fullmatch(run_together(cell))) for cell in cells) > len(cells) / 2
        for cells in columns
    ):
        return False
    drawn = [
        index
        for _, index in sorted((cell[0].order, index) for index in range(count) for cell in columns[index])
    ]
    if sum(a != b for a, b in pairwise(drawn)) <= count + len(grid) // 15 and min(map(len, columns)) > 2:
        return not all(run_together(cell).endswith(":") for cell in columns[0])
    alone = [
        sum(bool(row[index]) and sum(map(bool, row)) == 1 for row in grid) / len(columns[index])
        for index in range(count)
    ]
    headed = [
        sum(run_together(cell).isupper() and len(cell) < 4 for cell in cells) / len(cells)
        for cells in columns
    ]
    wordy = [sum(map(len, cells)) / len(cells) for cells in columns]
    return count == 2 and (
        min(alone) > 0.15
        or (min(headed) > 0 and max(headed) < 0.5 and len(grid) > 7)
        or (min(wordy) > 4.5 and len(grid) > 9)
    )


def _rows(grid: Grid) -> list[list[str]]:
    """Joins the lines of each row. A row ends at a wider gap, or where its one number is followed by another."""
    boxes = [line_of([word for cell in row for word in cell]) for row in grid]
    texts = [[run_together(cell) for cell in row] for row in grid]
    gaps = [below.top - above.bottom for above, below in pairwise(boxes)]
    within = [
        b[0].top - a[0].bottom for cells in zip(*grid, strict=True) for a, b in pairwise(filter(None, cells))
    ]
    wide = [
        gap > min(within, default=0) + 0.2 * (box.bottom - box.top)
        for gap, box in zip(gaps, boxes, strict=False)
    ]
    anchor = anchor_column(texts)
    rows, numbered = (
        [[list(cell) for cell in grid[0]]],
        anchor is not None and bool(NUMERIC.fullmatch(texts[0][anchor])),
    )
    for cells, text, apart in zip(grid[1:], texts[1:], wide, strict=True):
        has_number = anchor is not None and bool(NUMERIC.fullmatch(text[anchor]))
        if anchor is None:
            starts = apart or (sum(wide) < len(wide) / 5 and bool(text[0]) and sum(map(bool, text)) > 1)
        else:
            starts = apart or (has_number and (numbered or bool(rows[-1][anchor])))
        if starts:
            rows.append([[] for _ in cells])
        numbered = has_number or (numbered and not starts)
        for cell, words in zip(rows[-1], cells, strict=True):
            cell += [words[0]._replace(starts_line=True), *words[1:]] if words else []
    return [[run_together(cell) for cell in row] for row in rows]


def _without_trailing_prose(lines: Lines, spans: list[list[Interval]], start: int, end: int) -> int:
    """Short lines below a table fit its first column without being part of it."""
    last = max(index for index in range(start, end) if len(spans[index]) > 1) + 1
    gaps = [below[0].top - above[0].bottom for above, below in pairwise(lines[start:end])]
    while last < end and gaps[last - 1 - start] < max(0, min(gaps)) + 0.3 * lines[last][0].height:
        last += 1
    return last


def lay_out(words: list[Word], depth: int = 0) -> tuple[list[Block], bool]:
    """Blocks in reading order, and whether any columns or tables were found."""
    lines = into_lines(words)
    gutter = _narrowest_gutter(lines) if lines else 0
    spans = [_spans(line, gutter) for line in lines]
    blocks: list[Block] = []
    start, found, plain_since = 0, False, 0
    while start < len(lines):
        end = _band(spans, start, gutter) if len(spans[start]) > 1 or _staggered(spans, start) else start
        columns, grid = _split(lines[start:end], gutter)
        if end - start > 1 and depth < 2 and not _is_chance(columns, grid) and _is_prose(grid):
            # One column may start higher than the other.
            first = start
            while first > plain_since and len(_split(lines[first - 1 : end], gutter)[0]) == len(columns):
                first -= 1
            del blocks[len(blocks) - (start - first) :]
            for column in zip(*_split(lines[first:end], gutter)[1], strict=True):
                blocks += lay_out([word for cell in column for word in cell], depth + 1)[0]
        elif (
            end > start
            and len(spans[start]) > 1
            and not _is_chance(
                *(
                    table := _split(
                        lines[start : (end := _without_trailing_prose(lines, spans, start, end))], gutter
                    )
                )
            )
        ):
            blocks.append(Table(lines[start][0].top, table[0], _rows(table[1])))
        else:
            blocks.append(line_of(lines[start]))
            start += 1
            continue
        start, found, plain_since = end, True, end
    return blocks, found


def _staggered(spans: list[list[Interval]], start: int) -> bool:
    """Two columns whose lines do not share baselines take turns."""
    if start + 1 == len(spans):
        return False
    this, following = spans[start], spans[start + 1]
    return this[-1][1] < following[0][0] or following[-1][1] < this[0][0]
