"""Narrow columns of prose are read one after another, and a table that looks like them stays a table."""

import pytest
from reportlab.lib.enums import TA_JUSTIFY, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph

from support import needs
from support.documents import pdf, read

pytestmark = needs.font
SENTENCES = [
    "По словам Громова Олега Ильича, производство вырастет на 15 процентов.",
    "Главный инженер Константин Владимирович Преображенский рассказал о строительстве нового цеха.",
    "Председателем избрана Ветрова Анна Сергеевна, которая работает здесь двенадцать лет.",
    "В понедельник собрание акционеров утвердило годовой отчёт предприятия.",
    "Обращения принимает Александра Станиславовна Добровольская по будним дням.",
]


@pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])
@pytest.mark.parametrize("alignment", [TA_JUSTIFY, TA_LEFT])
@pytest.mark.parametrize(("count", "width"), [(1, 110), (2, 100), (2, 150), (3, 160), (4, 125), (5, 95)])
def test_narrow_columns_keep_the_order_of_their_words(count, width, alignment, engine):
    columns = [" ".join(SENTENCES[start:] + SENTENCES[:start]) for start in range(count)]

    def draw(canvas):
        style = ParagraphStyle("", fontName=canvas._fontname, fontSize=9, leading=11, alignment=alignment)
        for number, text in enumerate(columns):
            paragraph = Paragraph(text, style)
            _, height = paragraph.wrap(width, 700)
            paragraph.drawOn(canvas, 30 + number * (width + 12), 780 - height)

    assert read(pdf(draw), pdf_engine=engine).text.split() == " ".join(columns).split()


@pytest.mark.parametrize(
    ("values", "edge"),
    [(["1200", "35", "480000", "7,50"], 190), (["Ветрова", "Ершов", "Добровольская", "Громов"], 400)],
)
def test_rows_that_end_at_one_edge_stay_a_table(values, edge):
    rows = list(zip(["аренда", "доставка", "хранение", "упаковка"], values, strict=True))

    def draw(canvas):
        for number, (label, value) in enumerate(rows):
            canvas.drawString(60, 700 - 15 * number, label)
            canvas.drawRightString(edge, 700 - 15 * number, value)

    text = read(pdf(draw)).text
    assert all(f"| {label} | {value} |" in text for label, value in rows)
