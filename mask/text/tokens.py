"""Words with their offsets."""

from dataclasses import dataclass
from functools import lru_cache

from ..russian.letters import fold
from ..russian.morphology import CACHED_WORDS
from ..russian.vocabulary import Word, analyse
from ..russian.word_splitting import WORD, split_glued

_ARTICLES = ("аль-", "эль-", "al-", "el-")


@dataclass(slots=True, eq=False)
class Token:
    start: int
    end: int
    text: str
    word: Word
    capital: bool

    @property
    def is_acronym(self) -> bool:
        """НДС, НИИхиммаш, СПбГУ."""
        if self.text.isupper():
            return len(self.text) < 6
        return self.text[:3].isupper() or (
            len(self.text) < 9 and sum(map(str.isupper, self.text)) > max(2, len(self.text) / 2)
        )


@lru_cache(CACHED_WORDS)
def _words_in(spelling: str) -> tuple[tuple[int, int, str, Word, bool], ...]:
    """Each as a token's fields, by offsets into the spelling. Nearly always there is one."""
    if spelling.islower():
        return ((0, len(spelling), spelling, analyse(fold(spelling)), False),)
    texts = [(start, end, spelling[start:end]) for start, end in split_glued(spelling, 0)]
    return tuple(
        (start, end, text, analyse(fold(text)), text[0].isupper() or text.startswith(_ARTICLES))
        for start, end, text in texts
    )


def tokenize(text: str) -> list[Token]:
    tokens = []
    for match in WORD.finditer(text):
        at = match.start()
        for start, end, spelling, word, capital in _words_in(match[0]):
            tokens.append(Token(at + start, at + end, spelling, word, capital))
    return tokens
