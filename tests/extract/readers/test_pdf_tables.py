"""An act comes out as one table with a row a line, whoever printed it."""

import pytest

from support import acts, needs
from support.acts import Style
from support.documents import pdf, read

pytestmark = needs.font
ROWS = acts.rows(60)
GRID = [("GRID", (0, 0), (-1, -1), 0.5, "black")]
ENGINES = pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])


def table_in(data, **options):
    """Without spaces, since a word that a narrow cell breaks may keep one."""
    lines = read(data, **options).text.replace(" ", "").splitlines()
    return [line.strip("|").split("|") for line in lines if line.startswith("|") and "---" not in line]


def squeezed(rows):
    return [[cell.replace(" ", "") for cell in row] for row in rows]


@pytest.mark.parametrize("by_line", [False, True])
@pytest.mark.parametrize(
    "style",
    [
        {},
        {"row_gap": 0},
        {"row_gap": 0, "valign": "bottom"},
        {"row_gap": 0, "valign": "middle", "align": "cccccc"},
        {"row_gap": 1, "valign": "middle", "repeat_header": True},
        {"row_gap": 0, "rules": "h", "valign": "middle"},
        {"rules": "v", "split_rows": True},
        {"rules": "hv", "split_rows": True, "repeat_header": True, "footer": True},
        {"split_rows": True, "repeat_header": True, "footer": True, "row_gap": 0},
        {"widths": (5, 14, 14, 11, 10, 10), "align": "rllcrl", "split_rows": True},
        {"widths": (5, 40, 37, 11, 12, 24), "gutter": 0.7, "size": 10},
        {"at_hyphens": False, "leading": 1.5},
    ],
    ids=str,
)
def test_a_table_drawn_string_by_string(style, by_line):
    assert table_in(acts.drawn(ROWS, Style(by_line=by_line, **style))) == squeezed(ROWS)


@ENGINES
@pytest.mark.parametrize("commands", [GRID, []], ids=["ruled", "unruled"])
def test_a_table_by_reportlab(commands, engine):
    data = acts.flowed(ROWS, [30, 110, 100, 65, 65, 80], commands)
    assert table_in(data, pdf_engine=engine) == squeezed(ROWS)


@needs.chromium
def test_tables_printed_by_a_browser():
    looks = ["", "td,th{border:1px solid}", "td{border-bottom:1px solid;text-align:center;padding:4px}"]
    pages = [acts.html(ROWS, [30, 130, 130, 80, 80, 100], css) for css in looks]
    for data in acts.printed_by_chromium(*pages, display_header_footer=True):
        assert table_in(data) == squeezed(ROWS)


@needs.office
def test_tables_exported_by_libreoffice(tmp_path):
    files = {
        "ruled.docx": acts.word_file(ROWS, [1.2, 4, 3, 2.5, 2.5, 3]),
        "centred.docx": acts.word_file(ROWS, [1.2, 4, 5, 2.5, 2.5, 3], ruled=False, centred=True),
        "sheet.xlsx": acts.excel_file(ROWS, [5, 22, 20, 12, 12, 14]),
        "bare.xlsx": acts.excel_file(ROWS, [5, 25, 26, 12, 12, 14], ruled=False, vertical="top"),
    }
    for name, data in acts.converted(tmp_path, "pdf", files).items():
        assert table_in(data) == squeezed(ROWS), name


def test_text_round_a_table_is_kept_and_a_running_footer_does_not_cut_it():
    text = read(acts.drawn(ROWS, Style(footer=True))).text
    assert text.startswith(acts.TITLE)
    assert acts.CLOSING in text
    assert "Для служебного пользования" in text
    assert text.count("\n|---") == 1


def test_a_city_and_a_date_above_a_table_do_not_hide_its_columns():
    rows = [
        ["№", "Сотрудник", "Отдел", "Оклад"],
        *([str(n), "Ветрова", "Склад", "50000"] for n in range(1, 7)),
    ]

    def draw(canvas):
        canvas.drawString(50, 780, "город Нижний Новгород")
        canvas.drawString(290, 780, "12 марта 2026 года")
        for down, row in enumerate(rows):
            for x, cell in zip((50, 90, 250, 380), row, strict=True):
                canvas.drawString(x, 750 - 16 * down, cell)

    assert table_in(pdf(draw)) == rows


def test_values_that_a_narrow_cell_breaks_are_whole():
    row = ["40702810900000012345", "14.10.2021", "a.vetrova@example.org", "КОНСТАНТИНОВНА"]
    data = acts.flowed([["Счёт", "Дата", "Почта", "Отчество"], row], [80, 50, 80, 82], GRID)
    assert f"| {' | '.join(row)} |" in read(data).text


def test_two_numbers_that_fill_a_cell_stay_two():
    data = acts.flowed([["ИНН", "Город"], ["7700123450 7700123467", "Казань"]], [66, 80], GRID)
    assert "| 7700123450 7700123467 |" in read(data).text


def test_stream_mode_builds_no_table_and_keeps_every_hyphen():
    text = read(acts.drawn(ROWS[:3], Style()), pdf_mode="stream").text
    assert "|" not in text
    assert ROWS[1][2] in text.replace("-\n", "-")
