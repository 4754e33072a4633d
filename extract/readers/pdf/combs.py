"""Forms print a value one character to a cell. Read as it stands, no rule would know it."""

from collections.abc import Iterator
from functools import reduce
from itertools import groupby

from ...geometry import Box
from ...page import Page, PageWord, renumbered

_SHORTEST = 5
_COUNTING = ",".join(map(str, range(10)))


def _runs(words: list[PageWord]) -> Iterator[list[PageWord]]:
    """Single characters that follow each other on one line, a cell apart."""
    run: list[PageWord] = []
    for word in words:
        if run:
            last = run[-1]
            step, usual = word.x - last.x, run[1].x - run[0].x if len(run) > 1 else word.x - last.x
            is_next = word.order == last.order + 1 and abs(word.y - last.y) < 0.3 * word.height
            is_cell_apart = word.left - last.right > 0.35 * word.height and step < 2.2 * word.height
            if not (is_next and is_cell_apart and abs(step - usual) < 0.15 * usual):
                yield run
                run = []
        run.append(word)
    yield run


def _is_in_a_table(box: Box, page: Page) -> bool:
    """A time sheet has narrow cells too, but their sides run on past longer words."""
    sides = sorted(line for line in page.verticals if box.left < line.at < box.right)
    top, bottom = box.top, box.bottom
    for _, same in groupby(sides, key=lambda line: round(line.at)):
        for line in sorted(same, key=lambda line: abs(line.start - box.top)):
            if line.start - 2 < bottom and line.end + 2 > top:
                top, bottom = min(top, line.start), max(bottom, line.end)
    return any(
        len(word.text) > 1 and top < word.y < bottom and box.left < word.x < box.right for word in page.words
    )


def join_combs(page: Page) -> None:
    """Makes one word of each such value, and drops the sides of its cells, which are no table."""
    singles = [
        word for word in page.words if len(word.text) == 1 and word.text not in "☐☑☒•" and not word.angle
    ]
    joined: dict[int, PageWord | None] = {}
    for run in _runs(singles):
        if len(run) < _SHORTEST or ",".join(word.text for word in run) in _COUNTING:
            continue
        word = reduce(PageWord.followed_by, run)
        if any(map(str.isalnum, word.text)) and not _is_in_a_table(word.box, page):
            joined |= {**dict.fromkeys(part.order for part in run), word.order: word}
            reach = word.box.grown(word.height)
            page.verticals = [
                line
                for line in page.verticals
                if not (reach.left < line.at < reach.right and line.start < word.y < line.end)
                or (line.end - line.start > 3 * word.height and not word.left < line.at < word.right)
            ]
    if joined:
        page.words = renumbered([new for word in page.words if (new := joined.get(word.order, word))])
