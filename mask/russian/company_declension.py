"""A company that a text names only in passing, «счёт в Сбербанке», is restored as Сбербанк."""

import re

from .letters import fold
from .lexicon import words

_INFLECTED = re.compile(r"(?i)(.{3,}[бвгджзклмнпрстфхцчшщ])(?:а|у|ом|е)")


def in_nominative(company: str) -> str:
    """Only where that is certain: an unknown Веста may be the genitive of Вест, or may not."""
    match = _INFLECTED.fullmatch(company)
    if not match or fold(company) in words("companies"):
        return company
    stem = fold(match[1])
    return match[1] if stem in words("companies") or re.fullmatch(r"\S+банк", stem) else company
