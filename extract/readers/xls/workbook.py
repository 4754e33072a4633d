"""Excel 97-2003. xlrd reads cells and comments; print headers and shapes come from the records."""

import struct
from collections.abc import Iterator
from io import BytesIO, StringIO
from typing import Any

import olefile
import xlrd

from ... import markdown
from ...errors import protected
from ...records import Extraction, Reading, counted
from ...styles import BLACK_BOX, Run, Style, blacked_out, styled
from ..merged import Merge, filled_down
from ..numbers import BUILT_IN_FORMATS, formatter
from ..print_codes import without_codes
from ..symbols import as_signs

_HEADER, _FOOTER, _OBJECT, _TEXT_OBJECT, _CONTINUE = 0x14, 0x15, 0x5D, 0x1B6, 0x3C
_PICTURE, _CHART = 8, 5
_SHIFTS = {1: Style.RAISED, 2: Style.LOWERED}
_SOLID, _BLACK = 1, (0, 0, 0)


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    with olefile.OleFileIO(BytesIO(data)) as container:
        stream = container.openstream("Workbook").read() if container.exists("Workbook") else b""
    position = 0
    while position + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, position)
        yield kind, stream[position + 4 : position + 4 + size]
        position += 4 + size


def _string(flagged: bytes) -> str:
    return flagged[1:].decode("utf-16-le" if flagged[0] & 1 else "latin-1", "replace")


def _outside_cells(data: bytes) -> tuple[list[str], list[str], tuple[str, ...]]:
    headers, shapes, objects = [], [], []
    missing = 0  # characters of a shape's text that are still to come
    for kind, body in _records(data):
        if kind in (_HEADER, _FOOTER) and len(body) > 3:
            headers.append(without_codes(_string(body[2:])))
        elif kind == _OBJECT and len(body) > 4:
            objects.append(body[4])
        elif kind == _TEXT_OBJECT:
            missing = struct.unpack_from("<H", body, 10)[0]
            shapes.append("")
        elif kind == _CONTINUE and missing > 0:
            text = _string(body)[:missing]
            shapes[-1] += text
            missing -= len(text)
    unread = counted(objects.count(_PICTURE), "picture") + counted(objects.count(_CHART), "chart")
    return headers, shapes, unread


def _value(book: Any, cell: Any) -> str:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        key = book.xf_list[cell.xf_index].format_key
        code = BUILT_IN_FORMATS.get(key) or getattr(book.format_map.get(key), "format_str", None) or ""
        if "$" in code and code == xlrd.formatting.std_format_strings.get(key):
            code = "0.00"  # xlrd's own dollar: the file leaves the currency to the reader's country
        return formatter(code, bool(book.datemode))(float(cell.value))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, ""))
    return str(cell.value)


def _run(text: str, font: Any, is_piece: bool) -> Run:
    shift = _SHIFTS.get(font.escapement, Style.PLAIN) if is_piece else Style.PLAIN
    return as_signs(text, font.name), shift | Style.STRUCK if font.struck_out else shift


def _is_black_on_black(book: Any, look: Any) -> bool:
    fill, colours = look.background, book.colour_map
    if fill.fill_pattern != _SOLID or colours.get(fill.pattern_colour_index) != _BLACK:
        return False
    return colours.get(book.font_list[look.font_index].colour_index) in (None, _BLACK)


def _cell(book: Any, cell: Any, font_changes: list[tuple[int, int]]) -> str:
    if not (text := _value(book, cell)):
        return ""
    if not font_changes and _is_black_on_black(book, book.xf_list[cell.xf_index]):
        return BLACK_BOX
    changes = [(0, book.xf_list[cell.xf_index].font_index), *font_changes]
    ends = [*(start for start, _ in font_changes), len(text)]
    return styled(
        _run(text[start:end], book.font_list[font], bool(font_changes))
        if font < len(book.font_list)
        else (text[start:end], Style.PLAIN)
        for (start, font), end in zip(changes, ends, strict=True)
    )


def _table(book: Any, sheet: Any, reading: Reading) -> str:
    changes = sheet.rich_text_runlist_map
    rows = {
        number: markdown.filled(
            _cell(book, cell, changes.get((number, column), [])) for column, cell in enumerate(row)
        )
        for number, row in enumerate(sheet.get_rows())
    }
    merges = (Merge(column, first, after - 1) for first, after, column, _ in sheet.merged_cells)
    return markdown.sheet(filled_down(rows, merges, reading.limits))


def _open(data: bytes, encoding: str | None = None) -> Any:
    try:
        return xlrd.open_workbook(
            file_contents=data,
            formatting_info=True,
            ragged_rows=True,
            logfile=StringIO(),
            ignore_workbook_corruption=True,
            encoding_override=encoding,
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise protected() from None
        raise


def read(data: bytes, reading: Reading) -> Extraction:
    book = _open(data)
    if book.biff_version < 80 and book.codepage is None:  # 1C 7.7 names no code page
        book = _open(data, "cp1251")
    reading.limits.check_cells(
        sum(sheet.row_len(row) for sheet in book.sheets() for row in range(sheet.nrows))
    )
    parts, comments = [], set()
    for sheet in book.sheets():
        notes = [
            f"{xlrd.cellname(*place)}: {note.text}" for place, note in sorted(sheet.cell_note_map.items())
        ]
        comments |= {note.text for note in sheet.cell_note_map.values()}
        links = [link.url_or_path for link in sheet.hyperlink_list if isinstance(link.url_or_path, str)]
        parts += [
            f"# {sheet.name}",
            _table(book, sheet, reading),
            markdown.section("Comments", notes),
            markdown.section("Links", links),
        ]
    headers, shapes, unread = _outside_cells(data)
    parts.append(markdown.section("Shapes", (text for text in shapes if text not in comments)))
    parts.append(markdown.section("Headers and footers", dict.fromkeys(headers)))
    text = markdown.document(parts)
    return Extraction(text, unread + blacked_out(text))
