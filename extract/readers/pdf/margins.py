"""Running headers and footers, which stand between the halves of a table that goes over pages."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from ...page import Page, PageWord
from .blocks import Line, Lines, into_lines, line_of

_NUMBER = re.compile(r"(\d{1,4})")
_MOST_LINES = 3
_EDGE = 90  # points from the outermost text in which to look


class Edge:
    """The outermost lines at the top or the bottom of a page, the outer one first."""

    def __init__(self, lines: Lines) -> None:
        self._words = lines[: _MOST_LINES + 1]
        self._lines = [line_of(words) for words in self._words]

    def running(self, before: "Edge", after: "Edge") -> Lines:
        """Lines that stand well apart, or that the next or the previous page has too."""
        count = 0
        for index, line in enumerate(self._lines[:_MOST_LINES]):
            gap = self._gap_inside(index) / max(line.height, 1)
            pieces = 1 + sum(b.left - a.right > a.height for a, b in pairwise(self._words[index]))
            repeated = any(_repeats(other, line) for other in before._lines) or any(
                _repeats(line, other) for other in after._lines
            )
            if not index and pieces < 3 and gap > 2.5:
                count = 1
            elif not repeated or pieces > 3:
                break
            # A table's header repeats too, but in pieces, and close to its rows. So may a wrapped digit.
            elif gap > (0.55 if pieces == 1 and len(line.text) > 1 else 1.2):
                count = index + 1
        return self._words[:count]

    def _gap_inside(self, index: int) -> float:
        if index + 1 == len(self._lines):
            return _EDGE
        line, inner = self._lines[index : index + 2]
        return max(inner.top - line.bottom, line.top - inner.bottom)


def _repeats(line: Line, later: Line) -> bool:
    """The same text in the same place a page later, but for the page's number."""
    ours, theirs = _NUMBER.split(line.text), _NUMBER.split(later.text)
    if abs(line.top - later.top) > line.height or ours[::2] != theirs[::2]:
        return False
    steps = {int(b) - int(a) for a, b in zip(ours[1::2], theirs[1::2], strict=True)}
    return steps == {1} if line.text.isdigit() else steps <= {0, 1}


def _edges(words: list[PageWord]) -> tuple[Edge, Edge]:
    words = [word for word in words if not word.angle]
    tops = [word.top for word in words]
    high, low = min(tops, default=0) + _EDGE, max(tops, default=0) - _EDGE
    head = into_lines([word for word in words if word.top < high])
    foot = into_lines([word for word in words if word.top > low])
    return Edge(head), Edge(foot[::-1])


def with_margins(pages: Iterable[Page]) -> Iterator[tuple[Page, Lines, Lines]]:
    """Each page with the lines of its header and of its footer. Only two pages are held at once."""
    blank = Page([])
    edged = ((page, _edges(page.words)) for page in chain(pages, [blank]))
    head_before, foot_before = _edges(blank.words)
    for (page, (head, foot)), (_, (head_after, foot_after)) in pairwise(edged):
        header = head.running(head_before, head_after)
        taken = {word.order for line in header for word in line}
        footer = foot.running(foot_before, foot_after)[::-1]
        rests = ([word for word in line if word.order not in taken] for line in footer)
        yield page, header, [rest for rest in rests if rest]
        head_before, foot_before = head, foot
