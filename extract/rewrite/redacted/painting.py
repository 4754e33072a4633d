"""Paints boxes and their labels."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .records import KEPT, UNREAD, UNSEEN, Mark

# Behind a label, and in place of what nobody has read.
LABEL_COLOUR, COVER_COLOUR = (255, 228, 140), (214, 214, 214)
_COLOURS = {UNSEEN: (0, 0, 0), UNREAD: COVER_COLOUR}
_NARROWEST = 0.6  # a label is squeezed to this share of its width, and only then made smaller
_CLEARANCE = 4  # pixels between a widened box and the next ink
_FAINT = 12  # a difference in shade, of 255, that is no ink


@lru_cache(64)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _lettering(label: str, width: int, height: int) -> Image.Image:
    """White on black, and no larger than the box. A label with little room loses its braces."""
    font = _font(max(8, round(height * 0.85)))
    if font.getlength(label) * 0.8 > width:
        label = label.strip("{}")
    left, _, right, _ = font.getbbox(label)
    _, top, _, bottom = font.getbbox("{@_")
    picture = Image.new("L", (max(1, int(right - left)), int(bottom - top)))
    ImageDraw.Draw(picture).text((-left, -top), label, 255, font)
    across = min(1, width / picture.width)
    down = min(1, height / picture.height, across / _NARROWEST)
    size = max(1, int(picture.width * across)), max(1, int(picture.height * down))
    return picture.resize(size, Image.Resampling.LANCZOS)


def _widened(picture: Image.Image, mark: Mark) -> Mark:
    """A value as short as a house's number leaves no room for its label, so its box takes blank paper too."""
    (left, top), (right, end_top), _, (_, bottom) = mark.quad
    wanted = _font(max(8, round(mark.height * 0.85))).getlength(mark.text.strip("{}")) * 0.8
    if mark.width >= wanted or right < left or abs(end_top - top) > 0.05 * mark.width:
        return mark
    start, end = math.ceil(right) + 1, min(picture.width, round(left + wanted) + _CLEARANCE)
    if end <= start or bottom - top < 1:
        return mark
    beside = np.asarray(picture.crop((start, round(top), end, round(bottom) + 1)).convert("L"), np.int16)
    inked = np.flatnonzero(abs(beside - beside[0, 0]).max(axis=0) > _FAINT)
    room = max(0, int(inked[0] if len(inked) else end - start) - _CLEARANCE)
    top_left, (x1, y1), (x2, y2), bottom_left = mark.quad
    return mark._replace(quad=[top_left, (x1 + room, y1), (x2 + room, y2), bottom_left])


def paint(picture: Image.Image, marks: Iterable[Mark]) -> None:
    """Values go on last, so that nothing covers their labels."""
    draw, covers = ImageDraw.Draw(picture), [mark for mark in marks if mark.verdict != KEPT]
    for mark in sorted(covers, key=lambda mark: mark.verdict):
        draw.polygon(mark.quad, fill=_COLOURS.get(mark.verdict, LABEL_COLOUR))
    values = [_widened(picture, mark) for mark in covers if mark.verdict > KEPT]
    for mark in values:
        draw.polygon(mark.quad, fill=LABEL_COLOUR)
    for mark in values:
        (x0, y0), (x1, y1), (x, y) = *mark.quad[:2], mark.centre
        width, height = (int(min(side, max(picture.size))) for side in (mark.width - 3, mark.height))
        lettering = _lettering(mark.text, max(1, width), max(1, height))
        angle = round(math.degrees(math.atan2(y0 - y1, x1 - x0)), 1)
        lettering = lettering.rotate(angle, Image.Resampling.BICUBIC, expand=True)
        picture.paste("black", (round(x - lettering.width / 2), round(y - lettering.height / 2)), lettering)
