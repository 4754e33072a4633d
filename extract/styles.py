"""Raised, lowered, struck and blacked-out text. Its look is a part of what it says: 54¹ is not 541."""

import re
from collections.abc import Iterable
from enum import Flag, auto
from itertools import groupby, pairwise

from .located import cut, join, retyped
from .messages import Notice
from .records import counted


class Style(Flag):
    PLAIN = 0
    RAISED = auto()
    LOWERED = auto()
    STRUCK = auto()
    # Raised or lowered by so many points. Converters do that to whole lines, so it seldom means anything.
    NUDGED = auto()
    BLACKED_OUT = auto()


# A piece of text that has one look.
Run = tuple[str, Style]
BLACK_BOX = "[█]"  # stands for what the author has blacked out

_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−–=()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙ")
_SHORT_NUMBER = re.compile(r"(?=.*[\dn])(?!.*\d{4})[\d+−–=()n-]{1,6}")
_TERM = re.compile(r"[+−-]?\d|[A-Za-z](?: ?[+−-] ?\w)?$")
_INDEX = re.compile(r"\d[\d.]{0,4} ?")
_SMALLEST_NUDGE = 2  # points
_LINE = re.compile(r"\S(?:.*\S)?")


def _shifted(text: str, digits: dict[int, int], mark: str) -> str:
    """Forms also use raised text as small print, so words and long numbers keep their own characters."""
    inner = _LINE.search(text)
    if not inner:
        return text
    before, core, after = (cut(text, *span) for span in pairwise([0, *inner.span(), len(text)]))
    if _SHORT_NUMBER.fullmatch(core):
        return join("", [before, retyped(core, core.translate(digits)), after])
    if _TERM.match(core):
        return join("", [before, f"{mark}(", core, ")", after])
    return text


def raised(text: str) -> str:
    return _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _shifted(text, _LOWERED, "_")


def struck(text: str) -> str:
    """Markdown's marks hold only within a line, and must touch the words."""
    pieces, position = [], 0
    for line in _LINE.finditer(text):
        pieces += [cut(text, position, line.start()), "~~", cut(text, *line.span()), "~~"]
        position = line.end()
    return join("", [*pieces, cut(text, position, len(text))])


def nudged(points: float) -> Style:
    """The style of text that is moved up from its line, or down if `points` are negative."""
    if abs(points) < _SMALLEST_NUDGE:
        return Style.PLAIN
    return Style.NUDGED | (Style.RAISED if points > 0 else Style.LOWERED)


def blacked_out(text: str) -> tuple[Notice, ...]:
    """For `unread`."""
    return counted(text.count(BLACK_BOX), "blacked-out passage")


def _in_place(runs: Iterable[Run]) -> str:
    pieces = [""]
    for style, same in groupby(runs, key=lambda run: run[1]):
        text = join("", [text for text, _ in same])
        if Style.BLACKED_OUT in style:
            text = BLACK_BOX
        elif Style.NUDGED not in style or (pieces[-1][-1:].isalnum() and _INDEX.fullmatch(text)):
            text = (
                raised(text) if Style.RAISED in style else lowered(text) if Style.LOWERED in style else text
            )
        pieces.append(text)
    return join("", pieces)


def styled(runs: Iterable[Run]) -> str:
    """Joins the runs of a line. Neighbours of one style are marked once, so a struck name stays whole."""
    filled = [run for run in runs if run[0]]
    if all(style is Style.PLAIN for _, style in filled):
        return filled[0][0] if len(filled) == 1 else join("", [text for text, _ in filled])
    filled = [(text, Style.BLACKED_OUT if Style.BLACKED_OUT in style else style) for text, style in filled]
    for index in range(1, len(filled)):
        if filled[index][0].isspace():  # a space between struck words may not be struck itself
            filled[index] = (filled[index][0], filled[index - 1][1] & Style.STRUCK)
    groups = groupby(filled, key=lambda run: Style.STRUCK in run[1])
    return join("", [struck(_in_place(same)) if is_struck else _in_place(same) for is_struck, same in groups])
