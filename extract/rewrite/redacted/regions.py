"""Finds patches of ink in a picture. A mask is an array of booleans; a cell is a square of its pixels."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ...ocr.preparing import runs
from .records import Quad

Mask = NDArray[np.bool_]
Grey = NDArray[np.uint8]
Shares = NDArray[np.float64]
_SQUARES_A_PAGE = 40
_CODE_CELLS = (4, 8, 20)  # points. A code is looked for in squares of three by three such cells.


def shares(mask: Mask, cell: int) -> Shares:
    """How much of each cell is set."""
    return np.asarray(Image.fromarray(mask.view(np.uint8) * np.uint8(255)).reduce(cell), np.float64) / 255


def in_pixels(cells: Mask, cell: int, shape: tuple[int, ...]) -> Mask:
    return cells.repeat(cell, 0).repeat(cell, 1)[: shape[0], : shape[1]]


def grown(mask: Mask, by: int) -> Mask:
    result = mask.copy()
    for view in (result, result.T):
        for _ in range(by):
            view[1:] |= view[:-1]
            view[:-1] |= view[1:]
    return result


def mask_of(quads: Iterable[Quad], size: tuple[int, int]) -> Mask:
    picture = Image.new("L", size)
    draw = ImageDraw.Draw(picture)
    for quad in quads:
        draw.polygon(quad, fill=1)
    return np.array(picture).view(np.bool_)


def long_runs(mask: Mask, shortest: int) -> Mask:
    """What is set for at least so many pixels on end along a row."""
    rows, starts, ends = runs(mask)
    long = ends - starts >= shortest
    steps = np.zeros((mask.shape[0], mask.shape[1] + 1), np.int8)
    steps[rows[long], starts[long]], steps[rows[long], ends[long]] = 1, -1
    return np.cumsum(steps, axis=1, dtype=np.int8)[:, :-1].astype(bool)


class Blob(NamedTuple):
    """Cells that lie near each other."""

    place: tuple[slice, slice]
    own: Mask  # within `place`

    @property
    def height(self) -> int:
        return len(self.own)

    @property
    def width(self) -> int:
        return len(self.own.T)

    def add_to(self, cells: Mask) -> None:
        """Its whole rectangle, unless it is a frame or a long slanted line, which encloses other things."""
        is_frame = self.own.size > 0.08 * cells.size and self.own.mean() < 0.1
        if is_frame:
            self.add_roughly_to(cells)
        else:
            cells[self.place] = True

    def add_roughly_to(self, cells: Mask) -> None:
        """In large squares. A cover that followed the strokes could be read as the writing itself."""
        side = max(cells.shape) // _SQUARES_A_PAGE + 1
        cells[self.place] |= in_pixels(shares(self.own, side) > 0, side, self.own.shape)


def _connected_runs(mask: Mask) -> Iterable[list[tuple[int, int, int]]]:
    found = list(zip(*(part.tolist() for part in runs(mask)), strict=True))
    parents = list(range(len(found)))

    def root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    first_above = 0
    for index, (row, start, end) in enumerate(found):
        while (found[first_above][0], found[first_above][2]) < (row - 1, start):
            first_above += 1
        above = first_above
        while found[above][0] < row and found[above][1] <= end:
            parents[root(above)] = root(index)
            above += 1
    groups: dict[int, list[tuple[int, int, int]]] = {}
    for index, run in enumerate(found):
        groups.setdefault(root(index), []).append(run)
    return groups.values()


def blobs(cells: Mask, reach: int = 0) -> Iterator[Blob]:
    """Cells belong together if they touch when each has grown by `reach`."""
    for group in _connected_runs(grown(cells, reach)):
        top, left = group[0][0], min(start for _, start, _ in group)
        own = np.zeros((group[-1][0] + 1 - top, max(end for _, _, end in group) - left), bool)
        for row, start, end in group:
            own[row - top, start - left : end - left] = cells[row, start:end]
        rows, columns = (np.flatnonzero(own.any(axis)).tolist() for axis in (1, 0))
        place = slice(top + rows[0], top + rows[-1] + 1), slice(left + columns[0], left + columns[-1] + 1)
        yield Blob(place, own[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])


def _around(values: Shares) -> Shares:
    """The mean of each cell and its eight neighbours."""
    padded = np.pad(values, 1)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:], np.float64) / 9


def without_specks(cells: Mask) -> Mask:
    """Without the cells that have fewer than two neighbours, such as the dots of a form's dotted boxes."""
    return cells & (_around(cells.astype(np.float64)) > 2.5 / 9)


def codes(grey: Grey, point: float) -> Mask:
    """QR and bar codes, in pixels: about half black and half white, and changing often between the two.

    `point` is how many pixels make one.
    """
    dark, found = grey < 140, np.zeros(grey.shape, bool)
    changes = None
    for cell in (max(2, round(points * point)) for points in _CODE_CELLS):
        darkness = shares(dark, cell)
        dense = abs(_around(darkness) - 0.52) < 0.19
        if not dense.any():
            continue
        changes = changes or [np.diff(dark, axis=axis, append=False) for axis in (0, 1)]
        often = np.maximum(*(_around(shares(along, cell)) for along in changes)) * 3 * cell >= 3.5
        contrasty = _around(shares((grey > 90) & (grey < 180), cell)) < 0.3
        for core in blobs(dense & often & contrasty, 1):
            if core.own.sum() > 2:
                near = np.zeros(dense.shape, bool)
                near[core.place] = True
                rows, columns = np.nonzero(grown(near, 2) & (darkness > 0.15))
                rim = round(2 * point)
                top, left = (max(0, along.min() * cell - rim) for along in (rows, columns))
                found[top : (rows.max() + 1) * cell + rim, left : (columns.max() + 1) * cell + rim] = True
    return found
