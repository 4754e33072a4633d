"""A street that says what it is: «ул. Мира, 5», «Ленинский пр-т, 5»."""

import re
from collections.abc import Iterator

from ...records import Span
from ...russian.letters import fold
from ...russian.vocabulary import is_place
from ...text.passage import Passage
from ..identifiers.dictated import NUMBER_WORD
from .houses import KILOMETRE, is_called_a_house, through_flat

_STREET_TYPE = re.compile(
    r"(?:улиц[аеыу]|улицей|проспект[аеу]?|переул(?:ок|к[аеу])|бульвар[аеу]?|набережн(?:ая|ой|ую)|шоссе"
    r"|проезд[ае]?|тупик[ае]?|площад[ьи]|алле[яие]|тракт[ае]?|микрорайон[ае]?|квартал[ае]?|лини[яи]|вал"
    r"|спуск|просека?|городок|пр ?- ?к?т|пр-д|б ?- ?р|кв-л|мкрн?|м/?к?р?[-/]н|съезд|пром(?:зон[аеы]|узел)"
    r"|ул|ul|ulitsa|prospekt|street|avenue|тр-т|жк(?! рф))\b(?:(?<![а-я]{5})\.)?"
    r"|(?:пр|просп|пер|наб|бул|бульв|тер|пл|ш|туп|пр-кт|st|str|ave|per)(?:\.|\b(?=[ ,]))"
)
# These are ordinary words too, and count only with a proper name or a house number.
_LOOSE_TYPE = re.compile(
    r"(?!просп|переул|шоссе|пр-)(?:площад|квартал|лини|вал|спуск|съезд|городок|тупик|тер|пр|пер|пл|ш|st|ave)"
)
ORDINAL = r"\d{1,4}(?:-?(?:я|й|ая|ый|ой|го|ого|е|ти|летия))"
_PROPER = r"(?!(?i:д|дом|кв|корп|стр|г|оф|инн|тел|d|kv)\b)[А-ЯЁA-Z][\w'-]{0,30}\.?"
_TITLE = r"(?i:им\.|имени|лет|летия|академика|маршала|генерала|героя|героев|братьев|адмирала|де|и)"
_NAME_AFTER = re.compile(
    r" ?«[^»\n]{2,40}»|[ \n:]{0,2}"
    # 2-я, 40 лет, академика
    rf"(?:(?:{ORDINAL}|\d{{1,4}}(?= (?:лет|[А-Я][а-яА-Я]{{2}}))|{_TITLE})[ \n]?){{0,3}}"
    # Карла Маркса, К.Маркса
    rf"{_PROPER}(?:(?:(?<![\w-]{{3}}\.)[ \n]|(?<=\b\w\.))(?:(?:{_TITLE}|ак\.) )?{_PROPER}(?![:\w])){{0,3}}"
    # Красный путь, 5
    rf"(?: {ORDINAL}\b| [а-яё]{{3,12}}(?<!дом)(?<!доме)(?=, (?:д\.? ?)?\d| \d{{1,3}}[а-я]?-\d))?"
)
_SMALL_NAME_AFTER = re.compile(
    r" ?(?:\d{1,3}(?:-\w{1,2})? )?[а-яё-]{3,25}(?: [а-яё-]{3,25})??"
    rf"(?=,? (?:д\.? ?)?\d|,? дом | {NUMBER_WORD})"
    r"| ?\d{1,3}(?:-?[а-я])?(?=,? ?(?i:д|дом)\b)"  # мкр. 7, д. 5
)
_KILOMETRE_AFTER = re.compile(rf" ?{KILOMETRE}")
_ADJECTIVE_BEFORE = re.compile(
    rf"(?:\b{ORDINAL} )?(?:\b(?:[БМ]\. ?|(?:Больш|Мал|Нов|Стар|Верхн|Нижн|Средн)[а-я]{{2,3}} ))?"
    r"\b(?:[А-ЯЁа-яё][\w-]{1,30}(?i:ая|яя|ий|ый|ой|ое|ее|ом|ем|ую|ого|ому|ов|ев|ин)"
    rf"|[A-Z][A-Za-z]{{2,30}}|{ORDINAL}|(?:(?<=, )|(?<=\| ))\d{{1,3}})[ \n]$"
)
_ANY_NAME_BEFORE = re.compile(
    r"(?:\b\d{1,4}(?:-\w{1,2})? )?(?:\b(?!Г )[А-ЯЁA-Z][\w.-]{0,30} ){0,2}\b[А-ЯЁA-Z][\w-]{1,30} $"
)
_HOUSE_NEXT = re.compile(r",\s?(?i:д|дом|apt)?[. №]{0,3}\d| (?:Д )?\d{1,3}\w?(?: К(?:В|ОРП)?\b|//)")
_HOUSE_BEFORE = re.compile(
    r"(?:№ ?|(?<=\bдом[аеу] )|(?<=\bдом )|\bд\. ?)\d{1,4}(?:-?[А-я]|/\d+)?\s(?i:по|на)\s$"
)
_VILLAGE = re.compile(
    r"(?:дер\.|д\.|с\.|пос\.|п\.|х\.|ст-ца|деревн[яеи]|сел[оеа]|посел(?:ок|ке)|хуторе?) ?(?=[а-я])"
)
_END = re.compile(r"\.?(?:\n|$)|[,;)]| \|")
_IN_LATIN = (
    re.compile(
        r"\d(?<![\w./].)[\d/]{0,6} (?:[A-Z][a-z]{1,30} ){1,3}"
        r"(?:St|Street|Ave|Avenue|Road|Rd|Lane|Drive|Blvd|Prospekt)\b\.?(?:, (?i:apt|suite|flat)\.? ?\d+)?"
    ),
    re.compile(
        r"(?:Apt\.? ?\d{1,4}, \d|\d)[\d/]{0,6},? (?:Ulitsa|[Uu]l\.|Prospekt|Pereulok)"
        r"(?: [A-Z][a-z']{1,30}){1,3}"
    ),
    re.compile(
        r"[A-Z][a-zäöü]{2,25}[ -]?(?:[Ss]tra(?:ss|ß)e|[Ss]tr\.|katu|gatan|iela|weg|straat)"
        r" \d{1,3}(?: ?[A-Z]\b(?: \d{1,3})?)?"
    ),
)


class _Street:
    """A word such as «ул.», and the names that may go with it on either side."""

    def __init__(self, passage: Passage, kind: re.Match[str]) -> None:
        self._passage, self._text, self._kind = passage, passage.text, kind
        self._loose = bool(_LOOSE_TYPE.match(kind[0]))
        self._before, self._after = self._name_before(), _NAME_AFTER.match(passage.text, kind.end())

    def _name_before(self) -> re.Match[str] | None:
        kind = self._kind
        window = (self._text, max(0, kind.start() - 60), kind.start())
        # 1C and the state address register put an abbreviated type after any name: Ленина ул, дом 5.
        any_name = _HOUSE_NEXT.match(self._text, kind.end()) and len(kind[0]) < 6 and not self._loose
        return (_ANY_NAME_BEFORE.search(*window) if any_name else None) or _ADJECTIVE_BEFORE.search(*window)

    def _sure_house(self, position: int) -> int | None:
        """Where the house after this position ends, if it cannot be a count of something."""
        end = through_flat(self._text, position)
        is_sure = end > position and (
            not self._loose or is_called_a_house(self._passage.folded[position:end])
        )
        return end if is_sure else None

    def _named_before(self) -> Span | None:
        """Ленинский проспект, 5."""
        if not self._before:
            return None
        position = self._kind.end()
        if self._before[0].islower():
            number_is_name = self._after and self._after[0].strip()[0].isdigit()  # на тихой улице 8 Марта
            end = None if number_is_name else self._sure_house(position)
        else:
            end = through_flat(self._text, position)
        return (self._before.start(), end) if end and end > position else None

    def _named_after(self) -> Span | None:
        """Улица Мира, with or without a house."""
        kind, name = self._kind, self._after
        if not name:
            small = _SMALL_NAME_AFTER.match(self._text, kind.end())
            end = self._sure_house(small.end()) if small else None
            return (kind.start(), end) if end else None
        end = through_flat(self._text, name.end())
        a_title = self._text[kind.start()].isupper() and len(kind[0]) > 5
        a_title = a_title and not kind[0].startswith(("улиц", "просп"))
        of_a_city = kind[0] == "улицы" and is_place(fold(name[0].strip(" .")))
        if end == name.end() and (self._loose or a_title or of_a_city or "\n" in name[0][:2]):
            return None
        has_ordinal = self._before and self._before[0][0].isdigit()
        return self._before.start() if self._before and has_ordinal else kind.start(), end

    def _without_house(self) -> Span | None:
        """На Тверской улице."""
        before, kind = self._before, self._kind
        if not before or before[0].islower() or kind[0].startswith(("квартал", "лини", "вал", "st")):
            return None
        words = self._passage.token_range(*before.span())
        is_name = words and (not self._loose or self._passage.capital_is_telling(words[0]))
        return (before.start(), kind.end()) if is_name else None

    def span(self) -> Span | None:
        kind = self._kind
        if kind[0] == "ш." and self._text[kind.end() : kind.end() + 1].isdigit():
            return None  # a fabric's width
        if not (self._before or self._after or self._loose) and _KILOMETRE_AFTER.match(
            self._text, kind.end()
        ):
            return kind.start(), through_flat(self._text, kind.end())
        return self._named_before() or self._named_after() or self._without_house()


def find_streets(passage: Passage) -> Iterator[Span]:
    text = passage.text
    for kind in passage.word_matches(_STREET_TYPE):
        if span := _Street(passage, kind).span():
            house = _HOUSE_BEFORE.search(text, max(0, span[0] - 30), span[0])
            yield house.start() if house else span[0], span[1]
    for pattern in _IN_LATIN:
        yield from (street.span() for street in pattern.finditer(text))


def find_village_houses(passage: Passage) -> Iterator[Span]:
    """Where there are no streets, the village's name does their work."""
    for kind in passage.word_matches(_VILLAGE):
        if name := _NAME_AFTER.match(passage.text, kind.end()):
            end = through_flat(passage.text, name.end())
            number = passage.folded[name.end() : end]
            ends_address = number.startswith(", ") and _END.match(passage.text, end) and "дер" in kind[0]
            if ends_address or is_called_a_house(number):
                yield kind.start(), end
