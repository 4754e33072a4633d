"""What a label stands for, while texts are being masked."""

from dataclasses import dataclass, field

from ..records import Entry
from ..russian.declension import Part
from ..russian.names import Name, parse_name
from ..text.shadow import Shadow

# What each part of a name may be in the nominative. An initial is its one letter.
Parts = dict[Part, frozenset[str]]


@dataclass(slots=True, eq=False)
class Entity:
    entry: Entry
    label: str = ""
    name: Name | None = None  # a person's best mention
    parts: Parts = field(default_factory=dict)  # from all that person's mentions
    settled: bool = False  # no later mention gives a better original


def name_of(entry: Entry) -> Name:
    return parse_name(
        Shadow(entry.original[:200]).text, entry.extra.get("case"), entry.extra.get("gender", "mf")
    )
