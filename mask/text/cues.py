"""Finds cue words, such as «паспорт» or «ул.», without scanning the whole text for each of them.

One pass files the text's words under their first letters. A cue's pattern is then tried only at the words
that begin as it does.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

_LETTERS = 3  # how many of a word's first characters it is filed under
# A word, or a sign that opens a cue.
_WORD = re.compile(r"[a-zа-я@№](?:(?<=[@№])|(?<![^\W\d_].)[a-zа-я]*)")


def word_matches(pattern: re.Pattern[str], folded: str) -> Iterator[re.Match[str]]:
    """Those that do not start inside a word. A \\b in the pattern would slow the scan down."""
    for match in pattern.finditer(folded):
        if not (folded[match.start() - 1 : match.start()].isalpha() and "a" <= match[0][:1] <= "я"):
            yield match


def _spelt_out(parts: list[Any], start: str = "") -> set[str]:
    """How a parsed pattern's matches may begin. Each string stops where the pattern is no longer literal."""
    if len(start) == _LETTERS or not parts:
        return {start}
    (kind, value), *rest = parts
    match str(kind):
        case "LITERAL":
            return _spelt_out(rest, start + chr(value).lower())
        case "AT" | "ASSERT" | "ASSERT_NOT":  # \b and lookarounds take no characters
            choices: list[Any] = [[]]
        case "IN" if all(str(member) == "LITERAL" for member, _ in value):
            choices = [[member] for member in value]
        case "BRANCH":
            choices = value[1]
        case "SUBPATTERN":
            choices = [value[-1]]
        case "MAX_REPEAT" if value[:2] == (0, 1):
            choices = [[], value[-1]]
        case _:
            return {start}
    return {one for choice in choices for one in _spelt_out([*choice, *rest], start)}


@cache
def beginnings(pattern: str, flags: int = 0) -> frozenset[str]:
    """`инн|тел(?:ефон|\\.)` gives инн and тел. There are none if a match may begin with no word."""
    found = _spelt_out(list(_parser.parse(pattern, flags)))
    return frozenset(found if all(map(_WORD.match, found)) else ())


class CueIndex:
    def __init__(self, folded: str) -> None:
        self._text = folded
        # The first one, two or three characters of words -> where those words start.
        self._starts: defaultdict[str, list[int]] = defaultdict(list)
        for start in map(re.Match.start, _WORD.finditer(folded)):
            self._starts[folded[start : start + _LETTERS]].append(start)
        for beginning, starts in list(self._starts.items()):
            for size in range(1, len(beginning)):
                self._starts[beginning[:size]] += starts

    def matches(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """Those that do not start inside a word, in order."""
        if not (wanted := beginnings(pattern.pattern, pattern.flags)):
            return list(word_matches(pattern, self._text))
        found: list[re.Match[str]] = []
        for start in sorted({at for one in self._starts.keys() & wanted for at in self._starts[one]}):
            if (not found or start >= found[-1].end()) and (match := pattern.match(self._text, start)):
                found.append(match)
        return found
