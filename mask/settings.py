"""What to mask."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from .errors import SettingsError

TYPES = tuple(
    "PERSON ORG ADDRESS PHONE EMAIL TG URL IP INN KPP OGRN ACCOUNT BIK CARD "
    "PASSPORT SNILS BIRTHDATE DOCUMENT UID SECRET LOC".split()
)
TYPE_NAME = re.compile(r"[A-Z]+(?:_[A-Z]+)*")
# The type of what a user or the auditor asks to hide without saying what it is.
OTHER = "OTHER"
ALIASES = {"REQ": ("KPP", "BIK")}


@dataclass(frozen=True)
class Pattern:
    """A user's own recognizer. With context words, one of them must precede the value."""

    type: str
    regex: str
    context: tuple[str, ...] = ()


@dataclass(frozen=True)
class Auditor:
    url: str = "http://127.0.0.1:11434"
    model: str = "qwen3:1.7b"
    timeout: float = 120.0


@dataclass(frozen=True)
class Settings:
    types: tuple[str, ...] = tuple(name for name in TYPES if name != "LOC")
    ner: bool = True
    cautious: bool = False  # whether doubts are hidden too
    # Whether a name with nothing around it to mark it as a company may be taken for one.
    bare_organisations: bool = True
    organisations: tuple[str, ...] = ()
    always_mask: tuple[str, ...] = ()
    never_mask: tuple[str, ...] = ()
    mask_columns: tuple[tuple[str, str], ...] = ()  # header, type
    keep_columns: tuple[str, ...] = ()
    patterns: tuple[Pattern, ...] = ()
    auditor: Auditor | None = None


def parse_types(names: Iterable[str], own: Iterable[str] = ()) -> tuple[str, ...]:
    """Checks type names against the built-in ones and a preset's `own`."""
    known = dict.fromkeys((*TYPES, *own))
    cleaned = [name.strip().upper() for name in names if name.strip()]
    wanted = [part for name in cleaned for part in ALIASES.get(name, (name,))]
    if not wanted:
        raise SettingsError("the list of types is empty", code="no-types")
    for name in wanted:
        if name not in known:
            raise SettingsError(
                "unknown type {name}; choose from {choices}",
                code="unknown-type",
                name=name,
                choices=", ".join(known),
            )
    return tuple(name for name in known if name in wanted)
