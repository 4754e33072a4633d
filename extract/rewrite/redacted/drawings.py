"""Tells drawings from the lines and boxes of a page's layout, by how the page looks without its text.

The look decides, and not the kind of object: a logo may also be a pattern, a mask or a clipping path.
"""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from .regions import Blob, Mask, blobs, grown, in_pixels, long_runs, shares

_EDGE = 6  # a step in shade, of 255, between two pixels
# In points.
_RULING, _STRAIGHT, _GAP, _ORNAMENT, _DASH = 30, 6, 8, 18, 3
_SIGN_GAP, _ROW_OF_SIGNS = 20, 60
_CELL = 2  # pixels


def _is_picture(blob: Blob, cell: float) -> bool:
    """Not a bullet, a tick, a rounded corner or a dotted line."""
    return max(blob.width, blob.height) * cell > _ORNAMENT and min(blob.width, blob.height) * cell > _DASH


def _rows_of_signs(signs: Mask, cell: float) -> Iterator[Blob]:
    """Digits that are drawn far apart are each as small as a bullet, but bullets do not stand in a row."""
    gaps = ~signs & ~long_runs(~signs, round(_SIGN_GAP / cell))
    return (blob for blob in blobs(signs | gaps) if blob.width * cell > _ROW_OF_SIGNS)


def drawings_and_rulings(shapes: Image.Image, point: float) -> tuple[Mask, Mask]:
    """Both in pixels. `point` is how many pixels make one."""
    grey, point = np.asarray(shapes.reduce(2), np.int16), point / 2
    step_down = abs(np.diff(grey, axis=0, append=grey[-1:]))
    step_right = abs(np.diff(grey, axis=1, append=grey[:, -1:]))
    # Along a level or upright edge the shade does not change at all; along a pen's stroke it does.
    level, upright = (step_down > _EDGE) & (step_right < 2), (step_right > _EDGE) & (step_down < 2)

    def straight(points: int) -> Mask:
        length = max(2, round(points * point))
        return grown(long_runs(level, length) | long_runs(upright.T, length).T, 3)

    rulings = straight(_RULING)
    short = (np.maximum(step_down, step_right) > _EDGE) & ~rulings
    drawings = np.zeros(shares(short, _CELL).shape, bool)
    if short.any():
        cell, curved = _CELL / point, shares(short & ~straight(_STRAIGHT), _CELL) > 0
        reach = round(_GAP / 2 / cell)
        signs = np.zeros(drawings.shape, bool)
        for blob in blobs(curved, reach):
            if _is_picture(blob, cell):
                blob.add_to(drawings)
            if 2 * _DASH < blob.height * cell <= _ORNAMENT:
                blob.add_to(signs)
        for blob in _rows_of_signs(signs, cell):
            blob.add_to(drawings)
        # Letters that are drawn as outlines have straight strokes among their curves.
        for blob in blobs(shares(short, _CELL) > 0, reach) if curved.any() else ():
            if _is_picture(blob, cell) and curved[blob.place][blob.own].mean() > 0.15:
                blob.add_to(drawings)
    shape = shapes.height, shapes.width
    return in_pixels(grown(drawings, 1), 2 * _CELL, shape), in_pixels(rulings, 2, shape)
