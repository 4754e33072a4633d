"""Writes each table as a sheet, with sums as numbers and identifiers as text. Other text goes last."""

import io
import re
from typing import cast

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from ...errors import LimitError
from .blocks import Block, Paragraph, Run, Table, plain
from .cell_values import as_date, as_number

# Excel's own limits.
_LONGEST_TITLE, _LONGEST_CELL = 31, 32_767
_WIDEST_COLUMN, _TEXT_COLUMN = 60, 110


def _put_text(cell: Cell, text: str) -> None:
    if len(text) > _LONGEST_CELL:
        raise LimitError(
            "a cell of Excel holds at most {limit} characters; restore into a .docx",
            code="cell-too-long",
            limit=_LONGEST_CELL,
        )
    cell.value = text or None
    if text:
        # Text that starts with = is no formula, now or after the cell is edited.
        cell.data_type, cell.number_format = "s", "@"
    cell.alignment = Alignment(wrap_text=True, vertical="top")


def _put(cell: Cell, runs: list[Run], caption: str) -> None:
    text, is_value = plain(runs).strip(), any(run.is_value for run in runs)
    if not is_value and (number := as_number(text, caption)):
        cell.value, cell.number_format = number
    elif not is_value and (day := as_date(text)):
        cell.value, cell.number_format = day, "DD.MM.YYYY"
    else:
        _put_text(cell, text)
    styles = frozenset.intersection(*(run.styles for run in runs)) if runs else frozenset()
    if styles:
        cell.font = Font(bold="strong" in styles, italic="em" in styles, strike="s" in styles)


def _new_sheet(book: Workbook, title: str) -> Worksheet:
    title = " ".join(re.sub(r"[\\/*?:\[\]']", " ", title).split())[:_LONGEST_TITLE]
    taken, unique, number = {name.lower() for name in book.sheetnames}, title, 1
    while unique.lower() in taken:
        number += 1
        unique = f"{title[: _LONGEST_TITLE - 5]} {number}"
    sheet: Worksheet = book.create_sheet(unique or f"Таблица {len(taken) + 1}")
    return sheet


def _cell(sheet: Worksheet, row: int, column: int) -> Cell:
    return cast(Cell, sheet.cell(row, column))  # none of ours is merged


def _add_table(sheet: Worksheet, table: Table) -> None:
    header, *rows = table.rows
    for column, runs in enumerate(header, 1):
        caption, top = plain(runs), _cell(sheet, 1, column)
        _put_text(top, caption)
        top.font = Font(bold=True)
        for row, cells in enumerate(rows, 2):
            _put(_cell(sheet, row, column), cells[column - 1], caption)
        longest = max(len(plain(cells[column - 1])) for cells in table.rows)
        sheet.column_dimensions[get_column_letter(column)].width = min(_WIDEST_COLUMN, longest + 3)
    sheet.freeze_panes = "A2"


def _add_text(sheet: Worksheet, paragraphs: list[Paragraph]) -> None:
    sheet.column_dimensions["A"].width = _TEXT_COLUMN
    for row, paragraph in enumerate(paragraphs, 1):
        cell = _cell(sheet, row, 1)
        _put_text(cell, f"{paragraph.marker} {plain(paragraph.runs)}".strip())
        cell.font = Font(bold=bool(paragraph.heading))


def _is_title(paragraph: Paragraph) -> bool:
    """Models also name a table in a line of bold text."""
    return bool(paragraph.heading) or all("strong" in run.styles for run in paragraph.runs)


def write(blocks: list[Block]) -> bytes:
    book, content = Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    book.properties.creator = ""
    paragraphs: list[Paragraph] = []
    title = ""
    for block in blocks:
        if isinstance(block, Table):
            _add_table(_new_sheet(book, title), block)
        elif block.runs:
            paragraphs.append(block)
            title = plain(block.runs).rstrip(":") if _is_title(block) else title
    # Headings that the sheets' names hold in full are not repeated.
    paragraphs = [one for one in paragraphs if not (_is_title(one) and plain(one.runs) in book.sheetnames)]
    if paragraphs or not book.worksheets:
        _add_text(_new_sheet(book, "Текст"), paragraphs)
    book.save(content)
    return content.getvalue()
