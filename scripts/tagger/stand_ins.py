"""Other words of the same grammar, and invented names, from the vocabulary of the word vectors."""

import random
from collections import defaultdict
from functools import cache

from pii_ingest.mask.models.word_vectors import word_vectors
from pii_ingest.mask.russian.letters import fold
from pii_ingest.mask.russian.lexicon import words
from pii_ingest.mask.russian.vocabulary import analyse
from pii_ingest.mask.russian.word_splitting import WORD

_SOUNDS = "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch _ y _ e yu ya".split()
_TO_LATIN = {ord("а") + at: sound.strip("_") for at, sound in enumerate(_SOUNDS)}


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


@cache
def _pools() -> dict[str, list[str]]:
    pools = defaultdict(list)
    for spelling in filter(WORD.fullmatch, map(bytes.decode, word_vectors().words)):
        word = analyse(fold(spelling))
        if not 3 < len(spelling) < 13 or "-" in spelling or word.term or word.role:
            continue
        if word.latin:
            pools["latin"].append(spelling)
        elif word.unknown:
            pools["unknown"].append(spelling)
        elif word.text in word.lemmas and "NOUN" in word.tags and not spelling.endswith(("ние", "ость")):
            pools["masculine" if "masc" in word.tags else "feminine"].append(spelling)
        elif "ADJF" in word.tags and spelling.endswith(("ый", "кий", "ая")):
            pools["of feminine" if spelling.endswith("ая") else "of masculine"].append(spelling)
    return pools


def _any(pool: str) -> str:
    return random.choice(_pools()[pool])


def invented_company() -> str:
    """Most often ordinary words, which nothing but their place marks as a name."""
    gender = random.choice(("masculine", "feminine"))
    noun, tail = _any(gender).title(), random.choice(sorted(words("company_tails")))
    letters = "".join(random.choices("АБВГДЕИКЛМНОПРСТУФЦЭ", k=random.randint(2, 4)))
    return random.choice(
        (
            noun,
            noun,
            f"{_any(f'of {gender}').title()} {noun.lower()}",
            f"{_any(f'of {gender}').title()} {noun}",
            f"{noun}{random.choice(' -')}{tail.title()}",
            f"{noun[:5]}{random.choice((tail, tail.title()))}",
            f"{letters}{random.choice(('', '', f'-{noun}', f' {noun}'))}",
            _any("unknown").title(),
            latin_company(),
        )
    )


def latin_company() -> str:
    word = random.choice((_any("latin"), _any("latin"), in_latin(_any("unknown")))).title()
    tail = random.choice(("Soft", "Tech", "Lab", "Group", "Systems", "Digital", "Studio", "Games", "Pro"))
    letters = "".join(random.choices("ABCDEFGIKLMNPRSTVX", k=random.randint(2, 4)))
    others = (word + tail, f"{word} {tail}", f"{word} {_any('latin').title()}", f"{word}.ru", letters)
    return random.choice((word, word, word, *others))


def invented_surname() -> str:
    return _any(random.choice(("unknown", "unknown", "masculine", "feminine"))).title()


def in_latin(name: str) -> str:
    return fold(name).translate(_TO_LATIN).title()


def foreign_name() -> str:
    first = random.choice((random.choice(sorted(words("latin_names"))), _any("latin")))
    return f"{first.title()} {in_latin(invented_surname())}"
