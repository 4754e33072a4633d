"""Writes paragraphs and tables as a Word document, in the look of a Russian business letter."""

import io
from datetime import UTC, datetime
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from .blocks import Block, Paragraph, Run, Table

_FONT, _CODE_FONT = "Times New Roman", "Courier New"
_HEADING_POINTS = (16, 14, 12, 12, 12, 12)
_DEEPEST_LIST = 3  # Word's template has styles for so many levels
_ALIGNMENTS = {"center": WD_ALIGN_PARAGRAPH.CENTER, "right": WD_ALIGN_PARAGRAPH.RIGHT}


def _blank_document() -> Any:
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin, page.right_margin, page.top_margin, page.bottom_margin = Mm(30), Mm(15), Mm(20), Mm(20)
    for level, points in enumerate((12, *_HEADING_POINTS)):
        style = document.styles[f"Heading {level}" if level else "Normal"]
        style.element.get_or_add_rPr()._remove_rFonts()  # the theme's fonts would win over ours
        style.font.name, style.font.size, style.font.color.rgb = _FONT, Pt(points), RGBColor(0, 0, 0)
    document.styles["Normal"].paragraph_format.space_after = Pt(6)
    for language in document.styles.element.iter(qn("w:lang")):
        language.set(qn("w:val"), "ru-RU")
    about = document.core_properties
    about.author = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    return document


def _add_runs(paragraph: Any, runs: list[Run], bold: bool = False) -> None:
    for text, styles, _ in runs:
        font = paragraph.add_run(text).font
        font.bold, font.italic = bold or "strong" in styles or None, "em" in styles or None
        font.strike, font.name = "s" in styles or None, _CODE_FONT if "code" in styles else None


class _Writer:
    def __init__(self) -> None:
        self.document = _blank_document()
        # A list's depth -> its numbering in Word, and the number that its next item would have.
        self._lists: dict[int, tuple[int, int]] = {}

    def _numbering(self, block: Paragraph, style: str) -> int:
        """Word counts on from list to list, unless each has a numbering of its own."""
        number = int(block.marker[:-1])
        numbering_id, expected = self._lists.get(block.depth, (0, -1))
        if number != expected:
            numbering = self.document.part.numbering_part.element
            of_style = numbering.num_having_numId(self.document.styles[style].element.pPr.numPr.numId.val)
            own = numbering.add_num(of_style.abstractNumId.val)
            own.add_lvlOverride(0).add_startOverride(number)
            numbering_id = own.numId
        self._lists[block.depth] = numbering_id, number + 1
        return numbering_id

    def add_paragraph(self, block: Paragraph) -> None:
        is_numbered = block.marker[:1].isdigit()
        if block.depth:
            kind = "Number" if is_numbered else "Bullet" if block.marker else "Continue"
            style = f"List {kind} {min(block.depth, _DEEPEST_LIST)}".removesuffix(" 1")
        else:
            style = f"Heading {block.heading}" if block.heading else "Quote" if block.is_quote else ""
        paragraph = self.document.add_paragraph(style=style or None)
        if is_numbered:
            properties = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            properties.get_or_add_ilvl().val = 0
            properties.get_or_add_numId().val = self._numbering(block, style)
        _add_runs(paragraph, block.runs)

    def add_table(self, block: Table) -> None:
        table = self.document.add_table(0, len(block.alignments), "Table Grid")
        for index, cells in enumerate(block.rows):
            row = table.add_row()
            if not index:
                row._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeated on each page
            for cell, runs, alignment in zip(row.cells, cells, block.alignments, strict=True):
                paragraph = cell.paragraphs[0]
                paragraph.alignment = _ALIGNMENTS.get(alignment)
                _add_runs(paragraph, runs, bold=not index)
        self.document.add_paragraph()  # or Word would join two tables that follow each other


def write(blocks: list[Block]) -> bytes:
    writer, content = _Writer(), io.BytesIO()
    for block in blocks:
        if isinstance(block, Table):
            writer.add_table(block)
        else:
            writer.add_paragraph(block)
    writer.document.save(content)
    return content.getvalue()
