"""Other mentions of the firms and places met so far: bare, declined, shortened or in the other script."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from ..records import Finding, Strength
from ..russian.latin import firm_outline, firm_outlines
from ..russian.legal_forms import LEGAL_FORM, without_legal_form
from ..russian.letters import LETTERS_AND_DIGITS, fold, squeeze
from ..russian.lexicon import words
from ..russian.vocabulary import analyse, root_of
from ..text.passage import Passage
from ..text.watchlist import Hit, Watchlist, words_of
from .firm_names import acronyms, is_short_for
from .known_values import is_same_number
from .ordinary_words import RULE, Watched, is_ordinary, is_used_as_name

_INNER_NAME = re.compile(r" [«\"„“]")  # Торговая фирма «Вега»
_INTRODUCED = re.compile(
    r"[»\"”“]{0,2},? (?:\(|\(?(?:далее|сокращ|именуем)[а-яё ]{0,20}[\s:—–-]{1,3})"
    r"[«\"]?([^\W\d_]{2,30})[»\"]?[),.]"
)
_INSIDE_NAME = re.compile(r"[ &-]{0,3}")
_ENDING = re.compile(r"(?:[ауеы]|о[мй])$")
_SHORTEST_OUTLINE, _MOST_WORDS, _BEGINNING = 4, 3, 6
# Up to so many new firms are all declined at once. Of more, only those that a text may name.
_FEW_FIRMS = 500


def _beginnings(folded: Iterable[str]) -> list[str]:
    """The first letters of each word, the same in either script."""
    return [one[:_BEGINNING] for one in firm_outlines(folded)]


def _opening_words(name: str) -> list[str]:
    """Those that another mention may start with: the first, that after «завод», and the acronyms."""
    found = LETTERS_AND_DIGITS.findall(fold(_INNER_NAME.split(name)[-1]))
    count = 2 if len(found) > 1 and root_of(found[0]) in _business_roots() else 1
    is_coded = not found or not all(map(str.isalpha, found))
    return [*found[:count], *(acronyms(name) if len(found) > 2 else ()), *[""] * is_coded]


@cache
def _business_roots() -> frozenset[str]:
    return frozenset(map(root_of, words("business_nouns")))


def _is_a_thing(text: str) -> bool:
    word = analyse(text)
    return (word.place or {"NOUN", "inan"} <= word.tags) and word.lemmas.isdisjoint(words("defined_terms"))


class KnownFirms:
    def __init__(self) -> None:
        self._watchlist: Watchlist[Watched] = Watchlist()
        self._by_outline: dict[bool, dict[str, Watched]] = {True: {}, False: {}}  # Latin names, and Cyrillic
        self._new: list[tuple[str, str]] = []  # a type and a name
        self._waiting: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)  # by beginning
        self._watched: set[tuple[str, str]] = set()

    def learn(self, type_: str, name: str) -> None:
        self._new.append((type_, without_legal_form(name)))

    def _put_off(self, firms: list[tuple[str, str]]) -> None:
        """Until a text has a word that starts as the name does, in any of its cases."""
        by_stem: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for firm in firms:
            for word in _opening_words(firm[1]):
                by_stem[root_of(word)[:-1]].append(firm)
        for beginning, filed in zip(_beginnings(by_stem), by_stem.values(), strict=False):
            # The last sound may merge with the next one: Орио is "ore", but Ори is "ori".
            self._waiting[beginning[:-1] or beginning] += filed

    def _watch_those_in(self, passage: Passage) -> None:
        due, self._new = self._new, []
        if len(due) > _FEW_FIRMS:
            self._put_off(due)
            due = []
        if self._waiting:
            # With the words after it, since a name may be typed in pieces.
            texts = [token.word.text for token in passage.tokens]
            joined = {"".join(texts[at : at + _MOST_WORDS])[:12] for at in range(len(texts))}
            beginnings = _beginnings(joined.union(texts))
            for beginning in sorted({one[:size] for one in beginnings for size in range(len(one) + 1)}):
                due += self._waiting.pop(beginning, ())
        for firm in due:
            if firm not in self._watched:
                self._watched.add(firm)
                self._watch(*firm)

    def _watch(self, type_: str, name: str) -> None:
        def watch(phrase: list[str], distinctive: bool) -> None:
            self._watchlist.add_phrase(phrase, Watched(type_, name, distinctive))
            joined = "".join(phrase)
            if type_ == "ORG" and len(outline := firm_outline(joined)) >= _SHORTEST_OUTLINE:
                self._by_outline[joined.isascii()].setdefault(outline, Watched(type_, name, False))

        found = words_of(_INNER_NAME.split(name)[-1]) or words_of(name)
        if len(found) > 1 and not analyse(found[0]).lemmas.isdisjoint(words("business_nouns")):
            found = found[1:]
        pieces = re.split(r"[ -]", " ".join(found))
        coined = [word for word in found if not is_ordinary(word) and not analyse(word).name]
        has_digits = any(map(str.isdigit, name))
        if has_digits or (coined and len(squeeze(name)) > 8):  # Ремтехмонтаж is also typed «Рем тех монтаж»
            self._watchlist.add_code(name, Watched(type_, name, bool(coined)))
        if 1 < len(pieces) < 4 and not is_ordinary("".join(pieces)):
            watch(["".join(pieces)], True)
        if (coined or not has_digits) and len("".join(found)) > 1:
            watch(found, bool(coined))
            if len(pieces) > len(found):  # «Альфа Строй» for «Альфа-Строй»
                watch(pieces, False)
        # People shorten «Финтерра Софт» to its first word.
        if len(found) > 1 and len(found[0]) > 4 and (found[0] in coined or _is_a_thing(found[0])):
            watch(found[:1], found[0] in coined)
        if len(pieces) > len(found) and len(pieces[0]) > 3:
            is_coined = len(pieces[0]) > 4 and analyse(pieces[0]).unknown
            if is_coined or analyse(pieces[0]).kinds:
                watch(pieces[:1], is_coined)
        for acronym in sorted(acronyms(" ".join(found)) | acronyms(" ".join(words_of(name)))):
            if not is_ordinary(acronym) and not LEGAL_FORM.fullmatch(acronym):
                self._watchlist.add_literal(acronym.upper(), Watched(type_, name, False))

    def _watch_short_name(self, passage: Passage, hit: Hit[Watched]) -> None:
        """As in «Тверские склады» (далее — ТС). A role, such as «Поставщик», is no name."""
        if short := _INTRODUCED.match(passage.text, hit.end):
            word = analyse(fold(short[1]))
            is_coined = short[1].isupper() or (short[1][0].isupper() and not word.common)
            is_its_word = short[1] in LETTERS_AND_DIGITS.findall(hit.item.value)[1:] and short[1].istitle()
            is_short = (is_coined and is_short_for(short[1], hit.item.value)) or (
                is_its_word and word.lemmas.isdisjoint(words("business_nouns") | words("defined_terms"))
            )
            if is_short and not LEGAL_FORM.fullmatch(word.text):
                self._watchlist.add_literal(short[1], hit.item._replace(distinctive=False))

    def _in_other_script(self, passage: Passage) -> Iterator[Hit[Watched]]:
        tokens = passage.tokens
        for is_latin in (True, False):
            names = self._by_outline[not is_latin]
            starts = [i for i, token in enumerate(tokens) if token.word.latin is is_latin] if names else []
            for first in (i for i in starts if tokens[i].capital or not tokens[i].word.common):
                joined = ""
                for last in range(first, min(first + _MOST_WORDS, len(tokens))):
                    token = tokens[last]
                    if joined and (
                        token.word.latin is not is_latin or not _INSIDE_NAME.fullmatch(passage.gap(last))
                    ):
                        break
                    joined += token.word.text
                    item = names.get(firm_outline(joined)) or names.get(firm_outline(_ENDING.sub("", joined)))
                    if item and (last > first or not token.word.term):
                        yield Hit(tokens[first].start, token.end, item, first)

    def mentions(self, passage: Passage, only_distinctive: bool) -> Iterator[Finding]:
        self._watch_those_in(passage)
        hits = [hit for hit in self._watchlist.codes(passage) if is_same_number(passage, hit)]
        for hit in self._watchlist.phrases(passage):
            if hit.item.distinctive or (not only_distinctive and is_used_as_name(passage, hit)):
                self._watch_short_name(passage, hit)
                hits.append(hit)
        if not only_distinctive:
            hits += self._watchlist.literals(passage)
            hits += (
                hit
                for hit in self._in_other_script(passage)
                if not is_ordinary(passage.tokens[hit.token].word.text) or is_used_as_name(passage, hit)
            )
        for start, end, (type_, name, distinctive), token in hits:
            if distinctive or not only_distinctive:
                yield Finding(start, end, type_, RULE, Strength.GUESS if token < 0 else Strength.LIKELY, name)
