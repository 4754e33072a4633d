"""A date that was replaced by text, and then written back, becomes a date again."""

import re
from datetime import date

from lxml import etree

from ...readers.container import Element
from ...readers.ooxml.cell_text import string_of
from ...readers.ooxml.cells import cell_formats
from ...readers.ooxml.package import Package
from ...readers.ooxml.word_paragraphs import sibling_tag

_DATE = re.compile(r"\d\d\.\d\d\.\d{4}|\d{4}-\d\d-\d\d")
_EPOCHS = (date(1899, 12, 30), date(1904, 1, 1))


def _day_numbers(text: str) -> list[int]:
    """One for each calendar that a workbook may use."""
    if not _DATE.fullmatch(text):
        return []
    try:
        day = date.fromisoformat("-".join(reversed(text.split("."))))
    except ValueError:
        return []
    return [(day - epoch).days for epoch in _EPOCHS]


def _store_number(cell: Element, number: int) -> None:
    del cell[:], cell.attrib["t"]
    etree.SubElement(cell, sibling_tag(cell, "v")).text = str(number)


def store_dates(package: Package, written: set[str]) -> None:
    """Only where the cell's own format shows the number as that very text."""
    numbers = {text: days for text in written if (days := _day_numbers(text))}
    if not numbers:
        return
    formats = cell_formats(package)
    for sheet in map(package.tree, package.related(package.main, "worksheet")):
        for cell in sheet.findall("{*}sheetData/{*}row/{*}c[@s]/{*}is/.."):
            text = string_of(cell[0])
            for number in numbers.get(text, ()):
                if formats.get(cell.get("s", ""), str)(float(number)) == text:
                    _store_number(cell, number)
