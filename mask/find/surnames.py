"""How likely a word is to be the surname of the given names beside it."""

import re

from pii_ingest.mask.names.declension import Part
from pii_ingest.mask.names.name import likely_readings
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.tables import FIELD_NAME
from pii_ingest.mask.tokens import Token
from pii_ingest.mask.vocabulary import listed_as_surname

_ABSTRACT = re.compile(r"(?:[нт]ие|ция|ство|ость)$")
_FUNCTION_WORDS = frozenset({"PREP", "CONJ", "NPRO", "Apro", "PRCL", "Abbr"})


def could_be_name(token: Token) -> bool:
    """False for words that no context makes a name: roles, terms, verbs, abstract nouns."""
    word = token.word
    if word.name:
        return not word.role and not (word.term and word.latin)
    if word.role or word.term or word.company or FIELD_NAME.fullmatch(word.text):
        return False
    if not word.common:
        return True
    nominal = "NOUN" in word.tags or "ADJF" in word.tags
    return nominal and word.tags.isdisjoint(_FUNCTION_WORDS) and not any(map(_ABSTRACT.search, word.lemmas))


def _agrees(token: Token, given: list[Token]) -> bool:
    """In «Договор Ольги Петровны» the noun is nominative and the name is not."""
    names = [t.word.text for t in given if len(t.text) > 2]
    parts = zip(names, (Part.FIRST, Part.PATRONYMIC), strict=False)
    if all(any(reading.case == 0 for reading in likely_readings(*part)) for part in parts):
        return "nomn" in token.word.tags or not names
    return "nomn" not in token.word.tags or "anim" in token.word.tags


def surname_score(passage: Passage, index: int, given: list[Token]) -> int:
    """From 0, surely not, to 5, a surname and nothing else."""
    token = passage.tokens[index]
    word = token.word
    if len(token.text) < 2 or not could_be_name(token):
        return 0
    if not token.capital:
        if word.surname and not word.common:
            return 5
        return 2 if not given[0].capital and not word.latin and (word.unknown or (word.surname and "ADJF" not in word.tags)) else 0
    if word.latin != given[0].word.latin:
        return 4 if word.surname and not word.common else int(word.first)
    if word.surname:
        return 4 if word.common or word.place else 5
    if word.patronymic:
        return 4
    if token.text.isupper() and len(token.text) < 4 and not given[0].text.isupper():
        return 0
    if word.unknown:
        return 3 + listed_as_surname(word.text)
    if word.first:
        return 2
    listed = listed_as_surname(word.text)
    if passage.capital_is_telling(index):
        return 1 + listed
    if word.place and not word.common:
        return int(listed)
    return int(_agrees(token, given) and (listed or "anim" in word.tags)) + ("anim" in word.tags and listed)
