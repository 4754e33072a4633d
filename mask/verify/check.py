"""Looks for a user's own list of identifiers in a text."""

import re
from bisect import bisect_right
from typing import NamedTuple

from ..labels.syntax import blank_labels
from ..russian.legal_forms import without_legal_form
from ..russian.letters import fold, squeeze
from ..russian.names import parse_name
from ..russian.vocabulary import analyse
from ..text.list_cells import cells_of, identifying
from ..text.passage import passages
from ..text.shadow import Shadow
from ..text.watchlist import Watchlist, words_of

_BETWEEN_COMMAS = re.compile(r'(?:«[^«»]*»|"[^"]*"|[^,])+')
_ADDRESS_WORD = re.compile(
    r"(?i)(?<![\w.])(?:(?:ул|пер|наб|обл|пос|корп|стр|кв|оф|(?-i:[гдсш]))\."
    r"|(?:улица|проспект|пр-к?т|переулок|шоссе|область|район|р-н|дом|квартира)\b)"
)
_POSTCODE_OR_HOUSE = re.compile(r"\d{6}|\D+ \d{1,3}\w?")
_EMAIL = re.compile(r"[\w.+-]+@[\w.-]+\w")


class Leak(NamedTuple):
    list_line: int
    text_line: int


def _is_town_or_post(cell: str) -> bool:
    """Москва or бухгалтер, which a masked text rightly keeps."""
    found = [analyse(word) for word in words_of(cell)]
    return bool(found) and all((word.place and not word.name) or word.role for word in found)


def _is_part_of_address(part: str) -> bool:
    return bool(_ADDRESS_WORD.search(part) or _POSTCODE_OR_HOUSE.fullmatch(part))


def _names_beside_numbers(entry: str) -> list[str]:
    """In Тимур Валеев 500100732259, and not in ул. Пушкина, д. 5."""
    found = (word.strip(",()") for word in _ADDRESS_WORD.split(entry)[0].split())
    return [
        word
        for word in found
        if word.replace("-", "").isalpha() and word[0].isupper() and analyse(fold(word)).name
    ]


def _entries_in(line: str) -> list[str]:
    """Each cell, and what commas part in it: Валеев Тимур, 12.03.1985. An address stays whole."""
    entries: list[str] = []
    for cell in cells_of(line):
        if not entries or not _is_town_or_post(cell):
            entries.append(cell)
        if len(parts := identifying(_BETWEEN_COMMAS.findall(cell))) > 1:
            others = [part for part in parts if not _is_part_of_address(part)]
            # A line may well open with a company that is named after a place, but not if it is an address.
            first = others[:1] if others == parts else []
            entries += [part for part in others if part in first or not _is_town_or_post(part)]
    return entries


class CaseList:
    def __init__(self, entries: dict[int, str]) -> None:
        """`entries` are by their line in the list."""
        self._whole: Watchlist[int] = Watchlist()
        self._parts: Watchlist[int] = Watchlist()
        for line, entry in entries.items():
            for part in _entries_in(entry):
                self._add(Shadow(part).text, line)

    def _add(self, entry: str, line: int) -> None:
        entry = without_legal_form(entry)
        self._whole.add_typed(entry, line)
        for number in re.findall(r"\d(?:[ ()./-]{0,3}\d){5,}", entry) if "@" not in entry else ():
            digits = squeeze(number)
            if len(digits) == 10 or (len(digits) == 11 and digits[0] in "78"):
                self._whole.add_phone(digits, line)
            self._whole.add_code(digits, line)
        for address in _EMAIL.findall(entry):
            self._whole.add_code(address, line)
        for words in _names_beside_numbers(entry) if re.search(r"[\d@/]", entry) else [entry]:
            self._add_words(words, line)

    def _add_words(self, entry: str, line: int) -> None:
        found = words_of(entry)
        is_person = len(found) == 1 or any(analyse(word).name or len(word) == 1 for word in found)
        for piece in parse_name(entry).pieces:
            word = fold(entry[piece.start : piece.end])
            if not piece.initial and (is_person or not analyse(word).common) and not analyse(word).role:
                for half in {word, *(half for half in word.split("-") if len(half) > 3)}:
                    self._parts.add_phrase([half], line, [piece.part])

    def leaks(self, text: str) -> list[Leak]:
        shadow = Shadow(blank_labels(text))
        line_starts = [0, *(newline.end() for newline in re.finditer("\n", text))]
        found = set()
        for passage in passages(shadow.text):
            for hit in (*self._whole.search(passage), *self._parts.phrases(passage)):
                start, _ = shadow.in_source(passage.offset + hit.start, passage.offset + hit.end)
                found.add(Leak(hit.item, bisect_right(line_starts, start)))
        return sorted(found)
