"""A two-page supply contract with Word's own clause numbering, a header and a footer."""

from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.shared import Pt
from fake import Fake, correspondent_account
from office import add_table, element, new_docx, save_docx, write

PREAMBLE = (
    "**Общество с ограниченной ответственностью «Метизарий»** (ООО «Метизарий»), именуемое в дальнейшем "
    "«Поставщик», в лице генерального директора **Ладыгина Константина Аркадьевича**, действующего на "
    "основании Устава, с одной стороны, и **Акционерное общество «Окский завод Агромехтон»** "
    "(АО «Агромехтон»), именуемое в дальнейшем «Покупатель», в лице коммерческого директора "
    "**Заболоцкой Елены Викторовны**, действующей на основании доверенности № 14 от 09.01.2025, с другой "
    "стороны, вместе именуемые «Стороны», заключили настоящий Договор о нижеследующем:"
)
CLAUSES = {
    "Предмет договора": [
        "Поставщик обязуется передать в собственность Покупателя крепёжные изделия (далее — Товар), а "
        "Покупатель обязуется принять и оплатить Товар на условиях настоящего Договора.",
        "Поставке подлежат: болт М12х60 ГОСТ 7798-70 в количестве 4 000 кг, гайка М12 ГОСТ 5915-70 в "
        "количестве 1 500 кг, шайба пружинная ГОСТ 6402-70 в количестве 500 кг.",
    ],
    "Цена и порядок расчётов": [
        "Цена Договора составляет 1 476 000 (Один миллион четыреста семьдесят шесть тысяч) рублей 00 копеек, "
        "в том числе НДС 20% — 246 000,00 руб.",
        "Покупатель вносит аванс в размере 442 800,00 руб. в течение 5 (пяти) рабочих дней с даты подписания "
        "Договора, а остаток — в течение 15 календарных дней с даты приёмки Товара.",
        "Обязанность по оплате считается исполненной в день зачисления денег на расчётный счёт Поставщика.",
    ],
    "Поставка и приёмка": [
        "Товар доставляется силами Поставщика не позднее 31 марта 2025 года на склад Покупателя по адресу: "
        "г. Рязань, Ряжское шоссе, д. 20, стр. 3.",
        "Приёмка Товара поручена заведующему складом Тимофею Игоревичу Шульге (паспорт 61 14 582307, выдан "
        "18.08.2014). О прибытии машины Поставщик извещает Шульгу Т. И. за сутки по тел. +7 (910) 643-28-15.",
        "График отгрузок согласуется с менеджером Поставщика Мариной Оганесян (oganesyan@example.com). "
        "Претензии по качеству направляются Ладыгину К. А. в течение 10 рабочих дней с даты приёмки.",
        "Право собственности и риск случайной гибели Товара переходят к Покупателю с момента подписания "
        "универсального передаточного документа.",
    ],
    "Ответственность сторон": [
        "За просрочку поставки или оплаты виновная Сторона уплачивает пеню в размере 0,1% от суммы "
        "неисполненного обязательства за каждый день просрочки, но не более 10% цены Договора.",
        "Стороны освобождаются от ответственности, если исполнению помешали обстоятельства непреодолимой "
        "силы (п. 3 ст. 401 Гражданского кодекса Российской Федерации).",
    ],
    "Заключительные положения": [
        "Споры, не урегулированные в претензионном порядке за 30 календарных дней, передаются в арбитражный "
        "суд по месту нахождения ответчика.",
        "Договор вступает в силу с момента подписания и действует до 31 декабря 2025 года. Изменения "
        "действительны, если они подписаны Ладыгиным К. А. и Заболоцкой Е. В. либо иными уполномоченными "
        "представителями Сторон.",
        "Договор составлен в двух экземплярах равной юридической силы, по одному для каждой из Сторон.",
    ],
    "Адреса, реквизиты и подписи сторон": [],
}
# Name, address, tax office, bank, BIK, phone, e-mail.
PARTIES = [
    (
        "ООО «Метизарий»",
        "300004, г. Тула, ул. Щегловская Засека, д. 31, оф. 12",
        "7105",
        "АО «Упабанк»",
        "047003582",
        "+7 (4872) 58-31-46",
        "metizariy@example.com",
    ),
    (
        "АО «Агромехтон»",
        "390011, г. Рязань, проезд Яблочкова, д. 8, корп. 1",
        "6230",
        "ПАО «Мещёрфинбанк»",
        "046126493",
        "+7 (4912) 47-90-62",
        "agromehton@example.org",
    ),
]
HIDE = (
    "Метизарий|Агромехтон|Упабанк|Мещёрфинбанк|Ладыгина|Ладыгину|Ладыгиным|Ладыгин|Константина|Заболоцкой|"
    "Заболоцкая|Елены|Тимофею|Шульге|Шульгу|Мариной|Оганесян|582307|643-28-15|oganesyan@example.com|Ряжское|"
    "Щегловская|Яблочкова"
)
KEEP = (
    "1 476 000|246 000,00|442 800,00|0,1%|31 марта 2025|31 декабря 2025|болт М12х60|ГОСТ 7798-70|гайка М12|"
    "шайба пружинная|генерального директора|Поставщик|Покупатель|Гражданского кодекса"
)


def clause_numbering(doc):
    """Define the list 1., 1.1. and return its id."""
    levels = [
        element(
            "lvl",
            element("start", val=1),
            element("numFmt", val="decimal"),
            element("suff", val="space"),
            element("lvlText", val=text),
            element("rPr", element("b", val=int(level == 0))),
            ilvl=level,
        )
        for level, text in enumerate(["%1.", "%1.%2."])
    ]
    numbering = doc.part.numbering_part.element
    numbering.insert(0, element("abstractNum", *levels, abstractNumId=100))
    return numbering.add_num(100).numId


def clause(doc, text, list_id, level):
    paragraph = doc.add_paragraph()
    numbered = element("numPr", element("ilvl", val=level), element("numId", val=list_id))
    paragraph._p.get_or_add_pPr().append(numbered)
    layout = paragraph.paragraph_format
    if level:
        layout.first_line_indent = Pt(28)
        write(paragraph, text, align=ALIGN.JUSTIFY)
    else:
        layout.space_before, layout.keep_with_next = Pt(10), True
        write(paragraph, f"**{text.upper()}**", align=ALIGN.CENTER)


def make(path):
    fake = Fake(5)
    doc = new_docx("Times New Roman", 12, author="Марина Оганесян")
    page = doc.sections[0]
    header = "Договор поставки № 12-П/2025 между ООО «Метизарий» и АО «Агромехтон»"
    write(page.header.paragraphs[0], header, 9, align=ALIGN.RIGHT)
    initials = "Поставщик __________ Ладыгин К. А.          Покупатель __________ Заболоцкая Е. В."
    write(page.footer.paragraphs[0], initials, 9, align=ALIGN.CENTER)
    number = write(page.footer.add_paragraph(), "", align=ALIGN.CENTER)
    number._p.append(element("fldSimple", number.add_run("1")._r, instr="PAGE"))

    write(doc.add_paragraph(), "**ДОГОВОР ПОСТАВКИ № 12-П/2025**", 14, align=ALIGN.CENTER)
    place = add_table(doc, [["г. Тула", "«17» февраля 2025 г."]], [8.5, 8.5])
    place.cell(0, 1).paragraphs[0].alignment = ALIGN.RIGHT
    layout = write(doc.add_paragraph(), PREAMBLE, align=ALIGN.JUSTIFY).paragraph_format
    layout.first_line_indent, layout.space_before = Pt(28), Pt(8)
    list_id = clause_numbering(doc)
    for title, texts in CLAUSES.items():
        clause(doc, title, list_id, 0)
        for text in texts:
            clause(doc, text, list_id, 1)

    hide, details = HIDE.split("|"), []
    for name, address, office, bank, bik, phone, email in PARTIES:
        inn, kpp, ogrn = fake.inn(office), f"{office}01001", fake.ogrn(2012, office)
        account, correspondent = fake.account(bik), correspondent_account(bik)
        details.append(
            f"**{name}**\nАдрес: {address}\nИНН {inn}, КПП {kpp}\nОГРН {ogrn}\nр/с {account}\nв {bank}\n"
            f"к/с {correspondent}\nБИК {bik}\nТел.: {phone}\nE-mail: {email}"
        )
        hide += [inn, kpp, ogrn, account, correspondent, bik, phone[-8:], email]
    signatures = [
        "Генеральный директор\n\n_______________ / К. А. Ладыгин /\nМ.П.",
        "Коммерческий директор\n\n_______________ / Е. В. Заболоцкая /\nМ.П.",
    ]
    add_table(doc, [["**Поставщик**", "**Покупатель**"], details, signatures], [8.5, 8.5], "Table Grid")
    save_docx(doc, path)
    return "accounting", hide, KEEP.split("|")
