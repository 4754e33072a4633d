"""What a value must look like to be hidden on the network's word alone.

The network has read little running prose and few long registers, and there it makes slips that no rule would.
"""

import re

from ...find.goods import among_goods, is_named_after, is_software
from ...find.identifiers.birthdates import ANY_DATE
from ...find.identifiers.dictated import NUMBER_WORD
from ...records import Finding
from ...russian.idioms import IDIOM
from ...text.numbers import is_ordinary_number, only_digits
from ...text.passage import Passage
from .opinion import NAMES

_FOR_PLAIN_WORDS = 0.8  # the chance that a place needs, or ordinary words that nothing marks out
_WORD = re.compile(r"[^\W\d]{2}")
_LATIN = re.compile(r"[A-Za-z]{3}")
_NOTARYS_ENTRY = re.compile(r"\d+/\d+-н/")
_FEWEST_DIGITS = {"CARD": 15, "OGRN": 12, "SNILS": 10, "INN": 9, "KPP": 8, "BIK": 8, "PHONE": 5}
_HOUSE = re.compile(rf"\d|{NUMBER_WORD}")
_DATE = re.compile(ANY_DATE)
_OTHER_DATES = re.compile(r"дата|период|срок|начало|конец|оконч")


def _is_marked_out(passage: Passage, indexes: range) -> bool:
    """By a capital that nothing explains, or by a word that no dictionary holds."""
    is_place = passage.tokens[indexes[-1]].word.place
    return not is_place and any(
        passage.capital_is_telling(i) or not passage.tokens[i].word.common for i in indexes
    )


def _is_name(passage: Passage, finding: Finding, chance: float) -> bool:
    start, text = finding.start, passage.text[finding.start : finding.end]
    indexes = passage.token_range(start, finding.end)
    if finding.type == "ADDRESS" and text[0].isdigit() and not _WORD.search(text):
        return chance > _FOR_PLAIN_WORDS  # a house, a flat or a postcode that a line or a cell cut off
    if not indexes or not _WORD.search(text) or among_goods(passage, start):
        return False
    if finding.type == "ADDRESS":
        words = [passage.tokens[index].word for index in indexes]
        is_named = any(word.name or not word.common or "NOUN" not in word.tags for word in words)
        return not text.islower() or (is_named and bool(_HOUSE.search(text)))
    if (
        IDIOM.match(passage.folded, start)
        or is_named_after(passage, start)
        or is_software(passage, finding.end)
    ):
        return False
    if passage.is_typed_small(start):
        return True
    if text.islower() and not any(passage.tokens[index].word.unknown for index in indexes):
        return False
    return chance > _FOR_PLAIN_WORDS or _is_marked_out(passage, indexes)


def _is_identifier(passage: Passage, finding: Finding) -> bool:
    text = passage.text[finding.start : finding.end]
    if finding.type == "BIRTHDATE":
        return bool(_DATE.match(text)) and not _OTHER_DATES.search(passage.header_at(finding.start))
    if finding.type in ("TG", "URL"):
        return bool(_LATIN.search(text)) and not passage.is_code(finding.start)
    if finding.type == "PASSPORT" and not text[0].isdigit():
        return len(text.split()) > 1  # who issued it
    if _NOTARYS_ENTRY.match(passage.folded, finding.start):
        return False
    fewest_digits = _FEWEST_DIGITS.get(finding.type, 7 if text.isdigit() else 5)
    return len(only_digits(text)) >= fewest_digits and not is_ordinary_number(
        passage, finding.start, finding.end
    )


def is_plausible(passage: Passage, finding: Finding, chance: float) -> bool:
    return _is_name(passage, finding, chance) if finding.type in NAMES else _is_identifier(passage, finding)
