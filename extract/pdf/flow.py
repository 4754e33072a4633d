"""Pages become one text: in stream order or by layout, with a table that runs over pages as one table."""

import re
from collections import Counter
from collections.abc import Iterable

from pii_ingest.extract import markdown
from pii_ingest.extract.pdf.blocks import Block, Line, Table, anchor_column, into_lines, line_of
from pii_ingest.extract.pdf.page import Page, Word
from pii_ingest.extract.pdf.ruled import ruled_tables
from pii_ingest.extract.pdf.unruled import lay_out

_PAGE_NUMBER = re.compile(
    r"(?i)[-— ]*(?:(?:стр\.?|страница|лист|page) ?)?\d{1,4}(?: ?(?:из|of|/) ?\d{1,4})?[-— ]*"
)


def _in_stream_order(words: list[Word]) -> list[Block]:
    lines: list[list[Word]] = []
    for word in words:
        if word.starts_line or not lines:
            lines.append([])
        lines[-1].append(word)
    return [line_of(line) for line in lines]


def _margins(page: Page, words: list[Word]) -> tuple[list[Word], list[Word]]:
    """A first and a last line that stand apart from the rest, as running headers and footers do."""
    lines = into_lines(words)
    margins: list[list[Word]] = [[], []]
    for side, line in enumerate(lines[:1] + lines[1:][-1:] if len(lines) > 1 else lines * 2):
        box, own = line_of(line), {word.order for word in line}
        distances = [
            w.top - box.bottom if side == 0 else box.top - w.bottom for w in page.words if w.order not in own
        ]
        pieces = 1 + sum(b.left - a.right > a.height for a, b in zip(line, line[1:], strict=False))
        if distances and min(distances) > 1.2 * (box.bottom - box.top) and pieces <= 2:
            margins[side] = line
    return margins[0], margins[1]


def _blocks(page: Page, mode: str) -> list[Block]:
    if mode == "stream":
        return _in_stream_order(page.words)
    tables, words = ruled_tables(page)
    head, foot = _margins(page, words)
    apart = {word.order for word in head + foot}
    words = [word for word in words if word.order not in apart]
    blocks: list[Block] = [line_of(head)] if head else []
    found = bool(tables)
    for table in [*sorted(tables, key=lambda table: table.top), None]:
        limit = table.top if table else float("inf")
        above, structured = lay_out([word for word in words if word.y < limit])
        words = [word for word in words if word.y >= limit]
        blocks += [*above, table] if table else above
        found |= structured
    return (
        blocks + ([line_of(foot)] if foot else [])
        if found or mode == "layout"
        else _in_stream_order(page.words)
    )


def _column_at(table: Table, left: float, right: float) -> int | None:
    overlaps = [min(right, high) - max(left, low) for low, high in table.columns]
    return overlaps.index(max(overlaps)) if max(overlaps) > 0 else None


def _fitted(table: Table, more: Table) -> list[list[str]] | None:
    """The rows of `more` in the columns of `table`, if it has the same ones."""
    places = [_column_at(table, *column) for column in more.columns]
    if len(more.columns) == len(table.columns) and sum(
        place == index for index, place in enumerate(places)
    ) >= 0.6 * len(places):
        return more.rows
    if (
        None in places
        or len(set(places)) < 0.8 * len(places)
        or (len(more.rows) > 2 and len(set(places)) < 0.8 * len(table.columns))
    ):
        return None
    return [
        [
            " ".join(c for c, place in zip(row, places, strict=True) if place == index and c)
            for index in range(len(table.columns))
        ]
        for row in more.rows
    ]


def _extend_last_row(table: Table, rest: list[str]) -> None:
    last = table.rows[-1]
    table.rows[-1] = [
        (a + b if a.endswith("-") else f"{a} {b}").strip() for a, b in zip(last, rest, strict=True)
    ]


def _continue(table: Table, rows: list[list[str]]) -> None:
    for header in table.rows[:3]:
        rows = rows[1:] if rows[:1] == [header] else rows
    anchor = anchor_column(table.rows[-30:])
    if rows and len(table.rows) > 1:
        hyphenated = any(re.search(r"\w-$", cell) for cell in table.rows[-1])
        column = anchor or 0
        if hyphenated or not rows[0][column] or (anchor is not None and not table.rows[-1][column]):
            _extend_last_row(table, rows[0])
            rows = rows[1:]
    table.rows += rows


def _carry_over(table: Table, blocks: list[Block]) -> list[Block]:
    """Moves the top of a page into the table that ended the page before, and gives the rest."""
    tails = []
    for block in blocks[:4]:
        if isinstance(block, Table):
            if (rows := _fitted(table, block)) is None:
                break
            for row in tails:
                _extend_last_row(table, row)
            _continue(table, rows)
            return blocks[len(tails) + 1 :]
        inside = [
            index
            for index, (low, high) in enumerate(table.columns)
            if block.left < high and block.right > low
        ]
        if len(inside) != 1:
            break
        tails.append([block.text * (index in inside) for index in range(len(table.columns))])
    return blocks


def _pattern(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "#", line.text), round(line.top / 20)


def _joined(pages: list[list[Block]]) -> list[Block]:
    repeated = Counter(
        pattern
        for page in pages
        for pattern in {_pattern(b) for b in page[:2] + page[-2:] if isinstance(b, Line)}
    )

    def is_margin(block: Block) -> bool:
        return isinstance(block, Line) and (
            repeated[_pattern(block)] >= max(2, len(pages) / 3) or bool(_PAGE_NUMBER.fullmatch(block.text))
        )

    flow: list[Block] = []
    for page in pages:
        feet = next(
            (count for count in range(min(3, len(flow))) if not is_margin(flow[-1 - count])), len(flow)
        )
        heads = next((count for count in range(min(3, len(page))) if not is_margin(page[count])), 0)
        if feet < len(flow) and isinstance(table := flow[-1 - feet], Table):
            if len(rest := _carry_over(table, page[heads:])) < len(page) - heads:
                # The margins between the two halves go above the table, each once.
                margins = [
                    block for block in flow[len(flow) - feet :] + page[:heads] if isinstance(block, Line)
                ]
                del flow[-1 - feet :]
                said = {block.text for block in flow[-6:] if isinstance(block, Line)}
                flow += [
                    *(m for m in margins if m.text not in said and not _PAGE_NUMBER.fullmatch(m.text)),
                    table,
                ]
                page = rest
        flow += page
    return flow


def to_markdown(pages: Iterable[Page], mode: str) -> str:
    parts: list[list[str]] = []
    previous: Block | None = None
    for block in _joined([_blocks(page, mode) for page in pages]):
        if isinstance(block, Table):
            parts.append([markdown.table(block.rows)])
        elif isinstance(previous, Line) and _same_paragraph(previous, block):
            parts[-1].append(block.text)
        else:
            parts.append([block.text])
        previous = block
    return markdown.document("\n".join(lines) for lines in parts)


def _same_paragraph(above: Line, below: Line) -> bool:
    """A sentence goes on over a column's or a page's end, and over double spacing."""
    height = min(above.bottom - above.top, below.bottom - below.top)
    return (
        below.top - above.bottom < 0.8 * height or above.text.endswith(("-", ",")) or below.text[0].islower()
    )
