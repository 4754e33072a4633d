"""Иванова is her nominative and his genitive, and Иванову is his dative and her accusative."""

import re
from collections import defaultdict

from ..records import Finding
from ..russian.cases.government import required_case
from ..russian.declension import Part
from ..russian.names import Name, parse_name

_LISTED_TOGETHER = re.compile(r" (?:и|или|либо) ")
_WRAPPED = re.compile(r"\n(?=[а-яё])")
_SOMEONE = "person_1"  # as the grammar expects to see a name


def _family(name: Name) -> str:
    """What a man's and a woman's surname share."""
    return next(iter(name.part(Part.SURNAME)), "").removesuffix("а")


def _is_namesake(one: Name, other: Name) -> bool:
    return _family(one) == _family(other) and one.initials == other.initials


def _case_needed(text: str, mentions: list[Finding], index: int) -> int:
    mention = mentions[index]
    start = max(0, mention.start - 100)
    before = text[start : mention.start]
    if index and (previous := mentions[index - 1]).start >= start:
        before = text[start : previous.start] + _SOMEONE + text[previous.end : mention.start]
    return required_case(_WRAPPED.sub(" ", before), text[mention.end : mention.end + 60])


def _listed_with(text: str, mentions: list[Finding], index: int) -> list[int]:
    pairs = [(left, left + 1) for left in (index - 1, index) if 0 <= left < len(mentions) - 1]
    return [
        left + right - index
        for left, right in pairs
        if _LISTED_TOGETHER.fullmatch(text, mentions[left].end, mentions[right].start)
    ]


def names_in(text: str, mentions: list[Finding]) -> list[Name]:
    """Each mention parsed, with one gender wherever its sentence tells which."""
    names = [parse_name(mention.value) for mention in mentions]
    doubtful = [index for index, name in enumerate(names) if name.hers_or_his]
    sure: defaultdict[str, set[str]] = defaultdict(set)
    for name in names if doubtful else ():
        if len(name.genders) == 1:
            sure[_family(name)].add(name.genders)
    for index in doubtful:
        name = names[index]
        relatives = [names[other] for other in _listed_with(text, mentions, index)]
        genders = {relative.genders for relative in relatives if _is_namesake(relative, name)}
        if genders in ({"m"}, {"f"}):
            gender = "f" if genders == {"m"} else "m"  # nobody is listed twice
        elif sum(piece.initial for piece in name.pieces) > 1 and len(sure[_family(name)]) < 2:
            continue  # two initials tell people apart better than any guess at the case
        else:
            gender = name.gender_in(_case_needed(text, mentions, index))
        names[index] = parse_name(name.text, genders=gender)
    return names
