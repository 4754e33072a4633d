"""Renders a PDF page that was typed, not scanned, without what nobody has read."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pypdfium2.raw as raw
from PIL import Image

from ...geometry import Point
from ...readers.pdf.objects import Drawn, frame_of, objects_of
from ...readers.pdf.shadows import without_shadows
from .drawings import drawings_and_rulings
from .painting import COVER_COLOUR
from .records import Tally, quad_of
from .regions import Mask, blobs, codes, in_pixels, mask_of, shares

_DPI, _MOST_PIXELS = 200, 40_000_000
_BACKGROUND = 0.12  # a picture that takes more of the page may lie under its tables
_CELL = 4  # pixels


class Layers:
    """Renders a page with only some of its objects."""

    def __init__(self, source: Any, has_shadows: bool) -> None:
        self._source, objects = source, objects_of(source)
        self._objects = without_shadows(objects) if has_shadows else objects
        self.frame, self.points = frame_of(source), source.get_size()
        self.scale = min(_DPI / 72, math.sqrt(_MOST_PIXELS / math.prod(self.points)))
        self.size = math.ceil(self.points[0] * self.scale), math.ceil(self.points[1] * self.scale)
        self.texts = [drawn for drawn in self._objects if drawn.kind == raw.FPDF_PAGEOBJ_TEXT]
        self.pictures = [drawn for drawn in self._objects if drawn.kind == raw.FPDF_PAGEOBJ_IMAGE]
        others = (raw.FPDF_PAGEOBJ_TEXT, raw.FPDF_PAGEOBJ_IMAGE)
        self.shapes = [drawn for drawn in self._objects if drawn.kind not in others]

    def to_pixels(self, x: float, y: float) -> Point:
        across, down = self.frame.to_picture(x, y)
        return across * self.size[0], down * self.size[1]

    def render(self, objects: Iterable[Drawn], grey: bool = False, scale: float = 0) -> Image.Image:
        wanted = set(map(id, objects))
        for drawn in self._objects:
            drawn.show(id(drawn) in wanted)
        bitmap = self._source.render(
            scale=scale or self.scale, grayscale=grey, draw_annots=False, may_draw_forms=False
        )
        picture: Image.Image = bitmap.to_pil().copy()
        bitmap.close()
        return picture

    def render_in_black(self, texts: list[Drawn]) -> Image.Image:
        """For text whose background is gone. Its own colour is lost from then on."""
        for text in texts:
            raw.FPDFPageObj_SetFillColor(text.handle, 0, 0, 0, 255)
        return self.render(texts, grey=True)

    def render_shapes(self, pictures: list[Drawn]) -> Image.Image:
        """A dashed line is a ruling too, so it is solid from then on."""
        for shape in self.shapes:
            if raw.FPDFPageObj_GetDashCount(shape.handle) > 0:
                raw.FPDFPageObj_SetDashArray(shape.handle, None, 0, 0)
        return self.render([*self.shapes, *pictures], grey=True)

    def picture_places(self) -> Mask:
        boxes = (
            drawn.bounds() & (drawn.clip() or self.frame.box) & self.frame.box for drawn in self.pictures
        )
        return mask_of((quad_of(box, 0, self.to_pixels) for box in boxes if box.area), self.size)


def _count(mask: Mask, point: float) -> tuple[int, Mask]:
    """How many pictures a mask has, and which of them are backgrounds."""
    cells = shares(mask, _CELL) > 0
    count, backgrounds = 0, np.zeros(cells.shape, bool)
    for blob in blobs(cells, 1):
        count += min(blob.own.shape) * _CELL > 5 * point
        backgrounds[blob.place] |= blob.own & (blob.own.size > _BACKGROUND * cells.size)
    return count, in_pixels(backgrounds, _CELL, mask.shape)


def cleaned_page(
    layers: Layers, texts: list[Drawn], keep_pictures: bool, tally: Tally
) -> tuple[Image.Image, bool]:
    """The page with `texts` and its layout, and whether it still has pictures."""
    pictures = layers.pictures if keep_pictures else []
    page = layers.render([*texts, *layers.shapes, *pictures])
    if not layers.shapes and not layers.pictures:
        return page, False
    shapes = layers.render_shapes(pictures)
    covered = codes(np.asarray(shapes), layers.scale)
    unread, rulings = drawings_and_rulings(shapes, layers.scale)
    if layers.pictures:
        unread |= layers.picture_places()
    kept = 0
    if keep_pictures:
        kept, _ = _count(unread & ~covered, layers.scale)
    elif unread.any():
        covered |= unread & ~(rulings & _count(unread, layers.scale)[1])
    tally.kept_pictures += kept
    if covered.any():
        tally.covered_pictures += _count(covered if keep_pictures else covered | unread, layers.scale)[0]
        # Words that were read stay legible, though a stamp lay across them.
        words = layers.render_in_black(texts).point(lambda shade: shade * COVER_COLOUR[0] // 255)
        page.paste(words.convert("RGB"), mask=Image.fromarray(covered))
    return page, bool(kept)
