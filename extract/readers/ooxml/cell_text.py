"""A cell's string, with what its fonts say: struck and raised pieces, and signs."""

import re

from ...located import NOT_IN_XML, retyped
from ...styles import Style, struck, styled
from ..container import Element, attribute, child, name_of
from ..symbols import as_signs, is_font_of_signs
from .package import Package
from .word_looks import SHIFTS

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


def _unescaped(code: re.Match[str]) -> str:
    """Exports escape spaces and letters too. A carriage return, and what XML cannot hold, is dropped."""
    return NOT_IN_XML.sub("", chr(int(code[1], 16))).replace("\r", "")


def string_of(item: Element) -> str:
    """A shared or inline string, without its phonetic guides."""
    if len(item) == 1 and not len(item[0]):
        text = item[0].text or ""
    else:
        shown = (part for part in item if name_of(part) != "rPh")
        text = "".join(piece.text or "" for part in shown for piece in part.iter("{*}t"))
    return _ESCAPE.sub(_unescaped, text) if "_x" in text else text


def _font_style(font: Element | None) -> Style:
    style = SHIFTS.get(attribute(child(font, "vertAlign"), "val"), Style.PLAIN)
    strike = child(font, "strike")
    return style if strike is None or attribute(strike, "val") in ("0", "false") else style | Style.STRUCK


def shown_string(item: Element) -> str:
    """With its struck and raised pieces marked."""
    if not len(item) or (len(item) == 1 and not len(item[0])):
        return string_of(item)
    runs = [
        (part.text if name_of(part) == "t" else part.findtext("{*}t"), part)
        for part in item
        if name_of(part) != "rPh"
    ]
    text = styled((text or "", _font_style(child(part, "rPr"))) for text, part in runs)
    return _ESCAPE.sub(_unescaped, text)


def meaningful_fonts(package: Package) -> dict[str, Element]:
    """The font of each style that strikes its cells, or shows signs in them."""
    found = {}
    for styles in map(package.tree, package.related(package.main, "styles")):
        fonts = {str(index): font for index, font in enumerate(styles.iterfind("{*}fonts/{*}font"))}
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            font = fonts.get(style.get("fontId", ""))
            if font is not None and (Style.STRUCK in _font_style(font) or is_font_of_signs(_font_name(font))):
                found[str(index)] = font
    return found


def _is_black(colour: Element | None) -> bool:
    if attribute(colour, "theme"):
        return attribute(colour, "theme") == "1" and not float(attribute(colour, "tint") or 0)
    return attribute(colour, "rgb")[-6:] == "000000" or attribute(colour, "indexed") in ("0", "8")


def black_styles(package: Package) -> set[str]:
    """Those that hide a cell: black letters on a black fill."""
    found = set()
    for styles in map(package.tree, package.related(package.main, "styles")):
        fills, fonts = (
            {str(index): one for index, one in enumerate(styles.iterfind(path))}
            for path in ("{*}fills/{*}fill", "{*}fonts/{*}font")
        )
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            fill = child(fills.get(style.get("fillId", "")), "patternFill")
            if attribute(fill, "patternType") == "solid" and _is_black(child(fill, "fgColor")):
                letters = child(fonts.get(style.get("fontId", "")), "color")
                if letters is None or _is_black(letters):
                    found.add(str(index))
    return found


def _font_name(font: Element) -> str:
    return attribute(child(font, "name"), "val")


def in_font(text: str, font: Element) -> str:
    text = retyped(text, as_signs(text, _font_name(font)))
    return struck(text) if Style.STRUCK in _font_style(font) and "~~" not in text else text
