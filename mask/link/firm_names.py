"""Which names in one text mean one firm."""

import re
from collections import defaultdict
from itertools import pairwise, zip_longest

from ..records import Finding
from ..russian.latin import firm_outline
from ..russian.legal_forms import FORM_BEFORE, LEGAL_FORM
from ..russian.letters import LETTERS_AND_DIGITS, fold, squeeze
from ..russian.vocabulary import root_of
from ..text.watchlist import word_forms
from .described_firms import without_description
from .normal_forms import key_of

_NEXT_NAME = rf"[\s|:*—–-]{{0,9}}(?:{LEGAL_FORM.pattern}\s?){{0,2}}[«\"„“]?"
# What stands between a name and the short name that a document gives it.
_CALLED = re.compile(
    r"[»\"”*]{0,4}(?:\s?\(далее(?: по тексту| также)?|[\s|,.;(]{0,9}(?:далее(?: по тексту| также)?\s?[:—–-]"
    r"|далее именуем\w+|именуем\w+ (?:в дальнейшем|далее)|сокращенно|сокр\.|кратко\s?[:—–-]"
    r"|[^«»]{0,40}?(?:(?:сокращ|кратк)\w+\.?(?: \w+)? (?:наименован|назван)|на английск)[^«»:|]{0,70}?))"
    rf"{_NEXT_NAME}"
)
# Brackets may also hold a parent firm or a bank, and «далее» may mean "then". So the names must be alike.
_MAYBE_CALLED = re.compile(rf"[»\"”*]{{0,4}}(?:\s?[(/]|,? далее){_NEXT_NAME}")
_GOES_ON = re.compile(r"[»\"”*]{0,4} (?!и |или )[а-яё]")
_LONGEST_GAP = 160
SHORTEST_OUTLINE, _LONGEST_ABBREVIATION = 4, 5


def acronyms(name: str) -> set[str]:
    """ТСК for Тихоокеанская сбытовая компания, and РЭУ264 for Ремонтно-эксплуатационное управление №264."""
    words = LETTERS_AND_DIGITS.findall(fold(name))
    with_and_without_particles = (words, [word for word in words if len(word) > 2 or word.isdigit()])
    return {
        "".join(word if word.isdigit() else word[0] for word in chosen)
        for chosen in with_and_without_particles
        if sum(map(str.isalpha, chosen)) > 1
    }


def is_short_for(short: str, name: str) -> bool:
    """Whether its letters are in the name, in order: СтройМонтаж for Строительно-монтажный трест."""
    letters, wanted = iter(squeeze(name)), squeeze(short)
    return wanted[:1] == squeeze(name)[:1] and all(letter in letters for letter in wanted)


def is_abbreviation(name: str) -> bool:
    return name.isupper() and sum(map(str.isalpha, name)) <= _LONGEST_ABBREVIATION


def roots(name: str) -> str:
    return " ".join(map(root_of, LETTERS_AND_DIGITS.findall(fold(name))))


def is_declined(typed: str, name: str) -> bool:
    """Технокоме is a case of Техноком, though their keys differ."""
    pairs = zip_longest(*(LETTERS_AND_DIGITS.findall(fold(one)) for one in (typed, name)), fillvalue="")
    return all(word in word_forms(nominative) for word, nominative in pairs)


def _introduces(text: str, first: Finding, second: Finding) -> bool:
    if second.start - first.end > _LONGEST_GAP:
        return False
    gap = fold(text[first.end : second.start])
    if _CALLED.fullmatch(gap):
        return True
    if "(" in gap and _GOES_ON.match(text, second.end):  # «(ООО «Альфа» является учредителем)»
        return False
    short, name = sorted((first.value, second.value), key=len)
    is_its_end = f" {roots(name)}".endswith(f" {roots(short)}")  # «Окский завод Вега» (АО «Вега»)
    return bool(_MAYBE_CALLED.fullmatch(gap)) and (is_its_end or is_short_for(short, name))


def has_form(text: str, mention: Finding) -> bool:
    return bool(FORM_BEFORE.search(text, max(0, mention.start - 60), mention.start))


def by_firm(text: str, mentions: dict[int, Finding]) -> list[list[int]]:
    """The mentions of one text, as indexes, in groups that each mean one name."""
    keys = {value: key_of("ORG", value) for value in dict.fromkeys(one.value for one in mentions.values())}
    leaders = {key: key for key in keys.values()}

    def leader(value: str) -> str:
        key = keys[value]
        while leaders[key] != key:
            leaders[key] = key = leaders[leaders[key]]
        return key

    by_outline: dict[str, str] = {}
    by_acronym: defaultdict[str, list[str]] = defaultdict(list)
    for value in keys:
        if len(outline := firm_outline(value)) >= SHORTEST_OUTLINE:
            leaders[leader(value)] = leader(by_outline.setdefault(outline, value))
        head, _, last = value.rpartition(" ")  # ХКФ Банк is Хоум Кредит Финанс Банк
        for acronym in acronyms(value) | {one + squeeze(last) for one in acronyms(head)}:
            by_acronym[acronym].append(value)
    # Beside its legal form a name is in the nominative, so only the others can be cases of it.
    formal = {one.value for one in mentions.values() if has_form(text, one)}
    by_roots = {
        roots(value): value for value in sorted(keys, key=lambda value: (value in formal, -len(value)))
    }
    for value in keys:
        if value not in formal and is_declined(value, name := by_roots[roots(value)]):
            leaders[leader(value)] = leader(name)
        # Two letters stand for too many names, unless the text introduces them.
        is_abbreviated = value.partition(" ")[0].isupper() and len(value) > 2
        names = by_acronym.get(squeeze(value), []) if is_abbreviated else []
        if len(set(map(leader, names))) == 1:
            leaders[leader(value)] = leader(names[0])
    for short, name in without_description(text, mentions.values(), keys):
        leaders[leader(short)] = leader(name)
    for first, second in pairwise(mentions.values()):
        if _introduces(text, first, second):
            leaders[leader(second.value)] = leader(first.value)
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for index, mention in mentions.items():
        groups[leader(mention.value)].append(index)
    return list(groups.values())
