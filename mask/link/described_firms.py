"""«Строительная компания Монолит» is also СК «Монолит», and компания «Монолит».

ООО «Монолит» is not: firms of one group are often named so, and they are two.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..records import Finding
from ..russian.legal_forms import LEGAL_FORM
from ..russian.letters import LETTERS_AND_DIGITS, fold
from ..russian.lexicon import words
from ..russian.vocabulary import analyse, root_of
from .normal_forms import key_of

_BEFORE_CAPITAL = re.compile(r" [«\"„“]?(?=[А-ЯЁA-Z])")
_REACH = 40  # characters before a mention


class _Described(NamedTuple):
    name: str
    kinds: set[str]  # the root of the description's noun, and its acronym


def _taken_apart(name: str) -> tuple[str, _Described] | None:
    """The proper name, if a noun such as «завод» stands before it."""
    for gap in _BEFORE_CAPITAL.finditer(name):
        description = LETTERS_AND_DIGITS.findall(fold(name[: gap.start()]))
        if description and not analyse(description[-1]).lemmas.isdisjoint(words("business_nouns")):
            acronym = {"".join(word[0] for word in description)} if len(description) > 1 else set()
            return name[gap.end() :], _Described(name, {root_of(description[-1]), *acronym})
    return None


def _fits(text: str, mentions: list[Finding], described: _Described) -> bool:
    """Whether some mention has the description beside it, or none has a legal form of its own."""
    leads = []
    for mention in mentions:
        before = LETTERS_AND_DIGITS.findall(fold(text[max(0, mention.start - _REACH) : mention.start]))
        leads += before[-1:] + LETTERS_AND_DIGITS.findall(fold(mention.value))[:-1]
    is_described = not described.kinds.isdisjoint([*leads, *map(root_of, leads)])
    return is_described or not any(map(LEGAL_FORM.fullmatch, leads))


def without_description(
    text: str, mentions: Collection[Finding], keys: dict[str, str]
) -> Iterator[tuple[str, str]]:
    """Each short name, with the one full name that it can stand for. `keys` are by a mention's value."""
    full: defaultdict[str, dict[str, _Described]] = defaultdict(dict)  # by the proper name's key
    for value, key in keys.items():
        if parts := _taken_apart(value):
            full[key_of("ORG", parts[0])][key] = parts[1]
    short: defaultdict[str, list[Finding]] = defaultdict(list)
    for mention in mentions:
        if len(full.get(keys[mention.value], ())) == 1:
            short[keys[mention.value]].append(mention)
    for key, its_mentions in short.items():
        (described,) = full[key].values()
        if _fits(text, its_mentions, described):
            yield its_mentions[0].value, described.name
