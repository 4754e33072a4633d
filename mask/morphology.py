"""pymorphy3's dictionary, cached by word. Nothing here guesses at a word that it does not hold."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

CACHED_WORDS = 200_000
CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")


class Parse(NamedTuple):
    lemma: str
    tags: frozenset[str]


@cache
def _analyzer() -> Any:
    import pymorphy3

    return pymorphy3.MorphAnalyzer()


@cache
def _tags(paradigm: int, index: int) -> frozenset[str]:
    return frozenset(map(str, _analyzer().dictionary.build_tag_info(paradigm, index).grammemes))


def _entries(word: str) -> list[tuple[str, int, int]]:
    analyzer = _analyzer()
    found = analyzer.dictionary.words.similar_items(word.lower(), analyzer.char_substitutes)
    return [(spelling, *place) for spelling, places in found for place in places]


@lru_cache(CACHED_WORDS)
def parses(word: str) -> tuple[Parse, ...]:
    # Several times faster than MorphAnalyzer.parse, which also ranks and predicts.
    lemma = _analyzer().dictionary.build_normal_form
    return tuple(
        Parse(lemma(paradigm, index, spelling).replace("ё", "е"), _tags(paradigm, index))
        for spelling, paradigm, index in _entries(word)
    )


def is_known(word: str) -> bool:
    return bool(parses(word.lower()))


@lru_cache(CACHED_WORDS)
def likely_parses(word: str) -> tuple[Parse, ...]:
    """The readings that are not rare in running text, the likeliest first."""
    ranked = _analyzer().parse(word) if is_known(word) else []
    return tuple(
        Parse(parse.normal_form.replace("ё", "е"), frozenset(map(str, parse.tag.grammemes)))
        for parse in ranked
        if parse.score >= ranked[0].score / 20
    )


def dictionary_forms(word: str) -> set[str]:
    """The word's other cases, as a noun or an adjective of the same number and gender."""
    dictionary = _analyzer().dictionary
    forms = set()
    for spelling, paradigm, index in _entries(word):
        tags = _tags(paradigm, index)
        if tags.isdisjoint(CASES):
            continue
        fixed = tags & {"sing", "plur", "masc", "femn", "neut", "NOUN", "ADJF", "PRTF"}
        info = dictionary.build_paradigm_info(paradigm)
        stem = spelling.removeprefix(info[index][0]).removesuffix(info[index][2])
        for other, (prefix, _, suffix) in enumerate(info):
            if fixed <= _tags(paradigm, other):
                forms.add((prefix + stem + suffix).replace("ё", "е"))
    return forms
