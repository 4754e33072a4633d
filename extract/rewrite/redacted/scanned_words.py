"""Which of the words that OCR saw on a scan may stay, and where its values are."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from statistics import fmean, median

from ...geometry import Box, Point
from ...ocr.scan import Scan
from ...page import PageWord, Recognised, stream_lines
from ...readers.pdf.places import PlacedPage
from .records import KEPT, Letter, Mark, Quad, into_marks, quad_of

# Confidence, of 100: the mean that makes a phrase print, and what a word needs in such a phrase or outside.
_PRINT, _AMONG_PRINT, _ALONE = 75, 65, 90
_LONG_WORD = re.compile(r"[^\W\d]{5,}")
_MARGIN = 0.14  # round a word's ink, in heights of a line
_RULING_REACH = 0.45  # points, to each side of a row of a ruling's pixels


@dataclass
class ScannedWords:
    marks: list[Mark] = field(default_factory=list)
    lines: list[list[Quad]] = field(default_factory=list)  # the words that may stay, line by line
    rulings: list[Quad] = field(default_factory=list)


def _phrases(words: list[PageWord]) -> Iterator[list[PageWord]]:
    for line in stream_lines(words):
        height = min(word.height for word in line)
        cuts = [at for at, (a, b) in enumerate(pairwise(line), 1) if b.left - a.right > 2 * height]
        yield from (line[start:end] for start, end in pairwise([0, *cuts, len(line)]))


def _seen(word: PageWord) -> Recognised:
    assert word.recognised
    return word.recognised


def _fits_its_ink(word: PageWord, usual_height: float) -> bool:
    ink = _seen(word).ink
    is_sideways = len(word.text) > 3 and ink.height > 1.5 * ink.width
    is_too_wide = ink.width > (len(word.text) + 1) * 1.2 * word.height
    is_scrawl = len(word.text) < 3 and ink.height > 2.5 * usual_height
    # Such as a passport's series down its edge, whose «10» OCR is sure is «OL».
    is_in_a_sideways_line = word.height > 3 * max(usual_height, ink.height)
    return not (is_sideways or is_in_a_sideways_line or is_too_wide or is_scrawl)


def _is_confident(word: PageWord, is_among_print: bool, usual_height: float) -> bool:
    ink, confidence = _seen(word)
    if not any(map(str.isalnum, word.text)):  # a small sign can hide nothing
        is_dash = ink.height < 0.3 * usual_height and ink.width < 1.5 * usual_height
        return is_dash or (is_among_print and max(ink.width, ink.height) < 1.3 * usual_height)
    return confidence >= (_AMONG_PRINT if is_among_print else _ALONE) and _fits_its_ink(word, usual_height)


def _confident(words: list[PageWord], usual_height: float) -> set[int]:
    """Their orders. OCR is often sure of a letter or two in a signature, so a word's neighbours count."""
    confident = set()
    for phrase in _phrases(words):
        lengths = [len(word.text) for word in phrase]
        mean = fmean([_seen(word).confidence for word in phrase], lengths)
        is_print = mean >= _PRINT and sum(lengths) > 2
        confident |= {word.order for word in phrase if _is_confident(word, is_print, usual_height)}
    # Wide spaces make OCR unsure of a plain word, which it may read well elsewhere on the page.
    known = {_bare(word.text) for word in words if word.order in confident}
    repeated = (word for word in words if _LONG_WORD.fullmatch(text := _bare(word.text)) and text in known)
    return confident | {word.order for word in repeated if _fits_its_ink(word, usual_height)}


def _pieces(word: PageWord, verdicts: list[int], is_confident: bool) -> list[Letter]:
    """OCR does not say where each letter is, so the values in a word share all of its box."""
    ink, step = _seen(word).ink, (word.right - word.left) / len(word.text)
    groups = [(verdict, len(list(same))) for verdict, same in groupby(verdicts)]
    letters: list[Letter] = []
    start, covered_to = 0, ink.left
    for index, (verdict, length) in enumerate(groups):
        box = Box(word.left + start * step, word.top, word.left + (start + length) * step, word.bottom)
        if verdict > KEPT:
            is_last = all(later <= KEPT for later, _ in groups[index + 1 :])
            box = Box(covered_to, ink.top, ink.right if is_last else box.right, ink.bottom)
            covered_to = box.right
        if verdict > KEPT or (verdict == KEPT and is_confident):
            letters.append(Letter(word.text[start : start + length], box, 0, verdict, bool(start)))
        start += length
    return letters


def _bare(text: str) -> str:
    return re.sub(r"\W", "", text).lower().replace("ё", "е")


def _is_confirmed(word: PageWord, centre: Point, layer: dict[str, list[Mark]]) -> bool:
    """Whether the file's own text has the same word there, and keeps it."""
    text = _bare(word.text)
    return any(math.dist(mark.centre, centre) < mark.height + mark.width / 3 for mark in layer.get(text, ()))


def _with_margins(ink: Box, line: float) -> Box:
    """Wider than high, since Tesseract's box may cut a word's last letter."""
    return ink.grown(_MARGIN * line) | ink._replace(right=ink.right + 2 * _MARGIN * line)


def scanned_words(
    scan: Scan, page: PlacedPage, verdicts: list[int], typed: list[Mark], size: tuple[int, int]
) -> ScannedWords:
    """`typed` are the marks of the page's text layer, which may be another program's OCR of this scan."""

    def to_pixels(x: float, y: float) -> Point:
        across, down = scan.to_picture(x, y)
        return across * size[0], down * size[1]

    seen, found = scan.page(), ScannedWords()
    starts = dict(zip(page.recognised[1::2], page.recognised[::2], strict=True))
    layer: dict[str, list[Mark]] = {}
    for mark in typed:
        if mark.verdict == KEPT and _bare(mark.text):
            layer.setdefault(_bare(mark.text), []).append(mark)
    letters: list[Letter] = []
    usual_height = median([word.height for word in seen.words] or [0])
    confident = _confident(seen.words, usual_height)
    for word in seen.words:
        ink, is_confident = _seen(word).ink, word.order in confident
        if word.order in starts:
            own = verdicts[starts[word.order] :][: len(word.text)]
            letters += _pieces(word, own, is_confident)
            may_stay = set(own) == {KEPT} and is_confident
        else:
            is_sign = is_confident and not _bare(word.text)
            may_stay = page.has_ocr_layer and (is_sign or _is_confirmed(word, to_pixels(*ink.centre), layer))
        if word.starts_line or not found.lines:
            found.lines.append([])
        if may_stay:
            found.lines[-1].append(quad_of(_with_margins(ink, usual_height), 0, to_pixels))
    found.marks = into_marks(letters, to_pixels, _MARGIN * usual_height)
    boxes = [Box(start, at, end, at) for at, start, end in seen.horizontals]
    boxes += [Box(at, start, at, end) for at, start, end in seen.verticals]
    found.rulings = [quad_of(box.grown(_RULING_REACH), 0, to_pixels) for box in boxes]
    return found
