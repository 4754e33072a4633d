"""Restores a text that comes in chunks, and gives out only what no later chunk can change."""

import re
from collections.abc import Callable

from pii_ingest.mask.labels.syntax import sightings
from pii_ingest.mask.records import Replacement, apply
from pii_ingest.mask.restore.greetings import open_greeting
from pii_ingest.mask.restore.lines import REACH_AFTER, REACH_BEFORE
from pii_ingest.mask.restore.prepositions import open_preposition

_DECLINED = ("PERSON", "ORG")
_LONGEST_LABEL = 60
# An end that the next chunk could turn into a label: a word, an open bracket, or a run of digits.
_UNFINISHED = re.compile(r"\S*(?:[{\[].*|[+\d][\d\s.()‐‑‒–—−-]*)?$")
_UNCLOSED_LABEL = re.compile(r"\{+[^{}\s]*$")


class GrowingText:
    def __init__(self, restore_line: Callable[[str], list[Replacement]]) -> None:
        self._restore_line = restore_line
        self._line = ""
        self._given = 0  # how much of the line is out already

    def add(self, chunk: str) -> str:
        *ended, rest = chunk.split("\n")
        given = ""
        for piece in ended:
            self._line += piece
            given += self.finish() + "\n"
            self._line, self._given = "", 0
        self._line += rest
        return given + self._give(self._settled())

    def finish(self) -> str:
        return self._give(len(self._line))

    def break_off(self) -> str:
        """Like `finish`, but {{PERSON_1 may have been the start of {{PERSON_12}}, and is dropped."""
        self._line = _UNCLOSED_LABEL.sub("", self._line)
        return self.finish()

    def _settled(self) -> int:
        line = self._line
        unfinished = _UNFINISHED.search(line, max(0, len(line) - _LONGEST_LABEL))
        assert unfinished
        greeting = open_greeting(line)
        settled = unfinished.start() if greeting is None else min(greeting, unfinished.start())
        for seen in sightings(line):
            waits_for_case = seen.type in _DECLINED and seen.end + REACH_AFTER > len(line)
            if seen.start >= self._given and (waits_for_case or seen.end >= settled):
                settled = min(seen.start, settled)
                break
        preposition = open_preposition(line, settled)
        return settled if preposition is None else preposition

    def _give(self, upto: int) -> str:
        start = self._given
        if upto <= start:
            return ""
        text = self._line[start:upto]
        # Choosing a case is costly, and most pieces have no label in them or after them.
        if any(start <= seen.start for seen in sightings(self._line)):
            found = [r for r in self._restore_line(self._line) if start <= r.start < upto]
            text = apply(text, [Replacement(r.start - start, r.end - start, r.text) for r in found])
        self._line, self._given = self._line[max(0, upto - REACH_BEFORE) :], min(upto, REACH_BEFORE)
        return text
