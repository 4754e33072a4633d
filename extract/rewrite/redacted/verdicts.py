"""Turns replacements in the Markdown into a verdict for each printed character."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Iterable
from itertools import groupby

from ...errors import ExtractError
from ...located import Slot
from ...readers.pdf.places import PlacedPage
from .records import KEPT, UNREAD, Mark, Replacements

# Nobody has read a word whose characters do not say what its glyphs show. One alone is a bullet.
_MEANINGLESS = re.compile(r"[\ufffd\ue000-\uf8ff\x00-\x1f]{2,}")
# «Страница 2 из 8», «— 2 —», or a part of one: the count of pages may be drawn apart from the rest.
_PAGE_NUMBER = re.compile(r"(?i)(?:(?:стр\.?|страница|лист|page|из|of|[-— /])*(?:\d{1,4}(?!\d))?){2}[-— ]*")


def _slot(text: str) -> Slot | None:
    spans: list[tuple[int, int, Slot, int]] = getattr(text, "spans", [])
    return spans[0][2] if spans else None


class Verdicts:
    def __init__(self, text: str, located: str, pages: list[PlacedPage], replacements: Replacements) -> None:
        """`located` is the second reading of the pages, and `text` the first, which was masked."""
        if not text.startswith(located.rstrip("\n")):
            raise ExtractError(
                "the file read differently the second time, so its copy cannot be trusted",
                code="unsteady-reading",
            )
        self._replacements = replacements
        self._by_slot: dict[Slot | None, array[int]] = {}
        # A merged cell is said in each of its rows and printed once, so its values share the last one's box.
        self._repeated: set[int] = set()
        ends, page_slots = [end for _, end, _ in replacements], {_slot(page.text) for page in pages}
        body_end = printed_end = 0
        for start, end, slot, at in getattr(located, "spans", []):
            verdicts = self._of_slot(slot, len(slot.text))
            self._raise(verdicts, at, at + end - start, KEPT)
            for index in range(bisect_right(ends, start), len(ends)):
                first, last, _ = replacements[index]
                if first >= end:
                    break
                self._raise(verdicts, at + max(first, start) - start, at + min(last, end) - start, index)
            body_end, printed_end = max(body_end, end * (slot in page_slots)), max(printed_end, end)
        self._without_box = {index for index, (start, _, _) in enumerate(replacements) if start < body_end}
        self._without_box -= self._repeated
        self.has_unprinted_text = "\n\n## " in text[printed_end:]

    def _of_slot(self, slot: Slot | None, length: int) -> "array[int]":
        if slot not in self._by_slot:
            self._by_slot[slot] = array("i", [UNREAD]) * length
        return self._by_slot[slot]

    def _raise(self, verdicts: "array[int]", start: int, end: int, verdict: int) -> None:
        for index in range(start, end):
            lesser, verdicts[index] = sorted((verdicts[index], verdict))
            if KEPT < lesser < verdicts[index]:
                self._repeated.add(lesser)

    def of(self, placed_text: str) -> list[int]:
        """One for each character. A page's number is kept, though the Markdown drops it."""
        verdicts = self._of_slot(_slot(placed_text), len(placed_text)).tolist()
        for match in _MEANINGLESS.finditer(placed_text):
            verdicts[slice(*match.span())] = [
                v if v != KEPT else UNREAD for v in verdicts[slice(*match.span())]
            ]
        words = re.finditer(r"\S+", placed_text)
        for is_unread, group in groupby(words, key=lambda word: verdicts[word.start()] == UNREAD):
            run = list(group)
            start, end = run[0].start(), run[-1].end()
            if (
                is_unread
                and max(verdicts[start:end]) == UNREAD
                and _PAGE_NUMBER.fullmatch(placed_text, start, end)
            ):
                verdicts[start:end] = [KEPT] * (end - start)
        return verdicts

    def label(self, verdict: int) -> str:
        return self._replacements[verdict][2]

    def labelled(self, marks: Iterable[Mark]) -> list[Mark]:
        """The marks with labels in place of values."""
        return [
            mark._replace(text=self.label(mark.verdict)) if mark.verdict > KEPT else mark for mark in marks
        ]

    def settle(self, verdicts: Iterable[int]) -> None:
        """These were found on a page, and are dealt with."""
        self._without_box.difference_update(verdicts)

    def check_all_settled(self, text: str) -> None:
        if self._without_box:
            start = self._replacements[min(self._without_box)][0]
            raise ExtractError(
                "a value in line {line} has no place on the page, so no redacted copy can be trusted",
                code="no-box",
                line=text.count("\n", 0, start) + 1,
            )
