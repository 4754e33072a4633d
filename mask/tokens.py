"""Words with their offsets."""

import re
from typing import NamedTuple

from pii_ingest.mask.normalise import fold
from pii_ingest.mask.records import Span
from pii_ingest.mask.vocabulary import Word, analyse

WORD = re.compile(r"[^\W\d_]{1,60}(?:(?:-(?<!\bex-)(?<!\bэкс-)|'(?![sm]\b))[^\W\d_]{1,60}){0,4}")
_GLUED = re.compile(r"[А-ЯЁа-яё][а-яё]+(?:[А-ЯЁ][а-яё]+){0,2}(?:[А-ЯЁ][а-яё]*|[A-Z][a-z]+)")
_HUMP = re.compile(r".[a-zа-яё]*")


class Token(NamedTuple):
    start: int
    end: int
    text: str
    word: Word

    @property
    def is_acronym(self) -> bool:
        return (self.text.isupper() and len(self.text) < 6) or (
            self.text[:3].isupper() and not self.text.isupper()
        )

    @property
    def capital(self) -> bool:
        return self.text[0].isupper() or (
            self.text.startswith(("аль-", "эль-", "al-", "el-")) and not self.text.islower()
        )


def split_glued(match: re.Match[str]) -> list[Span]:
    """ИвановаИринаПавловна is three words, while СеверСтальТранс is one."""
    if _GLUED.fullmatch(match[0]):
        humps = list(_HUMP.finditer(match.string, *match.span()))
        names = [analyse(fold(hump[0])) for hump in humps if len(hump[0]) > 1]
        # Text copied from a page loses the space between two of its elements.
        ran_together = names[0].common if match[0][0].islower() else names[0].first and not names[0].common
        if (
            any(word.patronymic for word in names)
            or all(word.name for word in names)
            or (ran_together and len(names[0].text) > 3)
        ):
            return [hump.span() for hump in humps]
    return [match.span()]


def tokenize(text: str, folded: str) -> list[Token]:
    tokens = []
    for match in WORD.finditer(text):
        word = match[0]
        for start, end in (match.span(),) if word.islower() or word.istitle() else split_glued(match):
            tokens.append(Token(start, end, text[start:end], analyse(folded[start:end])))
    return tokens
