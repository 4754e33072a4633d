"""Looks for a user's own list of identifiers in a text."""

import re
from bisect import bisect_right
from typing import NamedTuple

from ..labels.syntax import blank_labels
from ..russian.legal_forms import without_legal_form
from ..russian.letters import fold, squeeze
from ..russian.names import parse_name
from ..russian.vocabulary import analyse
from ..text.passage import passages
from ..text.shadow import Shadow
from ..text.watchlist import Watchlist, words_of


class Leak(NamedTuple):
    list_line: int
    text_line: int


class CaseList:
    def __init__(self, entries: dict[int, str]) -> None:
        """`entries` are by their line in the list."""
        self._whole: Watchlist[int] = Watchlist()
        self._parts: Watchlist[int] = Watchlist()
        for line, entry in entries.items():
            self._add(Shadow(entry).text, line)

    def _add(self, entry: str, line: int) -> None:
        entry = without_legal_form(entry)
        self._whole.add_typed(entry, line)
        for number in re.findall(r"\d(?:[ ()./-]{0,3}\d){5,}", entry) if "@" not in entry else ():
            digits = squeeze(number)
            if len(digits) == 10 or (len(digits) == 11 and digits[0] in "78"):
                self._whole.add_phone(digits, line)
            self._whole.add_code(digits, line)
        if re.search(r"[\d@/]", entry):
            return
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
