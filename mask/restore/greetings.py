"""A letter greets by the first name and patronymic, and agrees with them: «Уважаемая Дарья Олеговна!»."""

import re
from typing import NamedTuple

from ..records import Replacement
from ..russian.cases.sentence import first_clause, first_noun, split
from ..russian.declension import Part
from ..russian.names import Name

_REACH = 120
_GAP = r"(?:[ \xa0*_]|</?(?:b|i|em|strong)>){1,5}"
# A model that cannot see the gender also writes «Уважаемый(ая)» and «Уважаемый/-ая».
_EITHER = r"(?: ?\([-/]?(?:{0})\)|/-?(?:{0}))?"
_DEAR = r"(?P<stem>(?:много|глубоко)?уважаем|дорог)(?P<ending>(?:ый|ой|ая|ые|ие|(?=\()){})".format(
    _EITHER.format("(?:уважаем)?(?:ая|ый)|ый/-?ая|ой|я")
)
_TITLE = r"(?P<title>(?:господин|госпожа|г-н|г-жа){})".format(_EITHER.format("госпожа|г-жа|жа"))
_HELLO = (
    r"здравствуй(?:те)?|добр(?:ый день|ый вечер|ое утро|ого (?:дня|времени суток))|привет(?:ствую|ствуем)?"
)
_OTHERS = r"(?:\S{0,4}person\S{2,20}(?:, | и )){0,3}"
_BEFORE = re.compile(
    rf"(?<!\w)(?:(?P<dear>{_DEAR}){_GAP}(?:{_TITLE}{_GAP})?|(?<![^\W\d_] )(?:{_HELLO})[,!]?{_GAP})"
    rf"(?P<others>{_OTHERS})$",
    re.IGNORECASE,
)
_ENDS_GREETING = re.compile(r"[*_]{0,3} ?(?:[!,.:<\"—–]|\\n|и \S{0,3}person|\s*$)", re.IGNORECASE)
# «{{PERSON_1}}, добрый день!»
_AFTER = re.compile(
    rf"[*_]{{0,3}}[,!] (?:{_HELLO}|спасибо|благодар(?:им|ю)|поздравля(?:ем|ю))\b", re.IGNORECASE
)
# A name set off by commas is spoken to, if the sentence says «вы».
_YOU = re.compile(r"(?i)\b(?:вы|ва[мс]|вами|ваш\w{0,3}|пожалуйста|спасибо|поздравля(?:ем|ю))\b")
_SENTENCE_START = re.compile(r"(?:^|[.!?] )[*_]{0,3}$")
_AFTER_ASKING = re.compile(r"(?i)\b(?:вы|ва[мс]|ли|пожалуйста|спасибо|поздравля(?:ем|ю)), [*_]{0,3}$")
_OPENING = re.compile(r"(?i)(?<!\w)(?:(?:много|глубоко)?уважаем|дорог(?:ой|ая))")
_TITLES = {"m": ("господин", "г-н"), "f": ("госпожа", "г-жа")}


class Greeting(NamedTuple):
    name: str
    agreed: list[Replacement]  # for the words before the label, by offsets into the line


def open_greeting(line: str) -> int | None:
    """Where a word starts that a label near the line's end may yet change. A stream waits there."""
    opening = _OPENING.search(line, max(0, len(line) - 2 * _REACH))
    return opening.start() if opening else None


def _typed_like(model: str, word: str) -> str:
    return word.upper() if model.isupper() else word.capitalize() if model[:1].isupper() else word


def _agreed(words: re.Match[str], gender: str) -> list[Replacement]:
    if not words["stem"] or words["others"] or words["ending"].lower() in ("ые", "ие") or len(gender) > 1:
        return []
    ending = "ая" if gender == "f" else "ой" if words["stem"].lower() == "дорог" else "ый"
    new = {"dear": _typed_like(words["stem"], words["stem"].lower() + ending)}
    if words["title"]:
        new["title"] = _typed_like(words["title"], _TITLES[gender][words["title"][1] == "-"])
    return [Replacement(*words.span(group), text) for group, text in new.items() if text != words[group]]


def _is_spoken_to(before: str, after: str) -> bool:
    """«_, ваш опыт нам подходит» and «Спасибо, _!», but not «_, ваш наставник, позвонит»."""
    rest = after.lstrip("*_")
    if _AFTER_ASKING.search(before):
        return rest[:1] in (",", ".", "!", "?")
    if not (rest.startswith(", ") and _SENTENCE_START.search(before)):
        return False
    clause = first_clause(list(split(rest[2:])))
    if not clause or first_noun(clause).personal or clause[0].mostly("PRTF") or clause[0].startswith("котор"):
        return False
    return clause[0].mostly("impr") or bool(_YOU.search(" ".join(clause)))


def greeting(name: Name, line: str, start: int, end: int) -> Greeting | None:
    """What to write, if the label at these offsets is being greeted. `name` is in the nominative."""
    words = _BEFORE.search(line, max(0, start - _REACH), start)
    opens_line = start < 5 and not line[:start].strip("*_ ")
    is_greeted = _ENDS_GREETING.match(line, end) if words else opens_line and _AFTER.match(line, end)
    if not is_greeted and not _is_spoken_to(line[max(0, start - _REACH) : start], line[end : end + _REACH]):
        return None
    if words and words["title"]:
        called = name.spelt(Part.SURNAME)
    else:
        called = name.spelt(Part.FIRST) and name.spelt(Part.FIRST, Part.PATRONYMIC)
    return Greeting(called or name.text, _agreed(words, name.genders) if words else [])
