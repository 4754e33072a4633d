"""A text with nothing between its letters and digits, where a code looks the same however it was spaced."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import accumulate, compress

from ..records import Span

# Codes are filed under so many first characters. With more, a long register's index would take much memory.
BEGINNING = 4
# A run of digits, or of letters. A code starts and ends with a whole one.
_RUN = re.compile(r"([^\W_](?:(?<=\d)\d*|[^\W\d_]*))")
_CODE_GAP = re.compile(r"[^|\0]{0,3}")


class Squeezed:
    def __init__(self, folded: str) -> None:
        self._pieces = _RUN.split(folded)  # a gap, a run, a gap and so on
        self.text = "".join(self._pieces[1::2])

    @cached_property
    def _starts(self) -> list[int]:
        """Of each run in the squeezed text, and then its end."""
        return list(accumulate(map(len, self._pieces[1::2]), initial=0))

    @cached_property
    def _beginnings(self) -> list[str]:
        return [self.text[at : at + BEGINNING] for at in self._starts]

    @cached_property
    def _piece_ends(self) -> list[int]:
        return list(accumulate(map(len, self._pieces)))

    def places_of(self, beginnings: Container[str]) -> Iterator[int]:
        """Where a run starts with one of these, each of `BEGINNING` characters."""
        return compress(self._starts, map(beginnings.__contains__, self._beginnings))

    def as_code(self, start: int, end: int) -> Span | None:
        """This stretch in the folded text, if it ends with a run and has only short gaps inside a cell."""
        first, after = bisect_left(self._starts, start), bisect_left(self._starts, end)
        if self._starts[after : after + 1] != [end]:
            return None
        if not all(map(_CODE_GAP.fullmatch, self._pieces[2 * first + 2 : 2 * after : 2])):
            return None
        return self._piece_ends[2 * first], self._piece_ends[2 * after - 1]
