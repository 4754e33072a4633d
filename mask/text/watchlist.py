"""Finds known values in a text, in their other spellings and case forms, in one pass."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Generic, NamedTuple, TypeVar

from ..russian.declension import Part, all_forms, readings
from ..russian.letters import fold, squeeze
from ..russian.morphology import CACHED_WORDS, dictionary_forms, is_known
from ..russian.names import name_forms
from ..russian.vocabulary import Word, root_of
from ..russian.word_splitting import WORD
from .passage import Passage
from .shadow import Shadow
from .squeezed import BEGINNING

T = TypeVar("T")

SHORTEST_CODE = 6
_SHORTEST_GLUED = 9
_LONG_NUMBER = re.compile(r"\d\d{10,}")
_FEW_CODES = 100  # searching for each of so few is quicker than one pass
_PIECE = re.compile(r"[^\W_]+|\S")
_PHONE_DIGITS = 10
_PHONE = re.compile(r"[78]?(\d{10})")
WORD_GAP = re.compile(r"[\s_«»\"„“”&+.-]{0,4}")


class Hit(NamedTuple, Generic[T]):
    start: int
    end: int
    item: T
    token: int = -1  # the index of a phrase's first token


@lru_cache(CACHED_WORDS)
def word_forms(word: str) -> frozenset[str]:
    """Every case of a folded word that may be anything: a noun, an adjective or a coined name."""
    if word.isascii() or len(word) < 3:
        return frozenset({word})
    if "-" in word:
        head, tail = word.rsplit("-", 1)
        return frozenset(
            {
                *(f"{head}-{form}" for form in word_forms(tail)),
                *(f"{form}-{tail}" for form in word_forms(head)),
            }
        )
    if is_known(word):
        return frozenset({word, *dictionary_forms(word)})
    guesses = {
        (r.nominative, r.gender) for r in readings(word, Part.SURNAME) if r.case or r.nominative == word
    }
    return frozenset(
        {word}.union(*(all_forms(nominative, Part.SURNAME, gender) for nominative, gender in guesses))
    )


@lru_cache(1024)
def _shared(lengths: tuple[int, ...]) -> tuple[int, ...]:
    """A register's hundred thousand numbers have one length, and one tuple serves them all."""
    return lengths


def words_of(phrase: str) -> list[str]:
    return WORD.findall(fold(Shadow(phrase).text))


class Watchlist(Generic[T]):
    def __init__(self) -> None:
        self._codes: dict[str, T] = {}
        self._lengths: dict[str, tuple[int, ...]] = {}  # a code's first characters -> its lengths
        # A root -> the listed words that have it. They are inflected only when another form is met.
        self._listed: dict[str, tuple[tuple[str, Part | None], ...]] = {}
        self._phrases: dict[str, T] = {}
        self._beginnings: set[str] = set()
        self._phones: dict[str, T] = {}  # by the last ten digits
        self._glued: dict[int, set[str]] = {}  # by their length, the codes that may be inside a longer number
        # A first word, number or sign -> the short values that start with it, and whether letter case counts.
        self._literals: dict[str, list[tuple[str, bool, T]]] = {}

    def _expect(self, beginning: str, length: int) -> None:
        if length not in (lengths := self._lengths.get(beginning, ())):
            self._lengths[beginning] = _shared((*lengths, length))

    def add_code(self, value: str, item: T, glued: bool = False) -> bool:
        """Matches whatever separates its letters and digits. False if it is too short to watch.

        A `glued` number also matches inside a longer one.
        """
        code = value if value.isdecimal() else squeeze(value)
        if len(code) < SHORTEST_CODE:
            return False
        self._codes.setdefault(code, item)
        self._expect(code[:BEGINNING], len(code))
        if glued and len(code) >= _SHORTEST_GLUED:
            self._glued.setdefault(len(code), set()).add(code)
        return True

    def add_phone(self, digits: str, item: T) -> None:
        """Matches with 7 or 8 before it, or with neither."""
        number = digits[-_PHONE_DIGITS:]
        self._phones.setdefault(number, item)
        self._expect(number[:BEGINNING], _PHONE_DIGITS)
        for trunk in "78":
            self._expect(trunk + number[: BEGINNING - 1], _PHONE_DIGITS + 1)

    def add_literal(self, value: str, item: T, any_case: bool = False) -> None:
        """Matches just these characters, where no letter or digit goes on from them."""
        if first := _PIECE.match(fold(value)):
            literals = self._literals.setdefault(first[0], [])
            if not any(value == known for known, _, _ in literals):
                literals.append((value, any_case, item))

    def add_phrase(self, words: list[str], item: T, parts: Sequence[Part] = ()) -> None:
        """Matches its words in order, each in any case; by the grammar of names if `parts` are given."""
        for word, part in zip_longest(words, parts):
            for root in (root_of(word),) if part else set(map(root_of, word_forms(word))):
                if (word, part) not in (listed := self._listed.get(root, ())):
                    self._listed[root] = (*listed, (word, part))
        self._beginnings.update(" ".join(words[:count]) for count in range(1, len(words)))
        self._phrases.setdefault(" ".join(words), item)

    def _listed_as(self, met: Word) -> set[str]:
        """The listed words of which this one is a form."""
        return {
            word
            for word, part in self._listed.get(met.root, ())
            if word == met.text or met.text in (name_forms(word, part) if part else word_forms(word))
        }

    def _coded(self, code: str) -> T | None:
        phone = _PHONE.fullmatch(code) if code not in self._codes else None
        return self._phones.get(phone[1]) if phone else self._codes.get(code)

    def _glued_codes(self, passage: Passage) -> Iterator[Hit[T]]:
        for number in _LONG_NUMBER.finditer(passage.text) if self._glued else ():
            digits, start = number[0], number.start()
            for length, codes in self._glued.items() if digits not in self._codes else ():
                for at in range(len(digits) - length + 1):
                    if (code := digits[at : at + length]) in codes:
                        yield Hit(start + at, start + at + length, self._codes[code])

    def literals(self, passage: Passage) -> Iterator[Hit[T]]:
        folded = passage.folded
        if len(self._literals) < _FEW_CODES and not any(map(folded.__contains__, self._literals)):
            return
        for piece in _PIECE.finditer(folded):
            for value, any_case, item in self._literals.get(piece[0], ()):
                start, end = piece.start(), piece.start() + len(value)
                is_there = folded[start:end] == fold(value) if any_case else passage.text[start:end] == value
                if is_there and not (value[-1].isalnum() and folded[end : end + 1].isalnum()):
                    yield Hit(start, end, item)

    def codes(self, passage: Passage) -> Iterator[Hit[T]]:
        if not self._lengths:
            return
        yield from self._glued_codes(passage)
        squeezed = passage.squeezed
        if len(self._lengths) < _FEW_CODES and not any(map(squeezed.text.__contains__, self._lengths)):
            return
        for at in squeezed.places_of(self._lengths):
            for length in self._lengths[squeezed.text[at : at + BEGINNING]]:
                item = self._coded(squeezed.text[at : at + length])
                if item is not None and (span := squeezed.as_code(at, at + length)):
                    yield Hit(*span, item)

    def phrases(self, passage: Passage) -> Iterator[Hit[T]]:
        if not self._phrases:
            return
        tokens, listed = passage.tokens, self._listed
        for first in [index for index, token in enumerate(tokens) if token.word.root in listed]:
            paths, last = self._listed_as(tokens[first].word), first
            while paths:
                for path in sorted(paths):
                    if path in self._phrases:
                        yield Hit(tokens[first].start, tokens[last].end, self._phrases[path], first)
                last += 1
                paths &= self._beginnings
                if not paths or last == len(tokens) or not WORD_GAP.fullmatch(passage.gap(last)):
                    break
                paths = {f"{path} {word}" for word in self._listed_as(tokens[last].word) for path in paths}

    def add_typed(self, entry: str, item: T) -> None:
        """An entry of a user's list: words in any case form, or a code."""
        words = words_of(entry)
        if words and not re.search(r"[\d@]|\w\.\w\w", entry):
            self.add_phrase(words, item)
        elif not self.add_code(Shadow(entry).text, item):
            self.add_literal(Shadow(entry).text.strip(), item, any_case=True)

    def search(self, passage: Passage) -> Iterator[Hit[T]]:
        yield from self.codes(passage)
        yield from self.phrases(passage)
        yield from self.literals(passage)
