"""A street with its house and flat, with or without a word such as «ул.»."""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.company_names import is_defined_term
from pii_ingest.mask.find.dictated import NUMBER_WORD
from pii_ingest.mask.find.goods import among_goods
from pii_ingest.mask.normalise import fold
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Span
from pii_ingest.mask.tokens import WORD, Token
from pii_ingest.mask.vocabulary import analyse

_STREET_TYPE = re.compile(
    r"(?:улиц[аеыу]|улицей|проспект[аеу]?|переул(?:ок|к[аеу])|бульвар[аеу]?|набережн(?:ая|ой|ую)|шоссе"
    r"|проезд[ае]?|тупик[ае]?"
    r"|площад[ьи]|алле[яие]|тракт[ае]?|микрорайон[ае]?|квартал[ае]?|лини[яи]|вал|спуск|просека?|городок"
    r"|пр ?- ?к?т|пр-д|б ?- ?р|кв-л|мкрн?|м/?к?р?[-/]н|съезд|пром(?:зон[аеы]|узел)"
    r"|ул|ul|ulitsa|prospekt|street|avenue|снт|днт|жк(?! рф))\b(?:(?<![а-я]{5})\.)?|(?:пр|просп|пер|наб|бул"
    r"|бульв|тер|пл|ш|туп|пр-кт|st|str|ave|per)(?:\.|\b(?=[ ,]))"
)
# These are ordinary words too, and count only with a proper name or a house number.
_LOOSE_TYPES = tuple(
    "площад квартал лини вал проезд спуск съезд городок тупик тер пр пер пл ш st ave".split()
)
_SETTLEMENT = re.compile(
    r"(?:дер\.|д\.|с\.|пос\.|п\.|х\.|ст-ца|деревн[яеи]|сел[оеа]|посел(?:ок|ке)|хутор[е]?) ?(?=[а-я])"
)
_PROPER = r"(?!(?i:д|дом|кв|корп|стр|г|оф|инн|тел|d|kv)\b)[А-ЯЁA-Z][\w'-]{0,30}\.?"
_ORDINAL = r"\d{1,4}(?:-?(?:я|й|ая|ый|ой|го|ого|е|ти|летия))"
_TITLE = r"(?i:им\.|имени|лет|летия|академика|маршала|генерала|героя|героев|братьев|адмирала|де|и)"
_NAME_AFTER = re.compile(
    rf" ?«[^»\n]{{2,40}}»|[ \n:]{{0,2}}(?:(?:{_ORDINAL}|\d{{1,4}}"
    rf"(?= (?:лет|[А-Я][а-яА-Я]{{2}}))"
    rf"|{_TITLE})[ \n]?){{0,3}}"
    rf"{_PROPER}(?:(?:(?<![\w-]{{3}}\.)[ \n]|(?<=\b\w\.))(?:(?:{_TITLE}|ак\.) )?{_PROPER}(?![:\w])){{0,3}}"
    rf"(?: {_ORDINAL}\b| [а-яё]{{3,12}}(?<!дом)(?<!доме)(?=, (?:д\.? ?)?\d| \d{{1,3}}[а-я]?-\d))?"
)
_LOWER_NAME_AFTER = re.compile(
    r" ?(?:\d{1,3}(?:-\w{1,2})? )?[а-яё-]{3,25}(?: [а-яё-]{3,25})??"
    rf"(?=,? (?:д\.? ?)?\d|,? дом | {NUMBER_WORD})"
    r"| ?\d{1,3}(?:-?[а-я])?(?=,? ?(?i:д|дом)\b)"
)
_NAME_BEFORE = re.compile(
    rf"(?:\b{_ORDINAL} )?(?:\b(?:[БМ]\. ?|(?:Больш|Мал|Нов|Стар|Верхн|Нижн|Средн)[а-я]{{2,3}} ))?"
    rf"\b(?:[А-ЯЁа-яё][\w-]{{1,30}}(?i:ая|яя|ий|ый|ой|ое|ее|ом|ем|ую|ого|ому|ов|ев|ин)"
    rf"|[A-Z][A-Za-z]{{2,30}}|{_ORDINAL}|(?:(?<=, )|(?<=\| ))\d{{1,3}})[ \n]$"
)
_ANY_NAME_BEFORE = re.compile(
    r"(?:\b\d{1,4}(?:-\w{1,2})? )?(?:\b[А-ЯЁA-Z][\w.-]{0,30} ){0,2}\b[А-ЯЁA-Z][\w-]{1,30} $"
)
_HOUSE_NEXT = re.compile(r",\s?(?i:д|дом|apt)?[. №]{0,3}\d")
_HOUSE_AND_FLAT = re.compile(
    r"\d(?<![\w.].)\d{0,2}[а-я]?(?:/\d{1,3})?(?:, ?| )(?:(?:кв|квартира|корп|корпус|строение|стр|оф"
    r"|офис)[. ]{0,2}\d|\d\d? (?:этаж|подъезд))|\d(?<=ая .)\d{0,2}[а-я]?-\d{1,3}(?![\w.%-]| (?:шт|кг|мм|см"
    r"|лет))"
)
_STREET_WORD = re.compile(r"\b(?:\d{1,2}(?:-[а-я]{1,2})? )?(?!дом)[а-я-]{4,30}(?:, ?| )$")
_ENGLISH = re.compile(
    r"\d(?<![\w./].)[\d/]{0,6} (?:[A-Z][a-z]{1,30} ){1,3}(?:St|Street|Ave|Avenue|Road|Rd|Lane|Drive|Blvd"
    r"|Prospekt)\b\.?(?:, (?i:apt|suite|flat)\.? ?\d+)?"
)
_TRANSLITERATED = re.compile(
    r"(?:Apt\.? ?\d{1,4}, \d|\d)[\d/]{0,6},? (?:Ulitsa|[Uu]l\.|Prospekt|Pereulok)(?: [A-Z][a-z']{1,30}){1,3}"
)
_EUROPEAN = re.compile(
    r"[A-Z][a-zäöü]{2,25}[ -]?(?:[Ss]tra(?:ss|ß)e|[Ss]tr\.|katu|gatan|iela|weg|straat) \d{1,3}(?: ?[A-Z]\b"
    r"(?: \d{1,3})?)?"
)
_IN_DIGITS = (
    r"(?:№ ?)?\d{1,4}(?:-?[А-Яа-яA-Za-z](?![\w/]|\.? ?\d|\. ?[А-Я][а-я])| ?[«\"][А-Яа-я][»\"]"
    r"| [АБВ](?![\w.]))?(?: ?/ ?\d{1,4}[А-Яа-я]?|(?:-| [-—] (?=\d{1,3}(?:[,.]?(?:\n|$)|[,.] )))\d{1,4}"
    r"(?:-?[А-Я]\b)?){0,2}(?!\d|[.:]\d\d|,\d\d\b"
    r"(?! ?[,к]))"
)
_HOUSE_WORD = r"(?i:дом[ае]?|д|вл|влд|влад|владение|зд|здание|уч|участок|d|dom|house)"
_FLAT_WORD = (
    r"(?i:квартир[аеыу]|кв|офис[ае]?|оф|помещени[ея]|помещ|пом|комнат[аеы]|комн|ком|апартаменты|апарт|ап|kv"
    r"|н\.п|apt|flat|office)"
)
_PART_WORD = (
    r"(?i:корпус[ае]?|корп|кор|к|строени[еия]|стр|с|сооружение|этаж|эт|подъезд|под|кабинет|каб|бокс"
    r"|павильон|пав|аллея|линия|ряд|секция|склад|блок|рампа|ворота|korp|bld|bldg)"
)
_NUMBER = rf"(?:{_IN_DIGITS}|{NUMBER_WORD}(?: {NUMBER_WORD}){{0,2}})(?: \({NUMBER_WORD}[а-я ]{{0,30}}\))?"
_JOIN = r"[ ,]{0,3}(?:[\n\v](?!\d\d?[.)] ))? {0,2}"
_NOT_AMOUNT = (
    r"(?! ?(?:руб|₽|%|кв\.? ?м|м2|м²|лет\b|год|мин|час|шт|тыс|млн|км\b|000|\d{3}(?: \d{3})?(?:,\d\d| руб)"
    r"|янв|фев|март|апр|мая"
    r"|июн|июл|авг|сент|окт|ноя|дек))"
)
_KILOMETRE = r"\d{1,4}(?:-?й)? (?:км|километр)\b"
_HOUSE = re.compile(
    rf"\.?{_JOIN}(?:{_KILOMETRE}|(?:(?:в )?{_HOUSE_WORD}[. :]{{0,2}}\n?)?{_NUMBER}{_NOT_AMOUNT})"
)
# Any other abbreviation with a short code: з/у 22, помещ. Н12.
_ANY_UNIT = (
    r"(?!(?:т|тел|моб|доб|вн|г|ст|пп?|ч|л|шт|ок|арт|поз|[ркл]/сч?|[бпв]/[нпу])\b)[а-я]{1,7}(?:\."
    r"|[/-][а-я]{1,2})"
    r" ?(?:№ ?)?[А-Я]?-?\d{1,4}-?[А-Яа-я]?(?![\w/-]|[.,: ]\d)"
)
_REST = re.compile(
    rf"(?:{_JOIN}(?:(?:{_FLAT_WORD}|{_PART_WORD}|{_HOUSE_WORD})[. :]{{0,2}}\n?(?:{_NUMBER}{_NOT_AMOUNT}"
    rf"|[IVX]{{1,5}}\b)"
    rf"|(?i:литера?|лит|корпус|корп|блок|стр)[. ]{{1,2}}[А-ЯA-Z]\d?\b|\d{{1,2}}(?:-й)? (?:этаж\b|подъезд\b"
    r"|эт\b\.?)|цоколь|подвал\b"
    r"|(?:перв|втор|трет|четв[её]рт|пят|шест)[ыои]й (?:этаж|подъезд)|общ\.|общежитие|и \d{1,3}(?![\w:-]"
    r"|[ .,]\d| [а-я]{3})"
    r"|\d{1,3}/\d{1,3}(?![\d/])"
    rf"|(?<=, ){_ANY_UNIT}|(?<=, )\d{{1,3}}(?=,|\.?\n|\. [А-Я]|$| \|))){{0,8}}"
)
_NUMBERED = re.compile(
    r"(?:дом[ае]?|д|квартир[аеыу]|кв|здание|house|apt)[. ]{0,2}(?:№ ?)?\d(?!\d\d?-\d\d-)|а/я ?№? ?\d+"
    r"|пом\. ?[ivx\d]"
)
_HOUSE_BY_WORD = re.compile(
    r"\b(?:д|дом[ае]?|кв|квартир[аеыу]|здание|корп|стр|оф|офис|пом)[. ]{0,2}(?:№ ?)?\d|\dк\d"
)
_BEFORE_NUMBER = re.compile(rf"[А-ЯЁ](?<![\w-].)[\w-]{{2,30}}(?=,? (?:д\. ?|дом )?(?:\d|{NUMBER_WORD}))")
_BARE_STREET = re.compile(
    rf"(?:\b{_ORDINAL} |\b\d{{1,2}} (?:лет )?)?(?:\b[А-ЯЁ][\w-]{{0,30}}\.? ?){{0,2}}\b[А-ЯЁ][\w-]{{2,30}}$"
)
_HOUSE_DASH_FLAT = re.compile(
    r"\d(?<=[аояу] .)\d{0,2}[а-я]?-\d{1,3}(?![\w%-]|[.,:]\d| (?:лет|числ|янв|фев|ма[ря]|апр|ию[нл]|авг|сен"
    r"|окт|ноя|дек))"
)
_NAMED_STREET = re.compile(r"(?:,| на) ([а-яё]{3,20}(?:[вн]а|ого))(?= \d{1,3}(?:,| ?к|/|-\d))")
_SMALL_STREET = re.compile(
    r" на ([а-яё]{3,20}ской)(?= \d)|адрес:? ((?:[а-яё-]{4,20} )?[а-яё-]{3,20}(?:а|ая|ого|ов))(?=,? \d{1,3}\b)"
)
_ADDRESS_CUE = re.compile(
    r"адрес|прожива|пропис|регистрац|зарегистр|жив[еу]|жительств|достав|квартир|подъе|приезж|забрать"
    r"|завез|привез|находит|объект|факт\.|точка|address"
)
AFTER_CITY = re.compile(r"(?:\b(?:г|д|с|п|пос|дер)\.? ?[\w-]+|([\w-]+)), ?$")


def _through_flat(text: str, position: int) -> int:
    """Where the house number and all after it end; `position` if there is none."""
    house = _HOUSE.match(text, position)
    rest = _REST.match(text, house.end() if house else position)
    return rest.end() if rest else position


def _starts_word(folded: str, offset: int) -> bool:
    return not folded[offset - 1 : offset].isalpha()


def _name_before(passage: Passage, kind: re.Match[str], loose: bool) -> re.Match[str] | None:
    window = (passage.text, max(0, kind.start() - 60), kind.start())
    # 1C and the state address register put an abbreviated type after any name: Ленина ул, дом 5.
    any_name = _HOUSE_NEXT.match(passage.text, kind.end()) and len(kind[0]) < 6 and not loose
    return (_ANY_NAME_BEFORE.search(*window) if any_name else None) or _NAME_BEFORE.search(*window)


def _street(passage: Passage, kind: re.Match[str]) -> Span | None:
    text = passage.text
    loose = kind[0].startswith(_LOOSE_TYPES) and not kind[0].startswith(("просп", "переул", "шоссе", "пр-"))

    def is_sure(start: int, end: int) -> bool:
        return end > start and (not loose or bool(_HOUSE_BY_WORD.search(passage.folded, start, end)))

    if kind[0] == "ш." and text[kind.end() : kind.end() + 1].isdigit():
        return None  # a fabric's width
    before, name = _name_before(passage, kind, loose), _NAME_AFTER.match(text, kind.end())
    proper_before = before is not None and not before[0].islower()
    end = _through_flat(text, kind.end())
    if (
        not name
        and not before
        and re.match(rf" ?{_KILOMETRE}", text[kind.end() : kind.end() + 20])
        and not loose
    ):
        return kind.start(), end
    number_is_name = name is not None and name[0].strip()[0].isdigit()  # на улице 8 Марта
    if before and (end > kind.end() if proper_before else is_sure(kind.end(), end) and not number_is_name):
        return before.start(), end
    if name:
        end = _through_flat(text, name.end())
        titled = (
            text[kind.start()].isupper() and len(kind[0]) > 5 and not kind[0].startswith(("улиц", "просп"))
        )
        of_a_city = kind[0] == "улицы" and is_place(name[0].strip(" ."))
        if end > name.end() or not (loose or titled or of_a_city or "\n" in name[0][:2]):
            return before.start() if before and before[0][0].isdigit() else kind.start(), end
    elif (name := _LOWER_NAME_AFTER.match(text, kind.end())) and is_sure(
        name.end(), end := _through_flat(text, name.end())
    ):
        return kind.start(), end
    if before and proper_before and not kind[0].startswith(("квартал", "лини", "вал", "st")):
        first = passage.token_range(before.start(), before.end())
        if first and (passage.capital_is_telling(first[0]) or not loose):
            return before.start(), kind.end()
    return None


def is_place(word: str | None) -> bool:
    return bool(word and WORD.fullmatch(word) and analyse(fold(word)).place)


def _leads_up(token: Token) -> bool:
    """A city, a cue or a sentence's first word, whose capital is not the street's."""
    word = token.word
    a_city = word.place and "ADJF" not in word.tags
    return bool(a_city or _ADDRESS_CUE.match(word.text) or word.tags & {"PREP", "VERB"} or token.text == "Г")


def _is_bare_street(passage: Passage, tokens: list[Token], start: int, number: str) -> bool:
    last, word = tokens[-1], tokens[-1].word
    if word.term or last.is_acronym or is_defined_term(last) or re.fullmatch(r",? (?:19|20)\d\d", number):
        return False
    if _HOUSE_BY_WORD.search(number) or (last.text.endswith("ская") and not among_goods(passage, start)):
        return True
    if (
        word.latin
        or among_goods(passage, start)
        or (word.place and not word.name and "ADJF" not in word.tags)
    ):
        return False
    before = passage.before(start, 50).rpartition("\n")[2]
    city = AFTER_CITY.search(before)
    cued = (city and (not city[1] or is_place(city[1]))) or _ADDRESS_CUE.search(
        before + passage.header_at(start)
    )
    if cued:
        return word.name or not word.common or bool(word.tags & {"ADJF", "gent"})
    adjective = "ADJF" in tokens[0].word.tags or "Poss" in tokens[0].word.kinds
    return before.endswith((" на ", " с ", " по ")) and (word.surname or adjective)


def _untyped(passage: Passage) -> Iterator[Span]:
    """Садовая, 12-5: a name and a number, where something says that it is an address."""
    for last_word in _BEFORE_NUMBER.finditer(passage.text):
        end = _through_flat(passage.text, last_word.end())
        window = max(0, last_word.start() - 50), last_word.end()
        if end == last_word.end() or not (name := _BARE_STREET.search(passage.text, *window)):
            continue
        start = name.start()
        tokens = passage.tokens_in(*name.span())
        while len(tokens) > 1 and _leads_up(tokens[0]):
            tokens = tokens[1:]
            start = tokens[0].start
        if tokens and _is_bare_street(passage, tokens, start, passage.folded[name.end() : end]):
            yield start, end
    for number in _HOUSE_AND_FLAT.finditer(passage.folded):
        if word := _STREET_WORD.search(passage.folded, max(0, number.start() - 40), number.start()):
            yield word.start(), _through_flat(passage.text, number.start())


def _informal_streets(passage: Passage) -> Iterator[Span]:
    """As chats and transcripts have them: «на луганской 53», «Ригачина 44б-7»."""
    for number in _HOUSE_DASH_FLAT.finditer(passage.text):
        name = passage.tokens_in(number.start() - 30, number.start())[-1:]
        if (
            name
            and name[0].end + 1 == number.start()
            and name[0].word.surname
            and name[0].text.endswith(("а", "ого"))
        ):
            yield name[0].start, number.end()
    for street in _NAMED_STREET.finditer(passage.text):
        end = _through_flat(passage.text, street.end())
        if end > street.end() and "Surn" in analyse(fold(street[1])).kinds:
            yield street.start(1), end
    for street in _SMALL_STREET.finditer(passage.text):
        if (end := _through_flat(passage.text, street.end())) > street.end():
            yield street.start(street.lastindex or 0), end


def _lone_units(passage: Passage) -> Iterator[Span]:
    """Дом 5, кв. 12 or а/я 40 with no street before it."""
    for unit in _NUMBERED.finditer(passage.folded):
        cites_a_file = re.search(r"\b(?:\d|[iv]+|т\.) ?$", passage.before(unit.start(), 5))  # т. 1, л. д. 5
        if _starts_word(passage.folded, unit.start()) and not cites_a_file:
            end = unit.end() if "/" in unit[0] else _through_flat(passage.text, unit.start())
            if end > unit.start() and not re.search(r"(?:19|20)\d\d$", passage.text[unit.start() : end]):
                yield unit.start(), end


def find_streets(passage: Passage) -> Iterator[tuple[Span, str]]:
    """Each with the name of its rule."""
    text, folded = passage.text, passage.folded
    for kind in _STREET_TYPE.finditer(folded):
        if _starts_word(folded, kind.start()) and (span := _street(passage, kind)):
            yield span, "street"
    for kind in _SETTLEMENT.finditer(folded):
        if _starts_word(folded, kind.start()) and (name := _NAME_AFTER.match(text, kind.end())):
            end = _through_flat(text, name.end())
            if _NUMBERED.search(folded, name.end(), end):
                yield (kind.start(), end), "village-house"
    for pattern in (_ENGLISH, _TRANSLITERATED, _EUROPEAN):
        yield from ((street.span(), "street") for street in pattern.finditer(text))
    yield from ((span, "street-without-type") for span in _untyped(passage))
    yield from ((span, "street-without-type") for span in _informal_streets(passage))
    yield from ((span, "house-or-flat") for span in _lone_units(passage))
