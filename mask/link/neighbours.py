"""What the words beside a mention tell of its gender: a title, or a verb in the past."""

import re

from ..russian.cases.sentence import (
    NOTHING,
    SentenceWord,
    first_clause,
    last_clause,
    split,
    starts_with_thing,
)
from ..russian.cases.simplifying import without_fillers
from ..russian.cases.valency import PREPOSITIONS

_DESCRIBED_AS_HER = re.compile(r", (?:действующ|проживающ|именуем)(?:ая|ей|ой|ую)\b")
_TITLES = dict.fromkeys(("гражданин", "господин", "г-н", "супруг", "муж"), "m") | dict.fromkeys(
    ("гражданка", "госпожа", "г-жа", "гр-ка", "супруга", "жена", "истица", "ответчица", "заявительница"), "f"
)


def gender_of(verb: SentenceWord) -> str:
    """Пояснила, судим."""
    if not verb.mostly("past", "PRTS", "ADJS") or verb.mostly("PRTF"):
        return ""
    return "f" if verb.can_be("femn") else "m" if verb.can_be("masc") else ""


class Neighbours:
    def __init__(self, before: str, after: str) -> None:
        self._clause = last_clause(list(split(before.rpartition("\n")[2][-30:])))
        self._previous = self._clause[-1] if self._clause else NOTHING
        self._after = after.partition("\n")[0]

    @property
    def decline_it(self) -> bool:
        """Whether the name plainly needs a case: after a preposition, or after «директора»."""
        word = self._previous
        return word in PREPOSITIONS or word == "лице" or (word.personal and not word.can_be("nomn", "sing"))

    @property
    def verb(self) -> SentenceWord:
        """Also past an object or an aside: «_ вину не признал», «_, уходя, сказала»."""
        if self._after[:3].strip()[:2].istitle():  # the dot of an initial has ended the sentence
            return NOTHING
        following = list(split(self._after))
        aside = first_clause(following[1:]) if following[:1] == [","] else []
        if aside and aside[0].mostly("GRND"):
            following = following[len(aside) + 2 :]
        plain = without_fillers(first_clause(following))
        if len(plain) > 1 and starts_with_thing(plain, "accs") and plain[1].can_be("VERB", "tran"):
            return plain[1]
        return next((word for word in plain if not word.mostly("COMP")), NOTHING)

    def gender_by_title(self) -> str:
        word = self._previous
        is_she = word.endswith("ая") and (word.personal or word.mostly("ADJF", "PRTF"))  # подсудимая
        return _TITLES.get(word) or ("f" if is_she or _DESCRIBED_AS_HER.match(self._after) else "")

    def gender_by_verb(self, is_pair: bool) -> str:
        """`is_pair` says that the text names both a man and a woman of this surname."""
        verb, previous = self.verb, self._previous
        gender = gender_of(verb) or (gender_of(previous) if previous.mostly("VERB") else "")
        # Forms print «принял», «ознакомлен» and «директор подписал» for a woman too.
        is_plainly_his = verb.mostly("VERB") and not previous.personal
        is_prose = bool(gender_of(verb)) or len(self._clause) > 1
        return gender if gender == "f" or is_plainly_his or (is_pair and is_prose) else ""
