"""Found once, hidden everywhere: the values met so far, and their other mentions in a text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from ..records import Finding, Strength
from ..russian.idioms import AT_PLACE, IDIOM
from ..russian.latin import CyrillicWords
from ..russian.legal_forms import without_legal_form
from ..russian.letters import fold, squeeze
from ..russian.lexicon import words
from ..russian.names import parse_name
from ..russian.vocabulary import analyse
from ..text.numbers import is_ordinary_number
from ..text.passage import Passage
from ..text.watchlist import Hit, Watchlist, words_of
from .normal_forms import key_of

RULE = "seen-elsewhere"
# Shorter numbers are too like sums to be matched across other separators.
_LONG_NUMBER = 9

_REST_OF_HANDLE = re.compile(r"(?:_[a-z\d]{1,20}){1,3}(?![\w.])")
_INNER_NAME = re.compile(r" [«\"]")  # Торговая фирма «Вега»
_DENIED = re.compile(r"\b(?:ни|нет|без) $")
_NEVER_NAMES = frozenset({"PREP", "PRCL", "CONJ", "VERB", "Apro", "NPRO", "ADVB"})


class _Watched(NamedTuple):
    type: str
    value: str
    # No ordinary text holds it, so it may not survive anywhere.
    distinctive: bool


_ONE_NAME, _TWO_NAMES = _Watched("PERSON", "", False), _Watched("PERSON", "", True)


def _is_ordinary(word: str) -> bool:
    info = analyse(word)
    return info.common or info.place or len(word) < 3


class Known:
    def __init__(self) -> None:
        self._watchlist: Watchlist[_Watched] = Watchlist()
        self._seen: defaultdict[str, set[str]] = defaultdict(set)  # values by type
        self._name_words = CyrillicWords()

    def learn(self, type_: str, value: str) -> None:
        if value in self._seen[type_]:
            return
        self._seen[type_].add(value)
        watched = _Watched(type_, value, True)
        if type_ == "PERSON":
            self._learn_person(value)
        elif type_ in ("ORG", "LOC"):
            self._learn_company(type_, without_legal_form(value))
        elif type_ == "PHONE" and (number := re.match(r"7\d{10}(?!\d)", key_of(type_, value))):
            self._watchlist.add_phone(number[0], watched)
        elif type_ in ("TG", "URL", "ADDRESS", "PASSPORT") and not any(map(str.isdigit, value)):
            # A bare handle, site, street or town can be an ordinary word as well.
            if type_ in ("TG", "URL") and len(squeeze(key := key_of(type_, value))) > 7:
                self._watchlist.add_code(key, watched)
        elif not (type_ == "PASSPORT" and re.fullmatch(r"\d\d\.\d\d\.\d+", value)):
            self._watchlist.add_code(value, watched)

    def _learn_person(self, value: str) -> None:
        pieces = [piece for piece in parse_name(value).pieces if not piece.initial]
        found = [analyse(fold(value[piece.start : piece.end])).text for piece in pieces]
        for word, piece in zip(found, pieces, strict=True):
            if (len(found) > 1 or not analyse(word).role) and word not in words("name_particles"):
                self._watchlist.add_phrase([word], _ONE_NAME, [piece.part])
            if len(word) > 3:
                self._name_words.add(piece.nominatives[0])
        if any(map(_is_ordinary, found)):
            # Вера and Мороз are words, but side by side they are her.
            named = [
                (word, piece.part)
                for word, piece in zip(found, pieces, strict=True)
                if not analyse(word).role
            ][:4]
            for (one, one_part), (other, other_part) in permutations(named, 2):
                self._watchlist.add_phrase([one, other], _TWO_NAMES, [one_part, other_part])

    def _learn_company(self, type_: str, value: str) -> None:
        def watch(phrase: list[str], distinctive: bool) -> None:
            self._watchlist.add_phrase(phrase, _Watched(type_, value, distinctive))

        found = words_of(_INNER_NAME.split(value)[-1]) or words_of(value)
        if len(found) > 1 and not analyse(found[0]).lemmas.isdisjoint(words("business_nouns")):
            found = found[1:]
        pieces = re.split(r"[ -]", " ".join(found))
        if 1 < len(pieces) < 4 and not _is_ordinary("".join(pieces)):
            watch(["".join(pieces)], True)
        coined = [word for word in found if not _is_ordinary(word) and not analyse(word).name]
        has_digits = any(map(str.isdigit, value))
        if has_digits:
            self._watchlist.add_code(value, _Watched(type_, value, bool(coined)))
        if (coined or not has_digits) and len("".join(found)) > 1:
            watch(found, bool(coined))
        # People shorten «Финтерра Софт» to its first word.
        if len(found) > 1 and len(found[0]) > 4 and (found[0] in coined or _is_a_thing(found[0])):
            watch(found[:1], found[0] in coined)
        if len(pieces) > len(found) and len(pieces[0]) > 3:
            is_coined = len(pieces[0]) > 4 and analyse(pieces[0]).unknown
            if is_coined or analyse(pieces[0]).kinds:
                watch(pieces[:1], is_coined)
        acronym = "".join(word[0] for word in found)
        if len(found) > 2 and not _is_ordinary(acronym):
            watch([acronym], False)

    def mentions(self, passage: Passage, only_distinctive: bool = False) -> Iterator[Finding]:
        for hit in self._watchlist.codes(passage):
            if (hit.item.distinctive or not only_distinctive) and _is_same_number(passage, hit):
                yield Finding(
                    _with_sign(passage, hit), hit.end, hit.item.type, RULE, Strength.GUESS, hit.item.value
                )
        for hit in self._watchlist.phrases(passage):
            is_person = hit.item.type == "PERSON"
            plain_name = is_person and not _is_ordinary(passage.tokens[hit.token].word.text)
            if (
                hit.item.distinctive
                or plain_name
                or (not only_distinctive and _is_used_as_name(passage, hit))
            ):
                strength = Strength.GUESS if is_person else Strength.LIKELY
                yield Finding(hit.start, hit.end, hit.item.type, RULE, strength, hit.item.value)
        yield from self._in_latin_letters(passage)

    def _in_latin_letters(self, passage: Passage) -> Iterator[Finding]:
        for token in [token for token in passage.tokens if token.word.latin and not token.word.term]:
            if len(token.text) > (3 if token.capital else 4) and self._name_words.in_cyrillic(
                token.word.text
            ):
                if token.text.islower() and (handle := _REST_OF_HANDLE.match(passage.text, token.end)):
                    yield Finding(token.start, handle.end(), "TG", RULE, Strength.GUESS)
                else:
                    yield Finding(token.start, token.end, "PERSON", RULE, Strength.LIKELY)


def _is_a_thing(text: str) -> bool:
    word = analyse(text)
    return (word.place or {"NOUN", "inan"} <= word.tags) and word.lemmas.isdisjoint(words("defined_terms"))


def _with_sign(passage: Passage, hit: Hit[_Watched]) -> int:
    """Where the hit starts with the + or @ that the known value has."""
    sign = hit.item.value[0]
    return hit.start - (not sign.isalnum() and passage.text.endswith(sign, 0, hit.start))


def _is_same_number(passage: Passage, hit: Hit[_Watched]) -> bool:
    text = passage.text[hit.start : hit.end]
    digits = squeeze(text)
    if not digits.isdigit() or len(digits) >= _LONG_NUMBER:
        return True
    inside_longer = re.search(r"\d[.,/-]$", passage.before(hit.start, 2))
    return (
        text in (hit.item.value, digits)
        and not inside_longer
        and not is_ordinary_number(passage, hit.start, hit.end)
    )


def _could_be_name_in_lower_case(passage: Passage, hit: Hit[_Watched]) -> bool:
    token = passage.tokens[hit.token]
    word = token.word
    personal = word.name or hit.end > token.end or ("anim" in word.tags and "ADJF" not in word.tags)
    if not personal or word.role or word.tags & _NEVER_NAMES:
        return False
    return passage.is_typed_small(hit.start) and not _DENIED.search(passage.before(hit.start, 5))


def _is_more_than_a_place(passage: Passage, hit: Hit[_Watched]) -> bool:
    token = passage.tokens[hit.token]
    named_so = token.word.name if hit.item.type == "PERSON" else token.text == hit.item.value
    before = passage.before(hit.start, 10)
    return hit.item.type == "LOC" or "далее" in before or (named_so and not AT_PLACE.search(before))


def _opens_ordinary_phrase(passage: Passage, hit: Hit[_Watched]) -> bool:
    """For a sentence's first word: «Белый цвет», «Вектор развития»."""
    word = passage.tokens[hit.token].word
    if IDIOM.match(passage.folded, hit.start) or word.role or word.tags & {"PREP", "PRCL", "CONJ", "NPRO"}:
        return True
    following = passage.tokens[hit.token + 1].word if passage.gap(hit.token + 1) == " " else None
    if not following or "NOUN" not in following.tags or "PREP" in following.tags:
        return False
    describes = "ADJF" in word.tags and "NOUN" not in word.tags and "inan" in following.tags
    return describes or (hit.item.type != "PERSON" and "gent" in following.tags)


def _is_used_as_name(passage: Passage, hit: Hit[_Watched]) -> bool:
    """For a name that is an ordinary word too: true unless it is plainly used as one."""
    token = passage.tokens[hit.token]
    if passage.text.endswith(("«", '"'), 0, hit.start):
        return True
    if not token.capital:
        return _could_be_name_in_lower_case(passage, hit)
    if hit.end > token.end:
        return True
    if token.word.place:
        return _is_more_than_a_place(passage, hit)
    return passage.capital_is_telling(hit.token) or not _opens_ordinary_phrase(passage, hit)
