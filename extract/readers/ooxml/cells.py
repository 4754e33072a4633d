"""A workbook's cells: their text, and how new text is stored in them."""

import re
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import lru_cache, partial

from lxml import etree

from ...located import located
from ...markdown import Row
from ...styles import BLACK_BOX
from ..container import Element, attribute, name_of, remove
from ..merged import Merge
from ..numbers import BUILT_IN_FORMATS, formatter, plain, without_currency
from .cell_text import black_styles, in_font, meaningful_fonts, shown_string, string_of
from .package import Package
from .sheet_covers import Area, is_covered

SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_FILLED_CELL = re.compile(rb"</(?:\w+:)?c>")
_RANGE = re.compile(r"([A-Z]{1,3})(\d+):[A-Z]+(\d+)")
_SHORTEST_CELL = len("<c><v>1</v></c>")
_BARE_NUMBER = re.compile(r"[\d\s()+-]+")


def merge_of(merged: Element) -> Merge:
    cells = _RANGE.fullmatch(merged.get("ref", ""))
    return Merge(column_number(cells[1]), int(cells[2]), int(cells[3])) if cells else Merge(0, 0, 0)


@lru_cache(20_000)
def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def cells_in(sheet: Element, areas: list[Area]) -> Iterator[Element]:
    """They are numbered as in reading."""
    number = 0
    for row in sheet.iterfind("{*}sheetData/{*}row") if areas else ():
        number, column = row_number(row, number), 0
        for cell in row:
            column = column_number(place.rstrip("0123456789")) if (place := cell.get("r")) else column + 1
            if is_covered(areas, number, column):
                yield cell


def row_number(row: Element, previous: int) -> int:
    return max(int(row.get("r") or 0), previous + 1)  # some exports repeat a number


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
        self._string_of = string_of if package.plain else shown_string
        self._strings = [
            self._string_of(item) for part in parts for item in package.archive.stream(part, "si")
        ]
        self._formats = cell_formats(package)
        self._fonts = {} if package.plain else meaningful_fonts(package)
        self._black_styles = set() if package.plain else black_styles(package)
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

    def row(self, row: Element, number: int, covered: list[Area]) -> Row:
        filled, column = {}, 0
        for cell in row:
            place = cell.get("r")
            column = column_number(place.rstrip("0123456789")) if place else column + 1
            is_black = self._black_styles and cell.get("s") in self._black_styles
            if (is_black or (covered and is_covered(covered, number, column))) and len(cell):
                filled[column] = BLACK_BOX
                continue
            text = self._text(cell)
            if text.strip():
                filled[column] = located(text, partial(store_text, cell)) if self._package.editing else text
                if self._fonts and (font := self._fonts.get(cell.get("s", "0"))) is not None:
                    filled[column] = in_font(filled[column], font)
        self._count += len(filled)
        self._package.reading.limits.check_cells(self._count)
        return filled
