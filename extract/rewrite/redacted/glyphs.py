"""Every glyph that PDFium draws on a page, with the verdict on the character that was read there."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

import pypdfium2.raw as raw

from ...geometry import Box, Point
from ...ocr.scan import rotated
from ...page import line_angle
from ...readers.pdf import pdfium
from ...readers.pdf.hidden import glyph_box
from ...readers.pdf.objects import Drawn, address
from ...readers.pdf.places import PlacedField, PlacedPage
from ...readers.pdf.ticks import TICKED
from .records import KEPT, UNREAD, UNSEEN, Letter
from .verdicts import Verdicts

_NEAR = 1.1  # points. A glyph this close to one that was read is the same, or its twin in fake bold.
_SQUARE = 4  # points, for looking up what is near
# Bars say more than the characters that they are typed with.
_BAR_CODE_FONT = re.compile(
    r"(?i)bar.?code|code.?(?:39|128)|ean.?(?:8|13)|3.?of.?9|pdf.?417|qr.?(?:code|font)"
)


@dataclass(eq=False, slots=True)
class TextRun:
    """One text object. It is drawn whole or not at all."""

    drawn: Drawn
    angle: float
    is_slanted: bool
    is_code: bool
    shows_in: Box


@dataclass(slots=True)
class Glyph:
    text: str
    box: Box
    run: TextRun
    verdict: int = UNREAD
    place: int = -2  # of its character in the page's or the field's text

    def letter(self, goes_on: bool) -> Letter:
        box, angle = self.box & self.run.shows_in, self.run.angle
        if angle:
            box = Box.around([rotated(x, y, -angle) for x, y in box.corners])
        return Letter(self.text, box, angle, self.verdict, goes_on)

    @property
    def shows(self) -> bool:
        return bool((self.box & self.run.shows_in).area)


class _ReadCharacters:
    """Finds the character that was read at a point."""

    def __init__(self, page: PlacedPage, verdicts: list[int]) -> None:
        self._text, self._verdicts = page.text, verdicts
        self._squares: dict[tuple[int, int], list[tuple[float, float, int]]] = {}
        origins = zip(page.origins[::2], page.origins[1::2], range(len(page.text)), strict=True)
        for x, y, place in (*origins, *((x, y, -1) for x, y in page.hidden)):
            if math.isfinite(x + y):
                self._squares.setdefault((int(x // _SQUARE), int(y // _SQUARE)), []).append((x, y, place))

    def _near(self, x: float, y: float) -> Iterator[tuple[float, int]]:
        for column in {int((x - _NEAR) // _SQUARE), int((x + _NEAR) // _SQUARE)}:
            for row in {int((y - _NEAR) // _SQUARE), int((y + _NEAR) // _SQUARE)}:
                for other_x, other_y, place in self._squares.get((column, row), ()):
                    if (distance := math.hypot(other_x - x, other_y - y)) < _NEAR:
                        yield distance, place

    def judge(self, glyph: Glyph, origin: Point) -> None:
        """Where texts are printed over each other, a value wins. Next wins the very same character."""
        choices = []
        for distance, place in self._near(*origin):
            read, verdict = (self._text[place], self._verdicts[place]) if place >= 0 else ("", UNSEEN)
            is_same = read == glyph.text or glyph.text in normalize("NFKC", read)
            if is_same or not (read.isalnum() and glyph.text.isalnum()):
                choices.append((is_same and verdict > KEPT, is_same, -distance, verdict, place, read))
        if choices:
            *_, glyph.verdict, glyph.place, glyph.text = max(choices)


def _run(textpage: Any, index: int, drawn: Drawn, page: Box) -> TextRun:
    across, up = pdfium.direction(textpage, index)
    is_code = bool(_BAR_CODE_FONT.search(pdfium.font_name(textpage, index)))
    angle, is_slanted = math.degrees(math.atan2(up, across)), bool(line_angle(across, up) % 90)
    return TextRun(drawn, angle, is_slanted, is_code, page & (drawn.clip() or page))


def _box(textpage: Any, index: int, is_upright: bool) -> Box:
    """All of its ink, and most of its line's height, so that the boxes of a line are alike."""
    loose, ink = raw.FS_RECTF(), glyph_box(textpage, index)
    raw.FPDFText_GetLooseCharBox(textpage, index, loose)
    height = (loose.top - loose.bottom) * is_upright
    return ink | Box(loose.left, 0.14 * height - loose.top, loose.right, -0.06 * height - loose.bottom)


def _judge_field(field: PlacedField, verdicts: list[int], glyphs: list[Glyph]) -> bool:
    """A field's value and its look are stored apart, and may differ. Tells whether they agree."""
    places = [place for place, char in enumerate(field.text) if not char.isspace()]
    value, shown = "".join(field.text.split()), "".join(glyph.text for glyph in glyphs)
    if shown == value or (value == TICKED and len(glyphs) == 1):
        for glyph, place in zip(glyphs, places, strict=True):
            glyph.text, glyph.verdict, glyph.place = field.text[place], verdicts[place], place
        return True
    # A number may be shown with other separators.
    if max(verdicts) == KEPT and re.sub(r"\W", "", shown) == re.sub(r"\W", "", value):
        for place, glyph in enumerate(glyphs):
            glyph.verdict, glyph.place = KEPT, place
    return False


def judged_glyphs(
    source: Any, texts: list[Drawn], shown: Box, page: PlacedPage, verdicts: Verdicts
) -> tuple[list[Glyph], list[PlacedField]]:
    """The glyphs, and the fields whose values could not be told apart glyph by glyph."""
    textpage, read = source.get_textpage(), _ReadCharacters(page, verdicts.of(page.text))
    handle, by_address = textpage.raw, {address(text.handle): text for text in texts}
    runs: dict[int, TextRun] = {}
    glyphs = []
    for index, char in enumerate(pdfium.characters(textpage)):
        key = 0 if char.isspace() else address(raw.FPDFText_GetTextObject(handle, index))
        if key not in by_address:
            continue
        run = runs.get(key) or runs.setdefault(key, _run(handle, index, by_address[key], shown))
        glyph = Glyph(char, _box(handle, index, not run.angle), run)
        read.judge(glyph, pdfium.origin(handle, index))
        if run.is_code and glyph.verdict == KEPT:
            glyph.verdict = UNREAD
        glyphs.append(glyph)
    textpage.close()
    unread, unclear = [glyph for glyph in glyphs if glyph.verdict == UNREAD and glyph.place < 0], []
    for field in page.fields:
        inside = [glyph for glyph in unread if field.box.grown(2).holds(*glyph.box.centre)]
        if not _judge_field(field, verdicts.of(field.text), inside):
            unclear.append(field)
    return glyphs, unclear
