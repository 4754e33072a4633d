"""Whether a known name that is an everyday word too is used as the name: Морозу, but «на улице мороз»."""

import re
from typing import NamedTuple

from ..russian.idioms import AT_PLACE, IDIOM
from ..russian.letters import OPENING_QUOTES
from ..russian.vocabulary import analyse
from ..text.passage import Passage
from ..text.watchlist import Hit

# The rule of every finding that repeats a known value.
RULE = "seen-elsewhere"
_DENIED = re.compile(r"\b(?:ни|нет|без) $")
_NEVER_NAMES = frozenset({"PREP", "PRCL", "CONJ", "VERB", "Apro", "NPRO", "ADVB"})


class Watched(NamedTuple):
    type: str
    value: str
    distinctive: bool  # no ordinary text holds it


def is_ordinary(word: str) -> bool:
    info = analyse(word)
    return info.common or info.place or len(word) < 3


def _could_be_name_in_lower_case(passage: Passage, hit: Hit[Watched]) -> bool:
    token = passage.tokens[hit.token]
    word = token.word
    personal = word.name or hit.end > token.end or ("anim" in word.tags and "ADJF" not in word.tags)
    if not personal or word.role or word.tags & _NEVER_NAMES:
        return False
    return passage.is_typed_small(hit.start) and not _DENIED.search(passage.before(hit.start, 5))


def _is_more_than_a_place(passage: Passage, hit: Hit[Watched]) -> bool:
    token = passage.tokens[hit.token]
    named_so = hit.item.type == "PERSON" or token.text == hit.item.value
    before = passage.before(hit.start, 10)
    return hit.item.type == "LOC" or "далее" in before or (named_so and not AT_PLACE.search(before))


def _opens_ordinary_phrase(passage: Passage, hit: Hit[Watched]) -> bool:
    """For a sentence's first word: «Белый цвет», «Вектор развития»."""
    word = passage.tokens[hit.token].word
    if IDIOM.match(passage.folded, hit.start) or word.role or word.tags & {"PREP", "PRCL", "CONJ", "NPRO"}:
        return True
    following = passage.tokens[hit.token + 1].word if passage.gap(hit.token + 1) == " " else None
    if not following or "NOUN" not in following.tags or "PREP" in following.tags:
        return False
    describes = "ADJF" in word.tags and "NOUN" not in word.tags and "inan" in following.tags
    return describes or (hit.item.type != "PERSON" and "gent" in following.tags)


def is_used_as_name(passage: Passage, hit: Hit[Watched]) -> bool:
    """For a name that is an ordinary word too: true unless it is plainly used as one."""
    token = passage.tokens[hit.token]
    if passage.text.endswith(OPENING_QUOTES, 0, hit.start):
        return True
    if not token.capital:
        return _could_be_name_in_lower_case(passage, hit)
    if hit.end > token.end:
        return True
    if token.word.place:
        return _is_more_than_a_place(passage, hit)
    return passage.capital_is_telling(hit.token) or not _opens_ordinary_phrase(passage, hit)
