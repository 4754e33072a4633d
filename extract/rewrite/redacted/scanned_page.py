"""Rebuilds a scan on blank paper, from only the words that may stay and the rulings."""

import math
from itertools import chain
from statistics import median

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from ...geometry import Box
from .painting import COVER_COLOUR
from .records import KEPT, Mark, Quad, Tally
from .regions import Blob, Grey, Mask, blobs, codes, grown, in_pixels, mask_of, shares, without_specks
from .scanned_words import ScannedWords

_DARK_PAGE = 100  # of 255: a screen with light letters
# Shares of the paper's shade. What is darker than the first is ink; a wide patch darker than the second
# is not paper at all, but a photo or the desk.
_INK, _NOT_PAPER = 0.8, 0.66
_CELLS_A_LINE = 5
_MOST_WORDS_IN_A_STAMP = 12
_POINTS_A_LINE = 11


class _Sheet:
    def __init__(self, picture: Image.Image, words: ScannedWords, kept: Mask, line: float) -> None:
        self._picture, self._words, self._kept, self._line = picture, words, kept, line
        self._cell = max(2, round(line / _CELLS_A_LINE))
        grey = picture.convert("L")
        # Without its thin strokes, the picture shows only how the paper is lit.
        light = grey.reduce(self._cell).filter(ImageFilter.MaxFilter(5)).filter(ImageFilter.MinFilter(5))
        box = (0, 0, grey.width / self._cell, grey.height / self._cell)
        self._light = np.asarray(light.resize(grey.size, Image.Resampling.BILINEAR, box))
        self._paper = float(np.median(self._light[kept]) if kept.any() else np.percentile(self._light, 90))
        self._dark = np.asarray(light) < _NOT_PAPER * self._paper
        evened = np.asarray(grey, np.uint16) * 255 // np.maximum(self._light, 1)
        self._evened: Grey = np.minimum(evened, 255).astype(np.uint8)

    def _in_pixels(self, cells: Mask) -> Mask:
        return in_pixels(cells, self._cell, self._kept.shape)

    def _desk(self) -> Mask:
        """Cells of what lies round the paper. With no word read, nobody knows which is the paper."""
        desk = np.zeros(self._dark.shape, bool)
        for blob in blobs(self._dark) if self._kept.any() else ():
            rows, columns = blob.place
            if not rows.start or not columns.start or rows.stop == len(desk) or columns.stop == len(desk.T):
                desk[blob.place] |= blob.own
        return desk

    def _unread(self, known: Mask, desk: Mask) -> list[Blob]:
        """Specks and stray thin lines are no matter: they are not copied either."""
        ink = shares((self._evened < _INK * 255) & ~known, self._cell) > 0.1
        cells = (without_specks(ink) | self._dark) & ~grown(desk, 2)
        return [blob for blob in blobs(cells, 1) if blob.own.sum() > 5 and min(blob.own.shape) > 2]

    def _cell_of(self, quad: Quad) -> tuple[int, int]:
        (x, y), (rows, columns) = Box.around(quad).centre, self._dark.shape
        return min(max(int(y // self._cell), 0), rows - 1), min(max(int(x // self._cell), 0), columns - 1)

    def _sort_out(self, unread: list[Blob]) -> tuple[Mask, Mask, int]:
        """The cells of pictures, those of other unread ink, and how many pieces the latter has."""
        centres, pictures, scraps = (np.zeros(self._dark.shape, bool) for _ in range(3))
        for quad in chain.from_iterable(self._words.lines):
            centres[self._cell_of(quad)] = True
        count = 0
        for blob in unread:
            if centres[blob.place].sum() > _MOST_WORDS_IN_A_STAMP:  # it runs between the lines of a text
                blob.add_roughly_to(scraps)
            elif blob.height > 1.5 * _CELLS_A_LINE:
                blob.add_to(pictures)
                continue
            else:
                scraps[blob.place] = True
            count += 1
        return grown(pictures, 1), scraps, count

    def _colour(self, cells: Mask) -> tuple[int, ...]:
        colours = np.asarray(self._picture.reduce(self._cell))[cells]
        colour = tuple(int(part) for part in np.median(colours, axis=0)) if len(colours) else (255,) * 3
        return colour if min(colour) < 225 else (255,) * 3

    def _blank(self, desk: Mask) -> Image.Image:
        page = Image.new("RGB", self._picture.size, self._colour(~grown(self._dark, 1)))
        if desk.any():
            on_desk = self._in_pixels(grown(desk, 1)) & (self._light < _NOT_PAPER * self._paper)
            page.paste(self._colour(desk), mask=Image.fromarray(on_desk))
        return page

    def _copy_ink(self, page: Image.Image, words: list[Quad], rulings: Mask) -> None:
        """The paper's grain is dropped, which keeps the file small. Words on a dark band keep that band."""
        copied = mask_of(words, page.size) | rulings
        ink = Image.fromarray(np.where(copied, self._evened, np.uint8(255)))
        page.paste("black", mask=ink.point(lambda shade: min(255, max(0, 225 - shade) * 3 // 2)))
        for quad in words:
            box = Box.around(quad)
            word = self._picture.crop(box)
            shades = np.asarray(word.convert("L"))
            if (
                shades.size
                and np.percentile(shades, 60) < _NOT_PAPER * self._paper
                and np.max(shades) > self._paper * 0.9
            ):
                outline = mask_of([[(x - box.left, y - box.top) for x, y in quad]], word.size)
                page.paste(word, (round(box.left), round(box.top)), Image.fromarray(outline))

    def rebuilt(self, values: list[Quad], keep_pictures: bool, tally: Tally) -> tuple[Image.Image, bool]:
        size, desk = self._picture.size, self._desk()
        explained, rulings = self._kept | mask_of(values, size), mask_of(self._words.rulings, size)
        in_codes = codes(np.where(explained, np.uint8(255), self._evened), self._line / _POINTS_A_LINE)
        code_cells = (shares(in_codes, self._cell) > 0) & ~grown(desk, 1)
        pictures, scraps, count = self._sort_out(self._unread(explained | rulings, desk))
        pictures |= code_cells
        page, in_pictures = self._blank(desk), self._in_pixels(pictures)
        page.paste(COVER_COLOUR, mask=Image.fromarray(in_pictures | self._in_pixels(scraps)))
        # A line that lies wholly in a picture is the text of a stamp.
        lines = (
            line for line in self._words.lines if not all(pictures[self._cell_of(quad)] for quad in line)
        )
        self._copy_ink(page, list(chain.from_iterable(lines)), rulings & ~in_pictures)
        kept = 0
        if keep_pictures:
            page.paste(self._picture, mask=Image.fromarray(self._in_pixels(pictures & ~code_cells)))
            kept = sum(not code_cells[blob.place].any() for blob in blobs(pictures))
        tally.unread_words += count
        tally.kept_pictures += kept
        tally.covered_pictures += len(list(blobs(pictures))) - kept
        return page, bool(kept)


def cleaned_scan(
    picture: Image.Image, words: ScannedWords, marks: list[Mark], keep_pictures: bool, tally: Tally
) -> tuple[Image.Image, bool]:
    """The page, and whether it still has pictures. The values among `marks` are left to be painted."""
    quads = list(chain.from_iterable(words.lines))
    picture, kept = picture.convert("RGB"), mask_of(quads, picture.size)
    line = median([math.dist(quad[0], quad[3]) for quad in quads] or [max(picture.size) / 80])
    values = [mark.quad for mark in marks if mark.verdict > KEPT]
    if kept.any() and np.median(np.asarray(picture.convert("L"))[kept]) < _DARK_PAGE:
        page, has_pictures = _Sheet(ImageOps.invert(picture), words, kept, line).rebuilt(
            values, keep_pictures, tally
        )
        return ImageOps.invert(page), has_pictures
    return _Sheet(picture, words, kept, line).rebuilt(values, keep_pictures, tally)
