"""Russian names in Latin letters. Spellings differ, so they are compared by a rough outline."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from .letters import fold
from .lexicon import full_names, words
from .morphology import CACHED_WORDS

_SOUNDS = "a b v g d e zh z i i k l m n o p r s t u f h c ch sh sh _ i _ e u a".replace("_", "").split(" ")
_TO_LATIN = {ord("а") + index: sound for index, sound in enumerate(_SOUNDS)}
_SAME_SOUND = (
    (re.compile(r"shch|sch"), "sh"),
    (re.compile(r"kh"), "h"),
    (re.compile(r"t[sc]"), "c"),
    (re.compile(r"x"), "ks"),
    (re.compile(r"ph"), "f"),
    (re.compile(r"w"), "v"),
    (re.compile(r"[yj]o"), "e"),
    (re.compile(r"[yj]"), "i"),
    (re.compile(r"i+(?=[aeu])|'"), ""),
    (re.compile(r"(.)(?=\1)"), ""),
)
_HARD_C = str.maketrans("cq", "kk")
_SURNAME = re.compile(
    r"..(?:[oe]va?|[oe]ff|[kzlnmrdths]ina?|s?[kc]k?(?:iy|ii|aya|aia)|sk[yi]|[en]n?ko|ch?[uy]k|yuk|yan"
    r"|dze|shvili|[oe]vich|ykh)$"
)


def outlines(folded: Iterable[str]) -> list[str]:
    """The outline of each word. Many at once take a tenth of the time."""
    text = "\n".join(folded).translate(_TO_LATIN)
    for spellings, sound in _SAME_SOUND:
        text = spellings.sub(sound, text)
    return text.split("\n")


@lru_cache(CACHED_WORDS)
def outline(word: str) -> str:
    """The same for Юлия, Yulia and Iuliia. Takes a folded word."""
    return "\n".join(outlines([word]))


def firm_outlines(folded: Iterable[str]) -> list[str]:
    """Rougher still, as firms spell themselves: the same for техноком and technocom."""
    return "\n".join(outlines(folded)).replace("ch", "h").translate(_HARD_C).split("\n")


@lru_cache(CACHED_WORDS)
def firm_outline(name: str) -> str:
    """Of a whole name, whatever its spaces and hyphens."""
    (letters,) = firm_outlines(["".join(filter(str.isalpha, fold(name)))])
    return letters + "".join(filter(str.isdigit, name))


class CyrillicWords:
    """Cyrillic words, to be looked up by a Latin one. Most texts never do, so they are indexed late."""

    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._by_outline: dict[str, str] = {}

    def add(self, word: str) -> None:
        if not word.isascii():
            self._waiting.append(word)

    def in_cyrillic(self, latin: str) -> str:
        for word, its_outline in zip(self._waiting, outlines(self._waiting), strict=False):
            self._by_outline.setdefault(its_outline, word)
        self._waiting.clear()
        return self._by_outline.get(outline(latin), "") if self._by_outline else ""


@cache
def _first_names() -> dict[str, str]:
    names = {*words("first_names"), *full_names(), *(n for full in full_names().values() for n in full)}
    return {outline(name): name for name in sorted(names) if len(name) > 3}


def cyrillic_first_name(word: str) -> str:
    return _first_names().get(outline(word), "") if len(word) > 3 else ""


def looks_like_surname(word: str) -> bool:
    return bool(_SURNAME.search(word))


def looks_like_patronymic(word: str) -> bool:
    return word.endswith(("ovich", "evich", "ovna", "evna", "ichna"))
