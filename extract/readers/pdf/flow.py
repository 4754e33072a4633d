"""Pages become one text, in stream order or by layout."""

from collections.abc import Iterable

from ... import markdown
from ...page import Page, Word
from .blocks import Block, Line, Lines, Table, line_of
from .continued import joined
from .margins import with_margins
from .ruled import ruled_tables
from .unruled import lay_out


def _in_stream_order(words: list[Word]) -> list[Block]:
    lines: Lines = []
    for word in words:
        if word.starts_line or not lines:
            lines.append([])
        lines[-1].append(word)
    return [line_of(line) for line in lines]


def _by_layout(page: Page, header: Lines, footer: Lines, mode: str) -> list[Block]:
    tables, words = ruled_tables(page)
    outside = {word.order for word in words}
    header, footer = (
        [line for line in margin if all(word.order in outside for word in line)]
        for margin in (header, footer)
    )
    running = {word.order for line in header + footer for word in line}
    body = words = [word for word in words if word.order not in running]
    blocks: list[Block] = []
    for table in tables:
        above, _ = lay_out([word for word in words if word.y < table.top], page.horizontals)
        blocks += [*above, table]
        words = [word for word in words if word.y >= table.top]
    below, structured = lay_out(words, page.horizontals)
    if mode == "auto" and not tables and not structured:
        below = _in_stream_order(body)
    head, foot = ([line_of(line, running=True) for line in margin] for margin in (header, footer))
    return [*head, *blocks, *below, *foot]


def _same_paragraph(above: Line, below: Line) -> bool:
    """A sentence goes on over a column's or a page's end, and over double spacing."""
    close = below.top - above.bottom < 0.8 * min(above.height, below.height)
    return close or above.text.endswith(("-", ",")) or below.text[0].islower()


def to_markdown(pages: Iterable[Page], mode: str) -> str:
    if mode == "stream":
        blocks = [block for page in pages for block in _in_stream_order(page.words)]
    else:
        blocks = joined(
            _by_layout(page, header, footer, mode) for page, header, footer in with_margins(pages)
        )
    parts: list[list[str]] = []
    previous: Block | None = None
    for block in blocks:
        if isinstance(block, Table):
            parts.append([markdown.table(block.rows)])
        elif isinstance(previous, Line) and _same_paragraph(previous, block):
            parts[-1].append(block.text)
        else:
            parts.append([block.text])
        previous = block
    return markdown.document("\n".join(lines) for lines in parts)
