"""Names that are grown from their initials: И. П. Зотова, Тюрин АВ."""

import re

from ...records import Finding
from ...text.passage import Passage
from ...text.tokens import Token
from .name_reader import FUNCTION_WORDS, NameReader
from .surnames import surname_score

_RULE = "name-initials"
_NOT_INITIALS = frozenset("тд тп те тк тч гр нэ ио рс кс лс пп мп бу вт вг го".split())
_UNIT = re.compile(r"\b[ДКС]\. ?\d|\d [ВАГТ]\.[\n\v]|[А-Е],[А-Е]\.")  # a house, volts, a licence's classes
_CITY = re.compile(r"[нв]\. ?(?:новгород|тагил|челн|уренго|лук)|с\.[ -]{0,2}петербург")
_FULL_NAME = re.compile(r"ф\. ?и\. ?о")
_CELL_EDGE = re.compile(r"[|\n]|\d\. | —")


def _letters(reader: NameReader, first: int, last: int) -> str:
    return "".join(token.word.text for token in reader.tokens[first : last + 1])


def _last_initial(reader: NameReader, first: int) -> int:
    second = reader.letter_after(first)
    if not second or second.capital != reader.tokens[first].capital:
        return first
    is_double_name = reader.passage.gap(first + 1) == ".-" and reader.letter_after(first + 1)  # Х.-М. Б.
    return first + 2 if is_double_name else first + 1


def _after_surname(reader: NameReader, first: int, last: int) -> Finding | None:
    """Тюрин АВ, ЗАЯЦ О И. Such initials follow the surname, and are often a word or an abbreviation."""
    token, before = reader.tokens[first], reader.preceding(first)
    if not before or reader.passage.text.startswith("-", token.end):
        return None
    is_word = last == first and token.word.tags & FUNCTION_WORDS
    if before.text.isupper() and (is_word or len(before.text) < 3):
        return None
    after_role = first > 1 and reader.tokens[first - 2].word.role
    least = 1 if after_role or reader.dotted(first) else 4
    is_surname = surname_score(reader.passage, first - 1, [token]) >= least
    return reader.take(first - 1, last, _RULE) if is_surname else None


def _sloppy(reader: NameReader, first: int, last: int) -> Finding | None:
    """Two letters that lack their capitals or their dots."""
    third = reader.letter_after(last)
    if reader.tokens[first].capital:
        plausible = not (third and third.capital)  # П Р И К А З
    else:
        plausible = _letters(reader, first, last) not in _NOT_INITIALS
    return _after_surname(reader, first, last) if last > first and plausible else None


def _abbreviates_a_thing(passage: Passage, letter: Token) -> bool:
    return bool(
        _CITY.match(passage.folded, letter.start)
        or _UNIT.search(passage.text, max(0, letter.start - 2), letter.end + 3)
    )


def _proper(reader: NameReader, first: int, last: int) -> Finding | None:
    """Capitals with dots, on either side of the surname."""
    passage, is_single = reader.passage, first == last
    if is_single and _abbreviates_a_thing(passage, reader.tokens[first]):
        return None
    before, after = passage.gap(first - 1), passage.gap(last + 1)
    fills_cell = _CELL_EDGE.search(before) and _CELL_EDGE.search(after)
    fills_field = before == ": " and after.startswith(".\n")
    is_telling = not is_single and _letters(reader, first, last) not in ("мп", "ио")
    extent = reader.with_surname(first, last, 1 if fills_cell or fills_field or is_telling else 3)
    if not extent:
        return None
    found = [token.word for token in reader.tokens[extent[0] : extent[1] + 1]]
    if is_single and any(word.first and not word.surname for word in found):
        return None  # Фёдор Ш. is grown from his first name
    return reader.take(*extent, _RULE)


def from_initials(reader: NameReader, index: int) -> Finding | None:
    passage, token = reader.passage, reader.tokens[index]
    if len(token.text) == 2:
        may_be_initials = token.text.isupper() and not (token.word.term and passage.gap(index))
        return _after_surname(reader, index, index) if may_be_initials else None
    if not token.capital and not reader.dotted(index):
        return None
    if _FULL_NAME.search(passage.folded, max(0, token.start - 6), token.start + 7):
        return None
    grow = _proper if token.capital and reader.dotted(index) else _sloppy
    return grow(reader, index, _last_initial(reader, index))
