"""Words of an OCR layer that were painted over in the scan itself, after it had been recognised."""

import math
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ...geometry import Frame
from ...page import Page, PageWord, renumbered, stream_lines
from .hidden import SAME_SHADE, rendering_scale

_Shades = NDArray[np.uint8]
_DARK = 90  # of 255
_SMALL_LETTERS = 0.45, 0.8  # where their ink lies, in shares of a word's height from its top
_NARROWEST_BOX = 0.8  # in heights of a word; no letter has so wide a stroke


def _strip(picture: _Shades, frame: Frame, word: PageWord) -> tuple[_Shades, int]:
    """The pixels along the word's small letters, upright, and its height in pixels."""
    box, scale = word.box, picture.shape[1] / frame.box.width
    left, right = (max(0, round((x - frame.box.left) * scale)) for x in (box.left, box.right))
    top, bottom = (max(0, round((y - frame.box.top) * scale)) for y in (box.top, box.bottom))
    upright = np.rot90(picture[top:bottom, left:right], -word.angle // 90)
    start, end = (math.ceil(share * len(upright)) for share in _SMALL_LETTERS)
    return upright[start:end], len(upright)


def _is_blacked_out(strip: _Shades, height: int) -> bool:
    """A box over a part of a word takes all of it, since the layer only guesses where each letter is."""
    is_dark = strip.max(axis=0) < _DARK
    width = min(len(is_dark), max(math.ceil(_NARROWEST_BOX * height), len(is_dark) // 4))
    return width > height / 3 and bool(sliding_window_view(is_dark, width).all(axis=1).any())


def _painted_over(picture: _Shades, frame: Frame, words: list[PageWord]) -> set[int]:
    """Their orders."""
    black, blank, inked = set(), set(), 0
    for word in words:
        strip, height = _strip(picture, frame, word)
        if word.angle % 90 or not strip.size or not any(map(str.isalnum, word.text)):
            continue
        if _is_blacked_out(strip, height):
            black.add(word.order)
        elif np.ptp(strip) >= SAME_SHADE:
            inked += 1
        elif len(word.text) > 1:
            blank.add(word.order)
    # A layer that does not fit its picture has words on blank paper all over the page.
    return black | blank if len(blank) < inked else black


def drop_painted_over(page: Page, source: Any) -> None:
    assert page.frame
    shown = source.render(scale=rendering_scale(page.frame), grayscale=True).to_pil().convert("L")
    hidden = _painted_over(np.rot90(np.asarray(shown), page.frame.quarters), page.frame, page.words)
    if not hidden:
        return
    for word in page.words:
        if word.order in hidden:
            page.hidden += word.origins or [(word.left, word.bottom)]
    lines = ([word for word in line if word.order not in hidden] for line in stream_lines(page.words))
    page.words = renumbered(
        [word._replace(starts_line=not index) for line in lines for index, word in enumerate(line)]
    )
