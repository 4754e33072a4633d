"""Redacts one page of a PDF."""

import math
from itertools import pairwise
from typing import Any

from PIL import Image, ImageChops

from ...ocr import tesseract
from ...ocr.scan import DPI, Scan
from ...readers.pdf.objects import Drawn
from ...readers.pdf.places import PlacedField, PlacedPage
from .glyphs import Glyph, judged_glyphs
from .painting import paint
from .records import KEPT, UNREAD, UNSEEN, Mark, Tally, into_marks, quad_of
from .scanned_page import cleaned_scan
from .scanned_words import scanned_words
from .typed_page import Layers, cleaned_page
from .verdicts import Verdicts

_MARGIN = 0.8  # points round a covered glyph


def _are_twins(first: Drawn, second: Drawn) -> bool:
    return all(abs(a - b) < _MARGIN for a, b in zip(first.bounds(), second.bounds(), strict=True))


class RedactedPage:
    """It has a `picture`, and `marks` for its text layer."""

    def __init__(
        self, source: Any, page: PlacedPage, verdicts: Verdicts, keep_pictures: bool, tally: Tally
    ) -> None:
        self._page, self._verdicts, self._keep_pictures, self._tally = page, verdicts, keep_pictures, tally
        self._layers = layers = Layers(source, page.has_shadows)
        self.points = layers.points
        self._glyphs, fields = judged_glyphs(source, layers.texts, layers.frame.box, page, verdicts)
        verdicts.settle(glyph.verdict for glyph in self._glyphs)
        # A box over a name in a slanted watermark would hide the page under it, so that text goes whole.
        self._dropped = {g.run for g in self._glyphs if g.run.is_slanted and g.verdict != KEPT}
        self._drawn = {g.run for g in self._glyphs if g.verdict == KEPT} - self._dropped
        self.scan = page.scan or (self._recognise() if page.has_ocr_layer else None)
        self.marks = self._typed_marks() + [mark for field in fields for mark in self._field_marks(field)]
        tally.unread_words += sum(mark.verdict == UNREAD for mark in self.marks)
        tally.covered_pictures += bool(self._dropped)
        texts = self._texts_to_draw()
        if self.scan:
            self.picture, self.has_pictures = self._cleaned_scan(self.scan, texts)
        else:
            self.picture, self.has_pictures = cleaned_page(layers, texts, keep_pictures, tally)
        self.marks = verdicts.labelled(self.marks)
        paint(self.picture, self.marks)

    def _recognise(self) -> Scan:
        """Another program's OCR does not say what else is on the scan, or how sure it was."""
        if not tesseract.is_available():
            raise tesseract.missing("a scan that is to be redacted")
        layers = self._layers
        scale = min(DPI / 72, math.sqrt(tesseract.MOST_PIXELS / math.prod(layers.points)))
        return tesseract.recognise(
            layers.render([*layers.texts, *layers.shapes, *layers.pictures], True, scale)
        )

    def _texts_to_draw(self) -> list[Drawn]:
        """PDFium lists no glyphs for the second print of a text in fake bold. It goes with the first."""
        listed = {id(glyph.run.drawn) for glyph in self._glyphs}
        drawn = {id(run.drawn) for run in self._drawn}
        texts: list[Drawn] = []
        for text in self._layers.texts:
            if id(text) in drawn or (id(text) not in listed and texts and _are_twins(texts[-1], text)):
                texts.append(text)
        return texts

    def _needs_mark(self, glyph: Glyph) -> bool:
        if not glyph.shows or glyph.run in self._dropped:
            return False
        if glyph.verdict >= KEPT or (glyph.run in self._drawn and not glyph.run.drawn.is_invisible_text()):
            return True
        # It is not drawn. A grey box says that something was there, unless OCR has read it instead.
        return glyph.verdict != UNSEEN and not self.scan and not glyph.run.drawn.is_invisible_text()

    def _typed_marks(self) -> list[Mark]:
        glyphs = list(filter(self._needs_mark, self._glyphs))
        letters = []
        for before, glyph in pairwise([None, *glyphs]):
            assert glyph
            step = glyph.place - before.place if before and min(glyph.place, before.place) >= 0 else -1
            letter = glyph.letter(goes_on=step in (0, 1))
            letters.append(letter if step else letter._replace(text=""))  # a twin in fake bold
        return into_marks(letters, self._layers.to_pixels, _MARGIN)

    def _field_marks(self, field: PlacedField) -> list[Mark]:
        """The field's values share its box."""
        values = sorted({verdict for verdict in self._verdicts.of(field.text) if verdict > KEPT})
        box = field.box & self._layers.frame.box
        if not values or not box.area:
            return []
        edges = [box.left + box.width * index / len(values) for index in range(len(values) + 1)]
        return [
            Mark("", quad_of(box._replace(left=left, right=right), 0, self._layers.to_pixels), verdict)
            for verdict, (left, right) in zip(values, pairwise(edges), strict=True)
        ]

    def _cleaned_scan(self, scan: Scan, texts: list[Drawn]) -> tuple[Image.Image, bool]:
        """Typed words are drawn apart, so that no ink of the scan comes along in their boxes."""
        layers, page = self._layers, self._page
        typed = {id(g.run.drawn) for g in self._glyphs if g.verdict >= KEPT and not page.has_ocr_layer}
        others = [text for text in layers.texts if id(text) not in typed]
        scanned = layers.render([*layers.shapes, *layers.pictures, *others])
        words = scanned_words(scan, page, self._verdicts.of(page.text), self.marks, layers.size)
        self._verdicts.settle(mark.verdict for mark in words.marks)
        self.marks = words.marks + self.marks
        picture, has_pictures = cleaned_scan(scanned, words, self.marks, self._keep_pictures, self._tally)
        if typed:
            picture = ImageChops.multiply(picture, layers.render_in_black(texts).convert("RGB"))
        return picture, has_pictures

    def text_layer(self) -> list[Mark]:
        """A value that wraps bears its label on each line, and is said once."""
        said = [mark for mark in self.marks if mark.verdict >= KEPT]
        return [
            mark
            for before, mark in pairwise([None, *said])
            if mark and (mark.verdict == KEPT or not before or before.verdict != mark.verdict)
        ]
