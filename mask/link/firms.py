"""Firms: which names in a text mean one firm, and which firm of the mapping that is."""

import re
from collections import defaultdict
from itertools import pairwise, zip_longest

from ..records import Entry, Finding
from ..russian.company_declension import in_nominative
from ..russian.latin import firm_outline
from ..russian.legal_forms import FORM_BEFORE, LEGAL_FORM, without_legal_form
from ..russian.letters import LETTERS_AND_DIGITS, fold, squeeze
from ..russian.vocabulary import root_of
from ..text.watchlist import word_forms
from .entity import Entity, one_line
from .facts import facts_of
from .namesakes import ByKey, Party, the_same
from .normal_forms import key_of

_QUOTES = ("«", '"', "„", "“")
_NEXT_NAME = rf"[\s|:*—–-]{{0,9}}(?:{LEGAL_FORM.pattern}\s?){{0,2}}[«\"„“]?"
# What stands between a name and the short name that a document gives it.
_CALLED = re.compile(
    r"[»\"”*]{0,4}[\s|,.;(]{0,9}(?:далее(?: по тексту| также| именуем\w+)?|именуем\w+ (?:в дальнейшем|далее)"
    rf"|[^«»]{{0,40}}?(?:сокращ|кратк|на английск)[^«»:|]{{0,70}}?){_NEXT_NAME}"
)
_IN_BRACKETS = re.compile(rf"[»\"”*]{{0,4}}\s?[(/]{_NEXT_NAME}")
_LONGEST_GAP = 160
_SHORTEST_OUTLINE, _LONGEST_ABBREVIATION = 4, 5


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


def _is_abbreviation(name: str) -> bool:
    return name.isupper() and sum(map(str.isalpha, name)) <= _LONGEST_ABBREVIATION


def _roots(name: str) -> str:
    return " ".join(map(root_of, LETTERS_AND_DIGITS.findall(fold(name))))


def _is_declined(typed: str, name: str) -> bool:
    """Технокоме is a case of Техноком, though their keys differ."""
    pairs = zip_longest(*(LETTERS_AND_DIGITS.findall(fold(one)) for one in (typed, name)), fillvalue="")
    return all(word in word_forms(nominative) for word, nominative in pairs)


def _introduces(text: str, first: Finding, second: Finding) -> bool:
    if second.start - first.end > _LONGEST_GAP:
        return False
    gap = fold(text[first.end : second.start])
    if _CALLED.fullmatch(gap):
        return True
    # Brackets may also hold a parent firm or a bank, so the names must be alike.
    short, name = sorted((first.value, second.value), key=len)
    return bool(_IN_BRACKETS.fullmatch(gap)) and is_short_for(short, name)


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
        if len(outline := firm_outline(value)) >= _SHORTEST_OUTLINE:
            leaders[leader(value)] = leader(by_outline.setdefault(outline, value))
        for acronym in acronyms(value):
            by_acronym[acronym].append(value)
    # Beside its legal form a name is in the nominative, so only the others can be cases of it.
    formal = {one.value for one in mentions.values() if _has_form(text, one)}
    by_roots = {
        _roots(value): value for value in sorted(keys, key=lambda value: (value in formal, -len(value)))
    }
    for value in keys:
        if value not in formal and _is_declined(value, name := by_roots[_roots(value)]):
            leaders[leader(value)] = leader(name)
        # Two letters stand for too many names, unless the text introduces them.
        names = by_acronym.get(squeeze(value), []) if value.isupper() and len(value) > 2 else []
        if len(set(map(leader, names))) == 1:
            leaders[leader(value)] = leader(names[0])
    for first, second in pairwise(mentions.values()):
        if _introduces(text, first, second):
            leaders[leader(second.value)] = leader(first.value)
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for index, mention in mentions.items():
        groups[leader(mention.value)].append(index)
    return list(groups.values())


def _is_quoted(text: str, mention: Finding) -> bool:
    return text.endswith(_QUOTES, 0, mention.start)


def _has_form(text: str, mention: Finding) -> bool:
    return bool(FORM_BEFORE.search(text, max(0, mention.start - 60), mention.start))


def _ordinary_spelling(name: str, text: str, mentions: list[Finding]) -> str:
    """Северный ветер, if the text has it, for a bank statement's СЕВЕРНЫЙ ВЕТЕР."""
    typed = (one_line(text[one.start : one.end]) for one in mentions if name.isupper())
    return next(
        (one for one in typed if fold(one) == fold(name) and one[0].isupper() and not one.isupper()), name
    )


def _new_entry(text: str, mentions: list[Finding]) -> Entry:
    """The full name stands for the firm. Beside a legal form or in quotes it is in the nominative."""
    best = max(
        mentions,
        key=lambda one: (not _is_abbreviation(one.value), _has_form(text, one), not one.value.isascii()),
    )
    name = one_line(best.value)
    if not _has_form(text, best) and not _is_quoted(text, best):
        name = in_nominative(name)
    return Entry("ORG", _ordinary_spelling(name, text, mentions), key_of("ORG", best.value), 0)


def aliases_of(entry: Entry) -> list[str]:
    """The firm's other names."""
    aliases: list[str] = entry.extra.get("aliases", [])
    return aliases


def _beginning(name: str) -> str:
    return firm_outline(name[:4])[:2]


class Firms:
    """The firms of a mapping. Making a key is slow, so an entry gets more only when a text may need them."""

    def __init__(self) -> None:
        self._by_key = ByKey()
        self._unread: defaultdict[str, list[tuple[str, Entity]]] = defaultdict(list)  # by a name's beginning

    def add(self, entity: Entity) -> None:
        self._by_key.add(entity.entry.key, entity)
        for name in (without_legal_form(entity.entry.original), *aliases_of(entity.entry)):
            self._unread[_beginning(name)].append((name, entity))

    def _candidates(self, name: str, party: Party) -> tuple[Entity, ...]:
        key, outline = key_of("ORG", name), firm_outline(name)
        if not self._by_key.get(key, party.facts):
            for known, entity in self._unread.pop(_beginning(without_legal_form(name)), ()):
                self._by_key.add(key_of("ORG", known), entity)
                self._by_key.add(f"~{firm_outline(known)}", entity)
                self._by_key.add(f"={_roots(known)}", entity)
        spelt_alike = (
            self._by_key.get(f"~{outline}", party.facts) if len(outline) >= _SHORTEST_OUTLINE else ()
        )
        same_roots = () if party.facts else self._by_key.get(f"={_roots(name)}", {})
        declined = tuple(one for one in same_roots if _is_declined(name, one.entry.original))
        return self._by_key.get(key, party.facts) or spelt_alike or declined

    def link(self, text: str, parties: list[tuple[list[Finding], Party]]) -> list[Entity]:
        """An entity for each party of one text, given with its mentions."""
        entities, changed = [], []
        for mentions, party in parties:
            new = _new_entry(text, mentions)
            entity = the_same(party, self._candidates(new.original, party)) or Entity(new)
            entry, known_aliases = entity.entry, aliases_of(entity.entry)
            entry.original = _ordinary_spelling(entry.original, text, mentions)
            entry.extra |= party.facts | facts_of(entry)
            if any(_is_quoted(text, one) for one in mentions):
                entry.extra["quoted"] = True
            typed = dict.fromkeys(one_line(text[one.start : one.end]) for one in mentions)
            names = {_roots(name): name for name in (*typed, *known_aliases, entry.original)}
            if aliases := [name for name in names.values() if name != entry.original]:
                entry.extra["aliases"] = aliases
            if entry is new or aliases != known_aliases:
                changed.append(entity)
            entities.append(entity)
        for entity in changed:
            self.add(entity)
        return entities
