"""A CV as a job board exports it: grey section headings over borderless two-column tables."""

from docx.shared import Pt, RGBColor
from office import add_table, element, new_docx, save_docx, write

GREY = RGBColor(0x80, 0x80, 0x80)
CONTACTS = """\
Мужчина, 37 лет, родился 9 ноября 1987

+7 (927) 315-64-08 — предпочитаемый способ связи
r.gainutdinov87@example.com

Проживает: Казань, ул. Чистопольская, д. 61, кв. 27
Гражданство: Россия, есть разрешение на работу: Россия
Не готов к переезду, готов к командировкам"""
POSITION = """\
**Главный инженер-энергетик**, 190 000 руб. на руки
Специализации: главный энергетик, инженер по эксплуатации
Занятость: полная занятость
График работы: полный день"""
SECTIONS = {
    "Опыт работы — 14 лет 7 месяцев": [
        (
            "Апрель 2020 — настоящее время\n5 лет",
            "**АО «Камполимерит»**\nКазань, kampolimerit.example.com\n**Главный энергетик**\n"
            "— Руководство энергослужбой завода, 48 человек в подчинении.\n"
            "— Реконструкция подстанции 110/10 кВ, бюджет проекта 215 млн руб.\n"
            "— Внедрение АСКУЭ: расход электроэнергии снижен на 12%.\n"
            "— Приёмка работ подрядчика ООО «Вольтарис-Монтаж», прохождение проверок без предписаний.",
        ),
        (
            "Июнь 2014 — Март 2020\n5 лет 10 месяцев",
            "**Теплоград Инжиниринг, ООО**\nНабережные Челны\n**Ведущий инженер-электрик**\n"
            "— Проектирование сетей 0,4–10 кВ в AutoCAD и EPLAN.\n"
            "— Пусконаладка частотных приводов и контроллеров Siemens S7-1200.\n"
            "— Составление графиков ППР, смет и технических заданий.",
        ),
        (
            "Сентябрь 2010 — Май 2014\n3 года 9 месяцев",
            "**ИП Закамский Олег Львович**\nЗеленодольск\n**Инженер электролаборатории**\n"
            "— Испытания кабельных линий, измерение сопротивления изоляции.\n"
            "— Оформление протоколов и технических отчётов.",
        ),
    ],
    "Образование": [
        ("2010\nВысшее", "**Прикамский институт энергетики**\nЭлектроснабжение промышленных предприятий"),
    ],
    "Повышение квалификации, курсы": [
        ("2024", "**Электробезопасность, V группа до и выше 1000 В**\nУчебный центр «Профэнергум»"),
    ],
    "Навыки": [
        ("Знание языков", "Русский — Родной\nТатарский — C2 — В совершенстве\nАнглийский — B1 — Средний"),
        ("Навыки", "AutoCAD;  EPLAN;  КОМПАС-3D;  1С:ТОИР;  ПУЭ;  Релейная защита"),
    ],
    "Опыт вождения": [("Права", "Категория B, имеется собственный автомобиль")],
    "Дополнительная информация": [
        (
            "Рекомендации",
            "АО «Камполимерит»\nЛуговская Нина Борисовна (Технический директор), 8 917 264-19-50",
        ),
        (
            "Обо мне",
            "Прошёл путь от инженера лаборатории до руководителя службы. В «Камполимерите» за пять лет "
            "не допустил ни одной аварийной остановки. Женат, двое детей.\nTelegram: @rustam_energo87",
        ),
    ],
}
HIDE = (
    "Гайнутдинов|Рустам|Ильдарович|9 ноября 1987|315-64-08|r.gainutdinov87@example.com|Чистопольская|"
    "Камполимерит|kampolimerit|Вольтарис|Теплоград|Закамский|Профэнергум|Луговская|264-19-50|rustam_energo87"
)
KEEP = (
    "Главный энергетик|Ведущий инженер-электрик|Инженер электролаборатории|190 000|215 млн|Апрель 2020|"
    "Июнь 2014|AutoCAD|EPLAN|КОМПАС-3D|S7-1200|АСКУЭ|Релейная защита|Английский"
)


def heading(doc, text):
    paragraph = doc.add_paragraph()
    rule = element("bottom", val="single", sz=6, space=1, color="D8D8D8")
    paragraph._p.get_or_add_pPr().append(element("pBdr", rule))
    write(paragraph, text, 11, GREY)
    paragraph.paragraph_format.space_before = Pt(14)
    paragraph.paragraph_format.keep_with_next = True


def make(path):
    doc = new_docx("Arial", 9, author="")
    footer = doc.sections[0].footer.paragraphs[0]
    write(footer, "Гайнутдинов Рустам  •  Резюме обновлено 3 марта 2025 в 10:42", 8, GREY)
    write(doc.add_paragraph(), "**Гайнутдинов Рустам Ильдарович**", 22)
    for line in CONTACTS.split("\n"):
        doc.add_paragraph(line)
    heading(doc, "Желаемая должность и зарплата")
    for i, line in enumerate(POSITION.split("\n")):
        write(doc.add_paragraph(), line, None if i else 12)
    for title, rows in SECTIONS.items():
        heading(doc, title)
        for row in add_table(doc, rows, [3.4, 13.6]).rows:
            label, body = row.cells
            for paragraph in label.paragraphs:
                paragraph.runs[0].font.color.rgb, paragraph.runs[0].font.size = GREY, Pt(8)
            for paragraph in body.paragraphs:
                if paragraph.runs[0].bold:
                    paragraph.runs[0].font.size = Pt(11)
            body.paragraphs[-1].paragraph_format.space_after = Pt(5)
    save_docx(doc, path)
    return "resume", HIDE.split("|"), KEEP.split("|")
