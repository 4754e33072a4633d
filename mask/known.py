"""Found once, hidden everywhere: the values met so far, and their other mentions in a text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pii_ingest.mask.find.contacts import EXTENSION
from pii_ingest.mask.find.lone_names import AT_PLACE, IDIOM
from pii_ingest.mask.find.rule import is_ordinary_number
from pii_ingest.mask.keys import key_of, squeeze, without_legal_form
from pii_ingest.mask.lexicon import words
from pii_ingest.mask.names.latin import outline
from pii_ingest.mask.names.name import parse_name
from pii_ingest.mask.normalise import fold
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Strength
from pii_ingest.mask.vocabulary import analyse
from pii_ingest.mask.watchlist import Hit, Watchlist, words_of

RULE = "seen-elsewhere"
# Shorter numbers are too like sums to be matched across other separators.
_LONG_NUMBER = 9

_REST_OF_HANDLE = re.compile(r"(?:_[a-z\d]{1,20}){1,3}(?![\w.])")
_NEVER_NAMES = frozenset({"PREP", "PRCL", "CONJ", "VERB", "Apro", "NPRO", "ADVB"})


class _Watched(NamedTuple):
    type: str
    value: str
    # No ordinary text holds it, so it may not survive anywhere.
    distinctive: bool


def _is_ordinary(word: str) -> bool:
    info = analyse(word)
    return info.common or info.place or len(word) < 3


class Known:
    def __init__(self) -> None:
        self._watchlist: Watchlist[_Watched] = Watchlist()
        self._seen: set[tuple[str, str]] = set()
        self._in_latin: set[str] = set()

    def learn(self, type_: str, value: str) -> None:
        if (type_, value) in self._seen:
            return
        self._seen.add((type_, value))
        watched = _Watched(type_, value, True)
        if type_ == "PERSON":
            self._learn_person(value)
        elif type_ in ("ORG", "LOC"):
            self._learn_company(type_, without_legal_form(value))
        elif type_ == "PHONE" and (number := re.match(r"7\d{10}(?!\d)", key_of(type_, value))):
            self._watchlist.add_phone(number[0], watched._replace(value=re.sub(EXTENSION, "", value)))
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
                self._watchlist.add_phrase([word], _Watched("PERSON", "", False), [piece.part])
            if len(word) > 3 and not word.isascii():
                self._in_latin.add(outline(piece.nominatives[0]))
        if len(found) > 1 and all(map(_is_ordinary, found)):
            self._watchlist.add_phrase(found, _Watched("PERSON", "", True), [piece.part for piece in pieces])

    def _learn_company(self, type_: str, value: str) -> None:
        found = words_of(value)
        found = (
            found[1:]
            if len(found) > 1 and not analyse(found[0]).lemmas.isdisjoint(words("business_nouns"))
            else found
        )
        if 1 < len(pieces := re.split(r"[ -]", " ".join(found))) < 4 and not _is_ordinary(
            solid := "".join(pieces)
        ):
            self._watchlist.add_phrase([solid], _Watched(type_, value, True))
        coined = [word for word in found if not _is_ordinary(word) and not analyse(word).name]
        if any(map(str.isdigit, value)):
            self._watchlist.add_code(value, _Watched(type_, value, bool(coined)))
        if found and (coined or not any(map(str.isdigit, value))) and len("".join(found)) > 1:
            self._watchlist.add_phrase(found, _Watched(type_, value, bool(coined)))
        # People shorten «Финтерра Софт» to its first word.
        head = analyse(found[0]) if len(found) > 1 and len(found[0]) > 4 else None
        if head and (
            head.text in coined
            or (
                {"NOUN", "inan"} <= head.tags
                and head.lemmas.isdisjoint(words("defined_terms"))
                and not head.place
            )
        ):
            self._watchlist.add_phrase(found[:1], _Watched(type_, value, head.text in coined))
        if (
            len(found) > 2
            and not _is_ordinary(acronym := "".join(word[0] for word in found)) | analyse(acronym).term
        ):
            self._watchlist.add_phrase([acronym], _Watched(type_, value, False))

    def mentions(self, passage: Passage, only_distinctive: bool = False) -> Iterator[Finding]:
        for hit in self._watchlist.codes(passage):
            if (hit.item.distinctive or not only_distinctive) and _is_same_number(passage, hit):
                start = hit.start - (
                    passage.text[hit.start - 1 : hit.start] == hit.item.value[0] != passage.text[hit.start]
                )
                yield Finding(start, hit.end, hit.item.type, RULE, Strength.GUESS, hit.item.value)
        for hit in self._watchlist.phrases(passage):
            word = passage.tokens[hit.token].word
            plain_name = hit.item.type == "PERSON" and not _is_ordinary(word.text)
            if (
                hit.item.distinctive
                or plain_name
                or (not only_distinctive and _is_used_as_name(passage, hit))
            ):
                strength = Strength.GUESS if hit.item.type == "PERSON" else Strength.LIKELY
                yield Finding(hit.start, hit.end, hit.item.type, RULE, strength, hit.item.value)
        for token in passage.tokens if self._in_latin else ():
            if (
                token.word.latin
                and not token.word.term
                and len(token.text) > (3 if token.capital else 4)
                and outline(token.word.text) in self._in_latin
            ):
                handle = _REST_OF_HANDLE.match(passage.text, token.end) if token.text.islower() else None
                yield Finding(
                    token.start,
                    handle.end() if handle else token.end,
                    "TG" if handle else "PERSON",
                    RULE,
                    Strength.GUESS,
                )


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


def _is_used_as_name(passage: Passage, hit: Hit[_Watched]) -> bool:
    """For a name that is an ordinary word too: true unless it is plainly used as one."""
    token = passage.tokens[hit.token]
    quoted = passage.text[hit.start - 1 : hit.start] in ("«", '"')
    if not token.capital:
        could_be = (
            token.word.name or "anim" in token.word.tags or hit.end > token.end
        ) and token.word.tags.isdisjoint(_NEVER_NAMES)
        could_be = could_be and (token.word.name or "ADJF" not in token.word.tags or hit.end > token.end)
        could_be = could_be and not re.search(r"\b(?:ни|нет|без) $", passage.before(hit.start, 5))
        return quoted or (could_be and not token.word.role and passage.is_typed_small(hit.start))
    if token.word.place and not quoted and hit.end == token.end:
        return hit.item.type == "LOC" or (
            hit.item.type == "PERSON"
            and token.word.name
            and not AT_PLACE.search(passage.before(hit.start, 10))
        )
    if quoted or hit.end > token.end or passage.capital_is_telling(hit.token):
        return True
    following = passage.tokens[hit.token + 1].word if passage.gap(hit.token + 1) == " " else None
    if (
        IDIOM.match(passage.folded, hit.start)
        or token.word.role
        or token.word.tags & {"PREP", "PRCL", "CONJ", "NPRO"}
    ):
        return False
    if following and "NOUN" in following.tags and "PREP" not in following.tags:
        describes = "ADJF" in token.word.tags and "NOUN" not in token.word.tags and "inan" in following.tags
        governs = hit.item.type != "PERSON" and "gent" in following.tags
        return not describes and not governs
    return True
