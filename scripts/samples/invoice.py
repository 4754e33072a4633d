"""An invoice in the 1C print form: a grid of narrow columns merged into fields."""

from fake import Fake, correspondent_account
from office import BOX, MEDIUM, MONEY, THIN, UNDERLINE, put, save_xlsx
from openpyxl import Workbook
from openpyxl.styles import Border
from openpyxl.utils import get_column_letter

BIK = "046577318"
GOODS = [
    ("Бумага офисная А4, 80 г/м2, 500 л.", 120, "пач", 389.5),
    ("Картридж лазерный HP CF259X, чёрный", 6, "шт", 11450),
    ("Кресло офисное «Престиж», ткань серая", 8, "шт", 7290),
    ("Стеллаж металлический 2000х1000х400", 4, "шт", 6135.25),
    ("Папка-регистратор 75 мм, синяя", 50, "шт", 214.9),
    ("Доставка и подъём на этаж", 1, "усл", 3500),
]
# The total of GOODS; 1C exports both lines as plain text.
TOTAL = "212 546,00"
TOTAL_IN_WORDS = "Двести двенадцать тысяч пятьсот сорок шесть рублей 00 копеек"
TERMS = (
    "Оплатить не позднее 21.03.2025.\n"
    "Оплата данного счёта означает согласие с условиями поставки товара.\n"
    "Товар отпускается по факту прихода денег на р/с Поставщика, при наличии доверенности и паспорта.\n"
    "Ваш менеджер: Ксения Ярцева, +7 912 604-38-71, yartseva@example.com"
)
COLUMNS = [("B", "C"), ("D", "S"), ("T", "V"), ("W", "X"), ("Y", "AB"), ("AC", "AG")]
HIDE = (
    "Канцлерия|Стройвектис|ИСЕТЬПРОМБАНК|Черепанов|Мухаметшина|Ярцева|Фронтовых Бригад|Героев Хасана|"
    "287-41-16|219-55-03|604-38-71|yartseva@example.com|667001001|590401001"
)


def bank_block(sheet, inn, account):
    top, bottom = Border(left=THIN, right=THIN, top=THIN), Border(left=THIN, right=THIN, bottom=THIN)
    put(sheet, "B2:S3", 'АО "ИСЕТЬПРОМБАНК" г. Екатеринбург', v="top", border=top)
    put(sheet, "B4:S4", "Банк получателя", size=8, border=bottom)
    put(sheet, "T2:V2", "БИК", border=BOX)
    put(sheet, "W2:AG2", BIK, border=top)
    put(sheet, "T3:V4", "Сч. №", v="top", border=BOX)
    put(sheet, "W3:AG4", correspondent_account(BIK), v="top", border=bottom)
    put(sheet, "B5:C5", "ИНН", border=Border(left=THIN, top=THIN, bottom=THIN))
    put(sheet, "D5:J5", inn, border=Border(right=THIN, top=THIN, bottom=THIN))
    put(sheet, "K5:L5", "КПП", border=Border(left=THIN, top=THIN, bottom=THIN))
    put(sheet, "M5:S5", "667001001", border=Border(right=THIN, top=THIN, bottom=THIN))
    put(sheet, "B6:S7", 'ООО "Канцлерия-Урал"', v="top", border=top)
    put(sheet, "B8:S8", "Получатель", size=8, border=bottom)
    put(sheet, "T5:V8", "Сч. №", v="top", border=BOX)
    put(sheet, "W5:AG8", account, v="top", border=BOX)


def goods_table(sheet, header):
    """Draw the table and its totals from row `header`; return the first row below them."""
    titles = ["№", "Товары (работы, услуги)", "Кол-во", "Ед.", "Цена", "Сумма"]
    for (a, b), title in zip(COLUMNS, titles, strict=True):
        put(sheet, f"{a}{header}:{b}{header}", title, bold=True, h="center", border=BOX)
    aligns = ["center", "left", "right", "left", "right", "right"]
    formats = [None, None, "0", None, MONEY, MONEY]
    for r, item in enumerate(GOODS, header + 1):
        values = [r - header, *item, f"=T{r}*Y{r}"]
        for (a, b), value, h, fmt in zip(COLUMNS, values, aligns, formats, strict=True):
            put(sheet, f"{a}{r}:{b}{r}", value, size=8, h=h, border=BOX, fmt=fmt)
    last = header + len(GOODS)
    totals = {
        "Итого:": f"=SUM(AC{header + 1}:AC{last})",
        "В том числе НДС 20%:": f"=ROUND(AC{last + 2}*20/120,2)",
        "Всего к оплате:": f"=AC{last + 2}",
    }
    for r, (label, formula) in enumerate(totals.items(), last + 2):
        put(sheet, f"T{r}:AB{r}", label, bold=True, h="right")
        put(sheet, f"AC{r}:AG{r}", formula, bold=True, h="right", fmt=MONEY)
    return last + 5


def make(path):
    fake = Fake(3)
    seller_inn, buyer_inn, account = fake.inn("6670"), fake.inn("5904"), fake.account(BIK)
    book = Workbook()
    sheet = book.active
    sheet.title = "TDSheet"
    for column in range(1, 34):
        sheet.column_dimensions[get_column_letter(column)].width = 3 if column > 1 else 1
    bank_block(sheet, seller_inn, account)
    title = "Счёт на оплату № 418 от 14 марта 2025 г."
    put(sheet, "B10:AG11", title, size=14, bold=True, border=Border(bottom=MEDIUM))
    parties = {
        "Поставщик (Исполнитель):": f'ООО "Канцлерия-Урал", ИНН {seller_inn}, КПП 667001001, 620017, '
        "Свердловская обл, Екатеринбург г, Фронтовых Бригад ул, дом № 18, офис 305, тел.: (343) 287-41-16",
        "Покупатель (Заказчик):": f'АО "Стройвектис", ИНН {buyer_inn}, КПП 590401001, 614064, '
        "Пермский край, Пермь г, Героев Хасана ул, дом № 46, корпус 2, тел.: +7 (342) 219-55-03",
        "Основание:": "Договор поставки № 27/25 от 20.01.2025",
    }
    for r, (label, text) in enumerate(parties.items(), 13):
        put(sheet, f"B{r}:F{r}", label, v="top")
        put(sheet, f"G{r}:AG{r}", text, bold=True, v="top")
    sheet.row_dimensions[13].height = sheet.row_dimensions[14].height = 38
    r = goods_table(sheet, 17)
    put(sheet, f"B{r}:AG{r}", f"Всего наименований {len(GOODS)}, на сумму {TOTAL} руб.")
    put(sheet, f"B{r + 1}:AG{r + 1}", TOTAL_IN_WORDS, bold=True)
    put(sheet, f"B{r + 3}:AG{r + 6}", TERMS, v="top", border=Border(bottom=MEDIUM))
    r += 8
    put(sheet, f"B{r}:F{r}", "Руководитель", bold=True)
    put(sheet, f"G{r}:Q{r}", "Черепанов Д. В.", h="right", border=UNDERLINE)
    put(sheet, f"S{r}:V{r}", "Бухгалтер", bold=True)
    put(sheet, f"W{r}:AG{r}", "Мухаметшина Л. Р.", h="right", border=UNDERLINE)
    put(sheet, f"G{r + 2}:I{r + 2}", "М.П.")
    save_xlsx(book, path, "Мухаметшина Л. Р.")
    hide = HIDE.split("|")
    hide += [seller_inn, buyer_inn, account, BIK, correspondent_account(BIK)]
    keep = [name for name, *_ in GOODS]
    keep += [TOTAL, TOTAL_IN_WORDS, "11450", "6135.25", "14 марта 2025", "21.03.2025", "Всего к оплате"]
    return "accounting", hide, keep
