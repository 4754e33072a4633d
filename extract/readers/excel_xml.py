"""Excel 2003 XML, which accounting programs still write, often as .xls."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from .. import markdown
from ..records import Extraction, Reading
from ..styles import Run, Style, struck, styled
from .container import Element, attribute, child, name_of, parse_xml
from .merged import Merge, filled_down
from .numbers import formatter
from .print_codes import without_codes
from .recognition import Format, Sample
from .structured import xml_text

_ROOT = re.compile(rb"<(?:\w+:)?Workbook\b[^>]*urn:schemas-microsoft-com:office:spreadsheet")
_NAMED_FORMATS = {
    **dict.fromkeys(("General Date", "Long Date", "Medium Date", "Short Date"), "d.m.y h:mm"),
    **dict.fromkeys(("Long Time", "Medium Time", "Short Time"), "h:mm"),
    **dict.fromkeys(("Fixed", "Standard", "Currency"), "0.00"),
    **dict.fromkeys(("General Number", "Scientific", "Yes/No", "True/False", "On/Off"), ""),
    "Euro Currency": "0.00 €",
    "Percent": "0%",
}
_STYLES = {"S": Style.STRUCK, "Sup": Style.RAISED, "Sub": Style.LOWERED}


class _Look(NamedTuple):
    number_format: str = ""
    is_struck: bool = False


def _looks(book: Element) -> dict[str, _Look]:
    looks: dict[str, _Look] = {}
    for style in book.iterfind("{*}Styles/{*}Style"):
        parent = looks.get(attribute(style, "Parent"), _Look())
        code = attribute(child(style, "NumberFormat"), "Format") or parent.number_format
        is_struck = attribute(child(style, "Font"), "StrikeThrough") == "1"
        looks[attribute(style, "ID")] = _Look(_NAMED_FORMATS.get(code, code), is_struck)
    return looks


def _runs(element: Element, style: Style = Style.PLAIN) -> Iterator[Run]:
    yield element.text or "", style
    for inner in element:
        yield from _runs(inner, style | _STYLES.get(name_of(inner), Style.PLAIN))
        yield inner.tail or "", style


def _value(data: Element, number_format: str) -> str:
    text, kind = styled(_runs(data)), attribute(data, "Type")
    # An account of 20 digits may be typed as a number, which a float would round.
    if kind not in ("Number", "DateTime", "Boolean") or (len(text) > 15 and text.isdigit()):
        return text
    if kind == "Boolean":
        return "TRUE" if text == "1" else "FALSE"
    try:
        if kind == "Number":
            return formatter(number_format, False)(float(text))
        moment = datetime.fromisoformat(text).replace(tzinfo=None)
    except ValueError:
        return text
    days = (moment - datetime(1899, 12, 30)).total_seconds() / 86400
    return formatter(number_format if re.search("[dyh]", number_format.lower()) else "d.m.y h:mm", False)(
        days
    )


def _number(element: Element, name: str) -> int:
    return int(attribute(element, name) or 0)


def _table(sheet: Element, looks: dict[str, _Look], reading: Reading) -> str:
    rows: dict[int, markdown.Row] = {}
    merges, number = [], 0
    for row in sheet.iterfind("{*}Table/{*}Row"):
        number, column = max(_number(row, "Index"), number + 1), 0
        for cell in row.iterchildren("{*}Cell"):
            column = max(_number(cell, "Index"), column + 1)
            look = looks.get(attribute(cell, "StyleID") or attribute(row, "StyleID"), _Look())
            data = child(cell, "Data")
            if data is not None and (text := _value(data, look.number_format)).strip():
                rows.setdefault(number, {})[column] = struck(text) if look.is_struck else text
                if down := _number(cell, "MergeDown"):
                    merges.append(Merge(column, number, number + down))
            column += _number(cell, "MergeAcross")
        number += _number(row, "Span")
    return markdown.sheet(filled_down(rows, merges, reading.limits))


def _sheet(sheet: Element, looks: dict[str, _Look], reading: Reading) -> Iterator[str]:
    hidden = " (hidden)" if "Hidden" in sheet.findtext("{*}WorksheetOptions/{*}Visible", "") else ""
    yield f"# {attribute(sheet, 'Name')}{hidden}"
    yield _table(sheet, looks, reading)
    yield markdown.section(
        "Comments", (styled(_runs(data)) for data in sheet.iterfind(".//{*}Comment/{*}Data"))
    )
    yield markdown.section("Links", (attribute(cell, "HRef") for cell in sheet.iter("{*}Cell")))
    margins = (without_codes(attribute(margin, "Data")) for margin in sheet.iter("{*}Header", "{*}Footer"))
    yield markdown.section("Headers and footers", margins)


def read(data: bytes, reading: Reading) -> Extraction:
    content = xml_text(data).encode()
    reading.limits.check_cells(len(re.findall(rb"<(?:\w+:)?Cell\b", content)))
    book = parse_xml(content)
    looks = _looks(book)
    parts = (part for sheet in book.iterfind("{*}Worksheet") for part in _sheet(sheet, looks, reading))
    return Extraction(markdown.document(parts))


def _recognises(file: Sample) -> bool:
    return file.markup.startswith((b"<?xml", b"<?mso", b"<Workbook")) and bool(_ROOT.search(file.markup))


FORMAT = Format("excel xml", (".xml", ".xls"), read, _recognises)
