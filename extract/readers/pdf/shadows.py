"""Text that is printed twice, for a shadow or for bold. PDFium may shuffle the letters of the two."""

from itertools import pairwise

import pypdfium2.raw as raw

from ...geometry import Box
from ...page import PageWord
from .objects import Drawn

_FARTHEST = 2.5  # points between the two prints
_COMPARED = 50  # keeps a page of equal texts linear


def has_overprinted_words(words: list[PageWord]) -> bool:
    return any(
        word.left < before.right - _FARTHEST
        and word.right > before.left
        and abs(word.bottom - before.bottom) < _FARTHEST
        for before, word in pairwise(words)
    )


def _is_over(upper: Box, lower: Box) -> bool:
    """A narrow letter that is typed twice, as in «ll», stands as near, but beside the first."""
    across, down = abs(upper.left - lower.left), abs(upper.top - lower.top)
    return across < min(_FARTHEST, upper.width * 0.9) and down < min(_FARTHEST, upper.height * 0.9)


def without_shadows(objects: list[Drawn]) -> list[Drawn]:
    """Switches off each text that another of the very same size is printed over. Gives all the rest."""
    above: dict[tuple[float, float], list[Box]] = {}
    kept = []
    for drawn in reversed(objects):
        if drawn.kind == raw.FPDF_PAGEOBJ_TEXT and not drawn.is_invisible_text():
            box = drawn.bounds()
            same_size = above.setdefault((round(box.width, 1), round(box.height, 1)), [])
            if any(_is_over(upper, box) for upper in same_size[-_COMPARED:]):
                drawn.show(False)
                continue
            same_size.append(box)
        kept.append(drawn)
    return kept[::-1]
