"""What a label stands for, while texts are being masked."""

from dataclasses import dataclass

from ..records import Entry
from ..russian.names import Name, parse_name
from ..text.shadow import Shadow
from .normal_forms import key_of

# The type of a postcode's numbered label. It is found, and linked, as an ADDRESS.
POSTCODE = "POSTCODE"


@dataclass(slots=True, eq=False)
class Entity:
    entry: Entry
    label: str = ""


def found_as(entry: Entry) -> str:
    """The type of the findings that an entry stands for."""
    return "ADDRESS" if entry.type == POSTCODE else entry.type


def name_of(entry: Entry) -> Name:
    return parse_name(
        Shadow(entry.original[:200]).text, entry.extra.get("case"), entry.extra.get("gender", "mf")
    )


def one_line(value: str) -> str:
    """Most values are that already, and a long register then keeps one string and not two."""
    joined = " ".join(value.split())
    return value if joined == value else joined


def person_entry(name: Name) -> Entry:
    return Entry("PERSON", one_line(name.text), name.key, 0, {"gender": name.genders, "case": name.case})


def value_entry(type_: str, value: str) -> Entry:
    key = key_of(type_, one_line(value))
    original = value if type_ == "SECRET" else one_line(value)
    return Entry(type_, original, original if key == original else key, 0)
