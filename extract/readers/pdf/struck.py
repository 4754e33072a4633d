"""Struck text, which in a PDF is only a line that happens to run through words."""

import math
from bisect import bisect_left

from ...page import NOWHERE, Page, PageWord, Ruling
from ...styles import struck

_MARK = len(struck("x")) // 2


def _crossings(page: Page) -> dict[int, list[Ruling]]:
    """The lines through each word, by its index. A table's line runs on past the words, and is not one."""
    if not page.horizontals:
        return {}
    lines = sorted(set(page.horizontals))
    levels = [line.at for line in lines]
    crossed: dict[Ruling, list[int]] = {}
    for index, word in enumerate(page.words):
        at = bisect_left(levels, 0.65 * word.top + 0.35 * word.bottom)
        while at < len(levels) and levels[at] < 0.28 * word.top + 0.72 * word.bottom:
            if min(word.right, lines[at].end) - max(word.left, lines[at].start) > 1 and not word.angle:
                crossed.setdefault(lines[at], []).append(index)
            at += 1
    crossings: dict[int, list[Ruling]] = {}
    for line, indexes in crossed.items():
        words = [page.words[index] for index in indexes]
        slack = 0.6 * words[0].height
        if min(w.left for w in words) - slack < line.start and line.end < max(w.right for w in words) + slack:
            for index in indexes:
                crossings.setdefault(index, []).append(line)
    return crossings


def may_have_struck_words(page: Page) -> bool:
    return bool(_crossings(page))


def _struck_range(word: PageWord, lines: list[Ruling], quarters: int) -> range:
    origins = [origin for origin in word.origins if origin is not NOWHERE]
    if not origins:
        return range(0)
    x, y = origins[0]
    baseline = (y, x, -y, -x)[quarters]
    above = [line for line in lines if baseline - line.at > 0.08 * word.height]  # not an underline
    starts = [word.left + math.dist(origins[0], origin) for origin in word.origins]
    middles = [(start + end) / 2 for start, end in zip(starts, [*starts[1:], word.right], strict=True)]
    hit = [index for index, x in enumerate(middles) if any(line.start <= x <= line.end for line in above)]
    return range(hit[0], hit[-1] + 1) if hit else range(0)


def _marked(word: PageWord, part: range, opens: bool, closes: bool) -> PageWord:
    first, last, marked = part.start, part.stop, struck(word.text[part.start : part.stop])
    marked = marked[0 if opens else _MARK : None if closes else -_MARK]
    before, after = (NOWHERE,) * (_MARK * opens), (NOWHERE,) * (_MARK * closes)
    origins = (*word.origins[:first], *before, *word.origins[first:last], *after, *word.origins[last:])
    return word._replace(text=word.text[:first] + marked + word.text[last:], origins=origins)


def mark_struck_words(page: Page, quarters: int) -> None:
    """The page has origins, and was turned by `quarters`. Neighbours are marked once, as one phrase."""
    words = page.words
    found = {index: _struck_range(words[index], lines, quarters) for index, lines in _crossings(page).items()}
    parts = {index: part for index, part in found.items() if part}

    def goes_on(index: int) -> bool:
        if index not in parts or index + 1 not in parts:
            return False
        word, following = words[index : index + 2]
        is_next = not following.starts_line and following.left - word.right < 0.7 * word.height
        return is_next and parts[index].stop == len(word.text) and parts[index + 1].start == 0

    page.words = [
        _marked(word, parts[index], not goes_on(index - 1), not goes_on(index)) if index in parts else word
        for index, word in enumerate(words)
    ]
