"""What a scan of XML or JSON gives."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ...records import Span

# How many names above a value may explain it.
NAMES_KEPT = 4


class Syntax(Enum):
    """What a stretch of text is. It decides which escapes the text has, and how a label is spelt there."""

    XML_TEXT = auto()
    JSON_STRING = auto()
    VERBATIM = auto()  # a comment or CDATA, which has no escapes
    JSON_NUMBER = auto()
    XML_NAME = auto()  # or a namespace: neither may hold braces


class Stretch(NamedTuple):
    start: int
    end: int
    syntax: Syntax


class Value(NamedTuple):
    path: tuple[str, ...]  # the names above it, ending with its own
    stretches: list[Stretch]  # several, if tags interrupt the text


@dataclass
class Document:
    """One XML element or JSON value, with all that is inside it."""

    start: int
    end: int
    is_markup: bool = False  # false for prose that only starts like it
    # The values that stand side by side: an element's attributes and simple children, or an object's members.
    records: list[list[Value]] = field(default_factory=list)
    # Each name or key as it is typed, with all its places.
    names: dict[str, list[Stretch]] = field(default_factory=dict)

    def add_name(self, text: str, span: Span, syntax: Syntax) -> None:
        self.names.setdefault(text[slice(*span)], []).append(Stretch(*span, syntax))

    def new_record(self) -> list[Value]:
        self.records.append([])
        return self.records[-1]
