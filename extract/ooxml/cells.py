"""A workbook's cells: their text, and how new text is stored in them."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache, partial

from lxml import etree

from pii_ingest.extract.archive import Element, attribute, name_of, remove
from pii_ingest.extract.located import located
from pii_ingest.extract.markdown import Row
from pii_ingest.extract.numbers import BUILT_IN_FORMATS, formatter, plain
from pii_ingest.extract.ooxml.package import Package

SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_REFERS_TO_CELLS = re.compile(r"[A-Z]\$?\d|[A-Z]:|\[")


def string_of(item: Element) -> str:
    """A shared or inline string, without its phonetic guides."""
    if len(item) == 1 and not len(item[0]):
        text = item[0].text or ""
    else:
        text = "".join(
            piece.text or "" for piece in item.iter("{*}t") if name_of(next(piece.iterancestors())) != "rPh"
        )
    return (
        _ESCAPE.sub(
            lambda code: chr(int(code[1], 16)) if code[1].upper() in ("000A", "0009", "005F") else "", text
        )
        if "_x" in text
        else text
    )


@lru_cache(20_000)
def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def store_text(cell: Element, text: str) -> None:
    """Always as a string, so that +7 000… or a restored =… never becomes a formula."""
    namespace, formula = etree.QName(cell).namespace, cell.find("{*}f")
    if (
        formula is not None
        and formula.text
        and not _REFERS_TO_CELLS.search(formula.text)
        and '"' not in formula.text
    ):
        formula = None  # the formula is the value itself: =79001234567
    for child in list(cell):
        if child is not formula:
            remove(child)
    cell.set("t", "inlineStr" if formula is None else "str")
    if formula is None:
        holder = etree.SubElement(
            etree.SubElement(cell, f"{{{namespace}}}is"), f"{{{namespace}}}t", {SPACE: "preserve"}
        )
    else:
        holder = etree.SubElement(cell, f"{{{namespace}}}v")
    holder.text = text


class Cells:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._count = 0
        parts = package.related(package.main, "sharedStrings")
        self._strings = [string_of(item) for part in parts for item in package.archive.stream(part, "si")]
        since_1904 = attribute(package.tree(package.main).find("{*}workbookPr"), "date1904") in ("1", "true")
        self._formats: dict[str, Callable[[float], str]] = {}
        for styles in map(package.tree, package.related(package.main, "styles")):
            codes = BUILT_IN_FORMATS | {
                int(f.get("numFmtId", 0)): f.get("formatCode", "")
                for f in styles.iterfind("{*}numFmts/{*}numFmt")
            }
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                self._formats[str(index)] = formatter(
                    codes.get(int(style.get("numFmtId", 0)), ""), since_1904
                )
        self.formulas: list[Element] = []
        self.uncomputed = 0

    def note_formula(self, formula: Element) -> None:
        if '"' in (formula.text or ""):
            # When only reading, the sheet's elements are emptied as it streams by.
            self.formulas.append(formula if self._package.editing else deepcopy(formula))

    def _text(self, cell: Element) -> str:
        value, formula = "", None
        for child in cell:
            tag = child.tag
            assert isinstance(tag, str)
            if tag.endswith("}v"):
                value = child.text or ""
            elif tag.endswith("}is"):
                return string_of(child)
            elif tag.endswith("}f"):
                formula = child
        kind = cell.get("t", "n")
        if formula is not None and formula.text:
            self.uncomputed += not value and kind != "str"
            self.note_formula(formula)
        if not value:
            return ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "n":
            # Some exports store a 20-digit account as a number, which a float would round.
            return (
                value
                if len(value) > 15 and value.isdigit()
                else self._formats.get(cell.get("s", "0"), plain)(float(value))
            )
        return (
            ("FALSE", "TRUE")[value == "1"]
            if kind == "b"
            else value.removesuffix("T00:00:00")
            if kind == "d"
            else value
        )

    def row(self, row: Element) -> Row:
        filled, column = {}, 0
        for cell in row:
            place = cell.get("r")
            column = column_number(place.rstrip("0123456789")) if place else column + 1
            if len(cell) and (text := self._text(cell)).strip():
                filled[column] = located(text, partial(store_text, cell)) if self._package.editing else text
        self._count += len(filled)
        self._package.reading.limits.check_cells(self._count)
        return filled
