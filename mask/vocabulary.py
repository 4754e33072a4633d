"""What one word may be, judged without its neighbours."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pii_ingest.mask.lexicon import full_names, natasha_names, words
from pii_ingest.mask.morphology import CACHED_WORDS, Parse, parses
from pii_ingest.mask.names.declension import Part, readings
from pii_ingest.mask.names.latin import cyrillic_first_name, looks_like_patronymic, looks_like_surname

_PROPER = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Poss", "Init"})
_PATRONYMIC = re.compile(r"..(?:[ое]вич|ьич)(?:а|у|ем|ом|е)?$|..(?:[ое]вн|иничн)(?:а|ы|е|у|ой)$")
_SURNAME = re.compile(
    r"...(?:(?:[ое]в|[иы]н)(?:а|у|е|ым|ой)?|[сц]к(?:ий|ая|ого|ому|им|ой|ую|их)|[енчшйь]ко|ых"
    r"|(?:[уюи]к|ян|янц|[иы]ч|ман|берг|штейн)(?:а|у|ом|ем|е)?|дзе|швили|заде)$"
)
_TRADE = re.compile(r"(?:тель|тельница|[щчн]ик|[щчн]ица|ист|истка|лог|[ае]нт|[ае]нтка|ер|тор|ующий|ный)$")
_UNLISTED_TRADE = re.compile(r".{5}(?:щик|тель|ист|лог)(?:а|у|ом|е|и|я|ю|ем|ов|ей)?$")


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # folded
    lemmas: frozenset[str]
    tags: frozenset[str]  # of its readings as an ordinary word, all together
    kinds: frozenset[str]  # which kinds of proper name the dictionary reads it as
    first: bool
    patronymic: bool
    surname: bool  # the dictionary says so, or it is unknown and has a surname's ending
    place: bool
    company: bool
    role: bool  # директор, заказчик, сестра: says who someone is without naming them
    term: bool  # software, an abbreviation or a state body

    @property
    def common(self) -> bool:
        return bool(self.tags) or self.term

    @property
    def name(self) -> bool:
        return self.first or self.surname or self.patronymic

    @property
    def unknown(self) -> bool:
        return not self.lemmas and not self.term

    @property
    def latin(self) -> bool:
        return self.text[0] < "а"


def is_first_name(nominative: str) -> bool:
    return nominative in words("first_names") or nominative in full_names()


def _is_mostly_a_name(lemma: str) -> bool:
    """The dictionary also knows марина, a harbour, and паша, a governor."""
    return is_first_name(lemma) and lemma not in words("ambiguous_names")


def listed_as_surname(text: str) -> bool:
    """Weak evidence: the list holds most nouns that anyone ever bore as a surname."""
    listed = natasha_names("last")
    forms = {text, *(reading.nominative for reading in readings(text, Part.SURNAME))}
    return not listed.isdisjoint(forms)


def _is_role(parse: Parse) -> bool:
    return parse.lemma in words("roles") or (
        {"NOUN", "anim"} <= parse.tags and len(parse.lemma) > 7 and bool(_TRADE.search(parse.lemma))
    )


def _latin_word(text: str) -> Word:
    term = text in words("terms") or text in words("english")
    first = text in words("latin_names") or (not term and bool(cyrillic_first_name(text)))
    surname = not term and not first and looks_like_surname(text)
    nothing: frozenset[str] = frozenset()
    company = text in words("companies")
    return Word(text, nothing, nothing, nothing, first, looks_like_patronymic(text), surname, False, company, False, term)


def _compound(text: str) -> Word:
    """Римская-Заречная is a name if a half is; инженер-сметчик is ordinary if both halves are."""
    joined = analyse(text.replace("-", ""))
    if joined.lemmas and joined.name:
        return joined
    halves = [analyse(half) for half in text.split("-")]
    last = halves[-1]
    ordinary = all(half.common or half.latin for half in halves) or last.role
    return Word(
        text,
        last.lemmas if ordinary else frozenset(),
        last.tags if ordinary else frozenset(),
        frozenset(),
        first=all(half.first for half in halves),
        patronymic=last.patronymic or last.text in words("patronymic_particles"),
        surname=not ordinary and any(half.surname for half in halves),
        place=halves[0].place and last.place,
        company=text in words("companies"),
        role=last.role or halves[0].role,
        term=text in words("terms") or halves[0].term,
    )


@lru_cache(CACHED_WORDS)
def analyse(text: str) -> Word:
    """Takes a folded word."""
    if text[0] < "а" and text.isascii():
        return _latin_word(text)
    found = parses(text)
    if not found and "-" in text:
        return _compound(text)
    lemmas = frozenset(parse.lemma for parse in found)
    ordinary = [parse for parse in found if parse.tags.isdisjoint(_PROPER) and not _is_mostly_a_name(parse.lemma)]
    proper = {tag for parse in found if "sing" in parse.tags for tag in parse.tags} if len(found) > len(ordinary) else ()
    first, surname = "Name" in proper, "Surn" in proper
    if not ordinary:
        nominatives = [reading.nominative for reading in readings(text, Part.FIRST)]
        first = first or any(map(is_first_name, nominatives))
        first = first or (not found and not natasha_names("first").isdisjoint(nominatives))
        possessive = bool(found) and all("Poss" in parse.tags for parse in found)
        family = bool(found) and all("Surn" in parse.tags for parse in found)
        surname = surname or family or ((possessive or not found) and bool(_SURNAME.search(text)))
    return Word(
        text,
        lemmas,
        frozenset().union(*(parse.tags for parse in ordinary)),
        _PROPER.intersection(proper),
        first=first or is_first_name(text),
        patronymic="Patr" in proper or (not ordinary and bool(_PATRONYMIC.search(text))),
        surname=surname,
        place=any("Geox" in parse.tags for parse in found),
        company=not words("companies").isdisjoint((text, *lemmas, text[:-1], text[:-2] if not found else "")),
        role=text in words("roles") or any(map(_is_role, ordinary)) or (not found and bool(_UNLISTED_TRADE.search(text))),
        term=text in words("terms") or (not ordinary and not words("terms").isdisjoint((*lemmas, text[:-1]))),
    )
