"""pymorphy3's dictionary, cached by word. Nothing here guesses at a word that it does not hold."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

CACHED_WORDS = 20_000
CASES = ("nomn", "gent", "datv", "accs", "ablt", "loct")


@dataclass(slots=True)
class Parse:
    lemma: str
    tags: frozenset[str]


def _load_from_bytes(graph: Any, path: str) -> Any:
    return graph.frombytes(Path(path).read_bytes())


@cache
def _analyzer() -> Any:
    import pymorphy3
    import pymorphy3_dicts_ru
    from pymorphy3.units import DictionaryAnalyzer

    # Their own `load` cannot open a path with Cyrillic letters on Windows.
    pymorphy3.dawg.WordsDawg.load = pymorphy3.dawg.ConditionalProbDistDAWG.load = _load_from_bytes
    # Given neither, it searches all installed packages and sets up guessers that we never ask.
    return pymorphy3.MorphAnalyzer(pymorphy3_dicts_ru.get_path(), "ru", units=[DictionaryAnalyzer()])


@cache
def _tags(paradigm: int, index: int) -> frozenset[str]:
    return _analyzer().dictionary.build_tag_info(paradigm, index).grammemes  # type: ignore[no-any-return]


@cache
def _form(paradigm: int, index: int) -> tuple[slice, str, str, frozenset[str]]:
    """Where the stem is in such a form, the lemma's prefix and suffix, and the form's tags."""
    dictionary = _analyzer().dictionary
    # A paradigm is its forms' suffixes, then their tags, then their prefixes.
    table = dictionary.paradigms[paradigm]
    prefixes, suffixes, prefixes_at = dictionary.paradigm_prefixes, dictionary.suffixes, len(table) // 3 * 2
    stem = slice(len(prefixes[table[prefixes_at + index]]), -len(suffixes[table[index]]) or None)
    return stem, prefixes[table[prefixes_at]], suffixes[table[0]].replace("ё", "е"), _tags(paradigm, index)


def _entries(word: str) -> list[tuple[str, list[tuple[int, int]]]]:
    """The word's spellings with and without ё, each with its places in the paradigms."""
    analyzer = _analyzer()
    return analyzer.dictionary.words.similar_items(word.lower(), analyzer.char_substitutes)  # type: ignore[no-any-return]


@lru_cache(CACHED_WORDS)
def parses(word: str) -> tuple[Parse, ...]:
    # Several times faster than MorphAnalyzer.parse, which also ranks and predicts.
    found = []
    plain = word.lower().replace("ё", "е")
    for _, places in _entries(word):
        for place in places:
            stem, prefix, suffix, tags = _form(*place)
            found.append(Parse(prefix + plain[stem] + suffix, tags))
    return tuple(found)


@cache
def _together(places: tuple[tuple[int, int], ...]) -> tuple[list[tuple[slice, str, str]], frozenset[str]]:
    forms = [_form(*place) for place in places]
    lemmas = {
        (stem.start, stem.stop, prefix, suffix): (stem, prefix, suffix) for stem, prefix, suffix, _ in forms
    }
    return list(lemmas.values()), frozenset().union(*(tags for *_, tags in forms))


def lemmas_and_tags(word: str) -> tuple[frozenset[str], frozenset[str]]:
    """Of all a folded word's parses together. Most words need no more, and this is much quicker."""
    lemmas, tags = _together(tuple([place for _, places in _entries(word) for place in places]))
    return frozenset([prefix + word[stem] + suffix for stem, prefix, suffix in lemmas]), tags


def is_known(word: str) -> bool:
    return bool(parses(word.lower()))


@lru_cache(CACHED_WORDS)
def likely_parses(word: str) -> tuple[Parse, ...]:
    """The likeliest first, less those that are rare in running text."""
    ranked = _analyzer().parse(word) if is_known(word) else []
    usual = [parse for parse in ranked if parse.score >= ranked[0].score / 20]
    # A thing's nominative and accusative look alike, and the counts often know only one.
    things = {parse.normal_form for parse in usual if {"NOUN", "inan"} in parse.tag}
    usual += [p for p in ranked[len(usual) :] if p.normal_form in things and p.tag.case in ("nomn", "accs")]
    return tuple(Parse(parse.normal_form.replace("ё", "е"), parse.tag.grammemes) for parse in usual)


@cache
def _other_cases(paradigm: int, index: int) -> list[tuple[str, str]]:
    """The prefix and suffix of each form that differs from this one only in case."""
    tags = _tags(paradigm, index)
    if tags.isdisjoint(CASES):
        return []
    fixed = tags & {"sing", "plur", "masc", "femn", "neut", "NOUN", "ADJF", "PRTF"}
    forms = _analyzer().dictionary.build_paradigm_info(paradigm)
    return [(prefix, suffix) for prefix, tag, suffix in forms if fixed <= tag.grammemes]


def dictionary_forms(word: str) -> set[str]:
    """The word's other cases, as a noun or an adjective of the same number and gender."""
    return {
        (prefix + spelling[_form(*place)[0]] + suffix).replace("ё", "е")
        for spelling, places in _entries(word)
        for place in places
        for prefix, suffix in _other_cases(*place)
    }
