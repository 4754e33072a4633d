"""Addresses from the street to the flat, postcodes and places of birth. The city stays."""

import re
from collections.abc import Iterator

from ...records import Finding, Span, Strength
from ...russian.vocabulary import is_place
from ...text.passage import Passage
from ..identifiers.birthdates import ANY_DATE
from .houses import find_lone_units
from .streets import find_streets, find_village_houses

_STREET_FINDERS = (
    (find_streets, "street"),
    (find_village_houses, "village-house"),
    (find_lone_units, "house-or-flat"),
)
# Either a word such as «г.» with its name, or one word that must be a place.
_AFTER_CITY = re.compile(r"(?:\b(?:г|д|с|п|пос|дер)\.? ?[\w-]+|([\w-]+)), ?$")
_POSTCODE = re.compile(r"[0-6](?<![\w.-].)(?<!\w/.)(?<!№ .)\d{5}(?![\w/-]|[.,]\d)")
_AFTER_POSTCODE = re.compile(
    r",?\s{1,2}(?:г\b|гор|респ|рф\b|росси|обл|пос|с\.|[а-я-]+\s(?:обл|край|респ|ао\b)|(?:\w\. ?)?([а-я-]+))"
)
_BIRTHPLACE = re.compile(
    r"мест[оа] рожд(?:ения|\.)[ :|—-]{1,4}|урожен(?:ец|ка|ца|ки|цу|ке|ку|цем|кой):? |м\. ?р\.:? "
    r"|род(?:\.|ился|илась)(?: [\d.]+| \d+ \w+ \d+)?(?: года| г\.)? в (?!\d)|родом из |place of birth:? "
    r"|born (?:\w+ ){0,4}in "
)
_PLACE_WORDS = re.compile(
    rf"(?:{ANY_DATE}(?: ?г\.| года)?,? )?((?:(?:(?i:гор|г|с|д|п|у|х|а|аул|ст-ца|пос|дер|ст|обл|респ|р-на?"
    r"|пгт)\b\.?|город[ае]?|сел[оае]|деревн[яеи]|пос[её]л\w+|станиц\w|област[ьи]|кра[йяе]|район[ае]?"
    r"|республик\w|(?!(?i:паспорт|инн|снилс|адрес|граждан|пол\b|дата))[А-ЯЁA-Z][\w-]+)(?![\w:])"
    r"(?:,? )?){1,10})"
)
_BIRTHPLACE_FIELD = re.compile(r"^место рождения")
_ADDRESS_FIELD = re.compile(
    r"^(?:(?:№|номер) )?(?:улица|дома?|корпус|квартир[аы]|кв\.?|офис|индекс|почтовый индекс|street|house"
    r"|apartment|zip|postal[ _]code)(?: \([^)]*\))?$"
)
_TOWN = re.compile(
    r"\b(?:г|гор|город|обл|область|край|респ|республика|р-н|район|с|село|п|пос|пгт|д|дер|ст|аул|х|рп|ао|го)\b"
)
_PIECES_BEFORE = re.compile(r"(?:^|(?<=[,:|\n\v]))[^,:;|()«»\"\n\v]*(?=,|$)")
_AFTER_REGION = re.compile(r"\b(?:обл\.?|область|край|респ\.|республика|рф|г\. ?[\w-]+(?: [\w-]+)?), $")
_PIECE_END = re.compile(r"[,.;\n\v]|$| [А-Я|]")
_ON_THE_WAY = re.compile(r",? ?[^\d:;|\n]{0,70}")


def _from_town(passage: Passage, start: int) -> int:
    """Short pieces between a town and a street are the address too: «Тула, промзона № 2, …»."""
    floor = max(0, start - 100)
    pieces = [piece.span() for piece in _PIECES_BEFORE.finditer(passage.text, floor, start)]
    earliest = start
    for left, right in pieces[:-4:-1]:
        if passage.text[right:earliest].strip(" ") not in ("", ","):
            break
        tokens = passage.tokens_in(left, right)
        if right < start and tokens and (tokens[-1].word.place or _TOWN.search(passage.folded, left, right)):
            return earliest
        is_prose = any(token.word.role or token.word.tags & {"VERB", "PREP", "CONJ"} for token in tokens)
        if len(tokens) > 3 or is_prose or re.search(r"\d{4}", passage.text[left:right]):
            break
        if right == start and any(token.word.place or _TOWN.match(token.word.text) for token in tokens):
            break
        earliest = right - len(passage.text[left:right].lstrip())
    return start


def _postcodes(passage: Passage, street_starts: set[int], street_ends: set[int]) -> Iterator[Span]:
    for code in _POSTCODE.finditer(passage.text):
        after, before = _AFTER_POSTCODE.match(passage.folded, code.end()), passage.before(code.start(), 40)
        before_town = after and (not after[1] or is_place(after[1]))
        city, ends_piece = (
            _AFTER_CITY.search(before.rstrip(", ") + ","),
            bool(_PIECE_END.match(passage.text, code.end())),
        )
        after_town = ends_piece and ((city and is_place(city[1])) or _AFTER_REGION.search(before))
        way = _ON_THE_WAY.match(passage.text, code.end())
        before_street = way and ends_piece and not street_starts.isdisjoint(range(code.end(), way.end() + 1))
        after_street = ends_piece and not street_ends.isdisjoint(range(code.start() - 30, code.start()))
        cued = re.search(r"(?:индекс|адрес[а-я ]{0,20}|нахождени[яе])[ :|]{1,4}$", before)
        if cued or before_street or (code[0][0] != "0" and (before_town or after_town or after_street)):
            yield code.span()


def _birthplaces(passage: Passage) -> Iterator[Span]:
    for cue in _BIRTHPLACE.finditer(passage.folded):
        if place := _PLACE_WORDS.match(passage.text, cue.end()):
            yield place.start(1), place.start(1) + len(place[1].rstrip(", "))
    yield from ((field.start, field.end) for field in passage.fields_named(_BIRTHPLACE_FIELD) if field.column)


def _spans(passage: Passage) -> Iterator[tuple[Span, str]]:
    streets = [(span, rule) for finder, rule in _STREET_FINDERS for span in finder(passage)]
    for (start, end), rule in streets:
        yield (_from_town(passage, start), end), rule
    starts, ends = ({span[side] for span, _ in streets} for side in (0, 1))
    yield from ((span, "postcode") for span in _postcodes(passage, starts, ends))
    yield from ((span, "birthplace") for span in _birthplaces(passage))


def find_addresses(passage: Passage) -> Iterator[Finding]:
    for (start, end), rule in _spans(passage):
        # A full stop that ends the sentence is not the address's.
        stop = passage.text[end - 1] == "." and passage.text[end - 5 : end - 1].isalpha()
        yield Finding(start, end - stop, "ADDRESS", rule, Strength.CUED)
    for field in passage.fields_named(_ADDRESS_FIELD):
        if field.column or field.end - field.start < 25:
            is_sure = field.column or passage.text[field.start].isdigit()
            strength = Strength.SURE if is_sure else Strength.CUED
            yield Finding(field.start, field.end, "ADDRESS", "address-column", strength)


def find_places(passage: Passage) -> Iterator[Finding]:
    for start, end, kind in passage.entities:
        if kind == "LOC":
            yield Finding(start, end, "LOC", "ner")
    for token in passage.tokens:
        if token.capital and token.word.place and not token.word.common and not token.word.name:
            yield Finding(token.start, token.end, "LOC", "place-name")
