"""Birth dates, and no other dates."""

import re
from collections.abc import Iterable, Iterator

from ...records import Finding, Strength
from ...text.passage import Passage
from .rule import DATE, Rule

_MONTH = (
    r"(?i:янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov"
    r"|dec)[A-Za-zА-я]{0,6}\.?"
)
_DATE_GAP = r"(?: [./] |» |[ ./-])"
ANY_DATE = (
    rf"(?<!\d)(?<!\d\.)(?:{DATE}|«?[0-3]?\d{_DATE_GAP}(?:[01]\d|[IVX]{{1,4}}){_DATE_GAP}(?:19|20)\d\d"
    r"|[0-3] \d (?:\. )?[01] \d (?:\. )?[12] [09] \d \d"  # a form's boxes
    r"|[0-3]\d(?:[A-Z]{3}|-[A-Z][A-Za-z]{2}-(?:19|20)?)\d\d"  # tickets and foreign papers
    rf"|[«\"]?[0-3]?\d[»\"]?(?:-?го|st|nd|rd|th)?[.-]?\s?{_MONTH}[,-]?\s?(?:19|20)?\d\d"
    rf"|{_MONTH} [0-3]?\d, (?:19|20)\d\d)(?!\d)"
)
_DATE_IN_WORDS = (
    rf"(?:(?:двадцать|тридцать) )?[а-яё]{{3,15}}(?:ого|ьего|ое|ье)"
    rf" (?:{_MONTH}|(?:ноль [а-яё]{{3,8}}|десят|\w{{3,5}}надцат)(?:ое|ого|ье|ьего))"
    r"(?: (?:одна|две|тысяч\w+|\w+сот|\w+(?:цать|десят)|сорок|девяносто)){0,5} (?:[а-яё]+(?:ого|ьего)|\d{4})"
)
_CUE = (
    r"дат\w+ (?:и место )?рожд\w*|д\. ?р\b|д/р|др\b(?!\.)|род\.|роди(?:л|вш)\w+|рожд(?:ен\w*|\.)"
    r"|date of birth|birth(?:[ _]?da\w+|(?=\W{1,2}:))|born|d\.?o\.?b\b|г\. ?р\.?:"
    r"|(?<=\d\d )(?:лет|года?),? \("
)
_BORN_AFTER = r"(?= ?(?:г\.? ?р\b|г/р|(?:г\.|года?) ?рожд))"
# fmt: off
RULES = (
    Rule("BIRTHDATE", "birth-keyword", rf"{ANY_DATE}(?!,? \d\d:\d\d)|{_DATE_IN_WORDS}", _CUE, 16,
         hit="дата рождения 12.03.1985", miss="дата выдачи 12.03.1985"),
    Rule("BIRTHDATE", "birth-after", rf"(?=[\d«\"])(?:{ANY_DATE}|(?<![\d.])(?:19|20)\d\d){_BORN_AFTER}",
         strength=Strength.SURE, needs=r"г\.р|г\. р| гр|г/р|рожд",
         hit="1985 года рождения", miss="1985 года выпуска"),
    Rule("BIRTHDATE", "birthday", rf"(?<!\d)[0-3]?\d {_MONTH}", r"день рождения|др\b|родил(?:ся|ась)", 3,
         hit="день рождения 12 марта", miss="день поставки 12 марта"),
    Rule("BIRTHDATE", "birth-in-card", r"(?:19|20)\d\d-?[01]\d-?[0-3]\d", r"bday\b", 1,
         hit="BDAY:19850312", miss="REV:19850312"),
    Rule("BIRTHDATE", "birth-spelt-out", rf"\b{_DATE_IN_WORDS}{_BORN_AFTER}", needs="ого года рожд",
         hit="второго мая тысяча девятьсот пятого года рождения", miss="второго мая этого года"),
    Rule("BIRTHDATE", "birth-dictated", rf"\b{_DATE_IN_WORDS}", r"дат\w рождения|родил(?:ся|ась)", 120,
         only_first=True, hit="родилась я второго мая тысяча девятьсот пятого", miss="приду второго мая"),
    Rule("BIRTHDATE", "birth-year", r"(?<![\d./-])(?:19|20)\d\d(?![\d.-]\d)",
         r"(?:год|дат)\w* (?:и место )?рожд\w*|родил(?:ся|ась) в|^(?:род|г\. ?р)\.?$", 4,
         hit="год рождения 1985", miss="год выпуска 1985"),
)
# fmt: on

_DATE = re.compile(rf"(?=[\d«])(?:{ANY_DATE})")
# A working adult's year of birth, and too early for most papers in a live file.
_ADULTS_YEAR = re.compile(r"19[2-9]\d|200[0-7]|\.[5-9]\d$")
_BESIDE_NAME = re.compile(r"(?: [А-Я][а-я]{1,4}\.)?(?:, [а-яё -]{3,30}\.?)?[ ,;\t(|/—-]{1,4}")
_CHILD = re.compile(r"\b(?:сын|доч|ребен|дет[еи]|внук|внуч|иждивен|несовершеннолет)")
_OF_AN_EVENT = re.compile(r"\b(?:от|с|по|до|\w+[аяеи][лн]а?) $")
_LEADS_TO_DATE = re.compile(r"\b(?:от|с|по|до|выдан\w?)\s+$")
_PHRASE_GOES_ON = re.compile(r" ?(?:[-—|]|по |№|г\.)")
_OWN_LINE = re.compile(r"(?m)^(?:(?:Мужчина|Женщина|\d\d (?:лет|года?)),? )*(?=\d)")


def _date_after(passage: Passage, name: Finding) -> re.Match[str] | None:
    gap = _BESIDE_NAME.match(passage.text, name.end)
    if not gap or _OF_AN_EVENT.search(gap[0]) or not (date := _DATE.match(passage.text, gap.end())):
        return None
    is_of_a_child = _CHILD.search(passage.before(name.start, 60)) and "|" not in gap[0]
    header = passage.header_at(date.start())  # in a table with no header, this is the first row's date
    in_another_column = header not in ("", passage.header_at(name.start)) and not _DATE.match(header)
    return date if (_ADULTS_YEAR.search(date[0]) or is_of_a_child) and not in_another_column else None


def _date_opening_line(passage: Passage, start: int) -> re.Match[str] | None:
    date = _DATE.match(passage.text, start)
    if not date or not re.search(r"19[4-9]\d", date[0]):
        return None
    in_a_phrase = _LEADS_TO_DATE.search(passage.before(start, 12)) or _PHRASE_GOES_ON.match(
        passage.text, date.end()
    )
    return None if in_a_phrase else date


def find_uncued(passage: Passage, people: Iterable[Finding]) -> Iterator[Finding]:
    """A date after a name or a passport, or on its own line, that is early enough or a child's."""
    for name in people:
        if date := _date_after(passage, name):
            yield Finding(*date.span(), "BIRTHDATE", "date-after-name")
    for line in _OWN_LINE.finditer(passage.text):
        if date := _date_opening_line(passage, line.end()):
            yield Finding(*date.span(), "BIRTHDATE", "date-on-its-own", Strength.GUESS)
