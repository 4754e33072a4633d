"""Where a tool's argument quotes a text that was sent, it gets that text's own spelling back.

Grammar would write «Мухина Ольга Павловна» where the file has «МУХИНОЙ О.П.», and an agent's edit would miss.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from pii_ingest.mask.labels.syntax import LABEL
from pii_ingest.mask.records import Replacement, Span, apply

from .together import Edited

# How many places are compared for one quotation, and how far around each its neighbouring lines are sought.
_MOST_PLACES, _NEIGHBOUR_REACH = 50, 200
# A line without its indent, and without the mark that a patch puts before it.
_LINE = re.compile(r"^(?:[+-](?!7 000))?[^\S\n]*+(.*\S)", re.MULTILINE)
# A label in a path or in code, and a label with the word before it.
_IN_WORD = re.compile(rf"(?:(?<![^\s\"'`])[^\s\"'`]{{1,200}}?)?(?:{LABEL.pattern})[^\s\"'`]*")
_AFTER_WORD = re.compile(rf"\b\w+[^\w\n{{+]{{1,4}}(?:{LABEL.pattern})")


class _MaskedText(NamedTuple):
    masked: str
    spellings: list[Replacement]  # by offsets into `masked`


def _with_spellings(edited: Edited) -> _MaskedText:
    spellings, shift = [], 0
    for start, end, label in edited.replacements:
        spellings.append(Replacement(start + shift, start + shift + len(label), edited.source[start:end]))
        shift += len(label) - (end - start)
    return _MaskedText(apply(*edited), spellings)


def _spellings(text: _MaskedText, start: int, end: int) -> list[Replacement] | None:
    """The spellings between the offsets, or None if one is cut by them."""
    first = bisect_right(text.spellings, start, key=lambda one: one.end)
    inside = text.spellings[first : bisect_left(text.spellings, end, key=lambda one: one.start)]
    return inside if inside and start <= inside[0].start and inside[-1].end <= end else None


def _shifted(spellings: list[Replacement], shift: int) -> list[Replacement]:
    return [Replacement(start + shift, end + shift, spelling) for start, end, spelling in spellings]


def _is_added(line: re.Match[str]) -> bool:
    return line[0].startswith("+") and line.start(1) > line.start()


def _has_words(fragment: str) -> bool:
    return any(map(str.isalnum, LABEL.sub("", fragment)))


def with_non_overlapping(found: list[Replacement], others: Iterable[Replacement]) -> list[Replacement]:
    """Adds the others that overlap nothing found. Both are in order."""

    def is_free(other: Replacement) -> bool:
        following = bisect_right(found, other.start, key=lambda one: one.end)
        return following == len(found) or other.end <= found[following].start

    return sorted([*found, *filter(is_free, others)])


class Quotes:
    def __init__(self) -> None:
        # The texts that have each label, the oldest first.
        self._sent: defaultdict[str, list[_MaskedText]] = defaultdict(list)
        self._written: defaultdict[str, list[_MaskedText]] = defaultdict(list)

    def add_sent(self, texts: list[Edited]) -> None:
        for text in map(_with_spellings, texts):
            for label in set(LABEL.findall(text.masked)):
                self._sent[label].append(text)

    def add_written(self, masked: str, values: list[Replacement]) -> None:
        """An argument as it was restored. An agent may edit a file that it wrote, without reading it."""
        if LABEL.fullmatch(masked):  # a name alone was a query, and no file's text
            return
        for label in set(LABEL.findall(masked)):
            self._written[label].append(_MaskedText(masked, values))

    def _places(self, fragment: str, label: str) -> Iterator[tuple[_MaskedText, int, list[Replacement]]]:
        for text in chain(reversed(self._sent[label]), reversed(self._written[label])):
            at = -1
            while (at := text.masked.find(fragment, at + 1)) >= 0:
                if spellings := _spellings(text, at, at + len(fragment)):
                    yield text, at, spellings

    def _quoted(self, value: str, span: Span, above: str = "", below: str = "") -> list[Replacement]:
        """The spellings for a stretch of `value`. The lines around it choose among equal places."""
        fragment = value[slice(*span)]
        if not (label := LABEL.search(fragment)):
            return []

        def likeness(place: tuple[_MaskedText, int, object]) -> int:
            (masked, _), start, _ = place
            end = start + len(fragment)
            is_whole_line = masked[start - 1 : start] in "\n\t" and masked[end : end + 1] in "\r\n"
            previous = masked[max(0, start - len(above) - _NEIGHBOUR_REACH) : start].split("\n")[-2:][0]
            following = masked[end : end + len(below) + _NEIGHBOUR_REACH].split("\n")[:2][-1]
            return is_whole_line + (above in previous) + (below in following)

        best = max(islice(self._places(fragment, label[0]), _MOST_PLACES), key=likeness, default=None)
        return _shifted(best[2], span[0] - best[1]) if best else []

    def repeated(self, line: str) -> list[Replacement]:
        """The spellings for a line of an answer, or a stretch of one, that repeats a line of the input."""
        labels = list(LABEL.finditer(line))
        for text in reversed(self._sent[labels[0][0]]) if labels and _has_words(line) else ():
            at = text.masked.find(line)
            if at >= 0 and (len(line) > _NEIGHBOUR_REACH or text.masked[at - 1 : at] in "\n"):
                return _shifted(_spellings(text, at + labels[0].start(), at + labels[-1].end()) or [], -at)
        return []

    def spellings(self, value: str, is_sought: bool) -> list[Replacement]:
        """For the labels that `value` quotes. A label alone is a quotation only if the tool will seek it."""
        if not is_sought and not LABEL.sub("", value).strip():
            return []
        if whole := self._quoted(value, (0, len(value))):
            return whole
        lines = list(_LINE.finditer(value))
        # The lines that a patch adds are not in the file, so they are nobody's neighbours.
        old = [line for line in lines if not _is_added(line)]
        found: list[Replacement] = []
        for line in filter(lambda line: LABEL.search(line[1]), lines):
            after = bisect_right(old, line.start(), key=lambda other: other.start())
            above = old[after - 2][1] if after > 1 else ""
            below = old[after][1] if after < len(old) else ""
            found += self._in_line(line, above, below, is_sought)
        return found

    def _in_line(self, line: re.Match[str], above: str, below: str, is_sought: bool) -> list[Replacement]:
        # A letter may have a name alone on a line. In a patch, such a line has a mark before it.
        is_quotable = is_sought or line.start(1) > line.start() or _has_words(line[1])
        if is_quotable and (whole := self._quoted(line.string, line.span(1), above, below)):
            return whole
        found: list[Replacement] = []
        for pattern in (_IN_WORD, _AFTER_WORD):
            parts = [
                part.span() for part in pattern.finditer(line.string, *line.span(1)) if _has_words(part[0])
            ]
            quoted = (self._quoted(line.string, part, above, below) for part in parts)
            found = with_non_overlapping(found, chain.from_iterable(quoted))
        return found
