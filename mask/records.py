"""The small records that pass between stages."""

from enum import IntEnum
from typing import NamedTuple

Span = tuple[int, int]


class Strength(IntEnum):
    """Decides between findings that overlap."""

    GUESS = 1
    LIKELY = 2
    CUED = 3
    SURE = 4


class Finding(NamedTuple):
    start: int
    end: int
    type: str
    rule: str
    strength: Strength = Strength.LIKELY
    # The value that the text stands for, where that is not the text itself:
    # the whole UID for a fragment, the digits for a dictated number.
    value: str = ""

    def moved(self, by: int) -> "Finding":
        return Finding(self.start + by, self.end + by, self.type, self.rule, self.strength, self.value)


class Replacement(NamedTuple):
    """New text for a range of the untouched source."""

    start: int
    end: int
    text: str


def apply(text: str, replacements: list[Replacement]) -> str:
    """Replacements are in order and do not overlap."""
    pieces, position = [], 0
    for start, end, new in replacements:
        pieces += [text[position:start], new]
        position = end
    return "".join([*pieces, text[position:]])
