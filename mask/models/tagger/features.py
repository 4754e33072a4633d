"""What the tagger is told of a word, a gap, a header and a finding.

A change here needs new weights, and a test fails until they are made.
"""

import re
from functools import cache

from ...russian.legal_forms import LEGAL_FORM
from ...russian.letters import fold
from ...russian.lexicon import natasha_names, words
from ...russian.vocabulary import analyse
from ..word_vectors import word_vectors

# Training keeps such a feature only for words that it meets outside names, so no name is learnt by heart.
LEMMA = "lemma="
_MOST_PARTS = 14
_FLAGS = ("first", "patronymic", "surname", "place", "company", "role", "term", "unknown")
_LISTS = ("business_nouns", "public_bodies", "defined_terms", "company_tails", "roles")
_TAGS = frozenset(
    "NOUN ADJF ADJS VERB INFN PRTF PRTS GRND NUMR ADVB NPRO PREP CONJ PRCL Apro Abbr anim inan sing plur "
    "masc femn neut nomn gent datv accs ablt loct".split()
)


def _shape(spelling: str) -> str:
    script = "latin" if spelling.lower() < "а" else "cyrillic"
    if spelling.isupper():
        case = "X" * min(len(spelling), 5)
    else:
        case = "x" if spelling.islower() else "Xx" if spelling.istitle() else "mixed"
    return f"{script} {case}{'-' * ('-' in spelling)}"


@cache
def _of_tags(tags: frozenset[str]) -> list[str]:
    return sorted(tags & _TAGS)


def of_word(spelling: str) -> list[str]:
    if spelling.isdecimal():
        size = len(spelling)
        return ["number", f"digits={size}", f"digits={size}/{spelling[0]}", f"digits={size}/{spelling[:3]}"]
    word, shape = analyse(fold(spelling)), _shape(spelling)
    text, lemmas = word.text, word.lemmas or (word.text,)
    found = [
        shape,
        f"{shape} {word.common:d}{word.name:d}{word.place:d}",
        f"letters={min(len(text) // 2, 8)}",
    ]
    found += [LEMMA + min(lemmas), f"end={text[-1:]}", f"end={text[-2:]}", f"end={text[-3:]}"]
    found += _of_tags(word.tags)
    found += word.kinds
    found += [flag for flag in _FLAGS if getattr(word, flag)]
    found += [name for name in _LISTS if not words(name).isdisjoint(lemmas)]
    if len(text) < 6 and LEGAL_FORM.fullmatch(text):
        found.append("legal form")
    if not natasha_names("last").isdisjoint({text, *lemmas}):
        found.append("listed surname")
    if not word.common:
        edged = f"^{text}$"
        found += [f"part={edged[at : at + 4]}" for at in range(len(text) - 1)][-_MOST_PARTS:]
    if word_vectors().number(spelling) == word_vectors().unknown:
        found.append("no vector")
    return found


def _of_gap(gap: str, side: str) -> list[str]:
    gap = re.sub(r"(.)\1\1+", r"\1\1", gap)
    found = [f"{side} starts {gap[:1]}", f"{side} ends {gap[-1:]}", f"{side} is {gap[:3]}…{gap[3:][-3:]}"]
    return found + [f"{side} has {mark}" for mark in sorted(set(gap))]


def of_gap_before(gap: str) -> list[str]:
    return _of_gap(gap, "before")


def of_gap_after(gap: str) -> list[str]:
    return _of_gap(gap, "after")


def of_chunk(shape: str) -> list[str]:
    """Takes the shape of what stands between two spaces: `a_9` for zotova_85."""
    return [f"chunk={shape}", f"chunk starts {shape[:3]}", f"chunk ends {shape[-3:]}"] if shape else []


def of_header(header: str) -> list[str]:
    """Takes a column's header after a |, or a field's name after a colon."""
    return [header[:1], *(f"header={word[:5]}" for word in re.findall(r"[^\W\d]+", header)[:4])]


def of_notes(notes: str) -> list[str]:
    """Takes features that are named already, with commas between them."""
    return notes.split(",") if notes else []
