"""Identity papers, and other numbers that lead to a person or a firm."""

import re
from collections.abc import Iterator

from pii_ingest.mask.find import checksums
from pii_ingest.mask.find.birthdates import ANY_DATE
from pii_ingest.mask.find.rule import DATE, MISTYPED, Rule, alone, digits, only_digits
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Strength

_PASSPORT_CUE = (
    r"пасп|пас\.|док\. ?пн|п-т\b|passport|pasport|удостоверени\w+ личности|удостоверяющ\w+ личность"
)
_NUMBER_WORD = r"[ ,\n]{0,3}(?:№|N[o°]?\.?|#|(?i:номер\w{0,2}|ном\.|н\.)|и номер|а номер|а потом)?[ :\n]{0,3}"
_SERIES_AND_NUMBER = rf"(?<![\d.])(\d\d ?-? ?\d\d){_NUMBER_WORD}(?:[-/] ?)?(\d{{3}} ?\d{{3}})(?!\d)"
_SNILS_CUE = r"снилс|snils|страхов\w+ (?:номер|свидетельств)|пенсионн\w+ (?:страхов|свидетельств)"

# A code is chunks of capitals and digits: 77 АВ 123456, II-МЮ № 654321, А40-1234/2025.
_CHUNK = (
    rf"(?!{DATE})(?:[A-ZА-Я\d]{{1,20}}[-/:*]){{0,6}}[A-ZА-Я]{{0,8}}\d[A-ZА-Я\d]{{0,24}}"
    rf"(?:[-/:*][A-ZА-Яа-я\d]{{1,20}}){{0,6}}(?![\w]|\.\d)"
)
_SERIES = (
    r"(?:[IVXХ\d]{1,4} ?[-*/ ]? ?)?(?!ОМС|ДМС|РФ|ВУ|СТС|ПТС|ЕНП|ИП|ТС|ВНЖ|РВП|ЭЛН|ИНН|ТЕЛ|МФО|ФСБУ|ПБУ|КБК"
    r"|УИН|УИД|ОКУД|ОГРН|КПП|БИК)[A-ZА-Я]{1,4}(?:-[IVX]{1,4})?|\d\d ?-? ?\d\d|\d\d(?= №)"
)
_CODE = (
    rf"(?<![\w./-])(?:({_SERIES})(?![A-Za-zА-я]){_NUMBER_WORD}(?:[-/*] ?)?)?({_CHUNK}(?:(?: - | )(?=\d\d)"
    rf"(?!\d+ (?:г|руб|лет)){_CHUNK}){{0,4}})"
)
_PAPER_CUE = (
    r"водительск|в/у\b|ву\b|права\b|прав\b|удостоверени|удост\.|свидетельств|свидельств|св ?- ?в[оа]|полис"
    r"|омс\b|осаго|каско"
    r"|военн\w+ билет|военник|в ?/ ?б\b|загран|вид\w* на жительство|внж\b|рвп\b|миграционн|патент|книжк"
    r"|реестр\w* (?:[а-я]+(?:ых|их|ов|ей) ){1,3}№|медкнижк|медицинск\w+ (?:книжк|карт)"
    r"|диплом|аттестат|сертификат|лицензи|стс\b|э?птс\b|элн\b|лист\w* нетрудоспособности|больничн|студенческ"
    r"|истори\w+ болезни|амбулаторн\w+ карт|исполнительн\w+ (?:производств|лист)|(?:рег\.|регистрационн\w+"
    r"|реестров\w+) ?(?:номер|№)(?! (?:тамож|деклар))"
    r"|номер\w* в (?:\w+ )?реестре|в реестре(?: [а-я]+){0,3}:? (?:за |под )?(?:№|номер)|реестров\w+ запис"
    r"|актов\w+ запис|запис\w+ (?:акта|о регистрации|регистрации)|окпо|нрс\b|орнз"
    r"|(?:номер|№) (?:кузова|шасси|двигателя)|кузов|шасси|двигатель:|vin\b|imei|бланк|дел[оауе]м? ?(?:№|n)"
    r"|driver|licen[cs]e|policy"
)
_THEN_NUMBER = r"[^\n|]{0,40}?(?:(?i:номер)|№)[^\d\n|]{0,16}(\d{6,7})(?!\d)"
_LETTER = "[АВЕКМНОРСТУХABEKMHOPCTYXавекмнорстух]"


def _is_code(value: str) -> bool:
    years = re.fullmatch(
        r"(?:(?:19|20)\d\d\W{0,3})+|\d\d?:\d\d(?::\d\d)?|(?:ISO|ГОСТ|ТУ|СП)\b.*|\d{1,3}(?: \d00)+", value
    )
    return len(only_digits(value)) >= 5 and not years


def _is_long_code(value: str) -> bool:
    return len(only_digits(value)) >= 10 or bool(re.match(rf"(?:{_SERIES})\W", value) and _is_code(value))


RULES = (
    Rule("PASSPORT", "passport-keyword", f"{_SERIES_AND_NUMBER}|{digits(10)}", _PASSPORT_CUE, 150),
    Rule(
        "PASSPORT",
        "passport-part",
        rf"(?<![\d.])(?!{DATE})(?:\d{{6}}|\d\d ?\d\d)(?!\d|[.-]\d| ?г)",
        r"сери[яи] паспорта|номер паспорта|паспорт\w*[ ,:(]+(?:сери[яи]|номер|№)",
        5,
    ),
    Rule(
        "PASSPORT",
        "division-code",
        r"(?<!\d)\d{3} ?-? ?\d{3}(?!\d)",
        r"код\w* подр\w*|к[/.] ?п\b|кп\b|код(?= \d{3}-\d{3}\b)|подразделение",
        8,
    ),
    Rule("SNILS", "snils-keyword", digits(11), _SNILS_CUE, 120),
    Rule("SNILS", "snils-mistyped", MISTYPED, _SNILS_CUE, 5),
    Rule("SNILS", "snils-shape", alone(r"\d", r"\d\d-\d{3}-\d{3}[ -]\d\d")),
    Rule(
        "SNILS",
        "snils-checksum",
        alone(r"\d", r"\d\d ?\d{3} ?\d{3} ?\d\d"),
        check=checksums.snils,
        strength=Strength.GUESS,
    ),
    Rule("DOCUMENT", "paper-keyword", _CODE, _PAPER_CUE, 45, _is_code),
    Rule(
        "DOCUMENT",
        "paper-keyword-far",
        _CODE,
        r"водительск|свидетельств|полис|военн\w+ билет|загран",
        160,
        _is_long_code,
    ),
    Rule(
        "DOCUMENT",
        "foreign-passport",
        _CODE,
        _PASSPORT_CUE,
        40,
        lambda value: 6 < len(only_digits(value)) != 10,
    ),
    Rule(
        "DOCUMENT", "series-and-number", _CODE, r"сери[яию]\b", 10, lambda value: len(only_digits(value)) > 5
    ),
    Rule(
        "PASSPORT",
        "series-then-number",
        rf"(?i:сери[яию])[^\d\n]{{0,25}}(\d\d[ .-]{{0,3}}\d\d|\d\d)(?!\d){_THEN_NUMBER}",
        needs=("сери",),
    ),
    Rule(
        "DOCUMENT",
        "series-then-number",
        rf"(?i:сери[яию])[^\d\n]{{0,25}}?\b({_SERIES})\b{_THEN_NUMBER}",
        strength=Strength.GUESS,
        needs=("сери",),
    ),
    Rule(
        "DOCUMENT",
        "number-then-series",
        rf"(?:(?i:номер)|№) (\d{{6,7}}),? (?:а |и )?сери[яи][ —-]{{1,3}}({_SERIES})\b",
        needs=("сери",),
    ),
    Rule(
        "DOCUMENT",
        "signing-certificate",
        r"(?<![\w-])(?:[\dA-Fa-f]{20,48}|(?:[\dA-Fa-f]{2} ){11,23}[\dA-Fa-f]{2})(?![\w-])",
        r"сертификат|отпечаток|серийный номер",
        40,
    ),
    Rule(
        "PASSPORT",
        "passport-shape",
        r"\d(?<![\w./,-].)(?<!\d .)\d ?\d\d (?:№ ?)?\d{6}(?![\w/]|[.,-]\d)",
        strength=Strength.GUESS,
    ),
    Rule(
        "DOCUMENT", "civil-certificate", r"[IVX](?<!\w.)[IVX]{0,3} ?[^\w\s]? ?[А-Я]{2} ?[^\w\s]? ?\d{6}(?!\d)"
    ),
    Rule("DOCUMENT", "notarial-form", alone(r"\d", r"\d ?[А-Я]{2} (?:№ ?)?\d{6,7}"), strength=Strength.SURE),
    Rule("DOCUMENT", "notarial-entry", alone(r"\d", r"\d/\d{1,4}-н/\d\d-\d{4}-\d{1,3}-\d{1,5}")),
    Rule(
        "DOCUMENT",
        "plate",
        rf"{_LETTER}(?<!\w.)(?: ?\d{{3}} ?{_LETTER}{{2}}|{_LETTER} ?\d{{4}}"
        rf"(?= \d\d\b(?! ?\d)))[ /]?\d{{2,3}}(?: ?(?:RUS|rus))?(?![\w-]|[.,]\d)",
    ),
    Rule(
        "DOCUMENT",
        "plate-keyword",
        rf"(?<!\w)(?:{_LETTER} ?\d{{3}} ?{_LETTER}{{2}}|{_LETTER}{{2}} ?\d{{3,4}}|\d{{4}} ?{_LETTER}{{2}})"
        rf"(?: ?\d{{2,3}})?(?!\w)",
        r"гос\.? ?(?:номер|знак|№)|г/н|грз|регистрационн\w+ знак|рег\. ?знак|прицеп|полуприцеп",
        15,
    ),
    Rule(
        "DOCUMENT",
        "vin",
        r"[A-HJ-NPR-Z1-9ХТА](?<!\w.)(?=\d*[A-Z])[A-HJ-NPR-Z\dХТА]{12}\d{4}(?!\w)",
        strength=Strength.CUED,
    ),
    Rule(
        "DOCUMENT",
        "cadastral-number",
        r"\d(?<![\d:].)\d ?: ?\d\d ?: ?\d{6,7} ?: ?\d{1,6}(?:-\d\d/\d{3}/\d{4}-\d{1,4})?(?!\d)",
        strength=Strength.SURE,
        needs=(":",),
    ),
    Rule("DOCUMENT", "court-case", r"[АA](?<!\w.)\d\d-\d{1,7}(?:-\d+)?/(?:20)?\d\d(?!\d)", needs=("/",)),
    Rule(
        "DOCUMENT",
        "court-case-keyword",
        r"(?<![\w-])\d{1,2}[а-яА-Я]?-\d{1,6}(?:[-/]\d{1,4}){1,3}(?!\d)",
        r"дел[оауе]м?\b|судебн\w+ приказ",
        25,
    ),
    Rule("DOCUMENT", "civil-case", alone("2", r"а?-\d{2,5}/20\d\d"), strength=Strength.SURE, needs=("/20",)),
    Rule("DOCUMENT", "court-case-uid", alone(r"\d", r"\d[A-Z]{2}\d{4}-\d\d-\d{4}-\d{6}-\d\d")),
    Rule("DOCUMENT", "enforcement-case", alone(r"\d", r"\d{2,7}/\d\d/\d{5}-(?:ИП|СД|СВ)"), needs=("/",)),
)

_ISSUED = re.compile(r"выдан[аоы]?(?: кем)?:?\s{1,3}|(?:дата|орган) выдачи:?[\s|]{1,4}")
_ISSUE_DATE = re.compile(rf"[ ,]{{0,2}}(?:от )?({ANY_DATE})(?: ?(?:года|г\b\.?))?,?\s?")
_ISSUER = re.compile(
    r"(?i:(?:\d{1,3}(?:-\w{1,2})? )?(?:о?у?[гфм]?[увм][дмс]с?|мвд|гу|тп|мп|мро|ровд|о[вм]{1,2}д?|пвс|пво"
    r"|отдел\w*|управлени\w+|паспортн\w+"
    r"|территориальн\w+|межрайонн\w+|миграционн\w+|главн\w+|[а-я-]+ским)\b)"
    rf"(?:(?!\s{ANY_DATE}|\s\(|\s(?i:код|к/п|к\.п|кп|дата|зарег\w+|прожива\w+|адрес|снилс|инн)\b"
    rf"|(?<=[а-я]{{4}})\.)(?:[^,;|()\n\v]|\n(?=[а-я]))){{0,160}}"
)
_PASSPORT_NEARBY = re.compile(_PASSPORT_CUE)
_ISSUE_FIELD = re.compile(r"кем (?:и когда )?выдан")


def find_issuers(passage: Passage) -> Iterator[Finding]:
    """Who issued a passport and when, in either order."""
    for issued in _ISSUED.finditer(passage.folded):
        if not _PASSPORT_NEARBY.search(passage.before(issued.start(), 220)):
            continue
        position = issued.end()
        for pattern in (_ISSUE_DATE, _ISSUER, _ISSUE_DATE):
            if match := pattern.match(passage.text, position):
                yield Finding(*match.span(match.lastindex or 0), "PASSPORT", "passport-issue", Strength.SURE)
                position = match.end()
    for field in passage.fields_named(_ISSUE_FIELD):
        if _ISSUER.search(passage.text, field.start, field.end) and field.column:
            yield Finding(field.start, field.end, "PASSPORT", "passport-issue", Strength.SURE)
