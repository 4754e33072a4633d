"""Justified columns. In a narrow one the spaces grow as wide as the gutters of a table."""

from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter
from statistics import median_high

from ...page import PageWord, stream_lines
from .blocks import NUMERIC, Lines

# In heights of a line.
_WIDEST_SPACE, _SAME_PLACE, _DEEPEST_INDENT, _WIDEST_LEADING = 0.4, 0.15, 5, 2.5


def _stacks(lines: Lines) -> Iterator[Lines]:
    """Lines that are drawn one after another, each just below the last."""
    start = 0
    for index, (above, below) in enumerate(pairwise(line[0] for line in lines), 1):
        height = above.height
        is_below = 0 < below.top - above.top < _WIDEST_LEADING * height
        if not is_below or abs(below.left - above.left) > _DEEPEST_INDENT * height:
            yield lines[start:index]
            start = index
    yield lines[start:]


def _gaps(line: list[PageWord]) -> list[float]:
    return [after.left - before.right for before, after in pairwise(line)]


def _is_evenly_spaced(line: list[PageWord]) -> bool:
    gaps = _gaps(line)
    return bool(gaps) and max(gaps) - min(gaps) < _SAME_PLACE * line[0].height


def _is_full(line: list[PageWord], following: PageWord) -> bool:
    """Whether the next word had to go to the next line. A table's row mostly has room to spare."""
    room = sum(_gaps(line)) - len(line) * _WIDEST_SPACE * line[0].height
    return room < following.right - following.left


def _has_plain_spaces(line: list[PageWord]) -> bool:
    return max(_gaps(line), default=0) < _WIDEST_SPACE * line[0].height


def _ends_at(line: list[PageWord], edge: float) -> bool:
    return abs(line[-1].right - edge) < _SAME_PLACE * line[0].height


def _are_cells(ends: list[PageWord]) -> bool:
    """The last cells of a table's rows end at one edge too. They are figures, or all of one width."""
    are_figures = sum(bool(NUMERIC.fullmatch(word.text)) for word in ends) > len(ends) / 2
    return are_figures or len({round(word.left) for word in ends}) < min(len(ends) / 2 + 0.5, 4)


def _lines_of_prose(stack: Lines) -> Lines:
    """Those that are stretched to one right edge, and the short ones between them."""
    full = [
        line
        for line, below in zip(stack, [*stack[1:], None], strict=True)
        if _is_evenly_spaced(line) and (not below or _is_full(line, below[0]))
    ]
    if not full:
        return []
    edge = median_high(line[-1].right for line in full)
    stretched = [line for line in full if _ends_at(line, edge)]
    plain = [line for line in stack if _has_plain_spaces(line) and not _ends_at(line, edge)]
    # One stretched line is enough only if all the others are plain and shorter.
    is_column = len(stretched) > 1 or sum(line[-1].right < edge for line in plain) == len(stack) - 1
    has_sentences = any(word.text.islower() for line in stack for word in line)
    if not is_column or not has_sentences or _are_cells([line[-1] for line in stretched]):
        return []
    return stretched + plain


def justified_lines(words: list[PageWord]) -> dict[int, int]:
    """For the order of each word in a justified column, the order of the word that starts its line."""
    starts: dict[int, int] = {}
    for stack in _stacks(stream_lines(sorted(words, key=attrgetter("order")))):
        if len(stack) > 2:
            starts |= {word.order: line[0].order for line in _lines_of_prose(stack) for word in line}
    return starts
