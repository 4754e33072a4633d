"""Where the doubts stand in a masked text. Their own text goes into no report."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

from pii_ingest.mask.masker import Masked
from pii_ingest.mask.records import Doubt

from .records import Doubts


class Position(NamedTuple):
    """Both count from 1."""

    line: int
    column: int


def placed(masked: Masked) -> list[tuple[Doubt, list[Position]]]:
    """Each doubt with its places in the masked text, the likeliest first."""
    if not masked.doubts:
        return []
    ends = [replacement.end for replacement in masked.replacements]
    shifts = list(
        accumulate((len(new) - (end - start) for start, end, new in masked.replacements), initial=0)
    )
    line_starts = [0, *(newline.end() for newline in re.finditer("\n", masked.text))]

    def place(in_source: int) -> Position:
        offset = in_source + shifts[bisect_right(ends, in_source)]
        line = bisect_right(line_starts, offset)
        return Position(line, offset - line_starts[line - 1] + 1)

    return [(doubt, [place(start) for start, _ in doubt.places]) for doubt in masked.doubts]


def doubts_of(masked: Masked) -> Doubts:
    lines = {place.line for _, places in placed(masked) for place in places}
    return Doubts(len(masked.doubts), tuple(sorted(lines)))
