"""A table that runs over pages becomes one table, so that its header still governs it."""

import re
from collections.abc import Iterable
from operator import itemgetter

from ...located import Located, cut, join, strip
from .blocks import Block, Line, Table, anchor_column, is_hyphenated, unwrapped

_PAGE_NUMBER = re.compile(
    r"(?i)^[-— ]*\d{1,4}[-— ]*$|(?:\b(?:стр\.?|страница|лист|page) ?\d{1,4}(?: ?(?:из|of|/) ?\d{1,4})?"
    r"|(?<!\S)\d{1,4} ?(?:из|of|/) ?\d{1,4})$"
)
_HEADER_ROWS = 3
_LONGEST_TAIL = 4  # lines


def _also_stands_for(kept: str, dropped: str) -> None:
    """A repeated header is said once, but a redacted copy must cover its values wherever it prints."""
    if isinstance(kept, Located) and isinstance(dropped, Located):
        kept.spans += dropped.spans
        kept.spans.sort(key=itemgetter(0))


def _overlaps(table: Table, left: float, right: float) -> list[float]:
    return [min(right, high) - max(left, low) for low, high in table.columns]


def _fitted(table: Table, more: Table) -> list[list[str]] | None:
    """The rows of `more` in the columns of `table`, if it has the same ones."""
    count = len(table.columns)
    overlaps = [_overlaps(table, *column) for column in more.columns]
    places = [shares.index(max(shares)) if max(shares) > 0 else None for shares in overlaps]
    in_place = sum(place == index for index, place in enumerate(places))
    if len(places) == count and in_place >= 0.6 * count:
        return more.rows
    used = len(set(places))
    if None in places or used < 0.8 * len(places) or (len(more.rows) > 2 and used < 0.8 * count):
        return None
    fitted = [[""] * count for _ in more.rows]
    for row, cells in zip(more.rows, fitted, strict=True):
        for text, place in zip(row, places, strict=True):
            assert place is not None
            cells[place] = strip(join(" ", [cells[place], text]))
    return fitted


def _as_row(table: Table, line: Line) -> list[str] | None:
    """A line that lies within one column."""
    row = [line.text if overlap > 0 else "" for overlap in _overlaps(table, line.left, line.right)]
    return row if sum(map(bool, row)) == 1 else None


def _extend_last_row(table: Table, rest: list[str]) -> None:
    table.rows[-1] = [unwrapped(halves) for halves in zip(table.rows[-1], rest, strict=True)]


def _without_header(table: Table, rows: list[list[str]]) -> list[list[str]]:
    """A repeated header may have run together with the rest of a row that the page cut."""
    for header in table.rows[:_HEADER_ROWS]:
        if not rows:
            break
        pairs = list(zip(rows[0], header, strict=True))
        if not all(cell == name or not name or cell.startswith(f"{name} ") for cell, name in pairs):
            break
        rest = [strip(cut(cell, len(name), len(cell))) for cell, name in pairs]
        if any(rest) and not all(header):
            break
        for cell, name in pairs:
            _also_stands_for(name, cut(cell, 0, len(name)))
        rows = [rest, *rows[1:]] if any(rest) else rows[1:]
    return rows


def _was_cut(table: Table, following: list[str]) -> bool:
    """Whether the page ended inside the table's last row."""
    last, anchor = table.rows[-1], anchor_column(table.rows[-30:])
    if len(table.rows) < 2:
        return False
    if anchor is None:
        return not following[0] or any(map(is_hyphenated, last))
    return not following[anchor] or not last[anchor]


def _carry_over(table: Table, blocks: list[Block]) -> int:
    """Moves the top of a page into the table that ended the page before. Gives how many blocks it took."""
    tails: list[list[str]] = []
    rows = None
    for block in blocks[:_LONGEST_TAIL]:
        if isinstance(block, Table):
            rows = _fitted(table, block)
            break
        tail = _as_row(table, block)
        if tail is None:
            break
        tails.append(tail)
    if rows is None:
        # With no table below it, a line is a tail only if a hyphen says so.
        tails = tails[:1] if tails and _ends_a_word(table.rows[-1], tails[0]) else []
    for tail in tails:
        _extend_last_row(table, tail)
    if rows is None:
        return len(tails)
    rows = _without_header(table, rows)
    if rows and _was_cut(table, rows[0]):
        _extend_last_row(table, rows[0])
        rows = rows[1:]
    table.rows += rows
    return len(tails) + 1


def _ends_a_word(row: list[str], tail: list[str]) -> bool:
    return any(rest and is_hyphenated(cell) for cell, rest in zip(row, tail, strict=True))


def _running(blocks: Iterable[Block]) -> list[Line]:
    """The running lines that these blocks start with."""
    lines = []
    for block in blocks:
        if not isinstance(block, Line) or not block.running:
            break
        lines.append(block)
    return lines


def joined(pages: Iterable[list[Block]]) -> list[Block]:
    flow: list[Block] = []
    said = {"": ""}
    for page in pages:
        footer, header = _running(reversed(flow))[::-1], _running(page)
        place = len(flow) - len(footer) - 1
        table = flow[place] if place >= 0 else None
        taken = _carry_over(table, page[len(header) :]) if isinstance(table, Table) else 0
        if table and taken:
            # The running lines between the two halves go above the table, each once.
            del flow[place:]
            for line in footer + header:
                words = _PAGE_NUMBER.sub("", line.text).strip()
                if words not in said:
                    said[words] = line.text
                    flow.append(line)
                elif said[words] is not line.text:
                    _also_stands_for(said[words], cut(line.text, 0, len(words)))
            flow += [table, *page[len(header) + taken :]]
        else:
            flow += page
    return flow
