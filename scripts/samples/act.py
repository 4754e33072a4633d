"""An act of transfer of loan claims: a ruled table over three pages, with a header on the first only."""

from datetime import date, timedelta

from fake import Fake, money
from office import register_fonts
from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY, TA_RIGHT
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

SURNAMES = """
Абрамцев Агеенко Аксёнов Алтухов Баженов Балакирев Белоусов Бережной Валиахметов Вишневский Воронцов
Габдуллин Гладких Горбатюк Гусельников Давтян Дементьев Дроздецкий Евстигнеев Ермолаев Жигалов Журавель
Забродин Зиновьев Ибрагимов Исаченко Казанцев Кириллов Колесник Котельников Лаврентьев Лебедь Лыткин
Макаревич Мещеряков Муравьёв Назарчук Нечипоренко Овсянников Оленин Панкратов Преображенский Прохоров
Рахимов Рождественский Рябинин Савостин Сидорчук Старостин Тарасенко Третьяков Ульянцев Федотов
Хабибуллин Цыганков Черных Шаповалов Щербинин Юрченко Якимов
""".split()
MEN = "Александр Алексей Вадим Владислав Дмитрий Евгений Константин Максим Никита Роман Сергей Тимур".split()
WOMEN = "Анастасия Валентина Дарья Екатерина Ирина Кристина Людмила Наталья Ольга Светлана Татьяна".split()
FATHERS = "Александров Анатольев Борисов Викторов Владимиров Геннадьев Михайлов Николаев Станиславов".split()
HEADER = [
    "№\nп/п",
    "ФИО заёмщика",
    "Дата\nрождения",
    "УИД договора",
    "Дата\nдоговора",
    "Основной\nдолг, руб.",
    "Проценты,\nруб.",
    "Всего, руб.",
]
WIDTHS = [24, 104, 52, 88, 52, 60, 58, 62]
SIZE, PADDING = 8, 3


def wrap(text, width, after):
    """Break text into lines that fit a cell, only after the given character."""
    lines = [""]
    for piece in text.replace(after, after + "\n").split("\n"):
        if stringWidth(lines[-1] + piece, "Serif", SIZE) > width - 2 * PADDING:
            lines.append("")
        lines[-1] += piece
    return "\n".join(line.strip() for line in lines)


def full_name(fake, surname):
    if fake.random() < 0.5:
        return f"{surname} {fake.choice(MEN)} {fake.choice(FATHERS)}ич"
    if surname.endswith(("ов", "ев", "ёв", "ин")):
        surname += "а"
    elif surname.endswith(("ий", "ой")):
        surname = surname[:-2] + "ая"
    return f"{surname} {fake.choice(WOMEN)} {fake.choice(FATHERS)}на"


def day(fake, first_year, years):
    return f"{date(first_year, 1, 1) + timedelta(fake.randrange(365 * years)):%d.%m.%Y}"


def paragraph(text, size=10.5, **style):
    return Paragraph(text, ParagraphStyle("", fontName="Serif", fontSize=size, leading=size * 1.25, **style))


def body(text):
    return paragraph(text, alignment=TA_JUSTIFY, firstLineIndent=24, spaceBefore=5, spaceAfter=5)


def page_number(canvas, doc):
    canvas.setFont("Serif", 9)
    canvas.drawCentredString(A4[0] / 2, 24, str(doc.page))


def make(path):
    register_fonts("Serif")
    fake = Fake(6)
    ids = [fake.inn("6316"), fake.ogrn(2016, "6316"), fake.inn("7714"), fake.ogrn(2014, "7714")]
    hide = ["Займолёт", "Реверсум", "Тихомирова", "Тихомиров", "Бельской", "Бельская", *ids]
    keep = ["28 февраля 2025", "25.02.2025", "Генеральный директор", "Проценты"]
    rows, principal_total, interest_total = [HEADER], 0, 0
    for n, surname in enumerate(SURNAMES, 1):
        name, born = full_name(fake, surname), day(fake, 1962, 40)
        uid, signed = fake.contract_uid(), day(fake, 2022, 2)
        principal = fake.randrange(10, 200) * 50_000
        interest = int(principal * fake.uniform(0.2, 1.25))
        principal_total += principal
        interest_total += interest
        sums = [money(principal), money(interest), money(principal + interest)]
        rows.append([n, wrap(name, WIDTHS[1], " "), born, wrap(uid, WIDTHS[3], "-"), signed, *sums])
        # The first and the last long group of a UID always stay on one line.
        hide += [name.split()[0], born, uid[:8], uid[24:36]]
        keep += [signed, sums[2]]
    totals = [money(principal_total), money(interest_total), money(principal_total + interest_total)]
    rows.append(["Итого:", "", "", "", "", *totals])
    style = [
        ("GRID", (0, 0), (-1, -1), 0.5, "black"),
        ("FONT", (0, 0), (-1, -1), "Serif", SIZE, 9.5),
        ("FONT", (0, 0), (-1, 0), "Serif-Bold", SIZE, 9.5),
        ("FONT", (0, -1), (-1, -1), "Serif-Bold", SIZE, 9.5),
        ("BACKGROUND", (0, 0), (-1, 0), "#eeeeee"),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("ALIGN", (0, 0), (-1, -1), "CENTER"),
        ("ALIGN", (1, 1), (1, -1), "LEFT"),
        ("ALIGN", (3, 1), (3, -1), "LEFT"),
        ("ALIGN", (5, 1), (-1, -1), "RIGHT"),
        ("LEFTPADDING", (0, 0), (-1, -1), PADDING),
        ("RIGHTPADDING", (0, 0), (-1, -1), PADDING),
        ("SPAN", (0, -1), (4, -1)),
        ("ALIGN", (0, -1), (0, -1), "RIGHT"),
    ]
    signatures = [
        paragraph(
            f"<b>{role}</b><br/>{firm}<br/>Генеральный директор<br/><br/>{'_' * 18} / {name} /<br/>М.П."
        )
        for role, firm, name in [
            ("Цедент", "ООО МКК «Займолёт»", "В. С. Тихомиров"),
            ("Цессионарий", "ООО ПКО «Реверсум»", "И. Г. Бельская"),
        ]
    ]
    story = [
        paragraph(
            "Приложение № 1<br/>к договору уступки прав (требований) № 7-Ц от 25.02.2025",
            9,
            alignment=TA_RIGHT,
            spaceAfter=12,
        ),
        paragraph("<b>АКТ<br/>приёма-передачи прав (требований)</b>", 13, alignment=TA_CENTER, spaceAfter=6),
        Table(
            [[paragraph("г. Самара"), paragraph("28 февраля 2025 г.", alignment=TA_RIGHT)]],
            [250, 250],
            style=[("FONT", (0, 0), (-1, -1), "Serif")],
        ),
        body(
            f"ООО МКК «Займолёт» (ИНН {ids[0]}, ОГРН {ids[1]}), именуемое «Цедент», в лице генерального "
            "директора Тихомирова Вячеслава Сергеевича, действующего на основании Устава, и ООО ПКО "
            f"«Реверсум» (ИНН {ids[2]}, ОГРН {ids[3]}), именуемое «Цессионарий», в лице генерального "
            "директора Бельской Инны Григорьевны, действующей на основании Устава, составили настоящий акт."
        ),
        body("1. Цедент передал, а Цессионарий принял права (требования) по следующим договорам займа:"),
        Table(rows, WIDTHS, style=style),
        body(f"2. Всего переданы права по {len(SURNAMES)} договорам на общую сумму {totals[2]} руб."),
        body("3. Документы, удостоверяющие права, переданы полностью. Взаимных претензий стороны не имеют."),
        Spacer(1, 14),
        Table([signatures], [250, 250], style=[("FONT", (0, 0), (-1, -1), "Serif")]),
    ]
    margins = {"leftMargin": 50, "rightMargin": 33, "topMargin": 36, "bottomMargin": 40}
    about = {"title": "Акт приёма-передачи прав (требований)", "author": "ООО МКК «Займолёт»"}
    doc = SimpleDocTemplate(str(path), pagesize=A4, invariant=True, **margins, **about)
    doc.build(story, onFirstPage=page_number, onLaterPages=page_number)
    return "accounting", hide, keep + totals
