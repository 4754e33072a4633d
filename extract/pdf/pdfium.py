"""The fast engine."""

import math
import re
from collections import Counter
from ctypes import c_float, c_int
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from pii_ingest.extract.pdf.page import Page, Word

# PDFium writes these for a hyphen at a line's end, and leaves the line break out.
_HYPHENS = "\ufffe\x02"
_WORD = re.compile(rf"[^\s{_HYPHENS}]+[{_HYPHENS}]?|[{_HYPHENS}]")
_TO_HYPHEN = str.maketrans(_HYPHENS + "\0", "--\ufffd")
_IDENTITY = pypdfium2.PdfMatrix()


def _characters(textpage: Any) -> str:
    """One character for each of PDFium's indexes."""
    text: str = textpage.get_text_range(errors="replace")
    if len(text) != (count := textpage.count_chars()):
        text = "".join(chr(min(raw.FPDFText_GetUnicode(textpage, index), 0x10FFFF)) for index in range(count))
    return text


def _words(textpage: Any) -> tuple[list[Word], int]:
    """The words, and how many quarter turns put most of them upright."""
    text, handle = _characters(textpage), textpage.raw
    first, last = raw.FS_RECTF(), raw.FS_RECTF()
    words: list[Word] = []
    angles: Counter[int] = Counter()
    previous_end = 0
    for match in _WORD.finditer(text):
        start, end = match.span()
        raw.FPDFText_GetLooseCharBox(handle, start, first)
        raw.FPDFText_GetLooseCharBox(handle, end - 1, last)
        starts_line = start == previous_end or "\n" in text[previous_end:start]
        if starts_line or not words:
            angles[round(raw.FPDFText_GetCharAngle(handle, start) / (math.pi / 2)) % 4] += 1
        spelling = (
            match[0].translate(_TO_HYPHEN).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        )
        left, right = min(first.left, last.left), max(first.right, last.right)
        words.append(
            Word(
                left,
                -max(first.top, last.top),
                right,
                -min(first.bottom, last.bottom),
                spelling,
                len(words),
                starts_line,
            )
        )
        previous_end = end
    angle, count = angles.most_common(1)[0] if angles else (0, 0)
    return words, -angle if count > 0.8 * angles.total() else 0


def _add_path(page: Page, path: Any, matrix: Any) -> None:
    own, fill, stroke, x, y = raw.FS_MATRIX(), c_int(), c_int(), c_float(), c_float()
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
                inner = [
                    raw.FPDFFormObj_GetObject(item, index)
                    for index in range(raw.FPDFFormObj_CountObjects(item))
                ]
                _add_objects(page, inner, placed, area)


def read_page(document: Any, number: int) -> Page:
    source = document[number]
    try:
        words, quarters = _words(source.get_textpage())
        page = Page(words)
        objects = [
            raw.FPDFPage_GetObject(source.raw, index)
            for index in range(raw.FPDFPage_CountObjects(source.raw))
        ]
        _add_objects(page, objects, _IDENTITY, max(math.prod(source.get_size()), 1))
        page.annotated = raw.FPDFPage_GetAnnotCount(source) > 0
        page.turn(quarters)
        return page
    finally:
        source.close()
