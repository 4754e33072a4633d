"""A PDF says what it shows: no more, and nothing else."""

import pytest
from pypdf.annotations import Rectangle
from pypdf.generic import RectangleObject
from reportlab.platypus import Table

from pii_ingest.extract.readers.pdf.ticks import tick_in_font
from support import needs
from support.documents import pdf, read
from support.pages import changed, photo, with_a_shadow

pytestmark = needs.font
ENGINES = pytest.mark.parametrize("engine", ["pdfium", "pdfminer"])
ROWS = [
    ["ФИО", "Должность", "Оклад"],
    ["Ветрова Анна", "бухгалтер", "50 000"],
    ["Ершов Олег", "юрист", "60 000"],
]
TABLE = (
    "| ФИО | Должность | Оклад |\n|---|---|---|\n| Ветрова Анна | бухгалтер | 50 000 |\n"
    "| Ершов Олег | юрист | 60 000 |\n"
)


def table(canvas, rows=ROWS, widths=120, *commands):
    grid = Table(
        rows,
        widths,
        style=[
            ("GRID", (0, 0), (-1, -1), 0.5, "black"),
            ("FONT", (0, 0), (-1, -1), canvas._fontname),
            *commands,
        ],
    )
    grid.wrapOn(canvas, 500, 500)
    grid.drawOn(canvas, 60, 700)


@ENGINES
@pytest.mark.parametrize(
    ("before", "small", "rise", "after", "expected"),
    [
        ("статья 54", "1", 5, " кодекса", "статья 54¹ кодекса"),
        ("статьи 54", "12", 4, ", 55", "статьи 54¹², 55"),
        ("площадь (м", "2", 4, ")", "площадь (м²)"),
        ("вода H", "2", -2, "O", "вода H₂O"),
        ("пункт 3", "1.2", 5, " правил", "пункт 3^(1.2) правил"),
        ("сумма 12", "345", 0, " рублей", "сумма 12345 рублей"),
    ],
)
def test_raised_and_lowered_digits(before, small, rise, after, expected, engine):
    def draw(canvas):
        canvas.drawString(60, 700, before)
        x = 60 + canvas.stringWidth(before)
        canvas.setFontSize(8)
        canvas.drawString(x, 700 + rise, small)
        x += canvas.stringWidth(small)
        canvas.setFontSize(12)
        canvas.drawString(x, 700, after)

    assert read(pdf(draw), pdf_engine=engine).text == f"{expected}\n"


@ENGINES
@pytest.mark.parametrize(
    ("struck", "height", "expected"),
    [
        ("30", 3.5, "в течение ~~30~~45 рабочих дней"),
        ("рабочих дней", 3.5, "в течение 3045 ~~рабочих дней~~"),
        ("рабочих", -1.5, "в течение 3045 рабочих дней"),
    ],
)
def test_struck_text_is_marked_and_underlined_text_is_not(struck, height, expected, engine):
    text = "в течение 3045 рабочих дней"

    def draw(canvas):
        canvas.drawString(60, 700, text)
        x = 60 + canvas.stringWidth(text.partition(struck)[0])
        canvas.line(x, 700 + height, x + canvas.stringWidth(struck), 700 + height)
        canvas.drawString(60, 600, "линия таблицы")
        canvas.line(20, 603.5, 500, 603.5)

    assert read(pdf(draw), pdf_engine=engine).text == f"{expected}\nлиния таблицы\n"


@ENGINES
def test_drawn_tick_boxes(engine):
    def draw(canvas):
        for x, label in ((60, "курьер"), (160, "почта"), (260, "лично")):
            canvas.rect(x, 699, 10, 10)
            canvas.drawString(x + 14, 700, label)
        canvas.lines([(62, 704, 65, 701), (65, 701, 69, 708)])
        canvas.drawString(261, 700, "X")

    assert read(pdf(draw), pdf_engine=engine).text.split() == "☑ курьер ☐ почта ☑ лично".split()


def test_tick_boxes_of_a_form():
    def draw(canvas):
        for x, label in ((60, "курьер"), (160, "почта")):
            canvas.acroForm.checkbox(name=f"c{x}", x=x, y=698, size=12, checked=x == 60)
            canvas.drawString(x + 16, 700, label)

    assert read(pdf(draw)).text.endswith("☑ курьер\n\n☐ почта\n")


def test_tick_boxes_of_a_symbol_font():
    assert [tick_in_font(sign, "ABCDEF+Wingdings-Regular") for sign in "\uf0feþ\uf0a8\uf0a7"] == [
        *"☑☑☐\uf0a7"
    ]
    assert tick_in_font("R", "Wingdings 2") == "☑"
    assert tick_in_font("o", "CourierNew") == "o"


@ENGINES
@pytest.mark.parametrize(("angle", "x"), [(30, 100), (-45, 200), (90, 40), (270, 560)])
def test_a_watermark_or_a_margin_line_stays_whole_and_out_of_the_table(angle, x, engine):
    def draw(canvas):
        table(canvas)
        canvas.translate(x, 700 if 0 < angle < 180 else 780)
        canvas.rotate(angle)
        canvas.drawString(0, 0, "Копия верна 12.03")

    assert read(pdf(draw), pdf_engine=engine).text == f"{TABLE}\nКопия верна 12.03\n"


@ENGINES
def test_text_with_a_shadow_is_read_once(engine):
    text = "Руководитель: Громов Олег Ильич, Williams 1111"
    assert read(pdf(lambda canvas: with_a_shadow(canvas, text)), pdf_engine=engine).text == f"{text}\n"


@pytest.mark.parametrize("drawn_at", [0, 90, 180, 270])
@pytest.mark.parametrize("shown_at", [0, 90, 180, 270])
def test_lines_keep_their_order_however_a_page_is_turned(drawn_at, shown_at):
    lines = ["Первая строка договора", "вторая", "и третья, длиннее всех других"]

    def draw(canvas):
        canvas.translate(300, 300)
        canvas.rotate(drawn_at)
        for number, line in enumerate(lines):
            canvas.drawString(-100, -15 * number, line)

    assert (
        read(changed(pdf(draw), lambda writer: writer.pages[0].rotate(shown_at))).text.splitlines() == lines
    )


def test_slanted_letters_are_no_watermark():
    def draw(canvas):
        canvas.drawString(60, 700, "Цена")
        canvas.drawString(60, 685, "указана в акте")
        canvas.transform(1, 0, 0.3, 1, 100, 700)
        canvas.drawString(0, 0, "товара")

    assert read(pdf(draw), pdf_mode="layout").text == "Цена товара\nуказана в акте\n"


@ENGINES
@pytest.mark.parametrize("phone", ["89165550134", ""])
def test_text_clipped_at_its_cell_stays_in_it(phone, engine):
    def draw(canvas):
        table(canvas, [["Клиент", "Телефон", "Сумма"], ["", phone, "50 000"]], 100)
        path = canvas.beginPath()
        path.rect(60, 700, 100, 18)
        canvas.clipPath(path, stroke=0)
        canvas.setFontSize(12)
        canvas.drawString(63, 705, "Ветрова Анна Сергеевна")

    assert f"| Ветрова Анна Сергеевна | {phone} | 50 000 |" in read(pdf(draw), pdf_engine=engine).text


def test_a_cell_merged_down_rows_is_given_in_each():
    rows = [
        ["Отдел", "ФИО", "Оклад"],
        ["Склад", "Ветрова", "50000"],
        ["", "Ершов", "60000"],
        ["", "Итого", "1"],
    ]
    text = read(pdf(lambda canvas: table(canvas, rows, 100, ("SPAN", (0, 1), (0, 2))))).text
    assert text.endswith("| Склад | Ветрова | 50000 |\n| Склад | Ершов | 60000 |\n|  | Итого | 1 |\n")


def test_a_value_printed_a_character_to_a_cell_is_one_word_and_a_time_sheet_is_not():
    assert read(pdf(lambda canvas: table(canvas, [[*"7700123450"]], 18))).text == "7700123450\n"
    sheet = [[str(day) for day in range(10, 17)], [*"8888788"]]
    assert "| 8 | 8 | 8 | 8 | 7 | 8 | 8 |" in read(pdf(lambda canvas: table(canvas, sheet, 22))).text


def test_each_job_follows_its_dates():
    jobs = {
        "Март 2021 — настоящее время": ["Северный луг", "Казань", "Главный бухгалтер", "Вела учёт"],
        "01.2016 – 02.2021": ["Речной склад", "Тверь", "Бухгалтер", "Вела расчёты"],
    }

    def draw(canvas):
        for top, (dates, lines) in zip((700, 620), jobs.items(), strict=True):
            canvas.drawString(60, top, dates)
            canvas.drawString(60, top - 15, "четыре года")
            for number, line in enumerate(lines):
                canvas.drawString(300, top - 15 * number, line)

    text = read(pdf(draw)).text
    places = [text.index(piece) for dates, lines in jobs.items() for piece in (dates, *lines)]
    assert places == sorted(places)


def box(canvas, shade, alpha=1):
    canvas.saveState()
    canvas.setFillGray(shade, alpha)
    canvas.rect(116, 696, 90, 16, stroke=0, fill=1)
    canvas.restoreState()


def marker(canvas):
    canvas.setLineWidth(16)
    canvas.line(116, 704, 206, 704)


def discount(under=lambda _: None, over=lambda _: None):
    def draw(canvas):
        under(canvas)
        canvas.drawString(60, 700, "Скидка:")
        canvas.drawString(120, 700, "37 пунктов")
        canvas.drawString(210, 700, "от цены")
        over(canvas)

    return pdf(draw)


HIDING = {
    "a black box": lambda: discount(over=lambda canvas: box(canvas, 0)),
    "a white box": lambda: discount(over=lambda canvas: box(canvas, 1)),
    "a black highlight": lambda: discount(under=lambda canvas: box(canvas, 0)),
    "a thick line": lambda: discount(over=marker),
    "a picture": lambda: discount(over=lambda canvas: photo(canvas, 1, 119, 690)),
    "an annotation": lambda: changed(
        discount(),
        lambda writer: writer.add_annotation(0, Rectangle((116, 696, 206, 712), interior_color="000000")),
    ),
    "a redaction that was never applied": lambda: changed(
        discount(),
        lambda writer: writer.add_annotation(0, {"/Subtype": "/Redact", "/Rect": [116, 696, 206, 712]}),
    ),
}


@ENGINES
@pytest.mark.parametrize("cover", HIDING)
def test_covered_text_is_left_out_and_told_of(cover, engine):
    extraction = read(HIDING[cover](), pdf_engine=engine)
    assert extraction.text == "Скидка: от цены\n"
    assert "text hidden under a box on page 1" in extraction.unread


def test_text_that_shows_through_or_on_a_box_is_read():
    def white_on_black(canvas):
        canvas.rect(50, 690, 300, 30, fill=1)
        canvas.setFillGray(1)

    for data in (discount(over=lambda canvas: box(canvas, 0.5, 0.4)), discount(under=white_on_black)):
        assert (read(data).text, read(data).unread) == ("Скидка: 37 пунктов от цены\n", ())


def test_a_correction_typed_over_a_white_box_replaces_the_old_text():
    def correct(canvas):
        box(canvas, 1)
        canvas.drawString(120, 700, "12 процентов")

    assert read(discount(over=correct), pdf_mode="layout").text == "Скидка: 12 процентов от цены\n"


@ENGINES
def test_cropped_text_is_left_out_and_told_of(engine):
    def crop(writer):
        writer.pages[0].cropbox = RectangleObject((20, 775, 595, 842))
        writer.pages[0].rotate(90)

    extraction = read(changed(pdf("Отпуск предоставлен\nПремия 730 000"), crop), pdf_engine=engine)
    assert (extraction.text, extraction.unread) == ("Отпуск предоставлен\n", ("text cropped off page 1",))


def test_text_outside_the_clipping_path_of_an_inserted_page_is_left_out():
    def draw(canvas):
        canvas.beginForm("inserted")
        canvas.drawString(60, 780, "Shown")
        canvas.drawString(60, 700, "Trimmed")
        canvas.endForm()
        canvas.scale(0.5, 0.5)
        path = canvas.beginPath()
        path.rect(0, 750, 595, 92)
        canvas.clipPath(path, stroke=0)
        canvas.doForm("inserted")

    extraction = read(pdf(draw))
    assert (extraction.text, extraction.unread) == ("Shown\n", ("text cropped off page 1",))
