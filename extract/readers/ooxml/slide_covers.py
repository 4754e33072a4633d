"""Shapes and table cells of a slide that lie under an opaque shape.

A file gives the frame of a text, but not the place of each word. So a text is hidden whole or not at all.
"""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...geometry import Box
from ..container import Element, attribute, child, name_of
from .covers import EMUS_A_POINT, has_text, is_black, is_opaque_rectangle
from .package import Package

_UNITS_A_DEGREE = 60_000
_MARGIN = 3.6  # points between a frame and its text
_SMALLEST_LETTER = 5  # points
_NEARLY_ALL = 0.9


class _Cover(NamedTuple):
    box: Box
    is_black_bar: bool

    def hides(self, frame: Box) -> bool:
        """Other shapes often stand in the empty part of a frame, but a black bar is there to hide a word."""
        text = frame.grown(-_MARGIN) if min(frame.width, frame.height) > 3 * _MARGIN else frame
        shared = text & self.box
        if self.is_black_bar and min(shared.width, shared.height) >= _SMALLEST_LETTER:
            return True
        return shared.area >= _NEARLY_ALL * text.area > 0


def _points(element: Element | None, name: str) -> float:
    return int(attribute(element, name) or 0) / EMUS_A_POINT


def _box(place: Element, corner: str = "off", extent: str = "ext") -> Box:
    left, top = (_points(child(place, corner), axis) for axis in ("x", "y"))
    width, height = (_points(child(place, extent), side) for side in ("cx", "cy"))
    return Box(left, top, left + width, top + height)


def _turned(box: Box, place: Element) -> Box | None:
    """None if it is slanted."""
    degrees, (x, y) = int(place.get("rot", 0)) / _UNITS_A_DEGREE, box.centre
    if abs(math.remainder(degrees, 90)) > 2:
        return None
    if round(degrees / 90) % 2:
        return Box(x - box.height / 2, y - box.width / 2, x + box.height / 2, y + box.width / 2)
    return box


def _on_the_slide(box: Box | None, shape: Element) -> Box | None:
    """Each group has axes of its own. None if one of them is turned or mirrored."""
    for group in shape.iterancestors("{*}grpSp"):
        place = group.find("{*}grpSpPr/{*}xfrm")
        if box is None or place is None:
            continue
        outer, inner = _box(place), _box(place, "chOff", "chExt")
        if not inner.area or any(value not in ("0", "false") for value in place.attrib.values()):
            return None
        across, down = outer.width / inner.width, outer.height / inner.height
        shifts = [(x - inner.left, y - inner.top) for x, y in box.corners]
        box = Box.around([(outer.left + x * across, outer.top + y * down) for x, y in shifts])
    return box


def _stays_in_place(shape: Element, animated: set[str]) -> bool:
    """If it comes or goes, the audience sees the text for a time."""
    holders = (shape, *shape.iterancestors("{*}grpSp"))
    return animated.isdisjoint(attribute(holder.find("*/{*}cNvPr"), "id") for holder in holders)


def _cells(table: Element, frame: Box) -> Iterator[tuple[Element, Box]]:
    rows = table.findall("{*}tr")
    widths = (_points(column, "w") for column in table.iterfind("{*}tblGrid/{*}gridCol"))
    xs = list(accumulate(widths, initial=0.0))
    ys = list(accumulate((_points(row, "h") for row in rows), initial=frame.top))
    for index, row in enumerate(rows):
        for column, (cell, (left, _)) in enumerate(zip(row.iterfind("{*}tc"), pairwise(xs), strict=False)):
            right = xs[min(column + int(cell.get("gridSpan", 1)), len(xs) - 1)]
            bottom = ys[min(index + int(cell.get("rowSpan", 1)), len(rows))]
            yield cell, Box(frame.left + left, ys[index], frame.left + right, bottom)


def _role(shape: Element, key: str, default: str) -> str | None:
    placeholder = shape.find("*/{*}nvPr/{*}ph")
    return None if placeholder is None else placeholder.get(key, default)


def _place(package: Package, part: str, shape: Element) -> Element | None:
    """A placeholder that was never moved stands where the layout has it, or else the master."""
    for kind, key, default in (("slideLayout", "idx", "0"), ("slideMaster", "type", "body")):
        role, parents = _role(shape, key, default), package.related(part, kind)
        if role is None or not parents or _own_place(shape) is not None:
            break
        part = parents[0]
        alike = (other for other in package.tree(part).iter("{*}sp") if _role(other, key, default) == role)
        shape = next(alike, shape)
    return _own_place(shape)


def _own_place(shape: Element) -> Element | None:
    return shape.find("{*}spPr/{*}xfrm" if name_of(shape) == "sp" else "{*}xfrm")


def covered(package: Package, part: str) -> set[Element]:
    root = package.tree(part)
    animated = {attribute(target, "spid") for target in root.iter("{*}spTgt")}
    covers: list[_Cover] = []
    hidden = set()
    for shape in reversed(list(root.iter("{*}sp", "{*}graphicFrame"))):  # from the front to the back
        place = _place(package, part, shape)
        box = None if place is None else _on_the_slide(_turned(_box(place), place), shape)
        if box is None or next(shape.iterancestors("{*}Fallback"), None) is not None:
            continue
        table = shape.find(".//{*}tbl")
        for holder, frame in [(shape, box)] if table is None else _cells(table, box):
            if has_text(holder) and any(cover.hides(frame) for cover in covers):
                hidden.add(holder)
        if is_opaque_rectangle(shape) and _stays_in_place(shape, animated):
            covers.append(_Cover(box, is_black(shape) and not has_text(shape)))
    return hidden
