"""How the words of a name may be read: as which part, of which nominative, in which gender and case.

A keyed label follows from these readings, so no change here may change the key of a name.
"""

from functools import lru_cache

from .declension import ADJECTIVAL, POSSESSIVE, Part, Reading, readings
from .lexicon import natasha_names
from .morphology import CACHED_WORDS, is_known, parses
from .name_words import is_usual_first_name, judge

S, F, P = Part.SURNAME, Part.FIRST, Part.PATRONYMIC
_ORDERS: dict[int, list[tuple[Part, ...]]] = {
    1: [(S,), (F,), (P,)],
    2: [(F, S), (S, F), (F, P), (P, S)],
    3: [(S, F, P), (F, P, S)],
}
_GENDER_TAGS = {"masc": "m", "femn": "f", "ms-f": "mf"}


@lru_cache(CACHED_WORDS)
def dictionary_genders(nominative: str, tag: str) -> str:
    tags = [p.tags for p in parses(nominative) if {tag, "nomn", "sing"} <= p.tags]
    return "".join(gender for name, gender in _GENDER_TAGS.items() if any(name in t for t in tags))


@lru_cache(CACHED_WORDS)
def likely_readings(word: str, part: Part) -> tuple[Reading, ...]:
    """The readings that the dictionary or the word's build supports, or else all."""
    found = readings(word, part)
    if part is S:
        known = [r for r in found if r.gender in dictionary_genders(r.nominative, "Surn")]
        possessive = [r for r in found if r.rank < POSSESSIVE]
        # Дроздом ends like Белом, so only these endings prove an adjective.
        adjectival = [
            r
            for r in found
            if r.rank < ADJECTIVAL
            and (not word.endswith(("ом", "ем", "ой", "ей", "им")) or word[-4:-2] in ("ск", "цк"))
        ]
        if regular := [r for r in known if r.rank < ADJECTIVAL] or possessive or adjectival:
            return tuple(dict.fromkeys(regular + possessive))
        # Белой is far likelier a case of Белая than a man's surname.
        known += [r for r in found if r.nominative.endswith("ая") and is_known(r.nominative) and not known]
        listed = [r for r in found if r.nominative in natasha_names("last")]
        # Of Дрозд and Дрозда, or Кочерг and Кочерга, the one that people bear comes first.
        return tuple(
            dict.fromkeys(
                [*known, *sorted(listed, key=lambda r: r.case > 0), *sorted(found, key=lambda r: r.case > 0)]
            )
        )
    if part is P:
        endings = {"m": ("ич", "ыч"), "f": ("вна", "чна")}
        return tuple([r for r in found if r.nominative.endswith(endings[r.gender])] or found)
    lemmas = [p for p in parses(word) if {"Name", "voct"} <= p.tags]
    known = [r for r in found if r.gender in dictionary_genders(r.nominative, "Name")]
    known += [Reading(p.lemma, gender, 0, 99) for p in lemmas for gender in "fm"]
    usual = [
        r for r in found if is_usual_first_name(r.nominative) and not dictionary_genders(r.nominative, "Name")
    ]
    listed = [r for r in found if r.nominative in natasha_names("first")]
    return tuple(
        sorted(known + usual, key=lambda reading: not is_usual_first_name(reading.nominative))
        or listed
        or found
    )


def _fit(word: str, part: Part) -> int:
    info = judge(word)
    if part is P:
        return 5 * info.patronymic - 1
    if part is F:
        return 2 * info.first + (
            info.first and any(is_usual_first_name(r.nominative) for r in readings(word, F))
        )
    return 2 if info.surname else 1 if info.patronymic or not info.first else 0


def parts_of(texts: list[str]) -> list[Part]:
    """Which part each word or initial of a name is."""
    full = [text for text in texts if len(text) > 1]
    initials = len(texts) - len(full)
    orders = [(S,)] if initials > 1 and len(full) == 1 else _ORDERS.get(len(full))
    if orders is None:
        parts = [F if judge(t).first else P if judge(t).patronymic else S for t in full]
    else:
        parts = list(max(orders, key=lambda order: sum(map(_fit, full, order))))
    spare = iter(
        [part for part in ((F, P, S) if S in parts else (S, P) if parts else (F, P)) if part not in parts]
    )
    given = iter(parts)
    return [next(given) if len(text) > 1 else next(spare, P) for text in texts]


def agreed_forms(texts: list[str], parts: list[Part], genders: str) -> list[tuple[str, int]]:
    """The genders and cases that all the words allow, the likeliest first."""
    agreed = [(gender, case) for case in range(6) for gender in genders]
    voters = [
        (word, part)
        for part in (P, F, S)
        for word, own in zip(texts, parts, strict=True)
        if own is part and len(word) > 1
    ]
    # The patronymic and the first name are the surest guides, so they vote first.
    for word, part in voters:
        for candidates in (likely_readings(word, part), readings(word, part)):
            offered = {(reading.gender, reading.case) for reading in candidates}
            if narrowed := [pair for pair in agreed if pair in offered]:
                agreed = narrowed
                break
    if len(voters) == 1 and (likely := likely_readings(*voters[0])) and likely[0].rank >= POSSESSIVE:
        agreed.sort(key=lambda pair: pair != (likely[0].gender, likely[0].case))
    return agreed
