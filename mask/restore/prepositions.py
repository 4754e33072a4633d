"""A model cannot see how a name starts, so it writes «о» where the name needs «об»."""

import re

from ..records import Replacement

_CONSONANT = "[бвгджзклмнпрстфхцчшщ]"
# Each preposition's longer form, and the start of a word that needs it: об Анне, со Львом, во Владимире.
_LONGER = {
    "о": ("б", re.compile("[аиоуэ]")),
    "с": ("о", re.compile(f"[сзшж]{_CONSONANT}|щ|льв")),
    "в": ("о", re.compile(f"[вф]{_CONSONANT}|льв")),
}
# Not the end of «и/о» or «т.о».
_PREPOSITION = re.compile(r"(?<![\w./-])([осв])[ \xa0][*_«]{0,3}$", re.IGNORECASE)
_REACH = 5


def open_preposition(line: str, start: int) -> int | None:
    """Where the preposition is that a name at `start` may yet change. A stream waits there."""
    found = _PREPOSITION.search(line, max(0, start - _REACH), start)
    return found.start() if found else None


def fitted_preposition(line: str, start: int, name: str) -> Replacement | None:
    """The longer form of the preposition before `start`, if the name needs it."""
    at = open_preposition(line, start)
    if at is None:
        return None
    letter, needing = _LONGER[line[at].lower()]
    # Of an abbreviation or an initial only the first letter counts: об ООО, but с СК «Вега».
    sound = re.sub(r"(?<=.)[А-ЯЁ].*", "", name.lstrip('«"'))
    return Replacement(at, at + 1, line[at] + letter) if needing.match(sound.lower()) else None
