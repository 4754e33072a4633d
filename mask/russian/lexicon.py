"""Word lists: our own in `words/`, and the name lists in Natasha's wheel."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

from ..errors import MaskError
from .sorted_words import SortedWords


def _lines(name: str) -> list[str]:
    text = (Path(__file__).parent / "words" / f"{name}.txt").read_text("utf-8")
    return [line for line in text.lower().replace("ё", "е").splitlines() if line and line[0] != "#"]


@cache
def words(name: str) -> frozenset[str]:
    return frozenset(word for line in _lines(name) for word in line.split())


def any_of(name: str) -> str:
    """A pattern for any word of a list."""
    return "|".join(sorted(words(name), reverse=True))


@cache
def full_names() -> dict[str, set[str]]:
    """A short first name -> the full ones that it may stand for."""
    full: dict[str, set[str]] = {}
    for line in _lines("short_names"):
        name, *short_forms = line.split()
        for short in short_forms:
            full.setdefault(short, set()).add(name)
    return full


def natasha_file(name: str) -> Path:
    # Found without importing natasha, which takes longer than masking most documents.
    spec = find_spec("natasha")
    if spec is None or spec.origin is None:
        raise MaskError("the natasha package is missing; install pii-ingest again", code="no-natasha")
    return Path(spec.origin).parent / "data" / name


@cache
def natasha_names(kind: str) -> SortedWords:
    """`first` or `last` names. The lists are wide but noisy: many ordinary words are in them."""
    listed = natasha_file(f"dict/{kind}.txt").read_bytes()
    return SortedWords(sorted(listed.replace("ё".encode(), "е".encode()).split()))
