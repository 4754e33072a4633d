"""Cells that lie under an empty opaque rectangle. One with text is a note, which may float anywhere."""

from ..container import Element, attribute
from .covers import EMUS_A_POINT, has_text, is_opaque_rectangle
from .package import Package

# Rows and columns, counted from 1.
Area = tuple[range, range]
_HALF_A_ROW, _HALF_A_COLUMN = 7.5, 24  # points, at Excel's default sizes


def _number(anchor: Element, end: str, name: str) -> int:
    return int(anchor.findtext(f"{{*}}{end}/{{*}}{name}") or 0)


def _span(anchor: Element, axis: str, half: float) -> range:
    """A box drawn by hand starts and ends a little off the edges of cells, or lies inside one."""
    first, last = (_number(anchor, end, axis) + 1 for end in ("from", "to"))
    starts_late, ends_late = (
        _number(anchor, end, f"{axis}Off") > half * EMUS_A_POINT for end in ("from", "to")
    )
    return range(first + starts_late, last + ends_late) or range(first, first + 1)


def _is_cover(shape: Element) -> bool:
    is_level = attribute(shape.find("{*}spPr/{*}xfrm"), "rot") in ("", "0")
    return is_level and is_opaque_rectangle(shape) and not has_text(shape)


def covered_areas(package: Package, sheet: str) -> list[Area]:
    if package.plain:
        return []
    return [
        (_span(anchor, "row", _HALF_A_ROW), _span(anchor, "col", _HALF_A_COLUMN))
        for drawing in package.related(sheet, "drawing")
        for anchor in package.tree(drawing).iter("{*}twoCellAnchor")
        if any(map(_is_cover, anchor.iterfind("{*}sp")))
    ]


def is_covered(areas: list[Area], row: int, column: int) -> bool:
    return any(row in rows and column in columns for rows, columns in areas)
