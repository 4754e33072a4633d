"""The small records that pass between stages."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

Span = tuple[int, int]
# The rule of a finding that is one part of a name split over columns: Фамилия | Имя | Отчество.
PART_RULE = "name-part"


class Strength(IntEnum):
    """Decides between findings that overlap."""

    DOUBT = 0  # not hidden unless the user is cautious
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
    chance: float = 1.0  # ranks doubts

    def moved(self, by: int) -> "Finding":
        return Finding(self.start + by, self.end + by, *self[2:])


class Doubt(NamedTuple):
    """A value left in clear that may identify someone. Each distinct value is one doubt."""

    type: str
    chance: float
    places: tuple[Span, ...]  # by offsets into the source, in order


@dataclass(slots=True)
class Entry:
    """What a mapping keeps for one label."""

    type: str
    original: str
    key: str
    n: int
    # Optional fields, ours (`gender`, `case`, `part`) or another tool's, kept as they came.
    extra: dict[str, Any] = field(default_factory=dict)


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
