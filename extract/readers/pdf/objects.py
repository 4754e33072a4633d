"""PDFium itself: its lock, and the objects that a page is drawn of."""

import threading
from collections.abc import Iterator, Sequence
from ctypes import c_float, c_void_p, cast
from dataclasses import dataclass
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from ...errors import ExtractError
from ...geometry import Box, Frame, Point

# PDFium is not thread-safe, even over different files. Hold this from opening a file until it is closed.
LOCK = threading.RLock()
Matrix = tuple[float, float, float, float, float, float]
_TO_Y_DOWN: Matrix = (1, 0, 0, -1, 0, 0)


def open_document(data: bytes, passwords: Sequence[str]) -> tuple[Any, str]:
    """The document and the password that fits. The document is None if PDFium finds it damaged."""
    for password in ("", *passwords):
        try:
            return pypdfium2.PdfDocument(data, password=password or None), password
        except pypdfium2.PdfiumError as error:
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                return None, ""
    if passwords:
        raise ExtractError(
            "protected by a password; none in Options.password_file fits", code="wrong-password"
        )
    raise ExtractError("protected by a password; give it with Options.password_file", code="needs-password")


def frame_of(source: Any) -> Frame:
    left, bottom, right, top = source.get_bbox()
    return Frame(Box(left, -top, max(right, left + 1), max(-bottom, 1 - top)), source.get_rotation() // 90)


def address(handle: Any) -> int:
    """Handles of one object are not equal, but their addresses are."""
    return cast(handle, c_void_p).value or 0


@dataclass(eq=False, slots=True)
class Drawn:
    """A text, a path, a picture or a shading."""

    handle: Any
    kind: int
    outer: Matrix  # from the page or the form that holds it, to our axes
    outer_clip: Box | None  # that of the forms that hold it

    def matrix(self) -> Matrix:
        """From its own axes to ours."""
        own = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(self.handle, own)
        a, b, c, d, e, f = self.outer
        return (
            own.a * a + own.b * c,
            own.a * b + own.b * d,
            own.c * a + own.d * c,
            own.c * b + own.d * d,
            own.e * a + own.f * c + e,
            own.e * b + own.f * d + f,
        )

    def _placed(self, points: list[Point]) -> Box:
        a, b, c, d, e, f = self.outer
        return Box.around([(a * x + c * y + e, b * x + d * y + f) for x, y in points])

    def bounds(self) -> Box:
        left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
        raw.FPDFPageObj_GetBounds(self.handle, left, bottom, right, top)
        if self.outer is _TO_Y_DOWN:
            return Box(left.value, -top.value, right.value, -bottom.value)
        return self._placed(Box(left.value, bottom.value, right.value, top.value).corners)

    def clip(self) -> Box | None:
        """Nothing of it shows outside this. PDFium forgets a lone rectangle that cuts nothing off."""
        paths, clip = raw.FPDFPageObj_GetClipPath(self.handle), self.outer_clip
        for path in range(raw.FPDFClipPath_CountPaths(paths)):
            x, y, points = c_float(), c_float(), []
            for index in range(raw.FPDFClipPath_CountPathSegments(paths, path)):
                raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(paths, path, index), x, y)
                points.append((x.value, y.value))
            if points:
                clip = self._placed(points) & clip if clip else self._placed(points)
        return clip

    def is_invisible_text(self) -> bool:
        return bool(raw.FPDFTextObj_GetTextRenderMode(self.handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)

    def show(self, is_shown: bool) -> None:
        """Only in memory, for the next rendering."""
        if not raw.FPDFPageObj_SetIsActive(self.handle, is_shown):
            raise pypdfium2.PdfiumError("an object cannot be switched")


def _within(handles: list[Any], outer: Matrix, clip: Box | None) -> Iterator[Drawn]:
    for handle in handles:
        drawn = Drawn(handle, raw.FPDFPageObj_GetType(handle), outer, clip)
        if drawn.kind == raw.FPDF_PAGEOBJ_FORM:
            count = raw.FPDFFormObj_CountObjects(handle)
            inner = [raw.FPDFFormObj_GetObject(handle, index) for index in range(count)]
            yield from _within(inner, drawn.matrix(), drawn.clip())
        else:
            yield drawn


def objects_of(source: Any) -> list[Drawn]:
    """In the order of drawing, with those inside forms."""
    page = source.raw
    handles = [raw.FPDFPage_GetObject(page, index) for index in range(raw.FPDFPage_CountObjects(page))]
    return list(_within(handles, _TO_Y_DOWN, None))


def annotations_of(source: Any) -> Iterator[tuple[int, Any, Box]]:
    """The kind, handle and box of each. The handle is good until the next one is asked for."""
    for index in range(raw.FPDFPage_GetAnnotCount(source)):
        handle, rect = raw.FPDFPage_GetAnnot(source, index), raw.FS_RECTF()
        try:
            if handle and raw.FPDFAnnot_GetRect(handle, rect):
                box = Box.around([(rect.left, -rect.top), (rect.right, -rect.bottom)])
                yield raw.FPDFAnnot_GetSubtype(handle), handle, box
        finally:
            raw.FPDFPage_CloseAnnot(handle)
