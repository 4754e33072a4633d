"""Where each character of the Markdown is printed. Only a redacted copy needs to know."""

from array import array
from dataclasses import dataclass, field, replace
from itertools import accumulate, chain

from ...geometry import Box, Point
from ...located import cut, located
from ...ocr.scan import Scan
from ...page import NOWHERE, Page


def _place(text: str) -> str:
    """A page is painted anew, so nothing is ever written back into its text."""
    return located(text, write=lambda _: None)


@dataclass(repr=False)
class PlacedField:
    """A form's value or a note that is drawn on the page by an annotation."""

    text: str
    box: Box


@dataclass(repr=False)
class PlacedPage:
    """It is kept for every page, so it is small: one string and one array."""

    text: str  # the words in the order of drawing, each with a space after it
    origins: "array[float]"  # x and y for each character of `text`
    hidden: list[Point]
    has_ocr_layer: bool
    has_shadows: bool
    scan: Scan | None
    # For each word that OCR read: where it starts in `text`, and its index among the scan's words.
    recognised: "array[int]"
    fields: list[PlacedField] = field(default_factory=list)


class Places:
    """Gives texts back as `Located` strings, and remembers where they are printed."""

    def __init__(self) -> None:
        self.pages: list[PlacedPage] = []

    def add_page(self, page: Page, scan: Scan | None) -> Page:
        words = page.words
        text = _place("".join(f"{word.text} " for word in words))
        starts = list(accumulate((len(word.text) + 1 for word in words), initial=0))[:-1]
        origins = (
            point for word in words for point in (*(word.origins or [NOWHERE] * len(word.text)), NOWHERE)
        )
        index_of = {word.recognised: word.order for word in scan.page().words} if scan else {}
        recognised = (
            (start, index_of[word.recognised])
            for start, word in zip(starts, words, strict=True)
            if word.recognised
        )
        self.pages.append(
            PlacedPage(
                text,
                array("f", chain.from_iterable(origins)),
                page.hidden,
                page.has_ocr_layer,
                page.has_shadows,
                scan,
                array("i", chain.from_iterable(recognised)),
            )
        )
        placed = [
            word._replace(text=cut(text, start, start + len(word.text)), origins=())
            for start, word in zip(starts, words, strict=True)
        ]
        return replace(page, words=placed)

    def add_field(self, number: int, box: Box, text: str) -> str:
        placed = PlacedField(_place(text), box)
        self.pages[number].fields.append(placed)
        return placed.text
