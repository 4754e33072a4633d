"""Other numbers that lead to a person or a firm: licences, policies, certificates, plates and cases."""

import re

from ...records import Strength
from ...text.numbers import only_digits
from . import checksums
from .passports import NUMBER_SIGN, PASSPORT_CUE, THEN_NUMBER
from .rule import DATE, Rule, alone

# A code is chunks of capitals and digits: 77 АВ 123456, II-МЮ № 654321, А40-1234/2025.
_CHUNK = (
    rf"(?!{DATE})(?:[A-ZА-Я\d]{{1,20}}[-/:*]){{0,6}}[A-ZА-Я]{{0,8}}\d[A-ZА-Я\d]{{0,24}}"
    rf"(?:[-/:*][A-ZА-Яа-я\d]{{1,20}}){{0,6}}(?!\w|[.,]\d)"
)
_NOT_SERIES = "|".join(
    "ОМС ДМС РФ ВУ СТС ПТС ЭПТС ПСМ ЕНП ИП ТС ВНЖ РВП ЭЛН ИНН ТЕЛ МФО ФСБУ ПБУ КБК УИН УИД ОКУД ОГРН КПП БИК "
    "СФР ПФР ФСС СКЗИ ИИК КНР УЛМ КНД УПД АРТ ЗАК ЧЕК ТТН ID VIN SKU".split()
)
_SERIES = (
    rf"(?:[IVXХ\d]{{1,4}} ?[-*/ ]? ?)?(?!{_NOT_SERIES})[A-ZА-Я]{{1,4}}(?:-[IVX]{{1,4}})?"
    r"|\d\d ?-? ?\d\d|\d\d(?= №)"
)
_CODE = (
    rf"(?<![\w./-])(?:({_SERIES})(?![A-Za-zА-я]){NUMBER_SIGN}(?:[-/*] ?)?)?({_CHUNK}(?:(?: - | )(?=\d\d)"
    rf"(?!\d+ (?:г|руб|лет)|\d{{1,3}}(?: \d{{3}})+(?:,\d\d| руб)|(?:19|20)\d\d-(?:19|20)\d\d\b)"
    rf"{_CHUNK}){{0,4}})"
)
_PAPER_CUE = (
    r"водительск|в/у\b|ву\b|права\b|прав\b|удостоверени|удост\.|свидетельств|свидельств|св ?- ?в[оа]|полис"
    r"|омс\b|осаго|каско|военн\w+ билет|военник|в ?/ ?б\b|загран|вид\w* на жительство|внж\b|рвп\b|миграц"
    r"|у/д\b|патент|книжк|реестр\w* (?:[а-я]+(?:ых|их|ов|ей) ){1,3}№|медкнижк|медицинск\w+ (?:книжк|карт)"
    r"|диплом|псм\b|улм\b|карт\w+ (?:тахографа|водителя)|аттестат|сертификат|лицензи|стс\b|э?птс\b|элн\b"
    r"|лист\w* нетрудоспособности|больничн|студенческ|истори\w+ болезни|амбулаторн\w+ карт|исполнительн\w+ "
    r"(?:производств|лист)|(?:рег\.|регистрационн\w+|реестров\w+) ?(?:номер|№)(?! (?:тамож|деклар))"
    r"|номер\w* в (?:\w+ )?реестре|в реестре(?: [а-я]+){0,3}:? (?:за |под )?(?:№|номер)|№ в реестре"
    r"|реестров\w+ запис|актов\w+ запис|запис\w+ (?:акта|о регистрации|регистрации)|окпо|нрс\b|орнз"
    r"|(?:номер|№) (?:кузова|шасси|двигателя)|кузов|шасси|двигатель:|vin\b|imei|бланк|дел[оауе]м? ?(?:№|n)"
    r"|енп\b|кусп\b|код эмитента|уникальн\w+ код|учетн\w+ номер|извещени\w* №|номер извещения|нотариуса №"
    r"|и/л\b|лмк\b|аккредитаци|ноприз|нострой|условный номер|идент\w*\.? (?:№|номер)"
    r"|разрешени\w+ на (?:оруж|работ)|certific|credential|driver|licen[cs]e|policy"
)
_LETTER = "[АВЕКМНОРСТУХABEKMHOPCTYXавекмнорстух]"


def _is_code(value: str) -> bool:
    """Not years, a time, a standard, a sum, or an entry in a notary's register of acts."""
    ordinary = re.fullmatch(
        r"(?:(?:19|20)\d\d\W{0,3})+|\d\d?:\d\d(?::\d\d)?|(?:ISO|ГОСТ|ТУ|СП)\b.*|\d{1,3}(?: \d00)+"
        r"|\d+/\d+-н/.*|\d+,\d\d?",
        value,
    )
    inn_and_kpp = re.fullmatch(r"\d{10}/\d{9}", value)
    return len(only_digits(value)) >= 5 and not ordinary and not inn_and_kpp


def _is_long_code(value: str) -> bool:
    return len(only_digits(value)) >= 10 or bool(re.match(rf"(?:{_SERIES})\W", value) and _is_code(value))


def _holds_an_inn(value: str) -> bool:
    return checksums.inn(value[1:11])


# fmt: off
RULES = (
    Rule("DOCUMENT", "paper-keyword", _CODE, _PAPER_CUE, 45, _is_code,
         hit="полис № 5501-420077", miss="полис на 2024-2025"),
    Rule("DOCUMENT", "paper-keyword-far", _CODE, r"водительск|свидетельств|полис|военн\w+ билет|загран", 160,
         _is_long_code,
         hit="полис, который выдали в прошлом году взамен старого, 5501420077123",
         miss="полис стоит 55014"),
    Rule("DOCUMENT", "foreign-passport", _CODE, PASSPORT_CUE, 40,
         lambda value: 6 < len(only_digits(value)) != 10, hit="паспорт AB1234567", miss="паспорт 4512345678"),
    Rule("DOCUMENT", "series-and-number", _CODE, r"сери[яию]\b", 10,
         lambda value: len(only_digits(value)) > 5, hit="серия АБ 123456", miss="серия 5"),
    Rule("DOCUMENT", "series-then-number", rf"(?i:сери[яию])[^\d\n]{{0,25}}?\b({_SERIES})\b{THEN_NUMBER}",
         strength=Strength.GUESS, needs="сери",
         hit="серия у него АБ, номер 123456", miss="серия книг, номер 123456"),
    Rule("DOCUMENT", "number-then-series",
         rf"(?:(?i:номер)|№) (\d{{6,7}}),? (?:а |и )?сери[яи][ —-]{{1,3}}({_SERIES})\b", needs="сери",
         hit="номер 123456, серия АБ", miss="номер 12, серия АБ"),
    Rule("DOCUMENT", "signing-certificate",
         r"(?<![\w-])(?:[\dA-Fa-f]{20,48}|(?:[\dA-Fa-f]{2} ){11,23}[\dA-Fa-f]{2}"
         r"|(?:[\dA-F]{4} ){5,11}[\dA-F]{4})(?![\w-])",
         r"сертификат|отпечаток|серийный номер", 40,
         hit="Сертификат 01F3C8A2007DB0549E41B773", miss="Сертификат 01F3"),
    Rule("DOCUMENT", "series-shape",
         rf"[A-ZА-Я](?<!\w.)(?<!(?={_NOT_SERIES}).)(?:[A-ZА-Я]{{1,2}} |(?<=[A-Z]) (?=№))(?:№ ?)?"
         r"\d{6,7}(?![\w/]|[.,-]\d)",
         strength=Strength.GUESS, hit="АБ 1234567", miss="УПД 1234567"),
    Rule("DOCUMENT", "named-certificate", r"№ ((?:[A-ZА-Я]{2,4}[ .]){1,4}\d[\w./-]{3,24}\d)",
         r"аттестат|сертификат|лицензи", 30, hit="аттестат № RA.RU.21НК47", miss="аттестат № 5"),
    Rule("DOCUMENT", "civil-certificate",
         r"[IVX](?<!\w.)[IVX]{0,3} ?[^\w\s]? ?[А-Я]{2} ?[^\w\s]? ?\d{6}(?!\d)",
         hit="II-МЮ № 654321", miss="II квартал 654321"),
    Rule("DOCUMENT", "notarial-form", alone(r"\d", r"\d ?[А-Я]{2} (?:№ ?)?\d{6,7}"), strength=Strength.SURE,
         hit="77 АВ 1234567", miss="77 АВ 12"),
    Rule("DOCUMENT", "plate",
         rf"{_LETTER}(?<!\w.)(?: ?\d{{3}} ?{_LETTER}{{2}}|{_LETTER} ?\d{{4}}"
         rf"(?= \d\d\b(?! ?\d)))[ /]?\d{{2,3}}(?: ?(?:RUS|rus))?(?![\w-]|[.,]\d)",
         hit="А123ВС77", miss="Я123ВС77"),
    Rule("DOCUMENT", "plate-keyword",
         rf"(?<!\w)(?:{_LETTER} ?\d{{3}} ?{_LETTER}{{2}}|{_LETTER}{{2}} ?\d{{3,4}}|\d{{4}} ?{_LETTER}{{2}}"
         rf"|\d\d {_LETTER}{{2}} \d{{4}})(?: ?\d{{2,3}})?(?!\w|-\d)",
         r"гос\.? ?(?:номер|знак|№)|г/н|грз|регистрационн\w+ знак|рег\. ?знак|(?<!№ )п/п\b|прицеп|полуприцеп",
         15, hit="госномер А123ВС", miss="№ п/п ОК 029-2014"),
    Rule("DOCUMENT", "estate-file", r"(?<![\d.])\d{1,5}/20\d\d(?!\d)", r"наслед(?:ственн\w+|\.) дел", 8,
         hit="наследственное дело 118/2020", miss="приказ 118/2020"),
    Rule("DOCUMENT", "procurement-notice", alone("0", r"[1-8]\d{9}[0-3]\d{7}"),
         hit="0373100000123000045", miss="1373100000123000045"),
    Rule("DOCUMENT", "procurement-keyword", r"(?<!\d)(?:3\d{10}|\d{18,19})(?!\d)",
         r"закупк|извещени|аукцион|контракт|тендер|конкурс|котиров", 40, strength=Strength.SURE,
         hit="извещение № 32312604471", miss="извещение № 15"),
    Rule("DOCUMENT", "share-issue", alone("[1-4]", r"-\d\d-\d{5}-[A-ZА-Я](?:-\d{3}[A-ZА-Я])?"),
         needs=r"-0\d-", hit="1-01-40388-A", miss="1-01-40388"),
    Rule("DOCUMENT", "registrar-licence", alone(r"\d", r"\d\d?-\d{3,5}-\d{1,6}-?\d{5}"), r"лицензи", 120,
         hit="лицензия № 10-000-1-00594", miss="договор № 10-000-1-00594"),
    Rule("DOCUMENT", "fund-number", alone("0", r"\d\d-\d{3}-\d{6}"),
         hit="087-104-123456", miss="187-104-123456"),
    # These three hold an INN.
    Rule("DOCUMENT", "procurement-code", alone(r"\d", r"\d[1-3]\d{33}"), strength=Strength.SURE,
         hit="232770123456077010100100100010000244", miss="2327701234560"),
    Rule("DOCUMENT", "state-contract", alone("[123]", r"\d{18}"), check=_holds_an_inn,
         strength=Strength.SURE, hit="1770708389323000045", miss="1770708389423000045"),
    Rule("DOCUMENT", "e-document-party",
         r"2(?<![^\W_].)[A-Z]{2}-?[\dA-Fa-f][\dA-Fa-f-]{28,48}[\dA-Fa-f](?![^\W_])", strength=Strength.SURE,
         hit="2BM-7701234560-770101001-201407141057", miss="2BM-7701"),
    Rule("DOCUMENT", "fine", r"(?<!\d)\d{20}(?:\d{5})?(?!\d)", r"постановлени|штраф", 8,
         hit="постановление 18810426241700021835", miss="КБК 18810426241700021835"),
    Rule("DOCUMENT", "short-certificate", r"(?:[А-Я]{1,3}-)?\d{3,6}(?:-[А-Я])?(?![\w/-]|\.\d)",
         r"(?<!командировочное )удостоверени\w+(?: [а-я]+)? №|удостоверени\w+(?= \w{1,3}-)|уд\. №", 1,
         hit="удостоверение № 1542", miss="командировочное удостоверение № 1542"),
    Rule("DOCUMENT", "vin-lower-case", r"\b[a-z\d]{13}\d{4}\b", r"вин\b|vin\b", 8,
         hit="вин xta21099012345678", miss="код xta21099012345678"),
    Rule("DOCUMENT", "travel-passport", alone("[5-7]", r"(?<!\d .)\d (?:№ ?)?\d{7}"),
         strength=Strength.GUESS, hit="75 1234567", miss="15 1234567"),
    # Kazakhstan and Belarus.
    Rule("DOCUMENT", "foreign-plate",
         alone(r"\d", r"\d\d(?: ?[A-Z]{3} ?[012]\d|\d ?[A-Z]{2}-[1-8])(?! ?\d)"),
         hit="123 ABC 02", miss="123 ABC 92"),
    Rule("DOCUMENT", "vin", r"[A-HJ-NPR-Z1-9ХТА](?<!\w.)(?=\d*[A-Z])[A-HJ-NPR-Z\dХТА]{12}\d{4}(?!\w)",
         strength=Strength.CUED, hit="XTA21099012345678", miss="12321099012345678"),
    Rule("DOCUMENT", "cadastral-number",
         r"\d(?<![\d:].)\d ?:\s?\d\d ?:\s?\d{6,7}(?: ?:\s?\d{1,6}(?:-\d\d/\d{3}/\d{4}-\d{1,4})?)?(?!\d)",
         strength=Strength.SURE, needs=":", hit="50:13:0030417:902", miss="10:15:30"),
    Rule("DOCUMENT", "court-case", r"[АA](?<!\w.)\d\d-\d{1,7}(?:-\d+)?/(?:20)?\d\d(?!\d)", needs="/",
         hit="А40-12345/2025", miss="Б40-12345/2025"),
    Rule("DOCUMENT", "court-case-keyword", r"(?<![\w-])\d{1,2}[а-яА-Я]?-\d{1,6}(?:[-/]\d{1,4}){1,3}(?!\d)",
         r"дел[оауе]м?\b|судебн\w+ приказ|суд[ае]? \(?№|(?:апелляционн|кассационн)\w+ \w+", 25,
         hit="дело № 5-123/2025", miss="приказ № 5-123/2025"),
    Rule("DOCUMENT", "civil-case", alone("2", r"а?-\d{2,5}/20\d\d"), strength=Strength.SURE, needs="/20",
         hit="2-1234/2025", miss="7-1234/2025"),
    Rule("DOCUMENT", "court-case-uid", alone(r"\d", r"\d[A-Z]{2}\d{4}-\d\d-\d{4}-\d{6}-\d\d"),
         hit="77RS0001-01-2025-001234-56", miss="77RS0001"),
    Rule("DOCUMENT", "enforcement-case", alone(r"\d", r"\d{2,7}/\d\d/\d{5}(?:-(?:ИП|СД|СВ))?"), needs="/",
         hit="45871/23/77001-ИП", miss="45871/23"),
)
# fmt: on
