"""Cells under an opaque shape stay hidden, in the text and in the copy."""

import openpyxl
import pytest

from support.copies import RELATIONS, Parts, copy_of, everything_in, saved, text_of

SHEET = "xl/worksheets/sheet1.xml"
BLACK = '<a:solidFill><a:srgbClr val="000000"/></a:solidFill>'
# Column, points to the right, row, points down.
ON_B2 = (1, 0, 1, 0), (2, 0, 2, 0)


def with_rectangle(corners, fill=BLACK, text=""):
    book = openpyxl.Workbook()
    for row in [("Товар", "Скидка", "Цена"), ("Болт", "особая", 120), ("Гайка", "обычная", 80)]:
        book.active.append(row)
    ends = (
        f"<{end}><col>{column}</col><colOff>{right * 12_700}</colOff>"
        f"<row>{row}</row><rowOff>{down * 12_700}</rowOff></{end}>"
        for end, (column, right, row, down) in zip(("from", "to"), corners, strict=True)
    )
    drawing = (
        '<wsDr xmlns="http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing" '
        f'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><twoCellAnchor>{"".join(ends)}'
        f'<sp><spPr><a:prstGeom prst="rect"/>{fill}</spPr>'
        f"<txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></txBody></sp></twoCellAnchor></wsDr>"
    )
    parts = Parts(saved(book))
    parts.add(SHEET, "drawing", "xl/drawings/drawing1.xml", drawing)
    parts.insert(SHEET, "</worksheet>", f'<drawing xmlns:r="{RELATIONS}" r:id="rId900"/>')
    return parts.zipped()


@pytest.mark.parametrize("corners", [ON_B2, ((0, 45, 0, 13), (2, 3, 2, 2)), ((1, 2, 1, 1), (1, 20, 1, 14))])
def test_a_covered_cell_is_left_out_of_the_text_and_the_copy(corners):
    copy = copy_of(with_rectangle(corners))
    assert "| Скидка | Цена |\n|---|---|---|\n| Болт | [█] | 120 |\n| Гайка | обычная | 80 |" in copy.markdown
    assert "особая" not in everything_in(copy.data)


@pytest.mark.parametrize("look", [{"fill": "<a:noFill/>"}, {"text": "Проверить цены"}])
def test_a_frame_or_a_note_hides_nothing(look):
    assert "| Болт | особая | 120 |" in text_of(with_rectangle(ON_B2, **look))
