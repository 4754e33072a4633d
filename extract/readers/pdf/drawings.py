"""All that PDFium finds on a page but its text: rulings, pictures, and what may cover a word."""

from ctypes import c_float, c_int
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from ...geometry import Box, Point
from ...page import SCAN_SHARE, Page, Ruling
from .objects import Drawn, annotations_of

_THINNEST_COVER = 4
_COVERING_ANNOTATIONS = frozenset(
    getattr(raw, f"FPDF_ANNOT_{kind}")
    for kind in ("SQUARE", "CIRCLE", "POLYGON", "LINE", "INK", "HIGHLIGHT", "STAMP", "FREETEXT")
)


class Cover(NamedTuple):
    """Something large enough to hide a letter."""

    box: Box
    order: int  # among the page's objects
    filled: Drawn | None = None  # the path, if it may also lie under text of its own colour
    is_redaction: bool = False  # it marks text for removal, though that still shows


def _straight_stretches(page: Page, path: Drawn) -> list[list[Point]]:
    a, b, c, d, e, f = path.matrix()
    x, y, handle = c_float(), c_float(), path.handle
    outlines: list[list[Point]] = []
    for index in range(raw.FPDFPath_CountSegments(handle)):
        segment = raw.FPDFPath_GetPathSegment(handle, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if kind != raw.FPDF_SEGMENT_LINETO or not outlines:
            page.curves += kind == raw.FPDF_SEGMENT_BEZIERTO
            outlines.append([])
        outlines[-1].append((a * x.value + c * y.value + e, b * x.value + d * y.value + f))
    return outlines


def _is_thick(box: Box) -> bool:
    return box.width >= _THINNEST_COVER and box.height >= _THINNEST_COVER


def _add_path(page: Page, path: Drawn, order: int) -> Cover | None:
    fill, stroke, width = c_int(), c_int(), c_float()
    raw.FPDFPath_GetDrawMode(path.handle, fill, stroke)
    outlines = _straight_stretches(page, path)
    if not outlines:
        return None
    box = Box.around([point for points in outlines for point in points])
    page.add_path(outlines, box, bool(stroke.value))
    if fill.value and _is_thick(box):
        # One path may be all the thin lines of a table.
        is_solid = any(len(points) == 1 or _is_thick(Box.around(points)) for points in outlines)
        return Cover(box, order, path) if is_solid else None
    raw.FPDFPageObj_GetStrokeWidth(path.handle, width)
    return Cover(path.bounds(), order) if stroke.value and width.value >= _THINNEST_COVER else None


def _marked_lines(annotation: Any) -> list[Box]:
    quad, boxes = raw.FS_QUADPOINTSF(), []
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        corners = [(quad.x1, -quad.y1), (quad.x2, -quad.y2), (quad.x3, -quad.y3), (quad.x4, -quad.y4)]
        boxes.append(Box.around(corners))
    return boxes


def add_drawings(page: Page, source: Any, objects: list[Drawn]) -> list[Cover]:
    assert page.frame
    covers, pictures = [], []
    for order, drawn in enumerate(objects):
        if drawn.kind == raw.FPDF_PAGEOBJ_PATH and (cover := _add_path(page, drawn, order)):
            covers.append(cover)
        elif drawn.kind == raw.FPDF_PAGEOBJ_IMAGE:
            a, b, c, d, _, _ = drawn.matrix()
            page.picture_share += abs(a * d - b * c) / page.frame.box.area
            pictures.append(Cover(drawn.bounds(), order))
    page.pictures = len(pictures)
    if page.picture_share > SCAN_SHARE:
        page.has_ocr_layer = _is_text_unseen(objects, max(pictures, key=lambda cover: cover.box.area))
        pictures = [] if page.has_ocr_layer else pictures
    for kind, annotation, box in annotations_of(source):
        page.annotated = True
        if kind in _COVERING_ANNOTATIONS:
            covers.append(Cover(box, len(objects)))
        elif kind == raw.FPDF_ANNOT_STRIKEOUT:
            page.horizontals += [
                Ruling(one.centre[1], one.left, one.right) for one in _marked_lines(annotation)
            ]
        elif kind == raw.FPDF_ANNOT_REDACT:
            covers += [
                Cover(one, len(objects), is_redaction=True) for one in _marked_lines(annotation) or [box]
            ]
    return covers + pictures


def _is_text_unseen(objects: list[Drawn], picture: Cover) -> bool:
    """OCR programs make their text invisible, or draw the scan over it."""
    unseen = [
        drawn.is_invisible_text()
        or (
            order < picture.order
            and picture.box.holds(*drawn.bounds().centre)
            and not raw.FPDFPageObj_HasTransparency(objects[picture.order].handle)
        )
        for order, drawn in enumerate(objects)
        if drawn.kind == raw.FPDF_PAGEOBJ_TEXT
    ]
    return 2 * sum(unseen) > len(unseen)
