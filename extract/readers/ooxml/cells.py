"""A workbook's cells: their text, and how new text is stored in them."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache, partial

from lxml import etree

from ...located import located, retyped
from ...markdown import Row
from ...styles import Style, struck, styled
from ..container import Element, attribute, child, name_of, remove
from ..merged import Merge
from ..numbers import BUILT_IN_FORMATS, formatter, plain, without_currency
from ..symbols import as_signs, is_font_of_signs
from .package import Package

SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_FILLED_CELL = re.compile(rb"</(?:\w+:)?c>")
_SHIFTS = {"superscript": Style.RAISED, "subscript": Style.LOWERED}
_RANGE = re.compile(r"([A-Z]{1,3})(\d+):[A-Z]+(\d+)")
_SHORTEST_CELL = len("<c><v>1</v></c>")
_BARE_NUMBER = re.compile(r"[\d\s()+-]+")


def _unescaped(code: re.Match[str]) -> str:
    character = chr(int(code[1], 16))
    return character if character in "\n\t_" else ""


def string_of(item: Element) -> str:
    """A shared or inline string, without its phonetic guides."""
    if len(item) == 1 and not len(item[0]):
        text = item[0].text or ""
    else:
        shown = (part for part in item if name_of(part) != "rPh")
        text = "".join(piece.text or "" for part in shown for piece in part.iter("{*}t"))
    return _ESCAPE.sub(_unescaped, text) if "_x" in text else text


def _font_style(font: Element | None) -> Style:
    style = _SHIFTS.get(attribute(child(font, "vertAlign"), "val"), Style.PLAIN)
    strike = child(font, "strike")
    return style if strike is None or attribute(strike, "val") in ("0", "false") else style | Style.STRUCK


def _shown_string(item: Element) -> str:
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


def _telling_fonts(package: Package) -> dict[str, Element]:
    """The font of each style that strikes its cells, or shows signs in them."""
    found = {}
    for styles in map(package.tree, package.related(package.main, "styles")):
        fonts = {str(index): font for index, font in enumerate(styles.iterfind("{*}fonts/{*}font"))}
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            font = fonts.get(style.get("fontId", ""))
            if font is not None and (Style.STRUCK in _font_style(font) or is_font_of_signs(_font_name(font))):
                found[str(index)] = font
    return found


def _font_name(font: Element) -> str:
    return attribute(child(font, "name"), "val")


def _in_font(text: str, font: Element) -> str:
    text = retyped(text, as_signs(text, _font_name(font)))
    return struck(text) if Style.STRUCK in _font_style(font) and "~~" not in text else text


def merge_of(merged: Element) -> Merge:
    cells = _RANGE.fullmatch(merged.get("ref", ""))
    return Merge(column_number(cells[1]), int(cells[2]), int(cells[3])) if cells else Merge(0, 0, 0)


@lru_cache(20_000)
def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def store_text(cell: Element, text: str) -> None:
    """Always as a string, so that +7 000… or a restored =… never becomes a formula."""
    namespace, formula = etree.QName(cell).namespace, cell.find("{*}f")
    if formula is not None and _BARE_NUMBER.fullmatch(formula.text or ""):
        formula = None  # the formula is the value itself: =79001234567
    for part in list(cell):
        if part is not formula:
            remove(part)
    cell.set("t", "inlineStr" if formula is None else "str")
    if formula is None:
        inline = etree.SubElement(cell, f"{{{namespace}}}is")
        holder = etree.SubElement(inline, f"{{{namespace}}}t", {SPACE: "preserve"})
    else:
        holder = etree.SubElement(cell, f"{{{namespace}}}v")
    holder.text = text


def cell_formats(package: Package) -> dict[str, Callable[[float], str]]:
    """How each style shows a number."""
    since_1904 = attribute(package.tree(package.main).find("{*}workbookPr"), "date1904") in ("1", "true")
    formats, shown = {}, without_currency if package.plain else formatter
    for styles in map(package.tree, package.related(package.main, "styles")):
        codes = dict(BUILT_IN_FORMATS)
        for own in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[int(own.get("numFmtId", 0))] = own.get("formatCode", "")
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
            formats[str(index)] = shown(codes.get(int(style.get("numFmtId", 0)), ""), since_1904)
    return formats


def _refuse_too_many(package: Package) -> None:
    """Counting is far quicker than reading, and takes no memory."""
    archive, limits = package.archive, package.reading.limits
    sheets = package.related(package.main, "worksheet")
    if sum(map(archive.size, sheets)) > _SHORTEST_CELL * limits.cells:
        limits.check_cells(sum(archive.count(sheet, _FILLED_CELL, limits.cells) for sheet in sheets))


class Cells:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._count = 0
        _refuse_too_many(package)
        parts = package.related(package.main, "sharedStrings")
        self._string_of = string_of if package.plain else _shown_string
        self._strings = [
            self._string_of(item) for part in parts for item in package.archive.stream(part, "si")
        ]
        self._formats = cell_formats(package)
        self._fonts = {} if package.plain else _telling_fonts(package)
        self.formulas: list[Element] = []
        self.uncomputed = 0

    def note_formula(self, formula: Element) -> None:
        if '"' in (formula.text or ""):
            # When only reading, the sheet's elements are emptied as it streams by.
            self.formulas.append(formula if self._package.editing else deepcopy(formula))

    def _text(self, cell: Element) -> str:
        value, formula = "", None
        for part in cell:
            name = name_of(part)
            if name == "v":
                value = part.text or ""
            elif name == "is":
                return self._string_of(part)
            elif name == "f":
                formula = part
        kind = cell.get("t", "n")
        if formula is not None and formula.text:
            self.uncomputed += not value and kind != "str"
            self.note_formula(formula)
        if not value:
            return ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        if kind == "d":
            return value.removesuffix("T00:00:00")
        # Some exports store a 20-digit account as a number, which a float would round.
        if kind != "n" or (len(value) > 15 and value.isdigit()):
            return value
        try:
            return self._formats.get(cell.get("s", "0"), plain)(float(value))
        except ValueError:  # an export that leaves the type out
            return value

    def row(self, row: Element) -> Row:
        filled, column = {}, 0
        for cell in row:
            place = cell.get("r")
            column = column_number(place.rstrip("0123456789")) if place else column + 1
            text = self._text(cell)
            if text.strip():
                filled[column] = located(text, partial(store_text, cell)) if self._package.editing else text
                if self._fonts and (font := self._fonts.get(cell.get("s", "0"))) is not None:
                    filled[column] = _in_font(filled[column], font)
        self._count += len(filled)
        self._package.reading.limits.check_cells(self._count)
        return filled
