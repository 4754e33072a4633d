"""Other mentions of the people met so far: any word of a name, in any case, or in Latin letters."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ..records import Finding, Strength
from ..russian.latin import outline, outlines
from ..russian.letters import fold
from ..russian.lexicon import words
from ..russian.name_words import word_spans
from ..russian.names import Piece, name_forms, parse_name
from ..russian.vocabulary import Word, analyse, root_of
from ..text.passage import Passage
from ..text.watchlist import WORD_GAP, Hit
from .ordinary_words import RULE, Watched, is_ordinary, is_used_as_name

_REST_OF_HANDLE = re.compile(r"(?:_[a-z\d]{1,20}){1,3}(?![\w.])")
_SOMEONE = Watched("PERSON", "", False)
# All cases of a word of four letters or more have these many in common, in Latin letters.
_LATIN_BEGINNING = 3


def _as_token(typed: str) -> str:
    return analyse(fold(typed)).text if "-" in typed else fold(typed)


def _words_of(name: str) -> list[str]:
    found = name.split(" ")
    if name.istitle() and all(map(str.isalpha, found)):  # as most names are
        return [
            word
            for word in fold(name).split(" ")
            if len(word) > 1 and word not in words("patronymic_particles")
        ]
    return [_as_token(name[start:end]) for start, end in word_spans(name) if end - start > 1]


class KnownPeople:
    """Taking a name apart is slow, so that waits until a text has another form of one of its words."""

    def __init__(self) -> None:
        self._names: dict[str, list[str]] = {}  # a folded word -> the names that have it
        self._by_root: dict[str, tuple[str, ...]] = {}
        self._not_in_latin: list[str] = []
        self._by_latin_beginning: defaultdict[str, list[str]] = defaultdict(list)
        self._in_latin: set[str] = set()  # the outlines of nominatives

    def learn(self, name: str) -> None:
        for word in _words_of(name):
            if word in self._names:
                self._names[word].append(name)
            elif word not in words("name_particles"):
                self._names[word], root = [name], root_of(word)
                self._by_root[root] = (*self._by_root.get(root, ()), word)
                if len(word) > 3 and not word.isascii():
                    self._not_in_latin.append(word)

    def _pieces(self, word: str) -> Iterator[Piece]:
        """What the word is in the first and the last name that have it."""
        for name in dict.fromkeys((self._names[word][0], self._names[word][-1])):
            yield from (
                piece for piece in parse_name(name).pieces if _as_token(name[piece.start : piece.end]) == word
            )

    def _known_as(self, met: Word) -> list[str]:
        """The known words of which this one is a form."""
        return [
            word
            for word in self._by_root[met.root]
            if (word == met.text or any(met.text in name_forms(word, one.part) for one in self._pieces(word)))
            # Кузнец alone may have been taken for a name by mistake, but not Иван Кузнец.
            and (not met.role or not analyse(word).role or any(" " in name for name in self._names[word]))
        ]

    def _are_of_one_name(self, one: str, other: str) -> bool:
        if len(self._names[one]) > len(self._names[other]):
            one, other = other, one
        return one != other and any(other in _words_of(name) for name in self._names[one])

    def _pairs(self, passage: Passage, known: dict[int, list[str]]) -> Iterator[Finding]:
        """Вера and Мороз are words, but side by side they are her."""
        for index, ours in known.items():
            if index + 1 in known:
                first, second = passage.tokens[index], passage.tokens[index + 1]
                if (
                    (is_ordinary(first.word.text) or is_ordinary(second.word.text))
                    and not (first.word.role or second.word.role)
                    and WORD_GAP.fullmatch(passage.gap(index + 1))
                    and any(self._are_of_one_name(one, other) for one in ours for other in known[index + 1])
                ):
                    yield Finding(first.start, second.end, "PERSON", RULE, Strength.GUESS)

    def mentions(self, passage: Passage, only_distinctive: bool) -> Iterator[Finding]:
        if not self._names:
            return
        tokens, roots = passage.tokens, self._by_root
        likely = [index for index, token in enumerate(tokens) if token.word.root in roots]
        distinct = {tokens[index].word.text: tokens[index].word for index in likely}
        known_as = {text: self._known_as(word) for text, word in distinct.items()}
        known = {index: found for index in likely if (found := known_as[tokens[index].word.text])}
        for index in known:
            token = tokens[index]
            if not is_ordinary(token.word.text) or (
                not only_distinctive
                and is_used_as_name(passage, Hit(token.start, token.end, _SOMEONE, index))
            ):
                yield Finding(token.start, token.end, "PERSON", RULE, Strength.GUESS)
        yield from self._pairs(passage, known)
        yield from self._in_latin_letters(passage)

    def _is_transliterated(self, latin: str) -> bool:
        for word, its_outline in zip(self._not_in_latin, outlines(self._not_in_latin), strict=False):
            self._by_latin_beginning[its_outline[:_LATIN_BEGINNING]].append(word)
        self._not_in_latin.clear()
        for word in self._by_latin_beginning.pop(outline(latin)[:_LATIN_BEGINNING], ()):
            self._in_latin.update(outline(piece.nominatives[0]) for piece in self._pieces(word))
        return outline(latin) in self._in_latin

    def _in_latin_letters(self, passage: Passage) -> Iterator[Finding]:
        for token in [token for token in passage.tokens if token.word.latin and not token.word.term]:
            if len(token.text) > (3 if token.capital else 4) and self._is_transliterated(token.word.text):
                if token.text.islower() and (handle := _REST_OF_HANDLE.match(passage.text, token.end)):
                    yield Finding(token.start, handle.end(), "TG", RULE, Strength.GUESS)
                else:
                    yield Finding(token.start, token.end, "PERSON", RULE, Strength.LIKELY)
