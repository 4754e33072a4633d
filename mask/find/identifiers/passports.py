"""Russian passports: the series and number, who issued one and when, and the division's code."""

import re
from collections.abc import Iterator

from ...records import Finding, Strength
from ...text.passage import Passage
from .birthdates import ANY_DATE
from .rule import DATE, Rule, digits

PASSPORT_CUE = (
    r"пасп|пас\.|док\. ?пн|п-т\b|passport|pasport|удостоверени\w+ личности|удостоверяющ\w+ личность"
)
NUMBER_SIGN = r"[ ,\n]{0,3}(?:№|N[o°]?\.?|#|(?i:номер\w{0,2}|ном\.|н\.)|и номер|а номер|а потом)?[ :\n]{0,3}"
_SERIES_AND_NUMBER = rf"(?<![\d.])(\d\d ?-? ?\d\d){NUMBER_SIGN}(?:[-/] ?)?(\d{{3}} ?\d{{3}})(?!\d)"
THEN_NUMBER = r"[^\n|]{0,40}?(?:(?i:номер|number)|№)[^\d\n|]{0,16}(\d{6,7})(?!\d)"

# fmt: off
RULES = (
    Rule("PASSPORT", "passport-keyword", f"{_SERIES_AND_NUMBER}|{digits(10)}", PASSPORT_CUE, 150,
         hit="паспорт 45 12 345678", miss="паспорт изделия 45"),
    Rule("PASSPORT", "passenger-document", r"(?i:док(?:\.|умент)) ?(\d{10})(?!\d)", r"пассажир|пасс\.", 45,
         hit="Пассажир, док. 4512345678", miss="Груз, док. 4512345678"),
    Rule("PASSPORT", "passport-part", rf"(?<![\d.])(?!{DATE})(?:\d{{6}}|\d\d ?\d\d)(?!\d|[.-]\d| ?г)",
         r"passport[ _]?(?:series|number|no|№)|сери[яи] паспорта|номер паспорта|паспорт\w*[ ,:(]+(?:сери[яи]"
         r"|номер|№)",
         5, hit="серия паспорта 4512", miss="серия паспорта 2012 г."),
    Rule("PASSPORT", "division-code", r"(?<!\d)\d{3} ?-? ?\d{3}(?!\d)",
         r"код\w* подр\w*|к[/.] ?п\b|кп\b|код(?= \d{3}-\d{3}\b)|подразделение"
         r"|подр\.|подразд\.|(?:unit|division|department)[ _]?code",
         8, hit="код подразделения 770-001", miss="код товара 770-001"),
    Rule("PASSPORT", "series-then-number",
         rf"(?i:сери[яию]|series)[^\d\n]{{0,25}}(\d\d[ .-]{{0,3}}\d\d|\d\d)(?!\d){THEN_NUMBER}",
         needs="сери|series", hit="серия 4512, а номер 345678", miss="серия книг, номер 345678"),
    Rule("PASSPORT", "passport-shape",
         r"\d(?<![\w./,-].)(?<!\d .)(?:\d ?\d\d (?:№ ?)?\d{6}|\d \d\d \d{3} \d{3})(?![\w/]|[.,-]\d)",
         strength=Strength.GUESS, hit="4512 345678", miss="4512 34567"),
    Rule("PASSPORT", "machine-readable-line",
         r"(?<![\w<])(?:(?=[A-ZА-Я\d<]{0,44}<<)[A-ZА-Я\d][A-ZА-Я\d<]{24,50}"
         r"|[A-Z\d<]{9}\d[A-Z]{3}\d{7}[MF][\d<]{7,24})",
         strength=Strength.SURE, needs=r"<<|m(?<=\d{7}m)\d|f(?<=\d{7}f)\d",
         hit="PNRUSZOTOVA<<INNA<<<<<<<<<<<<<<<", miss="cout<<x"),
)
# fmt: on

_CUE = re.compile(PASSPORT_CUE)
_ISSUED = re.compile(r"выдан(?:н[ыо][йгм]о?|[аоы])?(?: кем)?|выд\b\.?|issued[ _]?by|(?:дата|орган) выдачи")
_BY_POLICE = re.compile(r"кем выдан\W{1,4}(?:\w+ ){0,2}(?:о?у?фмс|[угро]{0,2}м?вд)\b")
_SERIES = re.compile(r"\d\d ?\d\d")
_BETWEEN = re.compile(
    r"(?i)(?:[\s,:=|(/\"']|года\b|г\b\.?|от\b|выдан\w{0,4}|выд\b\.?|кем\b|дата выдачи){0,12}"
)
_DATE = re.compile(ANY_DATE)
_DIVISION = re.compile(r"\d{3}-\d{3}(?![\d-])")
_ISSUER = re.compile(
    r"(?i:(?:\d{1,3}(?:-\w{1,2})? )?(?:о?у?[гфм]?[увм][дмс]с?|мвд|гу|мо|тп|мп|мро|ровд|о[вм]{1,2}д?|пвс|пво"
    r"|отд(?:ел\w*)?|управлени\w+|паспортн\w+|территориальн\w+|межрайонн\w+|миграционн\w+|главн\w+"
    r"|[а-я-]+(?:ским|н[ыо]м(?= (?:о|ро?вд|ровд|увд)))|федеральной)\b)"
    rf"(?: \((?i:якутия)\)|(?!\s{ANY_DATE}|\s\("
    r"|\s(?i:код|к/п|к\.п|кп|дата|зарег\w+|прожива\w+|адрес|снилс|инн)\b"
    rf"|(?<=[а-я]{{4}})(?<!Респ)(?<!респ)\.)"
    rf"(?:[^,;|()\n\v]|[\n\v](?=[а-я]|Росси|РОССИ|РФ)|(?<=[ио][йм]|по| в| В|на|р\.|г\.)[\n\v])){{0,160}}"
)


def _issue_details(passage: Passage, position: int, announced: bool) -> Iterator[Finding]:
    """An issuer, a date and a code, in any order. A date that nothing announces may be of anything."""
    text, found, unseen = passage.text, [], [_DATE, _DIVISION, _ISSUER]
    while gap := _BETWEEN.match(text, position):
        match = next(filter(None, (pattern.match(text, gap.end()) for pattern in unseen)), None)
        if not match or ("|" in gap[0] and "\n" in gap[0]):
            break
        unseen.remove(match.re)
        found.append(Finding(*match.span(), "PASSPORT", "passport-issue", Strength.SURE))
        position, announced = match.end(), announced or match.re is not _DATE or "от" in gap[0]
    if announced:
        yield from found


def find_in_series_rows(passage: Passage) -> Iterator[Finding]:
    """A staff list may head its columns Серия, Номер and Дата выдачи, and never say паспорт."""
    columns = passage.fields_by_name
    rows = {cell.row for cell in columns.get("серия", ()) if _SERIES.fullmatch(passage.text, *cell[:2])}
    rows &= {cell.row for cell in columns.get("номер", ()) if cell.end - cell.start == len("123456")}
    for name in ("серия", "номер", "дата выдачи") if rows else ():
        for cell in columns.get(name, ()):
            if cell.column and cell.row in rows:
                yield Finding(cell.start, cell.end, "PASSPORT", "passport-columns")


def find_issuers(passage: Passage, numbers: list[Finding]) -> Iterator[Finding]:
    """What follows a passport's number, or the word "issued" near one."""
    for number in numbers:
        if number.rule in ("passport-keyword", "passport-shape", "foreign-passport"):
            yield from _issue_details(passage, number.end, announced=False)
    for issued in _ISSUED.finditer(passage.folded):
        by_police = _BY_POLICE.search(passage.folded, max(0, issued.start() - 80), issued.end() + 80)
        if by_police or _CUE.search(passage.before(issued.start(), 220)):
            yield from _issue_details(passage, issued.end(), announced=True)
    for field in passage.fields_named(_ISSUED):
        if field.column and _ISSUER.search(passage.text, field.start, field.end) and "кем" in field.name:
            yield Finding(field.start, field.end, "PASSPORT", "passport-issue", Strength.SURE)
