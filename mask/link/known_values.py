"""Other mentions of the numbers, codes, passwords and hand-hidden words met so far."""

import re
from collections.abc import Iterator

from ..records import Finding, Strength
from ..russian.letters import squeeze
from ..russian.vocabulary import analyse
from ..settings import OTHER, TYPES
from ..text.numbers import is_ordinary_number
from ..text.passage import Passage
from ..text.watchlist import Hit, Watchlist, words_of
from .normal_forms import key_of
from .ordinary_words import RULE, Watched

# Shorter numbers are too like sums to be matched across other separators.
_LONG_NUMBER = 9
# The tax service glues these together, in ИдФайл and in file names.
_GLUED_TYPES = ("INN", "KPP", "OGRN", "SNILS")
# A short piece of these, such as «д. 5» or «1980», stands for anything.
_PIECEMEAL_TYPES = ("ADDRESS", "PASSPORT", "BIRTHDATE", "UID")
_RUSSIAN_PHONE = re.compile(r"7\d{10}(?!\d)")
_DATE = re.compile(r"\d\d\.\d\d\.\d+")
_IS_CODE = re.compile(r"[\d@]|\w\.\w\w")
# A profile's link gives the login away, and a resume often shows it bare too.
_PROFILE = re.compile(r"(?:github|gitlab|vk|kaggle|leetcode)\.(?:com|ru)/([A-Za-z][\w-]{4,40})(?![\w.-])")
_LONGEST_PHRASE = 6  # words
_NEVER_ALONE = frozenset({"PREP", "PRCL", "CONJ", "PRED", "NPRO"})


def is_same_number(passage: Passage, hit: Hit[Watched]) -> bool:
    """False for a short number that is here a sum, or a piece of a longer one."""
    text = passage.text[hit.start : hit.end]
    digits = squeeze(text)
    if not digits.isdigit() or len(digits) >= _LONG_NUMBER:
        return True
    inside_longer = re.search(r"\d[.,:/-]$", passage.before(hit.start, 2)) or (
        len(digits) < 6 and re.match(r"[.,:/-]\d| \d{3}\b", passage.text[hit.end : hit.end + 5])
    )
    return (
        text in (hit.item.value, digits)
        and not inside_longer
        and not is_ordinary_number(passage, hit.start, hit.end)
    )


def _with_sign(passage: Passage, hit: Hit[Watched]) -> tuple[int, int]:
    """The hit with the + or @ that the known value starts with."""
    sign = hit.item.value[0]
    return hit.start - (not sign.isalnum() and passage.text.endswith(sign, 0, hit.start)), hit.end


class KnownValues:
    def __init__(self) -> None:
        self._watchlist: Watchlist[Watched] = Watchlist()

    def learn(self, type_: str, value: str) -> None:
        watchlist, watched = self._watchlist, Watched(type_, value, True)
        if type_ == "URL" and (profile := _PROFILE.search(value)) and not analyse(squeeze(profile[1])).common:
            watchlist.add_literal(profile[1], Watched("TG", profile[1], False))
        if type_ == "PHONE" and (number := _RUSSIAN_PHONE.match(key_of(type_, value))):
            watchlist.add_phone(number[0], watched)
        elif type_ in ("TG", "URL", "ADDRESS", "PASSPORT") and not any(map(str.isdigit, value)):
            # A bare handle, site, street or town can be an ordinary word as well.
            if type_ in ("TG", "URL") and len(squeeze(key := key_of(type_, value))) > 7:
                watchlist.add_code(key, watched)
            elif type_ in ("TG", "URL"):
                self._learn_short(type_, value)
        elif (
            type_ not in TYPES
            and not _IS_CODE.search(value)
            and 0 < len(found := words_of(value)) <= _LONGEST_PHRASE
        ):
            # A hidden column may hold «нет», which is no secret elsewhere.
            if len(found) > 1 or analyse(found[0]).tags.isdisjoint(_NEVER_ALONE):
                watchlist.add_phrase(found, watched)
        elif not (type_ == "PASSPORT" and _DATE.fullmatch(value)):
            is_long = watchlist.add_code(value, watched, glued=type_ in _GLUED_TYPES)
            # A password's own signs go with it.
            if (not is_long and type_ not in _PIECEMEAL_TYPES) or (type_ == "SECRET" and not value.isalnum()):
                self._learn_short(type_, value)

    def _learn_short(self, type_: str, value: str) -> None:
        """Only just as it was typed."""
        is_number = squeeze(value).isdigit()
        is_word = value.isalpha() and analyse(squeeze(value)).common
        is_wanted = type_ in ("SECRET", OTHER) or not (is_number or is_word)
        if is_wanted and len(value) > 2:
            self._watchlist.add_literal(value, Watched(type_, value, not is_number and not is_word))
        if type_ == OTHER and len(code := squeeze(value)) > 3 and not (code.isdigit() or code.isalpha()):
            for spelling in (value, code):  # К-204 is also к-204 and К204
                self._watchlist.add_literal(spelling.lower(), Watched(type_, value, False), any_case=True)

    def mentions(self, passage: Passage, only_distinctive: bool) -> Iterator[Finding]:
        for hit in self._watchlist.search(passage):
            if (hit.item.distinctive or not only_distinctive) and is_same_number(passage, hit):
                yield Finding(*_with_sign(passage, hit), hit.item.type, RULE, Strength.GUESS, hit.item.value)
