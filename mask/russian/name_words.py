"""Which part of a name a word may be, once it is known to be in a name.

A keyed label follows from how a name is taken apart, and must be the same in every release. So this
module reads only the `frozen_` word lists, and never `vocabulary`, which detection is free to change.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ..records import Span
from .declension import Part, readings
from .latin import looks_like_patronymic, looks_like_surname, outline
from .letters import fold
from .lexicon import natasha_names, words
from .morphology import CACHED_WORDS, Parse, parses

_PARTICLES = frozenset("оглы оглу улы уулу угли кызы гызы кизи ogly oglu uulu kyzy kizi qizi".split())
_PROPER = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Poss", "Init"})
_PATRONYMIC = re.compile(r"..(?:[ое]вич|ьич|.ыч)(?:а|у|ем|ом|е)?$|..(?:[ое]вн|иничн)(?:а|ы|е|у|ой)$")
_SURNAME = re.compile(
    r"...(?:(?:[ое]в|[иы]н)(?:а|у|е|ым|ой)?|[сц]к(?:ий|ая|ого|ому|им|ой|ую|их)|[енчшйь]ко|ых"
    r"|(?:[ую]к|ян|янц|[иы]ч|ман|берг|штейн)(?:а|у|ом|ем|е)?|дзе|швили|заде)$"
)
_PET_NAME = re.compile(r"(.{3,}?)(?:[оуюа]ш|[ое]чк|еньк|[ую]шк|[ую][лнс])(?:[аяуюеиы]|[ое]й)")  # Олюшка
_USUAL_SHORT_ADJECTIVES = ("готов", "здоров", "суров", "одинаков", "дешев", "таков", "каков")
_WORD = re.compile(r"[^\W\d_]{1,60}(?:(?:-(?<!\bex-)(?<!\bэкс-)|'(?![sm]\b))[^\W\d_]{1,60}){0,4}")
_GLUED = re.compile(r"[А-ЯЁа-яё][а-яё]+(?:[А-ЯЁ][а-яё]+){0,2}(?:[А-ЯЁ][а-яё]*|[A-Z][a-z]+)")
_WITH_INITIALS = re.compile(r"[А-ЯЁ][а-яё]+[А-ЯЁ]{2}")
_HUMP = re.compile(r".[a-zа-яё]*")


class NameWord(NamedTuple):
    first: bool = False
    patronymic: bool = False
    surname: bool = False
    ordinary: bool = False  # it is an everyday word too

    @property
    def is_name(self) -> bool:
        return self.first or self.patronymic or self.surname


@cache
def _first_names() -> frozenset[str]:
    return words("frozen_first_names") | words("frozen_short_names")


@cache
def _outlines() -> frozenset[str]:
    return frozenset(outline(name) for name in _first_names() if len(name) > 3)


@cache
def _beginnings() -> frozenset[str]:
    return frozenset(name[:size] for name in _first_names() for size in range(3, len(name) + 1))


def is_usual_first_name(nominative: str) -> bool:
    return nominative in _first_names()


def _is_everyday(word: str, parse: Parse) -> bool:
    """The dictionary has марина, a harbour, and лыков, from лыковый, but nobody writes them."""
    if not parse.tags.isdisjoint(_PROPER):
        return False
    if "ADJS" in parse.tags and re.search(r"..[ое]ва?$", word):
        return parse.lemma.startswith(_USUAL_SHORT_ADJECTIVES)
    is_listed = word in words("frozen_short_names") or is_usual_first_name(parse.lemma)
    return not is_listed or not words("frozen_ordinary_words").isdisjoint((word, parse.lemma))


def _is_form_of_address(word: str, found: tuple[Parse, ...]) -> bool:
    """Серёж, Гуль: a short name without its ending."""
    short = words("frozen_short_names")
    softened = word.endswith("ь") and len(word) > 3 and f"{word[:-1]}я" in short
    return softened or any(parse.lemma in short and word == parse.lemma[:-1] for parse in found)


def _is_rare_first_name(word: str, found: tuple[Parse, ...]) -> bool:
    nominatives = [reading.nominative for reading in readings(word, Part.FIRST)]
    if any(map(is_usual_first_name, nominatives)):
        return True
    pet = _PET_NAME.fullmatch(word)
    is_pet = pet is not None and pet[1] in _beginnings()
    return not found and (is_pet or not natasha_names("first").isdisjoint(nominatives))


def _cyrillic(word: str, found: tuple[Parse, ...]) -> NameWord:
    everyday = sum(_is_everyday(word, parse) for parse in found)
    singular = {
        tag for parse in found if "sing" in parse.tags and everyday < len(found) for tag in parse.tags
    }
    first = "Name" in singular or is_usual_first_name(word) or _is_form_of_address(word, found)
    surname, patronymic = any("Surn" in parse.tags for parse in found), "Patr" in singular
    if everyday:
        return NameWord(first, patronymic, surname, ordinary=True)
    # The dictionary knows Фируз only as "of the Фирузы".
    only_plural = not singular and len(word) > 4 and any("Name" in parse.tags for parse in found)
    return NameWord(
        first or only_plural or _is_rare_first_name(word, found),
        patronymic or bool(_PATRONYMIC.search(word)),
        surname or (singular.isdisjoint(("Name", "Geox", "Orgn", "Patr")) and bool(_SURNAME.search(word))),
    )


def _latin(word: str) -> NameWord:
    is_term = word in words("frozen_ordinary_words")
    transliterated = not is_term and len(word) > 3 and outline(word) in _outlines()
    first = transliterated or word in words("frozen_latin_names")
    return NameWord(
        first, looks_like_patronymic(word), not is_term and not first and looks_like_surname(word)
    )


def as_in_dictionary(word: str) -> str:
    """The dictionary spells Анна-Мария without its hyphen."""
    joined = word.replace("-", "")
    return (
        joined if joined != word and not parses(word) and parses(joined) and judge(joined).is_name else word
    )


def _hyphenated(word: str) -> NameWord:
    texts = word.split("-")
    halves = list(map(judge, texts))
    if halves[0].is_name and any(parse.lemma in ("младший", "старший") for parse in parses(texts[-1])):
        return NameWord(surname=True)
    ordinary = all(half.ordinary or text.isascii() for half, text in zip(halves, texts, strict=True))
    return NameWord(
        all(half.first for half in halves),
        halves[-1].patronymic or texts[-1] in _PARTICLES,
        not ordinary and any(half.surname for half in halves),
        ordinary,
    )


@lru_cache(CACHED_WORDS)
def judge(word: str) -> NameWord:
    """Takes a folded word."""
    if word.isascii():
        return _latin(word)
    found = parses(word)
    return _hyphenated(word) if not found and "-" in word else _cyrillic(word, found)


def _unglued(spelling: str) -> list[Span]:
    """ИвановаИринаПавловна is three words, and ЛаптеваЕС two."""
    if _WITH_INITIALS.fullmatch(spelling) and judge(fold(spelling[:-2])).surname:
        return [(0, len(spelling) - 2), (len(spelling) - 2, len(spelling))]
    if _GLUED.fullmatch(spelling):
        humps = list(_HUMP.finditer(spelling))
        parts = [judge(fold(hump[0])) for hump in humps if len(hump[0]) > 1]
        ran_together = (
            parts[0].ordinary if spelling[0].islower() else parts[0].first and not parts[0].ordinary
        )
        are_names = any(part.patronymic for part in parts) or all(part.is_name for part in parts)
        if are_names or (ran_together and len(humps[0][0]) > 3):
            return [hump.span() for hump in humps]
    return [(0, len(spelling))]


def word_spans(name: str) -> list[Span]:
    """The words and initials of a mention, less particles such as оглы."""
    spans = []
    for match in _WORD.finditer(name):
        at = match.start()
        for start, end in [(0, len(match[0]))] if match[0].istitle() else _unglued(match[0]):
            word = match[0][start:end]
            if len(word) == 2 and word.isupper() and not name.isupper():  # Тюрин АВ
                spans += [(at + start, at + start + 1), (at + start + 1, at + end)]
            elif word.lower() not in _PARTICLES:
                spans.append((at + start, at + end))
    return spans
