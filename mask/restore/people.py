"""How a person is written in a model's own sentence or table."""

import re

from ..labels.surroundings import Line
from ..link.entity import name_of
from ..link.relations import RELATION
from ..records import Entry
from ..russian.cases.government import required_case
from ..russian.cases.headings import case_in_heading
from ..russian.cases.sentence import NOTHING, split
from ..russian.cases.titles import cases_of
from ..russian.cases.valency import NOM
from ..russian.declension import Part
from ..russian.names import Name, parse_name
from ..text.shadow import Shadow

_PARTS = {
    Part.SURNAME: r"фамилия|last[ _]?name|surname",
    Part.FIRST: r"имя|first[ _]?name",
    Part.PATRONYMIC: r"отчество|middle[ _]?name|patronymic",
}
_CAPTION = "|".join(f"(?P<{part.value}>{words})" for part, words in _PARTS.items())
_COLUMN = re.compile(_CAPTION)
_FIELD = re.compile(rf"(?:^|[^\w\s,] ?|, (?=\W))\W{{0,2}}(?:{_CAPTION})[\"'*]{{0,2}} ?[:=>|][ \"'*]{{0,4}}$")
_SURNAME_CAPTION = re.compile(rf"(?i)(?:{_PARTS[Part.SURNAME]})[\"'*]{{0,2}} ?[:=>|]")
_SMALL_WORDS = re.compile(r"(?<=[ -])(?:Огл[ыу]|У?Ул[ыу]|Уулу|Угли|[КГ]ызы|Кизи)\b")


def _in_ordinary_letter_case(name: str) -> str:
    """A bank statement writes ЦОЙ ВИКТОР and a chat цой виктор, and a letter neither."""
    if name.islower():
        return _SMALL_WORDS.sub(lambda word: word[0].lower(), name.title())
    # Two capitals after an ordinary word are initials: Тюрин АВ.
    has_bare_initials = not name.isupper() or len(parse_name(name).pieces) > len(re.findall(r"[^\s.]+", name))
    shouted = r"[^\W\d_]{3,}" if has_bare_initials else r"[^\W\d_]{2,}"
    name = re.sub(shouted, lambda word: word[0].title() if word[0].isupper() else word[0], name)
    return _SMALL_WORDS.sub(lambda word: word[0].lower(), name)


def nominative(entry: Entry) -> Name:
    name = name_of(entry)
    return parse_name(_in_ordinary_letter_case(name.in_case(NOM)), NOM, name.genders, name.order)


def _case(entry: Entry, before: str, after: str, above: tuple[str, ...]) -> int:
    if (in_heading := case_in_heading(above, before, after)) is not None:
        return in_heading
    case, previous = required_case(before, after), (split(before[-30:]) or [NOTHING])[-1]
    own = cases_of(previous) if previous.form_of([entry.extra.get(RELATION, "")]) else []
    return own[0] if own and case not in own else case


def in_sentence(entry: Entry, before: str, after: str, above: tuple[str, ...], inflect: bool) -> str:
    """`above` are the lines before this one."""
    name = name_of(entry)
    case = _case(entry, before, after, above) if inflect else NOM
    return _in_ordinary_letter_case(entry.original if case == name.case else name.in_case(case))


def respelt(entry: Entry, spelling: str, before: str, after: str) -> str:
    """A mention in its own form, such as Г. Н. Астафьев, in the case that an edited sentence needs."""
    name = parse_name(Shadow(spelling[:200]).text, genders=entry.extra.get("gender", "mf"))
    case = required_case(before, after)
    return spelling if case == name.case else name.in_case(case)


def has_surname_field(text: str) -> bool:
    """Only then does «Имя» ask for the first name alone."""
    return bool(_SURNAME_CAPTION.search(text))


def part_asked_for(entry: Entry, line: Line, start: int) -> str:
    """The surname under or after «Фамилия», and so on. Empty if no part is asked for, or it is not known."""
    before = line.text[max(0, start - 30) : start].lower()
    caption = _COLUMN.fullmatch(line.caption_at(start)) or _FIELD.search(before)
    return nominative(entry).spelt(Part(caption.lastgroup)) if caption else ""
