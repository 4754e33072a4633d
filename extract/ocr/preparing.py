"""Prepares the picture of a page for OCR: evens its light, straightens it, and lifts out its lines."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from ..page import Ruling

Ink = NDArray[np.bool_]
_INK = 170  # darker than this, of 255
_SKEWS = np.arange(-50, 51) / 10  # degrees
_STEP = 4  # only every fourth column of pixels is looked at for the skew
# In pixels at 300 dpi. A thicker stroke is a filled box.
_SHORTEST_ACROSS, _SHORTEST_DOWN, _THICKEST = 180, 50, 12
_PATCHES = 150  # along the longer side; the light is judged a patch at a time
_WHITE_PAPER, _DARK_PAGE = 200, 90  # of 255
_DEEPEST_SHADOW = 0.45  # of the paper's shade. What is darker is a photo, a dark band or the desk.
_SMALL, _FULL_SIZE, _MOST_ENLARGED = 2400, 3200, 3  # the longer side in pixels, and a factor


def enlarged(image: Image.Image) -> Image.Image:
    """A messenger shrinks a photo to about 1,300 pixels, and at that size Tesseract loses half its words."""
    if max(image.size) >= _SMALL:
        return image
    factor = min(_MOST_ENLARGED, _FULL_SIZE / max(image.size))
    size = round(image.width * factor), round(image.height * factor)
    return image.convert("L").resize(size, Image.Resampling.BICUBIC)


def evenly_lit(image: Image.Image) -> Image.Image:
    """On a photo the paper is grey and has shadows, which would pass for ink. A scan stays as it is."""
    patch = max(image.size) // _PATCHES + 1
    light = image.reduce(patch).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
    darkest, usual, paper = np.percentile(np.asarray(light), (10, 50, 90))
    if darkest > _WHITE_PAPER or usual < _DARK_PAGE:
        return image
    box = (0, 0, image.width / patch, image.height / patch)
    shades = np.asarray(light.resize(image.size, Image.Resampling.BILINEAR, box))
    evened = np.asarray(image, np.uint16) * 255 // np.maximum(shades, round(_DEEPEST_SHADOW * paper))
    return Image.fromarray(np.minimum(evened, 255).astype(np.uint8))


def skew_of(image: Image.Image) -> float:
    """By how many degrees anticlockwise to turn it, so that its ink gathers in the fewest rows."""
    rows, columns = np.nonzero(np.asarray(image)[:, ::_STEP] < _INK)
    every = len(rows) // 200_000 + 1
    rows, columns = rows[::every], columns[::every] * _STEP
    if not len(rows):
        return 0

    def sharpness(skew: float) -> float:
        levels = np.rint(rows - columns * np.tan(np.radians(skew))).astype(np.int64)
        return float(np.square(np.bincount(levels - levels.min())).sum())

    skew = float(max(_SKEWS, key=sharpness))
    return skew if sharpness(skew) >= 1.1 * sharpness(0) else 0  # turning blurs the letters a little


def runs(ink: Ink) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The row, start and end of each unbroken run of ink along the rows."""
    rows, edges = np.nonzero(np.diff(ink, axis=1, prepend=False, append=False))
    return rows[::2], edges[::2], edges[1::2]


def _strokes(ink: Ink, shortest: int) -> list[tuple[int, int, int]]:
    """Long thin runs along the rows."""
    rows, starts, ends = runs(ink)
    long = ends - starts >= shortest
    strokes = []
    for row, start, end in zip(rows[long].tolist(), starts[long].tolist(), ends[long].tolist(), strict=True):
        around = ink[max(0, row - _THICKEST) : row + _THICKEST + 1, start:end]
        if (around.mean(axis=1) > 0.7).sum() <= _THICKEST:
            strokes.append((row, start, end))
    return strokes


def _is_border(stroke: tuple[int, int, int], across: list[tuple[int, int, int]]) -> bool:
    """The stem of a large letter is as long as a cell's side, but meets no line."""
    column, top, bottom = stroke
    return bottom - top > 2 * _SHORTEST_ACROSS or any(
        top - _THICKEST < row < bottom + _THICKEST and left - _THICKEST < column < right + _THICKEST
        for row, left, right in across
    )


def without_lines(image: Image.Image, scale: float) -> tuple[Image.Image, list[Ruling], list[Ruling]]:
    """The picture, and the horizontal and vertical lines that it had. Tesseract reads those as letters."""
    pixels = np.array(image)
    ink = pixels < _INK
    across, down = _strokes(ink, _SHORTEST_ACROSS), _strokes(ink.T, _SHORTEST_DOWN)
    down = [stroke for stroke in down if _is_border(stroke, across)]
    for canvas, strokes in ((pixels, across), (pixels.T, down)):
        for row, start, end in strokes:
            canvas[max(0, row - 1) : row + 2, start:end] = 255
    horizontals, verticals = (
        [Ruling(row * scale, start * scale, end * scale) for row, start, end in strokes]
        for strokes in (across, down)
    )
    return Image.fromarray(pixels), horizontals, verticals
