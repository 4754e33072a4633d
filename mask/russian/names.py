"""A mention taken apart: which word is which part, whose gender, and in which case.

A keyed label follows from `Name.key`, so no change here may change the key of a name.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from .declension import Part, all_forms, decline, readings
from .letters import fold
from .morphology import CACHED_WORDS, CASES, parses
from .name_readings import F, P, S, agreed_forms, dictionary_genders, likely_readings, parts_of
from .name_words import as_in_dictionary, is_usual_first_name, judge, word_spans

_WEIGHTS = {S: 5, F: 4, P: 3}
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
    if model.count("-") == 1 and "-" not in form:  # the dictionary spells Анна-Мария in one word
        return typed_like(model, f"{form[: model.index('-')]}-{form[model.index('-') :]}")
    same = next((i for i, (a, b) in enumerate(zip(fold(model), form, strict=False)) if a != b), len(form))
    same = 1 if fold(form).startswith("петр") and len(form) <= 6 and "петров" not in form else same
    same = min(same, len(model))
    return model[:same] + (form[same:].upper() if model.isupper() else form[same:])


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
    agreed = agreed_forms([first, patronymic], [F, P], "mf")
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


@lru_cache(4096)
def parse_name(text: str, case: int | None = None, genders: str = "mf", order: tuple[Part, ...] = ()) -> Name:
    """`case` and `genders` narrow the readings, where they are known."""
    quick = None if order else _as_in_register(text)
    if quick and quick.genders in genders:
        return quick
    name = _parse(text, case, genders, order)
    better = _second_reading(name, case, genders) if len(name.pieces) == 2 and not order else None
    if not better and _is_declined_as_a_mans(name):
        better = _parse(text, name.case, "m", name.order)
    return replace(better, text=text, key=name.key) if better else name


def _is_declined_as_a_mans(name: Name) -> bool:
    """Беляку, Шульцем: a woman's surname would have stayed as it is."""
    surname = next(iter(name.part(S)), "")
    is_oblique = len(name.genders) > 1 and CASES[name.case] in ("datv", "ablt") and not name.hers_or_his
    return is_oblique and decline(surname, S, "f", name.case) == surname != fold(name.spelt(S)) != ""


def _second_reading(name: Name, case: int | None, genders: str) -> Name | None:
    """A truer reading of two words. The key cannot follow it, since keyed labels never change."""
    first, second = (fold(name.text[piece.start : piece.end]) for piece in name.pieces)
    if name.order == (F, P) and second.endswith("ич"):
        # Анна Станкевич is a woman, and has a surname.
        # Айнур is a woman to the dictionary, but a name that ends so may be a man's.
        is_hers = all(one.gender == "f" and one.nominative[-1] in "аяь" for one in likely_readings(first, F))
        tags = {tag for parse in parses(second) for tag in parse.tags}
        if (is_hers and likely_readings(first, F)) or ("Surn" in tags and "Patr" not in tags):
            return _parse(name.text, case, genders, (F, S))
    if name.text.isupper() and len(second) == 2 and judge(first).surname and not judge(second).is_name:
        return _parse(name.text.capitalize()[:-2] + name.text[-2:], case, genders, ())  # ТЮРИН АВ
    given = first if name.order == (F, S) else second
    is_whole = set(name.order) == {F, S} and is_usual_first_name(given)
    # Лев is also how one calls Лёва, but not beside a surname.
    own = dictionary_genders(given, "Name") if is_whole else ""
    if len(name.genders) > 1 and own in ("m", "f") and any("voct" in one.tags for one in parses(given)):
        return _parse(name.text, case, own, name.order)
    return None


def _parse(text: str, case: int | None, genders: str, order: tuple[Part, ...]) -> Name:
    spans = word_spans(text)
    texts = [intern(as_in_dictionary(fold(text[start:end]))) for start, end in spans]
    parts = list(order) if len(order) == len(texts) else parts_of(texts)
    # In Рафик оглы the father's name stays as it is, and the particle tells the gender.
    fixed = [bool(_PARTICLE.match(text, end)) for _, end in spans]
    if particle := _PARTICLE.search(text):
        genders = "f" if particle["woman"] else "m"
    agreed = agreed_forms(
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
