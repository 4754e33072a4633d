"""What one word may be, judged without its neighbours."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache

from .declension import Part, readings
from .endings import ANY_SURNAME, PATRONYMIC
from .latin import cyrillic_first_name, looks_like_patronymic, looks_like_surname
from .lexicon import full_names, natasha_names, words
from .morphology import CACHED_WORDS, Parse, lemmas_and_tags, parses

_PROPER = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Poss", "Init"})
_WORTH_A_LOOK = _PROPER | {"ADJS"}
_STATE_BODY = re.compile(r"(?:^(?:гос|рос).*надзор|инспекци|отдел|суд|управлени)(?:[аеиуюя]|ом|е[йм])?$")
_TRADE = re.compile(
    r"(?:тель|тельница|[щчн]ик|[щчн]ица|ист|истка|лог|[ае]нт|[ае]нтка|ер|тор|ующий|ный|цевт|певт|овед)$"
)
_UNLISTED_TRADE = re.compile(r".{5}(?:щик|[аеи]тель|ист|лог)(?:а|у|ом|е|и|я|ю|ем|ов|ей)?$")


def root_of(word: str) -> str:
    """What all cases of a name share: the word less any ending and any vowel that drops (Павел, Павлом)."""
    if "-" in word:
        return "-".join(map(root_of, word.split("-")))
    stem = word.rstrip("аеиоуыэюяйьмхг")
    return stem[:-1].rstrip("аеиоуыэюяйь") + stem[-1:]


@dataclass(slots=True)
class Word:
    text: str  # folded
    lemmas: frozenset[str] = frozenset()
    tags: frozenset[str] = frozenset()  # of its readings as an ordinary word, all together
    kinds: frozenset[str] = frozenset()  # which kinds of proper name the dictionary reads it as
    first: bool = False
    patronymic: bool = False
    surname: bool = False  # the dictionary says so, or it is unknown and has a surname's ending
    place: bool = False
    company: bool = False
    role: bool = False  # директор, заказчик, сестра: says who someone is without naming them
    term: bool = False  # software, an abbreviation or a state body
    # These follow from the above, and are stored because every rule asks for them.
    common: bool = field(init=False)
    name: bool = field(init=False)
    unknown: bool = field(init=False)
    latin: bool = field(init=False)
    root: str = field(init=False)

    def __post_init__(self) -> None:
        self.common = bool(self.tags) or self.term
        self.name = self.first or self.surname or self.patronymic
        self.unknown = not self.lemmas and not self.term
        self.latin = self.text[0] < "а"
        self.root = root_of(self.text)


def is_first_name(nominative: str) -> bool:
    return nominative in words("first_names") or nominative in full_names()


def _is_really_used(text: str, parse: Parse) -> bool:
    """Nobody writes марина, a harbour, or лыков, the short form of лыковый, but the dictionary has both."""
    if "ADJS" in parse.tags and re.search(r"..[ое]ва?$", text):
        return parse.lemma.startswith(("готов", "здоров", "суров", "одинаков", "дешев", "таков", "каков"))
    return not (
        {text, parse.lemma} & full_names().keys() or parse.lemma in words("first_names")
    ) or not words("ambiguous_names").isdisjoint((text, parse.lemma))


@cache
def _name_beginnings() -> frozenset[str]:
    return frozenset(
        name[:size] for name in (*words("first_names"), *full_names()) for size in range(3, len(name) + 1)
    )


def _is_pet_name(text: str) -> bool:
    """Платоша, Олюшка, Максик."""
    pet = re.fullmatch(r"(.{3,}?)(?:[оуюа]ш|[ое]чк|еньк|[ую]шк|[ую][лнс])(?:[аяуюеиы]|[ое]й)", text)
    return pet is not None and pet[1] in _name_beginnings()


def _is_called(text: str, found: tuple[Parse, ...]) -> bool:
    """Серёж, Гуль: a short name without its ending."""
    softened = text.endswith("ь") and len(text) > 3 and f"{text[:-1]}я" in full_names()
    return softened or any(parse.lemma in full_names() and text == parse.lemma[:-1] for parse in found)


@lru_cache(CACHED_WORDS)
def listed_as_surname(text: str) -> bool:
    """Weak evidence: the list holds most nouns that anyone ever bore as a surname."""
    listed = natasha_names("last")
    return text in listed or any(reading.nominative in listed for reading in readings(text, Part.SURNAME))


def _is_role(parse: Parse) -> bool:
    return parse.lemma in words("roles") or (
        {"NOUN", "anim"} <= parse.tags and len(parse.lemma) > 7 and bool(_TRADE.search(parse.lemma))
    )


def _without_ending(text: str) -> str:
    return text[:-2] if text.endswith("ом") else text[:-1] if len(text) > 4 and text[-1] in "ауеы" else text


def _is_company(text: str) -> bool:
    return not words("companies").isdisjoint((text, _without_ending(text)))


def _latin_word(text: str) -> Word:
    term = text in words("terms") or text in words("english")
    first = text in words("latin_names") or (not term and bool(cyrillic_first_name(text)))
    surname = not term and not first and looks_like_surname(text)
    patronymic, company = looks_like_patronymic(text), text in words("companies")
    return Word(text, first=first, patronymic=patronymic, surname=surname, company=company, term=term)


def _compound(text: str) -> Word:
    """Римская-Заречная is a name if a half is; инженер-сметчик is ordinary if both halves are."""
    joined = analyse(text.replace("-", ""))
    if joined.lemmas and joined.name:
        return joined
    halves = [analyse(half) for half in text.split("-") if half]
    if halves[0].name and not halves[-1].lemmas.isdisjoint(("младший", "старший")):
        return Word(text, surname=True)
    last = halves[-1]
    ordinary = (all(half.common or half.latin for half in halves) or last.role) and not _is_company(text)
    return Word(
        text,
        last.lemmas if ordinary else frozenset(),
        last.tags if ordinary else frozenset(),
        frozenset(),
        first=all(half.first for half in halves),
        patronymic=last.patronymic or last.text in words("patronymic_particles"),
        surname=not ordinary and any(half.surname for half in halves),
        place=halves[0].place and last.place,
        company=_is_company(text),
        role=last.role or halves[0].role,
        term=text in words("terms") or (halves[0].term and (last.common or last.latin)),
    )


@cache
def _in_our_lists() -> frozenset[str]:
    called = (f"{name[:-1]}ь" for name in full_names())
    return frozenset(full_names()).union(called, *map(words, ("first_names", "roles", "companies", "terms")))


@lru_cache(CACHED_WORDS)
def analyse(text: str) -> Word:
    """Takes a folded word."""
    if text[0] < "а" and text.isascii():
        return _latin_word(text)
    lemmas, tags = lemmas_and_tags(text)
    if not lemmas and "-" in text:
        return _compound(text)
    listed = not _in_our_lists().isdisjoint((text, _without_ending(text), *lemmas))
    a_trade = "anim" in tags and any(map(_TRADE.search, lemmas))
    if tags and tags.isdisjoint(_WORTH_A_LOOK) and not listed and not a_trade:
        return Word(text, lemmas, tags)  # as most words are
    return _doubtful_word(text, lemmas, parses(text) if lemmas else ())


def _doubtful_word(text: str, lemmas: frozenset[str], found: tuple[Parse, ...]) -> Word:
    ordinary = [parse for parse in found if parse.tags.isdisjoint(_PROPER) and _is_really_used(text, parse)]
    proper = (
        {tag for parse in found if "sing" in parse.tags for tag in parse.tags}
        if len(found) > len(ordinary)
        else set()
    )
    first = "Name" in proper or is_first_name(text) or _is_called(text, found)
    surname = any("Surn" in parse.tags for parse in found)
    if not ordinary:
        # The dictionary knows Фируз only as "of the Фирузы".
        first = first or (not proper and len(text) > 4 and any("Name" in parse.tags for parse in found))
        nominatives = [reading.nominative for reading in readings(text, Part.FIRST)]
        first = (
            first
            or any(map(is_first_name, nominatives))
            or (not found and not natasha_names("first").isdisjoint(nominatives))
        )
        first = first or (not found and _is_pet_name(text))
        surname = surname or (
            proper.isdisjoint(("Name", "Geox", "Orgn", "Patr")) and bool(ANY_SURNAME.search(text))
        )
    # Сапожников is a surname far more often than "of the cobblers".
    roles = [
        parse
        for parse in ordinary
        if _is_role(parse) and not (surname and "plur" in parse.tags and parse.lemma not in words("roles"))
    ]
    return Word(
        text,
        lemmas,
        frozenset().union(*(parse.tags for parse in ordinary)),
        _PROPER.intersection(proper),
        first=first,
        patronymic="Patr" in proper or (not ordinary and bool(PATRONYMIC.search(text))),
        surname=surname,
        place=any("Geox" in parse.tags and ("sing" in parse.tags or "Pltm" in parse.tags) for parse in found),
        company=_is_company(text) or not words("companies").isdisjoint(lemmas),
        role=text in words("roles") or bool(roles) or (not found and bool(_UNLISTED_TRADE.search(text))),
        term=text in words("terms")
        or (not found and bool(_STATE_BODY.search(text)))
        or (not ordinary and not words("terms").isdisjoint((*lemmas, _without_ending(text)))),
    )


def is_place(folded: str | None) -> bool:
    """Takes any text, or none."""
    return bool(
        folded and folded.replace("-", "").isalpha() and all(folded.split("-")) and analyse(folded).place
    )
