"""Addresses from the street to the flat, postcodes and places of birth. The city stays."""

import re
from collections.abc import Iterator

from pii_ingest.mask.find.company_names import is_defined_term
from pii_ingest.mask.find.dictated import NUMBER_WORD
from pii_ingest.mask.find.goods import among_goods
from pii_ingest.mask.normalise import fold
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Strength
from pii_ingest.mask.tokens import WORD
from pii_ingest.mask.vocabulary import analyse

_STREET_TYPE = re.compile(
    r"(?:улиц[аеыу]|улицей|проспект[аеу]?|переул(?:ок|к[аеу])|бульвар[аеу]?|набережн(?:ая|ой|ую)|шоссе"
    r"|проезд[ае]?|тупик[ае]?"
    r"|площад[ьи]|алле[яие]|тракт[ае]?|микрорайон[ае]?|квартал[ае]?|лини[яи]|вал|спуск|просека?|городок"
    r"|пр ?- ?к?т|пр-д|б ?- ?р|кв-л|мкрн?|мк?р-н"
    r"|ул|ul|ulitsa|prospekt|street|avenue|снт|днт|жк(?! рф))\b(?:(?<![а-я]{5})\.)?|(?:пр|просп|пер|наб|бул"
    r"|бульв|пл|ш|туп|пр-кт|st|str|ave|per)(?:\.|\b(?=[ ,]))"
)
# These are ordinary words too, and count only with a proper name or a house number.
_LOOSE_TYPES = (
    "площад",
    "квартал",
    "лини",
    "вал",
    "проезд",
    "спуск",
    "городок",
    "тупик",
    "пр",
    "пер",
    "пл",
    "ш",
    "st",
    "ave",
)
_SETTLEMENT = re.compile(
    r"(?:дер\.|д\.|с\.|пос\.|п\.|х\.|ст-ца|деревн[яеи]|сел[оеа]|посел(?:ок|ке)|хутор[е]?) ?(?=[а-я])"
)
_PROPER = r"(?!(?i:д|дом|кв|корп|стр|г|оф|инн|тел|d|kv)\b)[А-ЯЁA-Z][\w'-]{0,30}\.?"
_ORDINAL = r"\d{1,4}(?:-?(?:я|й|ая|ый|ой|го|ого|е|ти|летия))"
_TITLE = r"(?i:им\.|имени|лет|летия|академика|маршала|генерала|героя|героев|братьев|адмирала|де|и)"
_NAME_AFTER = re.compile(
    rf" ?«[^»\n]{{2,40}}»|[ \n:]{{0,2}}(?:(?:{_ORDINAL}|\d{{1,4}}(?= (?:лет|[А-Я][а-яА-Я]{{2}}))"
    rf"|{_TITLE})[ \n]?){{0,3}}"
    rf"{_PROPER}(?:(?:(?<![\w-]{{3}}\.)[ \n]|(?<=\b\w\.))(?:(?:{_TITLE}|ак\.) )?{_PROPER}(?![:\w])){{0,3}}"
    rf"(?: {_ORDINAL}\b| [а-яё]{{3,12}}(?<!дом)(?<!доме)(?=, (?:д\.? ?)?\d| \d{{1,3}}[а-я]?-\d))?"
)
_LOWER_NAME_AFTER = re.compile(
    r" ?(?:\d{1,3}(?:-\w{1,2})? )?[а-яё-]{3,25}(?: [а-яё-]{3,25})??(?=,? (?:д\.? ?)?\d|,? дом )| ?\d{1,3}"
    r"(?:-?[а-я])?(?=,? ?(?i:д|дом)\b)"
)
_NAME_BEFORE = re.compile(
    rf"(?:\b{_ORDINAL} )?(?:\b(?:[БМ]\. ?|(?:Больш|Мал|Нов|Стар|Верхн|Нижн|Средн)[а-я]{{2,3}} ))?"
    rf"\b(?:[А-ЯЁа-яё][\w-]{{1,30}}(?i:ая|яя|ий|ый|ой|ое|ее|ом|ем|ую|ого|ому|ов|ев|ин)"
    rf"|[A-Z][A-Za-z]{{2,30}}|{_ORDINAL}|(?<=, )\d{{1,3}})[ \n]$"
)
_ANY_NAME_BEFORE = re.compile(
    r"(?:\b\d{1,4}(?:-\w{1,2})? )?(?:\b[А-ЯЁA-Z][\w.-]{0,30} ){0,2}\b[А-ЯЁA-Z][\w-]{1,30} $"
)
_HOUSE_NEXT = re.compile(r",\s?(?i:д|дом|apt)?[. №]{0,3}\d")
_HOUSE_AND_FLAT = re.compile(
    r"\d(?<![\w.].)\d{0,2}[а-я]?(?:/\d{1,3})?(?:, ?| )(?:(?:кв|квартира|корп|корпус|строение|оф"
    r"|офис)[. ]{0,2}\d|\d\d? (?:этаж|подъезд))|\d(?<=ая .)\d{0,2}[а-я]?-\d{1,3}(?![\w.%-]| (?:шт|кг|мм|см"
    r"|лет))"
)
_STREET_WORD = re.compile(r"\b(?!дом)[а-я-]{4,30}(?:, ?| )$")
_ENGLISH = re.compile(
    r"\d(?<![\w.].)\d{0,3} (?:[A-Z][a-z]{1,30} ){1,3}(?:St|Street|Ave|Avenue|Road|Rd|Lane|Drive|Blvd"
    r"|Prospekt)\b\.?(?:, (?i:apt|suite|flat)\.? ?\d+)?"
)
_IN_DIGITS = (
    r"(?:№ ?)?\d{1,4}(?:-?[А-Яа-яA-Za-z](?![\w/]|\.? ?\d|\. ?[А-Я][а-я])| ?[«\"][А-Яа-я][»\"]"
    r"| [АБВ](?![\w.]))?(?: ?/ ?\d{1,4}[А-Яа-я]?|-\d{1,4}(?:-?[А-Я]\b)?){0,2}(?!\d|[.:]\d\d|,\d\d\b"
    r"(?! ?[,к]))"
)
_HOUSE_WORD = r"(?i:дом[ае]?|д|вл|влд|влад|владение|зд|здание|уч|участок|d|dom|house)"
_FLAT_WORD = (
    r"(?i:квартир[аеыу]|кв|офис[ае]?|оф|помещени[ея]|помещ|пом|комнат[аеы]|комн|ком|апартаменты|апарт|ап|kv"
    r"|apt|office)"
)
_PART_WORD = (
    r"(?i:корпус[ае]?|корп|кор|к|строени[еия]|стр|с|сооружение|этаж|эт|подъезд|под|кабинет|каб|бокс"
    r"|павильон|пав|аллея|линия|ряд|секция|склад|блок|korp|bld|bldg)"
)
_NUMBER = rf"(?:{_IN_DIGITS}|{NUMBER_WORD}(?: {NUMBER_WORD}){{0,2}})(?: \({NUMBER_WORD}[а-я ]{{0,30}}\))?"
_JOIN = r"[ ,]{0,3}(?:[\n\v](?!\d\d?[.)] ))? {0,2}"
_NOT_AMOUNT = (
    r"(?! ?(?:руб|₽|%|кв\.? ?м|м2|м²|лет\b|год|мин|час|шт|тыс|млн|км\b|000|\d{3},\d\d|янв|фев|март|апр|мая"
    r"|июн|июл|авг|сент|окт|ноя|дек))"
)
_HOUSE = re.compile(rf"\.?{_JOIN}(?:(?:в )?{_HOUSE_WORD}[. :]{{0,2}}\n?)?{_NUMBER}{_NOT_AMOUNT}")
_REST = re.compile(
    rf"(?:{_JOIN}(?:(?:{_FLAT_WORD}|{_PART_WORD}|{_HOUSE_WORD})[. :]{{0,2}}\n?(?:{_NUMBER}{_NOT_AMOUNT}"
    rf"|[IVX]{{1,5}}\b)"
    rf"|(?i:литера?|лит|корпус|корп|блок|стр)[. ]{{1,2}}[А-ЯA-Z]\d?\b|\d{{1,2}}(?:-й)? (?:этаж|подъезд)\b"
    rf"|(?<=, )\d{{1,3}}(?=,|\n|$| \|))){{0,8}}"
)
_NUMBERED = re.compile(
    r"(?:дом[ае]?|д|квартир[аеыу]|кв)[. ]{0,2}(?:№ ?)?\d(?!\d\d?-\d\d-)|а/я ?№? ?\d+|пом\. ?[ivx\d]"
)
_BARE_STREET = re.compile(
    rf"(?:\b{_ORDINAL} |\b\d{{1,2}} (?:лет )?)?(?:\b[А-ЯЁ][\w-]{{0,30}}\.? ?){{0,2}}\b[А-ЯЁ][\w-]{{2,30}}"
    r"(?=,? (?:д\. ?|дом )?\d)"
)
_ADDRESS_CUE = re.compile(
    r"адрес|прожива|пропис|регистрац|зарегистр|жив[еу]|жительств|достав|квартир|подъе|приезж|забрать"
    r"|находит|объект|address"
)
_AFTER_CITY = re.compile(r"(?:\b(?:г|д|с|п|пос|дер)\.? ?[\w-]+|([\w-]+)), ?$")
_POSTCODE = re.compile(r"[1-6](?<![\w./-].)(?<!№ .)\d{5}(?![\w/-]|[.,]\d)")
_AFTER_POSTCODE = re.compile(
    r",?\s{1,2}(?:г\b|гор|респ|рф\b|росси|обл|пос|с\.|[а-я-]+ (?:обл|край|респ|ао\b)|(?:\w\. ?)?([а-я-]+))"
)
_BIRTHPLACE = re.compile(
    r"мест[оа] рождения[ :|—-]{1,4}|урожен(?:ец|ка|ца|ки|цу|ке|ку|цем|кой):? |родил(?:ся|ась)(?: [\d.]+"
    r"| \d+ \w+ \d+)?(?: года| г\.)? в (?!\d)|place of birth:? "
)
_PLACE_WORDS = re.compile(
    r"(?:(?:(?i:гор|г|с|д|п|пос|дер|ст|обл|респ|р-на?|пгт)\b\.?|город[ае]?|сел[оае]|деревн[яеи]|пос[её]л\w+"
    r"|станиц\w|област[ьи]|кра[йяе]|район[ае]?|республик\w"
    r"|(?!(?i:паспорт|инн|снилс|адрес|граждан|пол\b|дата))[А-ЯЁA-Z][\w-]+)(?![\w:])(?:,? )?){1,10}"
)
_BIRTHPLACE_FIELD = re.compile(r"^место рождения")
_ADDRESS_FIELD = re.compile(r"^(?:улица|дом|корпус|квартира|кв\.?|№ кв\w*\.?|индекс|почтовый индекс)$")


def _through_flat(text: str, position: int) -> int:
    """Where the house number and all after it end; `position` if there is none."""
    house = _HOUSE.match(text, position)
    rest = _REST.match(text, house.end() if house else position)
    return rest.end() if rest else position


def _starts_word(folded: str, offset: int) -> bool:
    return not folded[offset - 1 : offset].isalpha()


def _street(passage: Passage, kind: re.Match[str]) -> tuple[int, int] | None:
    text = passage.text
    loose = kind[0].startswith(_LOOSE_TYPES) and not kind[0].startswith(("просп", "переул", "шоссе", "пр-"))
    # 1C and the state address register put an abbreviated type after any name: Ленина ул, дом 5.
    pattern = (
        _ANY_NAME_BEFORE
        if _HOUSE_NEXT.match(text, kind.end()) and len(kind[0]) < 6 and not loose
        else _NAME_BEFORE
    )
    window = (text, max(0, kind.start() - 60), kind.start())
    before = pattern.search(*window) or _NAME_BEFORE.search(*window)
    after_type = _through_flat(text, kind.end())
    name = _NAME_AFTER.match(text, kind.end())
    proper_before = before and not before[0].islower()
    if (
        before
        and after_type > kind.end()
        and not (name and name[0].strip()[0].isdigit() and not proper_before)
    ):
        if proper_before or not loose or _NUMBERED.search(passage.folded, kind.end(), after_type):
            return before.start(), after_type
    if name:
        end = _through_flat(text, name.end())
        if end > name.end() or not (
            loose
            or "\n" in name[0][:2]
            or (
                text[kind.start()].isupper()
                and len(kind[0]) > 5
                and not kind[0].startswith(("улиц", "просп"))
            )
        ):
            ordinal = before and before[0][0].isdigit()
            return before.start() if before and ordinal else kind.start(), end
    elif name := _LOWER_NAME_AFTER.match(text, kind.end()):
        end = _through_flat(text, name.end())
        if end > name.end() and (not loose or _NUMBERED.search(passage.folded, name.end(), end)):
            return kind.start(), end
    if before and proper_before and not kind[0].startswith(("квартал", "лини", "вал", "st")):
        first = passage.token_range(before.start(), before.end())
        if first and (passage.capital_is_telling(first[0]) or not loose):
            return before.start(), kind.end()
    return None


def _is_place(word: str | None) -> bool:
    return bool(word and WORD.fullmatch(word) and analyse(fold(word)).place)


def _untyped(passage: Passage) -> Iterator[tuple[int, int]]:
    """Садовая, 12-5: a name and a number, where something says that it is an address."""
    for name in _BARE_STREET.finditer(passage.text):
        start, end = name.start(), _through_flat(passage.text, name.end())
        tokens = passage.tokens_in(*name.span())
        while len(tokens) > 1 and (
            tokens[0].word.place
            or _ADDRESS_CUE.match(tokens[0].word.text)
            or not tokens[0].word.tags.isdisjoint(("PREP", "VERB"))
            or (len(tokens[0].text) == 1 and tokens[0].text == "Г")
        ):
            tokens = tokens[1:]
            start = tokens[0].start
        if (
            end == name.end()
            or not tokens
            or tokens[-1].word.term
            or tokens[-1].is_acronym
            or is_defined_term(tokens[-1])
        ):
            continue
        word, before = tokens[-1].word, passage.before(start, 50).rpartition("\n")[2]
        city = _AFTER_CITY.search(before)
        street_like = word.name or "ADJF" in word.tags or "gent" in word.tags or not word.common
        street_like = (
            street_like
            and (word.name or not word.place)
            and not word.latin
            and not among_goods(passage, start)
        )
        numbered = re.search(
            r"\b(?:д|дом|кв|квартира|корп|оф|офис)[. ]{0,2}\d|\dк\d", passage.folded[name.end() : end]
        )
        cued = (city and (not city[1] or _is_place(city[1]))) or _ADDRESS_CUE.search(
            before + passage.header_at(start)
        )
        on_street = before.endswith((" на ", " с ", " по ")) and (
            word.surname or "ADJF" in tokens[0].word.tags or "Poss" in tokens[0].word.kinds
        )
        year = re.fullmatch(r",? (?:19|20)\d\d", passage.text[name.end() : end])
        if (
            numbered
            or (tokens[-1].text.endswith("ская") and not year and "," in passage.text[name.end() : end])
            or (street_like and (cued or on_street) and not year)
        ):
            yield start, end


def _spans(passage: Passage) -> Iterator[tuple[int, int, str]]:
    text, folded = passage.text, passage.folded
    for kind in _STREET_TYPE.finditer(folded):
        if _starts_word(folded, kind.start()) and (span := _street(passage, kind)):
            yield *span, "street"
    for kind in _SETTLEMENT.finditer(folded):
        name = _starts_word(folded, kind.start()) and _NAME_AFTER.match(text, kind.end())
        if (
            name
            and (end := _through_flat(text, name.end())) > name.end()
            and _NUMBERED.search(folded, name.end(), end)
        ):
            yield kind.start(), end, "village-house"
    for street in _ENGLISH.finditer(text):
        yield *street.span(), "street"
    for number in _HOUSE_AND_FLAT.finditer(folded):
        if name := _STREET_WORD.search(folded, max(0, number.start() - 32), number.start()):
            yield name.start(), _through_flat(text, number.start()), "street-without-type"
    for start, end in _untyped(passage):
        yield start, end, "street-without-type"
    for unit in _NUMBERED.finditer(folded):
        if _starts_word(folded, unit.start()) and not re.search(
            r"\b(?:\d|[iv]+|т\.) ?$", passage.before(unit.start(), 5)
        ):
            end = unit.end() if "/" in unit[0] else _through_flat(text, unit.start())
            if end > unit.start() and not re.search(r"(?:19|20)\d\d$", text[unit.start() : end]):
                yield unit.start(), end, "house-or-flat"
    for code in _POSTCODE.finditer(text):
        after, before = _AFTER_POSTCODE.match(folded, code.end()), passage.before(code.start(), 40)
        city = _AFTER_CITY.search(before)
        cued = re.search(r"(?:индекс|адрес[а-я ]{0,20})[ :|]{1,4}$", before) or (
            city and _is_place(city[1]) and text[code.end() : code.end() + 1] in ",.\n"
        )
        if cued or (after and (not after[1] or _is_place(after[1]))):
            yield *code.span(), "postcode"
    for cue in _BIRTHPLACE.finditer(folded):
        if place := _PLACE_WORDS.match(text, cue.end()):
            yield place.start(), place.start() + len(place[0].rstrip(", ")), "birthplace"
    for pattern, rule in ((_BIRTHPLACE_FIELD, "birthplace"), (_ADDRESS_FIELD, "address-column")):
        for field in passage.fields_named(pattern):
            if field.column or (pattern is _ADDRESS_FIELD and field.end - field.start < 25):
                yield field.start, field.end, rule


def find_addresses(passage: Passage) -> Iterator[Finding]:
    for start, end, rule in _spans(passage):
        # A full stop that ends the sentence is not the address's.
        stop = passage.text[end - 1] == "." and passage.text[end - 5 : end - 1].isalpha()
        yield Finding(start, end - stop, "ADDRESS", rule, Strength.CUED)


def find_places(passage: Passage) -> Iterator[Finding]:
    for start, end, kind in passage.entities:
        if kind == "LOC":
            yield Finding(start, end, "LOC", "ner")
    for token in passage.tokens:
        if token.capital and token.word.place and not token.word.common and not token.word.name:
            yield Finding(token.start, token.end, "LOC", "place-name")
