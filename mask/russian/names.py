"""A mention taken apart: which word is which part, whose gender, and in which case.

A keyed label follows from `Name.key`, so no change here may change the key of a name.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from .declension import ADJECTIVAL, POSSESSIVE, Part, Reading, all_forms, decline, readings
from .letters import fold
from .lexicon import natasha_names
from .morphology import CACHED_WORDS, is_known, parses
from .name_words import as_in_dictionary, is_usual_first_name, judge, word_spans

S, F, P = Part.SURNAME, Part.FIRST, Part.PATRONYMIC
_ORDERS: dict[int, list[tuple[Part, ...]]] = {
    1: [(S,), (F,), (P,)],
    2: [(F, S), (S, F), (F, P), (P, S)],
    3: [(S, F, P), (F, P, S)],
}
_WEIGHTS = {S: 5, F: 4, P: 3}
_GENDER_TAGS = {"masc": "m", "femn": "f", "ms-f": "mf"}
_POSSESSIVE_ENDINGS = ("ов", "ев", "ин", "ын", "ова", "ева", "ина", "ына")
_THREE_WORDS = re.compile(r"(?:[А-ЯЁ][а-яё]{1,40} ){2}[А-ЯЁ][а-яё]{1,40}|(?:[А-ЯЁ]{2,40} ){2}[А-ЯЁ]{2,40}")
_PARTICLE = re.compile(r"(?i)[ -](?:(?P<woman>[кг]ызы|кизи)|огл[ыу]|у?ул[ыу]|угли)\b")


class Piece(NamedTuple):
    start: int
    end: int
    part: Part
    # What the word may be in the nominative, the likeliest first. An initial is its one letter.
    nominatives: tuple[str, ...]

    @property
    def initial(self) -> bool:
        return len(self.nominatives[0]) == 1


@dataclass(frozen=True, slots=True)
class Name:
    text: str
    pieces: tuple[Piece, ...]
    genders: str  # the likelier first
    case: int
    key: str  # the nominatives of the surname, the first name and the patronymic

    def part(self, part: Part) -> tuple[str, ...]:
        return next((piece.nominatives for piece in self.pieces if piece.part is part), ())

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def fullness(self) -> int:
        return sum([2 if piece.initial else _WEIGHTS[piece.part] for piece in self.pieces])

    @property
    def order(self) -> tuple[Part, ...]:
        return tuple(piece.part for piece in self.pieces)

    def spelt(self, *parts: Part) -> str:
        """These parts as they were typed. One that is missing, or only an initial, is left out."""
        typed = []
        for piece in (piece for part in parts for piece in self.pieces if piece.part is part):
            particle = _PARTICLE.match(self.text, piece.end)
            if not piece.initial:
                typed.append(self.text[piece.start : particle.end() if particle else piece.end])
        return " ".join(typed)

    @property
    def initials(self) -> list[str]:
        return [piece.nominatives[0][0] for piece in self.pieces]

    @property
    def hers_or_his(self) -> bool:
        """Whether it is one name for a man and another for a woman: Орлова, Валентину Кузьмину."""
        surnames = (piece for piece in self.pieces if piece.part is S and not piece.initial)
        return (
            len(self.genders) == 2
            and (self.genders[0], self.case) in (("f", 0), ("m", 2))
            and all(piece.nominatives[0].endswith(_POSSESSIVE_ENDINGS) for piece in surnames)
            and any(len(piece.nominatives) > 1 for piece in self.pieces)
        )

    def gender_in(self, case: int) -> str:
        """For a name that is hers or his. It gives both where the case fits neither."""
        if self.case == 0:
            return "m" if case else "f"
        return {2: "m", 3: "f"}.get(case, "mf")

    def in_case(self, case: int) -> str:
        """The mention as it was typed, with other endings."""
        text = self.text
        if case == self.case:
            return text
        for piece in reversed(self.pieces):
            # Мельник А. В. declines only if he is a man, and in doubt stays as it is.
            forms = [decline(piece.nominatives[0], piece.part, gender, case) for gender in self.genders]
            form = piece.nominatives[0] if piece.part is S and piece.nominatives[0] in forms else forms[0]
            if not piece.initial and not _PARTICLE.match(text, piece.end):
                text = (
                    text[: piece.start] + typed_like(text[piece.start : piece.end], form) + text[piece.end :]
                )
        return text


def typed_like(model: str, form: str) -> str:
    """Another form of a word, with the capitals and the ё that the word was typed with."""
    if model.count("-") == form.count("-") > 0:
        return "-".join(map(typed_like, model.split("-"), form.split("-")))
    same = next((i for i, (a, b) in enumerate(zip(fold(model), form, strict=False)) if a != b), len(form))
    same = 1 if fold(form).startswith("петр") and len(form) <= 6 and "петров" not in form else same
    same = min(same, len(model))
    return model[:same] + (form[same:].upper() if model.isupper() else form[same:])


@lru_cache(CACHED_WORDS)
def _dictionary_genders(nominative: str, tag: str) -> str:
    tags = [p.tags for p in parses(nominative) if {tag, "nomn", "sing"} <= p.tags]
    return "".join(gender for name, gender in _GENDER_TAGS.items() if any(name in t for t in tags))


@lru_cache(CACHED_WORDS)
def likely_readings(word: str, part: Part) -> tuple[Reading, ...]:
    """The readings that the dictionary or the word's build supports, or else all."""
    found = readings(word, part)
    if part is S:
        known = [r for r in found if r.gender in _dictionary_genders(r.nominative, "Surn")]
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
    known = [r for r in found if r.gender in _dictionary_genders(r.nominative, "Name")]
    known += [Reading(p.lemma, gender, 0, 99) for p in lemmas for gender in "fm"]
    usual = [
        r
        for r in found
        if is_usual_first_name(r.nominative) and not _dictionary_genders(r.nominative, "Name")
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


def _assign(texts: list[str]) -> list[Part]:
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


def _agreed(texts: list[str], parts: list[Part], genders: str) -> list[tuple[str, int]]:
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


@lru_cache(CACHED_WORDS)
def _sure_nominative(first: str, patronymic: str) -> Name | None:
    """These two words as a name, if they are plainly a first name and a patronymic in the nominative."""
    if (
        len(first) < 2
        or not judge(first).first
        or judge(first).patronymic
        or not judge(patronymic).patronymic
    ):
        return None
    agreed = _agreed([first, patronymic], [F, P], "mf")
    return _parse(f"{first} {patronymic}", None, "mf", (F, P)) if agreed in ([("m", 0)], [("f", 0)]) else None


def _as_in_register(text: str) -> Name | None:
    """After «Иван Ильич» nothing is in doubt, so the surname of a register's row need not be looked up."""
    if not _THREE_WORDS.fullmatch(text) or _PARTICLE.search(f" {text}"):
        return None
    surname, first, patronymic = fold(text).split(" ")
    if not (given := _sure_nominative(first, patronymic)):
        return None
    second, third = len(surname) + 1, len(text) - len(patronymic)
    pieces = (
        Piece(0, second - 1, S, (surname,)),
        Piece(second, third - 1, F, given.pieces[0].nominatives),
        Piece(third, len(text), P, given.pieces[1].nominatives),
    )
    return Name(text, pieces, given.genders, 0, f"{surname} {given.key}")


@lru_cache(CACHED_WORDS)
def parse_name(text: str, case: int | None = None, genders: str = "mf", order: tuple[Part, ...] = ()) -> Name:
    """`case` and `genders` narrow the readings, where they are known."""
    quick = None if order else _as_in_register(text)
    return quick if quick and quick.genders in genders else _parse(text, case, genders, order)


def _parse(text: str, case: int | None, genders: str, order: tuple[Part, ...]) -> Name:
    spans = word_spans(text)
    texts = [intern(as_in_dictionary(fold(text[start:end]))) for start, end in spans]
    parts = list(order) if len(order) == len(texts) else _assign(texts)
    # In Рафик оглы the father's name stays as it is, and the particle tells the gender.
    fixed = [bool(_PARTICLE.match(text, end)) for _, end in spans]
    if particle := _PARTICLE.search(text):
        genders = "f" if particle["woman"] else "m"
    agreed = _agreed(
        [word[:1] if stays else word for word, stays in zip(texts, fixed, strict=True)], parts, genders
    )
    agreed = [pair for pair in agreed if pair[1] == case] or agreed
    pieces = []
    for span, word, part, stays in zip(spans, texts, parts, fixed, strict=True):
        pools = () if stays or len(word) < 2 else (likely_readings(word, part), readings(word, part))
        fitting = next(
            filter(None, ([r for r in pool if (r.gender, r.case) in agreed] for pool in pools)), []
        )
        fitting.sort(key=lambda reading: (reading.gender, reading.case) != agreed[0])
        pieces.append(Piece(*span, part, tuple(dict.fromkeys(r.nominative for r in fitting)) or (word,)))
    key = " ".join(piece.nominatives[0] for part in (S, F, P) for piece in pieces if piece.part is part)
    return Name(
        text, tuple(pieces), "".join(dict.fromkeys(gender for gender, _ in agreed)), agreed[0][1], key
    )


@lru_cache(CACHED_WORDS)
def name_forms(word: str, part: Part) -> frozenset[str]:
    """Every case of a folded word that is used as this part of a name."""
    nominatives = dict.fromkeys((r.nominative, r.gender) for r in likely_readings(word, part))
    forms = [all_forms(nominative, part, gender) for nominative, gender in list(nominatives)[:6]]
    return frozenset({word}.union(*forms))
