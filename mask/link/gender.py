"""Whether a mention is of a man or a woman, where the name alone does not say.

Иванова is her nominative and his genitive, so the case that the sentence needs tells which.
Соловей is the same for both, so a verb or a title beside it tells.
"""

import re
from collections import defaultdict

from ..records import PART_RULE, Finding
from ..russian.cases.government import required_case
from ..russian.cases.valency import NOM
from ..russian.declension import Part
from ..russian.letters import fold
from ..russian.lexicon import natasha_names
from ..russian.morphology import parses
from ..russian.name_words import is_usual_first_name, judge
from ..russian.names import Name, parse_name
from .neighbours import Neighbours, gender_of
from .short_mentions import like_fuller_names

_LISTED_TOGETHER = re.compile(r" (?:и|или|либо) ")
# A line's end inside a sentence: before a small letter, or between a word in lower case and the name.
_WRAPPED = re.compile(r"\s*\n(?=[а-яё])|(?<=[а-яё]{2}) ?\r?\n$")
_BLANK = re.compile(r" ?_{2,} ?")
_LONGEST_LIST = 5  # of names before this one
_SOMEONE = "person_1"  # as the grammar expects to see a name


def _family(name: Name) -> str:
    """What a man's and a woman's surname share."""
    return next(iter(name.part(Part.SURNAME)), "").removesuffix("а")


def _other(gender: str) -> str:
    return "f" if gender == "m" else "m"


def _is_likelier(declined: str, typed: str) -> bool:
    """Whether a surname is more likely a form of `declined` than the nominative that it also may be."""
    if judge(declined).surname:
        return True
    listed = natasha_names("last")  # it holds many declined forms too
    is_word = any({"nomn", "sing"} <= parse.tags for parse in parses(typed))
    return not is_word and (declined in listed or typed not in listed)


def _is_mostly_hers(name: Name) -> bool:
    """Алина is a common name, and Алин a rare one."""
    return [is_usual_first_name(first) for first in name.part(Part.FIRST)[:2]] == [True, False]


def _told_by_case(name: Name, case: int) -> Name | None:
    """«Выдать Александре Коваленко» is hers: for a man that ending is another case."""
    declined = parse_name(name.text, case)
    has_ending = bool(name.part(Part.SURNAME)) and declined.in_case(NOM) != name.text
    return declined if has_ending and declined.case == case and len(declined.genders) == 1 else None


class _Mentions:
    def __init__(self, text: str, mentions: list[Finding]) -> None:
        self._text, self._mentions = text, mentions
        self._cases: dict[int, int] = {}  # by a mention's index
        self.names = [parse_name(mention.value) for mention in mentions]
        self.doubtful = [
            index
            for index, name in enumerate(self.names)
            if len(name.genders) > 1 and name.pieces and mentions[index].rule != PART_RULE
        ]
        # The genders of each family's members that need no sentence.
        self._sure: defaultdict[str, set[str]] = defaultdict(set)
        families = {_family(self.names[index]) for index in self.doubtful}
        for name in self.names if families else ():
            if len(name.genders) == 1 and _family(name) in families:
                self._sure[_family(name)].add(name.genders)

    def _around(self, index: int) -> tuple[str, str]:
        text, mention = self._text, self._mentions[index]
        start, end, pieces = max(0, mention.start - 100), mention.start, []
        for previous in reversed(self._mentions[max(0, index - _LONGEST_LIST) : index]):
            if previous.start >= start:
                pieces.append(text[previous.end : end])
                end = previous.start
        before = _SOMEONE.join(reversed([*pieces, text[start:end]]))
        return _BLANK.sub(" ", _WRAPPED.sub(" ", before)), text[mention.end : mention.end + 60]

    def case_needed(self, index: int) -> int:
        if index not in self._cases:
            self._cases[index] = required_case(*self._around(index))
        return self._cases[index]

    def _by_partner(self, index: int) -> str:
        """Nobody is listed twice, so in «Иванову А.А. и Ивановой А.А.» the first is a man."""
        name, mentions, genders = self.names[index], self._mentions, set()
        for left in (index - 1, index):
            if 0 <= left < len(mentions) - 1:
                partner = self.names[left + (left == index)]
                is_listed = _LISTED_TOGETHER.fullmatch(
                    self._text, mentions[left].end, mentions[left + 1].start
                )
                if is_listed and _family(partner) == _family(name) and partner.initials == name.initials:
                    genders.add(partner.genders)
        return _other(genders.pop()) if genders in ({"m"}, {"f"}) else ""

    def _by_neighbours(self, index: int) -> str:
        words = Neighbours(*self._around(index))
        if gender := words.gender_by_title():
            return gender
        gender = words.gender_by_verb(is_pair=len(self._sure[_family(self.names[index])]) == 2)
        return gender if gender and self.case_needed(index) == NOM else ""

    def _in_other_case(self, name: Name, case: int) -> Name:
        """«Директора Хачатряна» is a man, Хачатрян, while «директора Кочерга» is only left undeclined."""
        declined = parse_name(name.text, case)
        words = [fold(name.text[one.start : one.end]) for one in name.pieces if one.part is Part.SURNAME]
        surname = declined.part(Part.SURNAME)[:1]
        if declined.case != case or not surname or surname[0] == words[0]:
            return name
        return declined if _is_likelier(surname[0], words[0]) else name

    def read(self, index: int, unanimous: bool) -> Name:
        """`unanimous` says that all mentions spelt so need the nominative, or that none does."""
        name = self.names[index]
        if not name.hers_or_his:
            if gender := self._by_neighbours(index):
                return parse_name(name.text, genders=gender)
            if len(self._sure[_family(name)]) == 2 and (told := _told_by_case(name, self.case_needed(index))):
                return told
            case = self.case_needed(index) if unanimous else NOM
            return self._in_other_case(name, case) if case else name
        if gender := self._by_partner(index):
            return parse_name(name.text, genders=gender)
        if name.case == NOM and _is_mostly_hers(name) and not Neighbours(*self._around(index)).decline_it:
            return parse_name(name.text, genders="f")
        sure = self._sure[_family(name)]
        if sure == {"f"} and name.case == NOM and gender_of(Neighbours(*self._around(index)).verb) == "f":
            return parse_name(name.text, genders="f")  # «от замены Орлова отказалась»
        # Two initials tell people apart better than a guess at the case, which documents often get wrong.
        has_two_initials = sum(piece.initial for piece in name.pieces) > 1
        if has_two_initials and len(sure) < 2 and (sure or not unanimous):
            return name
        return parse_name(name.text, genders=name.gender_in(self.case_needed(index)))


def names_in(text: str, findings: list[Finding]) -> dict[int, Name]:
    """Each person's mention by its index, with one gender wherever its sentence tells which."""
    places = [index for index, finding in enumerate(findings) if finding.type == "PERSON"]
    mentions = _Mentions(text, [findings[place] for place in places])
    declined: defaultdict[str, set[bool]] = defaultdict(set)
    for index in mentions.doubtful:
        declined[mentions.names[index].text].add(mentions.case_needed(index) != NOM)
    for index in mentions.doubtful:
        mentions.names[index] = mentions.read(index, len(declined[mentions.names[index].text]) == 1)
    names = like_fuller_names(mentions.names, mentions.case_needed)
    return {place: name for place, name in zip(places, names, strict=True) if name.pieces}
