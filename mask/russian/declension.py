"""How the parts of a name decline. One table serves both ways: to a case, and back from one."""

import re
from enum import Enum
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from .morphology import CACHED_WORDS


class Part(str, Enum):  # noqa: UP042 - a StrEnum hashes slowly, and these are cache keys
    SURNAME = "surname"
    FIRST = "first"
    PATRONYMIC = "patronymic"


class Paradigm(NamedTuple):
    nominative: re.Pattern[str]
    genders: str
    parts: tuple[Part, ...]
    endings: tuple[str, ...]  # in the order of morphology.CASES


class Reading(NamedTuple):
    nominative: str
    gender: str  # "m" or "f"
    case: int  # an index into morphology.CASES
    rank: int  # lower is likelier


def _paradigm(tail: str, genders: str, endings: str, *parts: Part) -> Paradigm:
    return Paradigm(
        re.compile(f"(?:{tail})$"), genders, parts or tuple(Part), tuple(endings.replace("_", "").split(" "))
    )


_SURNAME, _FIRST = Part.SURNAME, Part.FIRST
# The first row that fits a nominative is how we decline it. Any row that fits is how people may.
_PARADIGMS = (
    _paradigm("..[оеё]в|...[иы]н|..[йь]ин", "m", "_ а у а ым е", _SURNAME),
    _paradigm("..[оеё]ва|...[иы]на|..[йь]ина", "f", "а ой ой у ой ой", _SURNAME),
    _paradigm("..[гкх]ий", "m", "ий ого ому ого им ом", _SURNAME),
    _paradigm("..[жшчщн]ий", "m", "ий его ему его им ем", _SURNAME),
    _paradigm("..ый", "m", "ый ого ому ого ым ом", _SURNAME),
    _paradigm("..[гкх]ой", "m", "ой ого ому ого им ом", _SURNAME),
    _paradigm("...ой", "m", "ой ого ому ого ым ом", _SURNAME),
    _paradigm("...ая", "f", "ая ой ой ую ой ой", _SURNAME),
    _paradigm("...яя", "f", "яя ей ей юю ей ей", _SURNAME),
    _paradigm("...[иы]х", "mf", "_ _ _ _ _ _", _SURNAME),
    _paradigm("^павел", "m", "ел ла лу ла лом ле"),
    _paradigm("^лев", "m", "ев ьва ьву ьва ьвом ьве"),
    _paradigm("^п[её]тр", "m", "ётр етра етру етра етром етре"),
    _paradigm("^илья", "m", "я и е ю ёй е"),
    _paradigm("(?:солов|вороб|мурав)ей", "m", "ей ья ью ья ьём ье"),
    _paradigm("аяц", "m", "яц йца йцу йца йцем йце"),
    _paradigm("ов[ь]|нель|[аиэ]эль", "f", "ь и и ь ью и", _FIRST),
    _paradigm("[аеиоуыя][бвгджзкмнпрстф]ец", "m", "ец ца цу ца цом це", _SURNAME),
    _paradigm("[аеиоуыя].*[чшжн]ок", "m", "ок ка ку ка ком ке", _SURNAME),
    _paradigm("ия", "mf", "я и и ю ей и"),
    _paradigm("[гкх]а", "mf", "а и е у ой е"),
    _paradigm("[жшчщ]а", "mf", "а и е у ей е"),
    _paradigm("ца", "mf", "а ы е у ей е"),
    _paradigm("[бвдзлмнпрстф]а", "mf", "а ы е у ой е"),
    _paradigm(".я", "mf", "я и е ю ей е"),
    _paradigm("ий", "m", "й я ю я ем и"),
    _paradigm("й", "m", "й я ю я ем е"),
    _paradigm("ь", "m", "ь я ю я ем е"),
    _paradigm("(?:ьи|кузьми|фоми|луки)ч", "m", "_ а у а ом е", Part.PATRONYMIC),
    _paradigm("[жшчщц]", "m", "_ а у а ем е"),
    _paradigm("[бвгджзклмнпрстфхцчшщ]", "m", "_ а у а ом е"),
    _paradigm("[^ая]", "f", "_ _ _ _ _ _"),
    _paradigm("[оеиуыэюёa-z]|[аеиоуыэю]а", "mf", "_ _ _ _ _ _"),
    _paradigm("ь", "f", "ь и и ь ью и", _FIRST),
)
# A reading of a rank below these is built like Иванов, or else like Белый.
POSSESSIVE, ADJECTIVAL = 2, 10
_UNDECLINED = frozenset("оглы оглу улы уулу кызы гызы кизи угли ван фон де дер аль эль бен ибн тер".split())


def _inflect(nominative: str, row: Paradigm, case: int) -> str:
    return nominative[: len(nominative) - len(row.endings[0])] + row.endings[case]


@lru_cache(CACHED_WORDS)
def _fitting_rows(tail: str) -> list[Paradigm]:
    return [row for row in _PARADIGMS if row.nominative.search(tail)]


def _rows(nominative: str, part: Part, gender: str) -> list[Paradigm]:
    return [row for row in _fitting_rows(nominative[-8:]) if gender in row.genders and part in row.parts]


@cache
def _by_ending(part: Part) -> dict[str, list[tuple[int, str, list[int]]]]:
    """An ending -> the rank and the nominative ending of each row that has it, and in which cases."""
    found: dict[str, list[tuple[int, str, list[int]]]] = {}
    for rank, row in enumerate(_PARADIGMS):
        endings = [ending.replace("ё", "е") for ending in row.endings] if part in row.parts else []
        for ending in set(endings):
            cases = [case for case, own in enumerate(endings) if own == ending]
            found.setdefault(ending, []).append((rank, endings[0], cases))
    return found


def decline(nominative: str, part: Part, gender: str, case: int) -> str:
    """Takes and gives lower case."""
    if "-" in nominative:
        return "-".join(decline(piece, part, gender, case) for piece in nominative.split("-"))
    rows = _rows(nominative, part, gender)
    if not case or not rows or nominative in _UNDECLINED or len(nominative) < 2:
        return nominative
    return _inflect(nominative, rows[0], case)


@lru_cache(CACHED_WORDS)
def readings(word: str, part: Part) -> tuple[Reading, ...]:
    """Every nominative that a folded word may be a form of, the likeliest first."""
    head, hyphen, last = word.rpartition("-")
    found, by_ending = [], _by_ending(part)
    for cut in range(len(last), max(-1, len(last) - 6), -1):
        for rank, ending, cases in by_ending.get(last[cut:], ()):
            nominative, row = last[:cut] + ending, _PARADIGMS[rank]
            if len(nominative) > 1 and row.nominative.search(nominative):
                found += [Reading(nominative, gender, case, rank) for case in cases for gender in row.genders]
    if hyphen:
        heads = {(r.gender, r.case): r.nominative for r in reversed(readings(head[-40:], part))}
        found = [
            r._replace(nominative=f"{heads.get((r.gender, r.case), head)}-{r.nominative}") for r in found
        ]
    return tuple(sorted(found, key=attrgetter("rank", "case")))


def all_forms(nominative: str, part: Part, gender: str) -> set[str]:
    if "-" in nominative:
        return {decline(nominative, part, gender, case) for case in range(6)}
    rows = _rows(nominative, part, gender)[:3]
    stems = [(nominative[: len(nominative) - len(row.endings[0])], row.endings) for row in rows]
    return {(stem + ending).replace("ё", "е") for stem, endings in stems for ending in endings}
