"""Words with their offsets."""

import re
from dataclasses import dataclass
from functools import lru_cache

from pii_ingest.mask.morphology import CACHED_WORDS
from pii_ingest.mask.normalise import fold
from pii_ingest.mask.records import Span
from pii_ingest.mask.vocabulary import Word, analyse

WORD = re.compile(r"[^\W\d_]{1,60}(?:(?:-(?<!\bex-)(?<!\bэкс-)|'(?![sm]\b))[^\W\d_]{1,60}){0,4}")
_GLUED = re.compile(r"[А-ЯЁа-яё][а-яё]+(?:[А-ЯЁ][а-яё]+){0,2}(?:[А-ЯЁ][а-яё]*|[A-Z][a-z]+)")
_WITH_INITIALS = re.compile(r"[А-ЯЁ][а-яё]+[А-ЯЁ]{2}")
_HUMP = re.compile(r".[a-zа-яё]*")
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


def split_glued(spelling: str, start: int) -> list[Span]:
    """ИвановаИринаПавловна is three words, while СеверСтальТранс is one."""
    if _WITH_INITIALS.fullmatch(spelling) and analyse(fold(spelling[:-2])).surname:  # ЛаптеваЕС
        return [(start, start + len(spelling) - 2), (start + len(spelling) - 2, start + len(spelling))]
    if _GLUED.fullmatch(spelling):
        humps = list(_HUMP.finditer(spelling))
        names = [analyse(fold(hump[0])) for hump in humps if len(hump[0]) > 1]
        # Text copied from a page loses the space between two of its elements.
        ran_together = names[0].common if spelling[0].islower() else names[0].first and not names[0].common
        if (
            any(word.patronymic for word in names)
            or all(word.name for word in names)
            or (ran_together and len(names[0].text) > 3)
        ):
            return [(start + hump.start(), start + hump.end()) for hump in humps]
    return [(start, start + len(spelling))]


@lru_cache(CACHED_WORDS)
def _words_in(spelling: str) -> tuple[tuple[str, Word, bool], ...]:
    """Each with whether it has a capital. Nearly always there is one."""
    if spelling.islower():
        return ((spelling, analyse(fold(spelling)), False),)
    texts = [spelling[start:end] for start, end in split_glued(spelling, 0)]
    return tuple(
        (text, analyse(fold(text)), text[0].isupper() or text.startswith(_ARTICLES)) for text in texts
    )


def tokenize(text: str) -> list[Token]:
    tokens = []
    for match in WORD.finditer(text):
        start = match.start()
        for spelling, word, capital in _words_in(match[0]):
            end = start + len(spelling)
            tokens.append(Token(start, end, spelling, word, capital))
            start = end
    return tokens
