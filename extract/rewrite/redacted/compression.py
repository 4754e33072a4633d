"""Makes the picture of a page small."""

import zlib
from io import BytesIO
from itertools import chain
from typing import NamedTuple

import numpy as np
from PIL import Image

from .painting import COVER_COLOUR, LABEL_COLOUR

# Few greys are enough for the edges of letters, and each more would cost a fifth of the size.
_ALWAYS = [(255, 255, 255), (0, 0, 0), (110, 110, 110), COVER_COLOUR, LABEL_COLOUR]
_MOST_COLOURS = 16
_FILL = 0.002  # a colour with this share of the page is a fill, and not the edge of a letter


class Compressed(NamedTuple):
    data: bytes
    entries: str  # what a PDF's image dictionary must say of it


def _palette(page: Image.Image) -> list[tuple[int, ...]]:
    """The page's fills and the colours of its text."""
    sample = np.asarray(page, np.int32)[::3, ::4]
    packed = sample[..., 0] << 16 | sample[..., 1] << 8 | sample[..., 2]
    # Only a pixel that equals the one below it is inside something.
    colours, counts = np.unique(packed[:-1][packed[:-1] == packed[1:]], return_counts=True)
    palette: list[tuple[int, ...]] = list(_ALWAYS)
    for index in np.argsort(-counts, kind="stable")[:500]:
        colour, is_fill = tuple(int(colours[index]).to_bytes(3)), counts[index] > _FILL * packed.size
        distance = min(max(abs(a - b) for a, b in zip(colour, known, strict=True)) for known in palette)
        is_ink = max(colour) - min(colour) > 40 and counts[index] > 2 and distance > 60
        if len(palette) < _MOST_COLOURS and ((is_fill and distance > 7) or is_ink):
            palette.append(colour)
    return palette


def in_few_colours(page: Image.Image) -> Compressed:
    palette = bytes(chain.from_iterable(_palette(page)))
    chosen = Image.new("P", (1, 1))
    chosen.putpalette(palette)
    indexes = page.quantize(palette=chosen, dither=Image.Dither.NONE).tobytes("raw", "P;4")
    space = f"[/Indexed/DeviceRGB {len(palette) // 3 - 1}<{palette.hex()}>]"
    return Compressed(zlib.compress(indexes), f"/Filter/FlateDecode/BitsPerComponent 4/ColorSpace{space}")


def as_photo(page: Image.Image) -> Compressed:
    data = BytesIO()
    page.save(data, "JPEG", quality=75)
    return Compressed(data.getvalue(), "/Filter/DCTDecode/BitsPerComponent 8/ColorSpace/DeviceRGB")
