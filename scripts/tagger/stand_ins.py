"""Other words of the same grammar. Swapped in at random, they teach that a rare word need be no name."""

import random
from collections import defaultdict
from functools import cache

from pii_ingest.mask.models.word_vectors import word_vectors
from pii_ingest.mask.russian.letters import fold
from pii_ingest.mask.russian.vocabulary import analyse
from pii_ingest.mask.russian.word_splitting import WORD


@cache
def _kind(spelling: str) -> tuple[object, ...] | None:
    """None for a word that is short, unknown or telling, and must stay."""
    word = analyse(fold(spelling))
    if len(spelling) < 4 or not word.lemmas or word.role or word.term or word.company:
        return None
    return word.tags, word.kinds, word.first, word.surname, word.place


@cache
def _by_kind() -> dict[object, list[str]]:
    words = defaultdict(list)
    for word in filter(WORD.fullmatch, map(bytes.decode, word_vectors().words)):
        words[_kind(word)].append(word)
    return words


def stand_in(spelling: str) -> str:
    kind = None if spelling.isdecimal() else _kind(spelling)
    if not kind or not (others := _by_kind()[kind]):
        return spelling
    other = random.choice(others)
    return other.upper() if spelling.isupper() else other if spelling.islower() else other.title()
