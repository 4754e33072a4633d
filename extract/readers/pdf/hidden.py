"""Text that a page holds and does not show: under a box or a picture, or outside its clipping path."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from ctypes import c_double, c_uint
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as raw

from ...geometry import Box, Frame
from .drawings import Cover
from .objects import Drawn, address

_SCALE, _MOST_PIXELS = 2, 20_000_000
SAME_SHADE = 24  # of 255
_OVERFLOW = 2  # points of text beyond a clipping path that are no matter


@dataclass
class Unseen:
    """Characters, by PDFium's indexes."""

    covered: set[int] = field(default_factory=set)
    cut_off: set[int] = field(default_factory=set)
    # Those of a text that shows only in part, with the box of that text and the part of it that shows.
    overflowing: dict[int, tuple[Box, Box]] = field(default_factory=dict)


def _shade(drawn: Drawn) -> float:
    red, green, blue, alpha = c_uint(), c_uint(), c_uint(), c_uint()
    raw.FPDFPageObj_GetFillColor(drawn.handle, red, green, blue, alpha)
    return 0.3 * red.value + 0.59 * green.value + 0.11 * blue.value


def _overlaps(texts: dict[int, Drawn], covers: list[Cover]) -> Iterator[tuple[int, Cover]]:
    """Each text's order, with a cover that lies across the middle of its height or over much of it."""
    boxes = {order: text.bounds() for order, text in texts.items()}
    tall = [order for order, box in boxes.items() if box.height > box.width > 0 and box.height > 20]
    middles = sorted((box.centre[1], order) for order, box in boxes.items())
    for cover in covers:
        level = middles[bisect_left(middles, (cover.box.top,)) : bisect_left(middles, (cover.box.bottom,))]
        for order in {*tall, *(order for _, order in level)}:
            box = boxes[order]
            if box.area and box.left < cover.box.right and box.right > cover.box.left:
                shared = box & cover.box
                if shared.width >= min(3, box.width / 2) and shared.height >= min(3, box.height / 2):
                    yield order, cover


def _suspects(texts: dict[int, Drawn], covers: list[Cover]) -> dict[int, list[Cover]]:
    """Texts with something drawn over them, or on a box of their own colour, as under a black highlight."""
    suspects: dict[int, list[Cover]] = {}
    for order, cover in _overlaps(texts, covers) if covers else ():
        text = texts[order]
        if cover.order > order or (
            cover.filled and abs(_shade(text) - _shade(cover.filled)) < 40 and not text.is_invisible_text()
        ):
            suspects.setdefault(order, []).append(cover)
    return suspects


def rendering_scale(frame: Frame) -> float:
    return min(_SCALE, math.sqrt(_MOST_PIXELS / frame.box.area))


class _Imprint:
    """What some texts add to the look of the page: the page drawn with them, less the page without."""

    def __init__(self, source: Any, frame: Frame, texts: list[Drawn]) -> None:
        from PIL import ImageChops

        self._frame = frame
        scale = rendering_scale(frame)
        pictures = []
        for is_shown in (False, True):
            for text in texts:
                text.show(is_shown)
            pictures.append(source.render(scale=scale, grayscale=True).to_pil().copy())
        self._difference = ImageChops.difference(*pictures)

    def is_blank(self, box: Box) -> bool:
        shares, (width, height) = [self._frame.to_picture(*at) for at in box.corners], self._difference.size
        left, top, right, bottom = Box.around([(x * width, y * height) for x, y in shares])
        area = self._difference.crop((int(left), int(top), int(right) + 1, int(bottom) + 1))
        return not any(area.histogram()[SAME_SHADE:])


def glyph_box(textpage: Any, index: int) -> Box:
    """Close round the character's ink."""
    left, right, bottom, top = c_double(), c_double(), c_double(), c_double()
    raw.FPDFText_GetCharBox(textpage, index, left, right, bottom, top)
    return Box(left.value, -top.value, right.value, -bottom.value)


def _is_covered(glyph: Box, covers: list[Cover], imprint: _Imprint) -> bool:
    """A box drawn by hand may leave the tips of letters out."""
    over = [cover for cover in covers if cover.box.holds(*glyph.centre)]
    if any(cover.is_redaction for cover in over):
        return True
    parts = (glyph & cover.box.grown(-0.75) for cover in over)
    return any(part.area >= 0.3 * glyph.area > 0 and imprint.is_blank(part) for part in parts)


def _clipped(texts: dict[int, Drawn]) -> dict[int, tuple[Box, Box]]:
    """The box of each text that its clipping path cuts, and the part that shows."""
    clipped = {}
    for order, text in texts.items():
        if clip := text.clip():
            box = text.bounds()
            shown = box & clip
            lost = box.width - shown.width if box.width > box.height else box.height - shown.height
            if box.area and (lost > _OVERFLOW or not shown.area):
                clipped[order] = box, shown
    return clipped


def find_unseen(
    source: Any, frame: Frame, textpage: Any, objects: list[Drawn], covers: list[Cover]
) -> Unseen:
    """Most pages have no suspect, and are not rendered."""
    texts = {order: drawn for order, drawn in enumerate(objects) if drawn.kind == raw.FPDF_PAGEOBJ_TEXT}
    suspects, clipped, unseen = _suspects(texts, covers), _clipped(texts), Unseen()
    if not suspects and not clipped:
        return unseen
    orders = {address(texts[order].handle): order for order in (*suspects, *clipped)}
    imprint = _Imprint(source, frame, [texts[order] for order in suspects]) if suspects else None
    for index in range(raw.FPDFText_CountChars(textpage)):
        order = orders.get(address(raw.FPDFText_GetTextObject(textpage, index)), -1)
        if order < 0 or raw.FPDFText_GetUnicode(textpage, index) in (0x20, 0xA0, 0x0D, 0x0A):
            continue
        if order in clipped and not clipped[order][1].area:
            unseen.cut_off.add(index)
        elif imprint and _is_covered(glyph_box(textpage, index), suspects.get(order, []), imprint):
            unseen.covered.add(index)
        elif order in clipped:
            unseen.overflowing[index] = clipped[order]
    return unseen
