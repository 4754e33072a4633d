"""What follows a street's name: the house, and all down to the flat."""

import re
from collections.abc import Iterator

from ...records import Span
from ...text.passage import Passage
from ..identifiers.dictated import NUMBER_WORD

MONTHS = "янв|фев|март|апр|мая|июн|июл|авг|сент|окт|ноя|дек"
KILOMETRE = r"\d{1,4}(?:-?[йм]|-\d)? ?(?:км|километр)\b"
_IN_DIGITS = (
    r"(?:№ ?)?\d{1,4}"
    # 12а, 12 «Б», 12 Б
    r"(?:-?[А-Яа-яA-Za-z](?![\w/]|\.? ?\d|\. ?[А-Я][а-я])| ?[«\"][А-Яа-я][»\"]| [АБВ](?![\w.]))?"
    # 12/3, 12-3-45, 12 - 45
    r"(?: ?/ ?\d{1,4}[А-Яа-я]?|(?:-| [-—] (?=\d{1,3}(?:[,.]?(?:\n|$)|[,.] )))\d{1,4}(?:-?[А-Я]\b)?){0,2}"
    # but no date, time or sum
    r"(?!\d|[.:]\d\d|,\d\d\b(?! ?[,к]))"
)
_NUMBER = (
    rf"(?:{_IN_DIGITS}|{NUMBER_WORD}(?: {NUMBER_WORD}){{0,2}})"
    rf"(?: \({NUMBER_WORD}[а-я ]{{0,30}}\))?"  # notaries spell it out
    r"(?! ?(?:руб|₽|%|кв\.? ?м|м2|м\^|лет\b|год|мин|час|шт|тыс|млн|км\b|000|\d{3}(?: \d{3})?(?:,\d\d| руб)"
    rf"|{MONTHS}))"
)
_HOUSE_WORD = r"(?i:дом[ае]?|д|вл|влд|влад|владение|зд|здание|уч|участок|d|dom|house)"
_UNIT_WORD = (
    r"(?i:квартир[аеыу]|кв|офис[ае]?|оф|помещени[ея]|помещ|пом|комнат[аеы]|комн|ком|апартаменты|апарт|ап"
    r"|корпус[ае]?|корп|кор|к|строени[еия]|стр|с|сооружение|этаж|эт|подъезд|под|кабинет|каб|бокс|павильон|пав"
    r"|аллея|линия|ряд|секция|склад|блок|рампа|ворота|н\.п|kv|apt|flat|office|korp|bld|bldg)"
)
_UNITS = (
    rf"(?:{_UNIT_WORD}|{_HOUSE_WORD})[. :]{{0,2}}\n?(?:{_NUMBER}|[IVX]{{1,5}}\b)",
    r"(?i:литера?|лит|корпус|корп|блок|стр)[. ]{1,2}[А-ЯA-Z][А-Я\d]?\b",
    r"(?:\d{1,2}(?:-й)?|(?:перв|втор|трет|четв[её]рт|пят|шест)[ыои]й) (?:этаж\b|подъезд\b|эт\b\.?)",
    r"(?i:(?:эт|пом|ком|оф|каб)\w{0,4}[./ ]{1,2}){2,4}[\dIVX][\w/-]{0,20}",  # ЭТ/ПОМ/КОМ 3/I/12
    r"(?i:раб(?:очее|\.) ?место) ?\d{1,3}",
    r"цоколь|подвал\b|общ\.|общежитие",
    r"и \d{1,3}(?![\w:-]|[ .,]\d| [а-я]{3})",  # a second house
    r"\d{1,3}/\d{1,3}(?![\d/])",
    # Any other abbreviation with a short code: з/у 22, помещ. Н12.
    r"(?<=, )(?!(?:т|тел|моб|доб|вн|г|ст|пп?|ч|л|шт|ок|арт|поз|[ркл]/сч?|[бпв]/[нпу])\b)"
    r"[а-я]{1,7}(?:\.|[/-][а-я]{1,2}) ?(?:№ ?)?[А-Я]?-?\d{1,4}-?[А-Яа-я]?(?![\w/-]|[.,: ]\d)",
    r"(?:(?<=, )|(?<=\d,))\d{1,3}(?=,|\.?\n|\. [А-Я]|$| \||//)",  # a bare number that ends its piece
)
# A line may break inside an address, but not before the next item of a list.
_JOIN = r"[ ,]{0,3}(?:[\n\v](?!\d\d?[.)] ))? {0,2}"
_HOUSE = re.compile(rf"\.?{_JOIN}(?:{KILOMETRE}|(?:(?:в )?{_HOUSE_WORD}[. :]{{0,2}}\n?)?{_NUMBER})")
_REST = re.compile(rf"(?:{_JOIN}(?:{'|'.join(_UNITS)})){{0,8}}")
_CALLED_A_HOUSE = re.compile(
    r"\b(?:д|дом[ае]?|кв|квартир[аеыу]|здание|корп|стр|оф|офис|пом)[. ]{0,2}(?:№ ?)?\d|\dк\d"
)
_LONE_UNIT = re.compile(
    r"(?:дом[ае]?|д|квартир[аеыу]|кв|здание|house|apt)[. ]{0,2}(?:№ ?)?\d(?!\d\d?-\d\d-)"
    r"|(?:а/я|абонентский ящик) ?№? ?\d+|пом(?:\.|ещение) ?(?:№ ?)?[ivx\d]"
    r"|корп(?:ус|\.) ?\d{3,4}(?=,? кв)"
)
_COUNTED = re.compile(r"\b(?:\d|[iv]+|[тл]\.) ?$")  # т. 1, л. д. 5; 1 кв. 25
_YEAR = re.compile(r"(?:19|20)\d\d$")


def through_flat(text: str, position: int) -> int:
    """Where the house number and all after it end; `position` if there is none."""
    house = _HOUSE.match(text, position)
    rest = _REST.match(text, house.end() if house else position)
    return rest.end() if rest else position


def is_called_a_house(folded: str) -> bool:
    """Whether these numbers come with a word such as «д.», which a count of things would not."""
    return bool(_CALLED_A_HOUSE.search(folded))


def find_lone_units(passage: Passage) -> Iterator[Span]:
    """Дом 5, кв. 12 or а/я 40 with no street before it."""
    for unit in passage.word_matches(_LONE_UNIT):
        start = unit.start()
        end = unit.end() if unit[0][0] == "а" else through_flat(passage.text, start)
        is_counted = _COUNTED.search(passage.before(start, 5))
        if end > start and not is_counted and not _YEAR.search(passage.text, start, end):
            yield start, end
