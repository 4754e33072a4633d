"""Pages become one text, in stream order or by layout."""

from collections.abc import Iterable
from dataclasses import replace

from ... import markdown
from ...located import join
from ...page import Page, PageWord, stream_lines
from .blocks import Block, Line, Lines, Table, line_of
from .continued import joined
from .margins import with_margins
from .ruled import ruled_tables
from .unruled import lay_out


def _in_stream_order(words: list[PageWord], running: bool = False) -> list[Block]:
    return [line_of(line, running) for line in stream_lines(words)]


def _by_layout(page: Page, header: Lines, footer: Lines, mode: str) -> list[Block]:
    slanted = [word for word in page.words if word.angle % 90]
    level = replace(page, words=[word for word in page.words if not word.angle % 90]) if slanted else page
    tables, words = ruled_tables(level)
    # A watermark, or a line up the margin, belongs to no row or column. It goes after the page's footer.
    apart = _in_stream_order(slanted + [word for word in words if word.angle], running=True)
    words = [word for word in words if not word.angle]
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
    return [*head, *blocks, *below, *foot, *apart]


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
    return markdown.document(join("\n", lines) for lines in parts)
