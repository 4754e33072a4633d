"""What the look of a run says in Word: struck, raised, lowered, a sign, or blacked out."""

import re
from typing import NamedTuple

from ...styles import Style, nudged
from ..container import Element, attribute, child, name_of
from ..symbols import is_font_of_signs
from .numbering import setting
from .package import Package

SHIFTS = {"superscript": Style.RAISED, "subscript": Style.LOWERED}
_OFF = ("0", "false", "off")
_HALF_POINTS = re.compile(r"-?\d{1,4}")
_LONGEST_CHAIN = 10  # of styles based on one another


class Look(NamedTuple):
    style: Style = Style.PLAIN
    font_of_signs: str = ""


PLAIN = Look()


def _is_black_on_black(properties: Element) -> bool:
    """Automatic text turns white on a black fill, but stays black under a black highlighter."""
    colour = setting(properties, "color")
    if setting(properties, "highlight") == "black":
        return colour in ("", "auto", "000000")
    return colour == "000000" == attribute(child(properties, "shd"), "fill")


def _changed(look: Look, properties: Element | None) -> Look:
    if properties is None:
        return look
    style, font = look.style, look.font_of_signs
    strikes = [
        attribute(one, "val") not in _OFF for one in properties.iterchildren("{*}strike", "{*}dstrike")
    ]
    if strikes:
        style = style | Style.STRUCK if any(strikes) else style & ~Style.STRUCK
    if shift := setting(properties, "vertAlign"):
        style = style & (Style.STRUCK | Style.BLACKED_OUT) | SHIFTS.get(shift, Style.PLAIN)
    if shift not in SHIFTS and _HALF_POINTS.fullmatch(position := setting(properties, "position")):
        style |= nudged(int(position) / 2)
    if _is_black_on_black(properties):
        style |= Style.BLACKED_OUT
    if is_font_of_signs(named := attribute(child(properties, "rFonts"), "ascii")):
        font = named
    return Look(style, font)


class Looks:
    def __init__(self, package: Package) -> None:
        roots = map(package.tree, package.related(package.main, "styles"))
        self._styles = {
            attribute(style, "styleId"): style for root in roots for style in root.iterfind("{*}style")
        }
        self._plain = package.plain
        self._known: dict[tuple[Look, str], Look] = {}

    def _in_style(self, look: Look, style_id: str) -> Look:
        if (look, style_id) not in self._known:
            chain: list[Element | None] = []
            styled, name = look, style_id
            while name in self._styles and len(chain) < _LONGEST_CHAIN:
                chain.append(child(self._styles[name], "rPr"))
                name = setting(self._styles[name], "basedOn")
            for properties in reversed(chain):
                styled = _changed(styled, properties)
            self._known[look, style_id] = styled
        return self._known[look, style_id]

    def of_paragraph(self, paragraph: Element) -> Look:
        style_id = setting(paragraph[0], "pStyle") if len(paragraph) else ""
        return self._in_style(PLAIN, style_id) if style_id and not self._plain else PLAIN

    def of_run(self, run: Element, around: Look) -> Look:
        if self._plain or not len(run) or name_of(run[0]) != "rPr":
            return around
        return _changed(self._in_style(around, setting(run[0], "rStyle")), run[0])
