"""Acts like the one in benchmarks/acts, as different programs print them."""

import json
import subprocess
import textwrap
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from support import needs

TITLE = "Акт проверки кредитного портфеля"
HEADER = ["№", "Заемщик", "УИД договора", "Дата", "Сумма, руб.", "Основание"]
CLOSING = "Сведения по перечисленным договорам переданы в бюро кредитных историй с опозданием."


def truth(count):
    lines = (needs.ROOT / "benchmarks/acts/truth.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines[:count]]


def rows(count):
    """The header, then a row for each borrower."""
    body = [
        [str(number), row["name"], row["uid"], *row["keep"][:2], f"Реестр № {row['keep'][2]}"]
        for number, row in enumerate(truth(count), 1)
    ]
    return [HEADER, *body]


def font(path=needs.FONT):
    registerFont(TTFont(Path(path).stem, path))
    return Path(path).stem


@dataclass
class Style:
    widths: tuple = (5, 18, 20, 11, 11, 12)  # in characters
    font: Path = needs.FONT
    size: float = 8
    leading: float = 1.2
    row_gap: float = 0.5  # in lines
    gutter: float = 1  # in font sizes
    align: str = "llllll"
    valign: str = "top"
    rules: str = ""  # "h", "v" or both
    by_line: bool = False
    at_hyphens: bool = True
    split_rows: bool = False
    repeat_header: bool = False
    footer: bool = False


def _lines(row, style):
    """A row's printed lines: how many lines down, and the text of each column there."""
    cells = [
        textwrap.wrap(text, width, break_on_hyphens=False)
        if "-" not in text or not style.at_hyphens
        else [line.replace("- ", "-") for line in textwrap.wrap(text.replace("-", "- "), width)]
        for text, width in zip(row, style.widths, strict=True)
    ]
    height = max(map(len, cells))
    share = {"top": 0, "middle": 0.5, "bottom": 1}[style.valign]
    return height, [
        (share * (height - len(cell)) + down, column, text)
        for column, cell in enumerate(cells)
        for down, text in enumerate(cell)
    ]


def drawn(table, style):
    """Each string is placed by hand, as report generators do."""
    name, step = font(style.font), style.size * style.leading
    laid = [_lines(row, style) for row in table]
    edges = [30]
    for column in range(len(style.widths)):
        texts = (text for _, pieces in laid for _, at, text in pieces if at == column)
        widest = max(stringWidth(text, name, style.size) for text in texts)
        edges.append(edges[-1] + widest + style.gutter * style.size)
    output = BytesIO()
    canvas = Canvas(output, (max(A4[0], edges[-1] + 30), A4[1]))
    canvas.setFont(name, style.size)
    canvas.drawString(30, 810, TITLE)

    def turn_page():
        if style.footer:
            canvas.drawString(30, 25, "Для служебного пользования")
            canvas.drawRightString(edges[-1], 25, f"Стр. {canvas.getPageNumber()}")
        canvas.showPage()
        canvas.setFont(name, style.size)

    def put(top, height, pieces):
        bottom = top - (height + style.row_gap) * step
        for down, column, text in sorted(pieces) if style.by_line else pieces:
            room = edges[column + 1] - edges[column] - style.gutter * style.size
            spare = room - stringWidth(text, name, style.size)
            x = edges[column] + style.gutter * style.size / 2 + spare * "lcr".index(style.align[column]) / 2
            canvas.drawString(x, top - (down + 0.75 + style.row_gap / 2) * step, text)
        if "h" in style.rules:
            canvas.lines([(edges[0], y, edges[-1], y) for y in (top, bottom)])
        if "v" in style.rules:
            canvas.lines([(x, top, x, bottom) for x in edges])
        return bottom

    y = 795
    for height, pieces in laid:
        room = max(0, int((y - 55) / step))
        if height > room:
            if style.split_rows and room:
                put(y, room, [piece for piece in pieces if piece[0] < room])
                height, pieces = (
                    height - room,
                    [(down - room, *rest) for down, *rest in pieces if down >= room],
                )
            turn_page()
            y = put(810, *laid[0]) if style.repeat_header else 810
        y = put(y, height, pieces)
    canvas.drawString(30, y - 2 * step, CLOSING)
    turn_page()
    canvas.save()
    return output.getvalue()


def flowed(table, widths, commands=(), size=8, alignment=0, repeat=1):
    """ReportLab's own table, which breaks a long word wherever the cell ends."""
    style = ParagraphStyle("cell", fontName=font(), fontSize=size, leading=1.2 * size, alignment=alignment)
    cells = [[Paragraph(text, style) for text in row] for row in table]
    output = BytesIO()
    SimpleDocTemplate(output, leftMargin=20, rightMargin=20).build(
        [
            Paragraph(TITLE, style),
            Table(cells, widths, style=commands, repeatRows=repeat),
            Paragraph(CLOSING, style),
        ]
    )
    return output.getvalue()


def html(table, widths, css="", head=True):
    top = "".join(f"<th style='width:{w}px'>{text}</th>" for text, w in zip(table[0], widths, strict=True))
    top = f"<thead><tr>{top}</tr></thead>" if head else f"<tr>{top}</tr>"
    body = "".join("<tr>" + "".join(f"<td>{text}</td>" for text in row) + "</tr>" for row in table[1:])
    return (
        f"<!doctype html><meta charset=utf-8><style>table{{border-collapse:collapse}}{css}</style>"
        f"<h3>{TITLE}</h3><table>{top}{body}</table><p>{CLOSING}</p>"
    )


def printed_by_chromium(*pages, **options):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=needs.CHROMIUM).new_page()
        printed = []
        for page in pages:
            tab.set_content(page)
            printed.append(tab.pdf(format="A4", margin=dict.fromkeys(("top", "bottom"), "2cm"), **options))
        return printed


def word_file(table, widths, ruled=True, centred=False, size=10):
    import docx
    from docx.shared import Cm, Pt

    document = docx.Document()
    document.styles["Normal"].font.size = Pt(size)
    document.sections[0].left_margin = document.sections[0].right_margin = Cm(1.5)
    document.add_paragraph(TITLE)
    grid = document.add_table(0, len(widths), "Table Grid" if ruled else None)
    grid.autofit = False
    for column, width in zip(grid.columns, widths, strict=True):
        column.width = Cm(width)
    for row in table:
        for cell, text in zip(grid.add_row().cells, row, strict=True):
            cell.text = text
            if centred:
                cell.vertical_alignment = cell.paragraphs[0].alignment = 1
    document.add_paragraph(CLOSING)
    output = BytesIO()
    document.save(output)
    return output.getvalue()


def excel_file(table, widths, ruled=True, vertical="bottom"):
    import openpyxl
    from openpyxl.styles import Alignment, Border, Side

    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append([TITLE])
    for row in table:
        sheet.append([int(row[0]) if row[0].isdigit() else row[0], *row[1:]])
    for letter, width in zip("ABCDEF", widths, strict=True):
        sheet.column_dimensions[letter].width = width
        for cell in sheet[letter][1:]:
            cell.alignment = Alignment(wrap_text=True, vertical=vertical)
            cell.border = Border(*[Side("thin" if ruled else None)] * 4)
    for number in range(2, len(table) + 2):
        sheet.row_dimensions[number].height = 58
    sheet.sheet_properties.pageSetUpPr.fitToPage, sheet.page_setup.fitToHeight = True, 0
    output = BytesIO()
    book.save(output)
    return output.getvalue()


def converted(folder, suffix, files):
    """What LibreOffice makes of each file, by its name."""
    for name, data in files.items():
        (folder / name).write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [needs.libreoffice.program(), profile, "--headless", "--convert-to", suffix, *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return {name: (folder / name).with_suffix(f".{suffix}").read_bytes() for name in files}
