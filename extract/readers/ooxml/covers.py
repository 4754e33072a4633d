"""Which drawn shapes hide what lies behind them. Excel and PowerPoint store shapes alike."""

from ..container import Element, attribute, child, name_of

EMUS_A_POINT = 12_700
_RECTANGLES = ("rect", "roundRect", "flowChartProcess")
_OPAQUE_FILLS = ("solidFill", "gradFill", "pattFill", "fillRef")
_FILLS = (*_OPAQUE_FILLS, "noFill", "blipFill", "grpFill")
_BLACK = ("black", "tx1", "dk1", "windowText")


def _fill(shape: Element) -> Element | None:
    """Its own, or else that of its style."""
    own = (one for one in shape.iterfind("{*}spPr/*") if name_of(one) in _FILLS)
    return next(own, shape.find("{*}style/{*}fillRef"))


def is_opaque_rectangle(shape: Element) -> bool:
    fill = _fill(shape)
    return (
        fill is not None
        and name_of(fill) in _OPAQUE_FILLS
        and fill.get("idx") != "0"
        and all(alpha.get("val") in ("100000", "100%") for alpha in fill.iter("{*}alpha"))
        and attribute(shape.find("{*}spPr/{*}prstGeom"), "prst") in _RECTANGLES
        and attribute(shape.find("*/{*}cNvPr"), "hidden") not in ("1", "true")
    )


def is_black(shape: Element) -> bool:
    colour = child(_fill(shape), "*")
    value = attribute(colour, "val")
    if colour is not None and name_of(colour) == "srgbClr":
        return all(digit in "012" for digit in value[::2])
    return value in _BLACK and child(colour, "lumOff") is None  # that lightens it to grey


def has_text(shape: Element) -> bool:
    return any((text.text or "").strip() for text in shape.iter("{*}t"))
