"""The fast engine."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from ctypes import c_float, c_int
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from ...page import Page, Word

# PDFium writes these for a hyphen at a line's end, and leaves the line break out.
_HYPHENS = "\ufffe\x02"
# It also misses the narrow gap between two full cells, so a word is cut where its script changes.
_WORD = re.compile(
    rf"(?:\d+(?=[А-ЯЁ])|[А-яЁё]+(?=[\da-f])|[^\s{_HYPHENS}]+)[{_HYPHENS}]?|[{_HYPHENS}]",
)
_TO_HYPHEN = str.maketrans(_HYPHENS + "\0", "--\ufffd")
_Box = tuple[float, float, float, float]
_IDENTITY = pypdfium2.PdfMatrix()


def _characters(textpage: Any) -> str:
    """One character for each of PDFium's indexes."""
    text: str = textpage.get_text_range(errors="replace")
    if len(text) != (count := textpage.count_chars()):
        text = "".join(chr(min(raw.FPDFText_GetUnicode(textpage, index), 0x10FFFF)) for index in range(count))
    return text


def _spelling(characters: str) -> str:
    if characters.isprintable():
        return characters
    return characters.translate(_TO_HYPHEN).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _boxes(handle: Any, text: str) -> Iterator[tuple[int, int, _Box]]:
    """The start, end and box of each run of characters that is a word or a part of one."""
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    for match in _WORD.finditer(text):
        start, end = match.span()
        raw.FPDFText_GetLooseCharBox(handle, start, first)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, last)
        left, right = min(first.left, last.left), max(first.right, last.right)
        top, bottom = max(first.top, last.top), min(first.bottom, last.bottom)
        if top - bottom < 1.6 * (first.top - first.bottom) or _quarters(handle, start):
            yield start, end, (left, -top, right, -bottom)
            continue
        # PDFium has run two lines together.
        for index in range(start, end):
            raw.FPDFText_GetLooseCharBox(handle, index, first)
            yield index, index + 1, (first.left, -first.top, first.right, -first.bottom)


def _quarters(handle: Any, index: int) -> int:
    angle: float = raw.FPDFText_GetCharAngle(handle, index)
    return round(angle / (math.pi / 2)) % 4


def _words(textpage: Any) -> tuple[list[Word], int]:
    """The words, and how many quarter turns put most of them upright."""
    text, handle = _characters(textpage), textpage.raw
    words: list[Word] = []
    turns: Counter[int] = Counter()
    previous_end = turned = 0
    for start, end, (left, top, right, bottom) in _boxes(handle, text):
        between, previous_end = text[previous_end:start], end
        spelling, spaced = _spelling(text[start:end]), text[end : end + 1] == " "
        # PDFium guesses spaces and line breaks, and sees them between letters that are placed one by one.
        touches = bool(words) and (not between if turned else _touch(words[-1], left, bottom))
        wrapped = text[start - 1] in _HYPHENS
        is_guessed = touches and (not between or raw.FPDFText_IsGenerated(handle, start - len(between)))
        if is_guessed and not wrapped:
            head = words[-1]
            words[-1] = head._replace(right=max(right, head.right), text=head.text + spelling, spaced=spaced)
            continue
        starts_line = not words or wrapped or "\n" in between or (not turned and top > words[-1].bottom - 1)
        if starts_line:
            turned = _quarters(handle, start)
            turns[turned] += 1
        words.append(Word(left, top, right, bottom, spelling, len(words), starts_line, spaced))
    turned, count = turns.most_common(1)[0] if turns else (0, 0)
    return words, -turned if count > 0.8 * turns.total() else 0


def _touch(word: Word, left: float, bottom: float) -> bool:
    hair = 0.08 * (word.bottom - word.top)
    return -4 * hair < left - word.right < hair and abs(bottom - word.bottom) < 3 * hair


def _add_path(page: Page, path: Any, matrix: Any) -> None:
    own = raw.FS_MATRIX()
    fill, stroke = c_int(), c_int()
    x, y = c_float(), c_float()
    raw.FPDFPageObj_GetMatrix(path, own)
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    matrix = pypdfium2.PdfMatrix.from_raw(own).multiply(matrix)
    outlines: list[list[tuple[float, float]]] = [[]]
    for index in range(raw.FPDFPath_CountSegments(path)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        page.curves += kind == raw.FPDF_SEGMENT_BEZIERTO
        if kind != raw.FPDF_SEGMENT_LINETO:
            outlines.append([])
        across, up = matrix.on_point(x.value, y.value)
        outlines[-1].append((across, -up))
    for points in outlines:
        page.add_outline(points, bool(stroke.value))


def _add_objects(page: Page, objects: list[Any], matrix: Any, area: float) -> None:
    own = raw.FS_MATRIX()
    for item in objects:
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_PATH:
            _add_path(page, item, matrix)
        elif kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM):
            raw.FPDFPageObj_GetMatrix(item, own)
            placed = pypdfium2.PdfMatrix.from_raw(own).multiply(matrix)
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                page.pictures += 1
                page.picture_share += abs(placed.a * placed.d - placed.b * placed.c) / area
            else:
                count = raw.FPDFFormObj_CountObjects(item)
                inner = [raw.FPDFFormObj_GetObject(item, index) for index in range(count)]
                _add_objects(page, inner, placed, area)


def read_page(document: Any, number: int) -> Page:
    source = document[number]
    try:
        words, quarters = _words(source.get_textpage())
        page = Page(words)
        count = raw.FPDFPage_CountObjects(source.raw)
        objects = [raw.FPDFPage_GetObject(source.raw, index) for index in range(count)]
        _add_objects(page, objects, _IDENTITY, max(math.prod(source.get_size()), 1))
        page.annotated = raw.FPDFPage_GetAnnotCount(source) > 0
        page.turn(quarters)
        return page
    finally:
        source.close()
