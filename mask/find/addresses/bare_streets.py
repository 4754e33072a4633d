"""A street with no «ул.», known by the numbers after it and the words before."""

import re
from collections.abc import Iterator

from ...records import Span
from ...russian.letters import fold
from ...russian.vocabulary import analyse, is_place
from ...text.passage import Passage
from ...text.tokens import Token
from ..companies.names import is_defined_term
from ..goods import among_goods
from ..identifiers.dictated import NUMBER_WORD
from .houses import MONTHS, is_called_a_house, through_flat
from .streets import ORDINAL

# Either a word such as «г.» with its name, or one word that the caller must know as a place.
AFTER_CITY = re.compile(r"(?:\b(?:г|д|с|п|пос|дер)\.? ?[\w-]+|([\w-]+)), ?$")
_CUE = re.compile(
    r"адрес|прожива|пропис|регистрац|зарегистр|жив[еу]|жительств|достав|квартир|подъе|приезж|забрать"
    r"|завез|привез|находит|объект|факт\.|точка|address"
)
_BEFORE_NUMBER = re.compile(rf"[А-ЯЁ](?<![\w-].)[\w-]{{2,30}}(?=,? (?:д\. ?|дом )?(?:\d|{NUMBER_WORD}))")
_WHOLE_NAME = re.compile(
    rf"(?:\b{ORDINAL} |\b\d{{1,2}} (?:лет )?)?(?:\b[А-ЯЁ][\w-]{{0,30}}\.? ?){{0,2}}\b[А-ЯЁ][\w-]{{2,30}}$"
)
_HOUSE_AND_FLAT = re.compile(
    r"\d(?<![\w.].)\d{0,2}[а-я]?(?:/\d{1,3})?(?:, ?| )"
    r"(?:(?:кв|квартира|корп|корпус|строение|стр|оф|офис)[. ]{0,2}\d|\d\d? (?:этаж|подъезд))"
    r"|\d(?<=ая .)\d{0,2}[а-я]?-\d{1,3}(?![\w.%-]| (?:шт|кг|мм|см|лет))"
)
_WORD_BEFORE = re.compile(r"\b(?:\d{1,2}(?:-[а-я]{1,2})? )?(?!дом)[а-я-]{4,30}(?:, ?|[ -])$")
_HOUSE_DASH_FLAT = re.compile(
    rf"\d(?<=[аояу] .)\d{{0,2}}[а-я]?-\d{{1,3}}(?![\w%-]|[.,:]\d| (?:лет|числ|{MONTHS}))"
)
_SMALL_SURNAME = re.compile(r"(?:,| на) ([а-яё]{3,20}(?:[вн]а|ого))(?= \d{1,3}(?:,| ?к|/|-\d))")
_SMALL_NAME = re.compile(
    r" на ([а-яё]{3,20}ской)(?= \d)|адрес:? ((?:[а-яё-]{4,20} )?[а-яё-]{3,20}(?:а|ая|ого|ов))(?=,? \d{1,3}\b)"
)
_UNIT = re.compile(
    r"(?:дом[ае]?|д|квартир[аеыу]|кв|здание|house|apt)[. ]{0,2}(?:№ ?)?\d(?!\d\d?-\d\d-)"
    r"|а/я ?№? ?\d+|пом\. ?[ivx\d]|корп(?:ус|\.) ?\d{3,4}(?=,? кв)"
)
_YEAR = re.compile(r"(?:19|20)\d\d$")


def _leads_up(token: Token) -> bool:
    """A city, a cue or a sentence's first word, whose capital is not the street's."""
    word = token.word
    a_city = word.place and "ADJF" not in word.tags
    return bool(a_city or _CUE.match(word.text) or word.tags & {"PREP", "VERB"} or token.text == "Г")


def _is_street(passage: Passage, name: list[Token], start: int, number: str) -> bool:
    last, word = name[-1], name[-1].word
    if word.term or last.is_acronym or is_defined_term(last) or _YEAR.fullmatch(number.lstrip(", ")):
        return False
    if is_called_a_house(number):
        return True
    if among_goods(passage, start):
        return False
    if last.text.endswith("ская"):
        return True
    if word.latin or (word.place and not word.name and "ADJF" not in word.tags):
        return False
    before = passage.before(start, 50).rpartition("\n")[2]
    city = AFTER_CITY.search(before)
    if (city and (not city[1] or is_place(city[1]))) or _CUE.search(before + passage.header_at(start)):
        return word.name or not word.common or bool(word.tags & {"ADJF", "gent"})
    adjective = "ADJF" in name[0].word.tags or "Poss" in name[0].word.kinds
    two_names = len(name) == 2 and not name[0].word.common and "gent" in word.tags  # на Ирчи Казака 112
    return before.endswith((" на ", " с ", " по ")) and (word.surname or adjective or two_names)


def _capitalised(passage: Passage) -> Iterator[Span]:
    """Тула, Садовая, 12."""
    for last_word in _BEFORE_NUMBER.finditer(passage.text):
        house, end = last_word.end(), through_flat(passage.text, last_word.end())
        name = (
            _WHOLE_NAME.search(passage.text, max(0, last_word.start() - 50), house) if end > house else None
        )
        if not name:
            continue
        start, tokens = name.start(), passage.tokens_in(*name.span())
        while len(tokens) > 1 and _leads_up(tokens[0]):
            tokens = tokens[1:]
            start = tokens[0].start
        if tokens and _is_street(passage, tokens, start, passage.folded[house:end]):
            yield start, end


def _by_numbers(passage: Passage) -> Iterator[Span]:
    """Any word before «18 стр 4», and a surname before «44б-7»."""
    for number in _HOUSE_AND_FLAT.finditer(passage.folded):
        if word := _WORD_BEFORE.search(passage.folded, max(0, number.start() - 40), number.start()):
            yield word.start(), through_flat(passage.text, number.start())
    for number in _HOUSE_DASH_FLAT.finditer(passage.text):
        for name in passage.tokens_in(number.start() - 30, number.start())[-1:]:
            if name.end + 1 == number.start() and name.word.surname and name.text.endswith(("а", "ого")):
                yield name.start, number.end()


def _in_lower_case(passage: Passage) -> Iterator[Span]:
    """As chats and transcripts have them: «на луганской 53», «на бекетова 38 к2»."""
    surnames = [m for m in _SMALL_SURNAME.finditer(passage.text) if "Surn" in analyse(fold(m[1])).kinds]
    for name in (*surnames, *_SMALL_NAME.finditer(passage.text)):
        if (end := through_flat(passage.text, name.end())) > name.end():
            yield name.start(name.lastindex or 0), end


def find_bare_streets(passage: Passage) -> Iterator[Span]:
    for finder in (_capitalised, _by_numbers, _in_lower_case):
        yield from finder(passage)


def find_lone_units(passage: Passage) -> Iterator[Span]:
    """Дом 5, кв. 12 or а/я 40 with no street before it."""
    for unit in passage.word_matches(_UNIT):
        start = unit.start()
        end = unit.end() if "/" in unit[0] else through_flat(passage.text, start)
        cites_a_file = re.search(r"\b(?:\d|[iv]+|т\.) ?$", passage.before(start, 5))  # т. 1, л. д. 5
        if end > start and not cites_a_file and not _YEAR.search(passage.text, start, end):
            yield start, end
