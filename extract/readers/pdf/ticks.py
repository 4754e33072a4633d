"""Tick boxes, whether they are signs of a symbol font or drawn squares."""

import re

from ...geometry import Box, Point
from ...page import NOWHERE, Page, PageWord, renumbered
from ..symbols import SIGNS

TICKED, EMPTY = "☑", "☐"
# A PDF gives a sign's code in its font as it is, or moved to U+F0xx.
_CODES = re.escape("".join(map(chr, {*SIGNS["wingdings"], *SIGNS["wingdings 2"]})))
MAYBE_TICK = re.compile(f"[\uf020-\uf0ff{_CODES}](?:(?<=[\uf020-\uf0ff])|(?<!\\S.)(?![!-~]))")
_TYPED_TICKS = frozenset("XxХхVv✓✔✗✘×+")
_MOST_SQUARES = 300  # more are a code, or the cells of a form


def tick_in_font(sign: str, font: str) -> str:
    """The box or tick that the sign shows, or else the sign itself."""
    name = re.sub(r"[\W_]", "", font.lower())
    if "wingdings" not in name or "wingdings3" in name:
        return sign
    return SIGNS["wingdings 2" if "wingdings2" in name else "wingdings"].get(ord(sign) & 0xFF, sign)


def _label_place(square: Box, words: list[PageWord]) -> int | None:
    """Where among the words the box goes: before its label on the right, or else after that on the left."""
    reach = 2 * square.width
    level = [(i, word) for i, word in enumerate(words) if word.top < square.centre[1] < word.bottom]
    right = [(word.left, i) for i, word in level if -1 < word.left - square.right < reach]
    left = [(word.right, i + 1) for i, word in level if -1 < square.left - word.right < reach]
    return min(right)[1] if right else max(left)[1] if left else None


def _add_box(square: Box, is_ticked: bool, words: list[PageWord], origins: tuple[Point, ...]) -> None:
    place = _label_place(square, words)
    if place is None:
        return
    leads = place < len(words) and words[place].left > square.left and words[place].top < square.bottom
    leads = leads and words[place].bottom > square.top
    label = words[place if leads else place - 1]
    edges = square.left, label.top, square.right, label.bottom
    sign = TICKED if is_ticked else EMPTY
    words.insert(place, PageWord(*edges, sign, 0, leads and label.starts_line, True, origins=origins))
    if leads:
        words[place + 1] = label._replace(starts_line=False)


def add_drawn_boxes(page: Page, with_origins: bool) -> None:
    """A square counts if it stands alone beside a word, and holds a tick or nothing."""
    if not page.squares or len(page.squares) > _MOST_SQUARES:
        return
    words = page.words
    done: list[Box] = []
    for square, is_outlined in sorted(page.squares, key=lambda square: not square[1]):
        near = square.grown(2)
        others = (box for box, _ in page.squares if not square.holds(*box.centre))
        if any(box.holds(*square.centre) for box in done) or any(
            (box & near).area and box.top < square.centre[1] < box.bottom for box in others
        ):
            continue  # drawn twice, or one of a row of cells
        inside = [index for index, word in enumerate(words) if square.holds(word.x, word.y)]
        if len(inside) == 1 and words[inside[0]].text in _TYPED_TICKS:
            if _label_place(square, words) is not None:
                tick = words.pop(inside[0])
                if tick.starts_line and inside[0] < len(words):
                    words[inside[0]] = words[inside[0]]._replace(starts_line=True)
                _add_box(square, True, words, tick.origins)
        elif not inside:
            is_ticked = any(square.holds(*slash.centre) for slash in page.slashes)
            if is_ticked or is_outlined:
                _add_box(square, is_ticked, words, (NOWHERE,) * with_origins)
        done.append(square)
    page.words = renumbered(words)
