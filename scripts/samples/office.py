"""What the documents share: fonts, Word and Excel formatting, and byte-stable saving."""

import io
import re
import subprocess
import tempfile
import zipfile
from pathlib import Path

from docx import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt
from openpyxl.styles import Alignment, Border, Font, Side
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

FONTS = Path("/usr/share/fonts/truetype/liberation")
THIN, MEDIUM = Side("thin"), Side("medium")
BOX = Border(left=THIN, right=THIN, top=THIN, bottom=THIN)
UNDERLINE = Border(bottom=THIN)
MONEY = "#,##0.00"


def register_fonts(family):
    """Give reportlab Liberation "Sans" or "Serif", under that name and with "-Bold"."""
    pdfmetrics.registerFont(TTFont(family, FONTS / f"Liberation{family}-Regular.ttf"))
    pdfmetrics.registerFont(TTFont(f"{family}-Bold", FONTS / f"Liberation{family}-Bold.ttf"))
    pdfmetrics.registerFontFamily(family, normal=family, bold=f"{family}-Bold")


def repack(source, path):
    """Copy an Office file with fixed timestamps, so that a rerun gives the same bytes."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == "docProps/core.xml":
                data = re.sub(rb"\d{4}-\d\d-\d\dT[\d:]{8}Z", b"2025-03-03T09:00:00Z", data)
            new.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def new_docx(font, size, author):
    doc = Document()
    doc.core_properties.author = doc.core_properties.last_modified_by = author
    doc.core_properties.comments = ""
    page = doc.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2)
    normal = doc.styles["Normal"]
    normal.font.name, normal.font.size = font, Pt(size)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(3), 1
    return doc


def write(paragraph, text, size=None, color=None, align=None):
    """Add text to a Word paragraph; what stands between ** is bold."""
    paragraph.alignment = align
    for i, part in enumerate(text.split("**")):
        if part:
            run = paragraph.add_run(part)
            run.bold = bool(i % 2) or None
            if size:
                run.font.size = Pt(size)
            if color:
                run.font.color.rgb = color
    return paragraph


def add_table(doc, rows, widths, style=None):
    """A Word table with widths in cm; each line of a cell's text is a paragraph."""
    table = doc.add_table(0, len(widths), style)
    table.autofit = False
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Cm(width)
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            for i, line in enumerate(text.split("\n")):
                write(cell.add_paragraph() if i else cell.paragraphs[0], line)
    return table


def element(tag, *children, **attributes):
    """A WordprocessingML element, for what python-docx has no call for."""
    node = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(value) for key, value in attributes.items()})
    node.extend(children)
    return node


def save_docx(doc, path):
    buffer = io.BytesIO()
    doc.save(buffer)
    repack(buffer, path)


def put(sheet, area, value=None, *, size=9, bold=False, h="left", v="center", border=None, fmt=None):
    """Fill one cell, or a range merged into one."""
    cell = sheet[area.split(":")[0]]
    cell.value = value
    cell.font = Font(name="Arial", size=size, bold=bold)
    cell.alignment = Alignment(horizontal=h, vertical=v, wrap_text=True)
    if border:
        cell.border = border
    if fmt:
        cell.number_format = fmt
    if ":" in area:
        sheet.merge_cells(area)
    return cell


def save_xlsx(book, path, author):
    """Save for printing on A4, through LibreOffice, which caches the results of formulas."""
    book.properties.creator = author
    sheet = book.active
    sheet.sheet_view.showGridLines = False
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.paperSize = sheet.PAPERSIZE_A4
    sheet.page_margins.left = sheet.page_margins.right = sheet.page_margins.top = 0.4
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        book.save(folder / path.name)
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        convert = ["--headless", "--convert-to", "xlsx", "--outdir", folder / "out", folder / path.name]
        subprocess.run(["soffice", profile, *convert], check=True, capture_output=True)
        repack(folder / "out" / path.name, path)
