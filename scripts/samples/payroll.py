"""A payroll register: a title above the header, one row a person, totals by formula."""

from fake import Fake
from office import BOX, MONEY, UNDERLINE, put, save_xlsx
from openpyxl import Workbook
from openpyxl.styles import PatternFill

BIK = "045004619"
STAFF = [
    ("Астафьев Глеб Николаевич", "Генеральный директор", 185000),
    ("Бондаренко Оксана Петровна", "Главный бухгалтер", 128000),
    ("Вайнер Марк Ефимович", "Главный технолог", 114000),
    ("Дорджиева Баира Санджиевна", "Специалист по кадрам", 67000),
    ("Ёлкин Семён Артёмович", "Водитель-экспедитор", 62500),
    ("Ким Виктория Олеговна", "Менеджер по продажам", 71000),
    ("Коваль Игорь Степанович", "Начальник цеха", 96000),
    ("Мамедов Эльчин Рауф оглы", "Кладовщик", 54000),
    ("Мороз Любовь Ивановна", "Пекарь", 51500),
    ("Седых Павел Андреевич", "Слесарь-ремонтник", 63000),
    ("Соколова-Райская Анна Юрьевна", "Экономист", 78000),
    ("Юсупова Динара Маратовна", "Кондитер", 56500),
]
COLUMNS = {
    "№ п/п": 5,
    "Таб. номер": 8,
    "Фамилия, имя, отчество": 32,
    "Должность": 23,
    "СНИЛС": 16,
    "ИНН": 15,
    "Номер счёта": 24,
    "Оклад": 13,
    "Премия": 12,
    "Начислено": 14,
    "НДФЛ 13%": 12,
    "К выплате": 14,
}
LETTERS = "ABCDEFGHIJKL"
HEADER = 7


def make(path):
    fake = Fake(4)
    inn, account = fake.inn("5406"), fake.account(BIK)
    hide = ["Обская Пшеничка", "Сибкредо", "Станционная", "540601001", inn, account, BIK]
    keep = ["февраль 2025", "07.03.2025", "К выплате"]
    book = Workbook()
    sheet = book.active
    sheet.title = "Февраль 2025"
    sheet.page_setup.orientation = "landscape"
    put(sheet, "A1:L1", f"ООО «Обская Пшеничка», ИНН {inn}, КПП 540601001", size=10, bold=True)
    put(sheet, "A2:L2", "630071, г. Новосибирск, ул. Станционная, д. 60, корп. 4")
    title = "Реестр № 5 от 07.03.2025 на перечисление заработной платы за февраль 2025 г."
    put(sheet, "A4:L4", title, size=13, bold=True, h="center")
    put(sheet, "A5:L5", f"Счёт списания {account} в АО «Банк Сибкредо», БИК {BIK}", h="center")
    sheet.row_dimensions[4].height, sheet.row_dimensions[HEADER].height = 22, 30
    for letter, (name, width) in zip(LETTERS, COLUMNS.items(), strict=True):
        sheet.column_dimensions[letter].width = width
        cell = put(sheet, f"{letter}{HEADER}", name, bold=True, h="center", border=BOX)
        cell.fill = PatternFill("solid", fgColor="E7E6E6")
    sheet.freeze_panes = f"A{HEADER + 1}"

    for r, (name, job, salary) in enumerate(STAFF, HEADER + 1):
        ids = [fake.snils(), fake.inn(fake.choice(["5402", "5404", "5410"]), 12), fake.account(BIK, "40817")]
        for letter, value in zip("ABCDEFG", [r - HEADER, f"{r * 37 % 200:05}", name, job, *ids], strict=True):
            put(sheet, f"{letter}{r}", value, h="left" if letter in "CD" else "center", border=BOX)
        bonus = salary * fake.choice([5, 10, 15, 20]) // 100
        sums = [salary, bonus, f"=H{r}+I{r}", f"=ROUND(J{r}*0.13,0)", f"=J{r}-K{r}"]
        for letter, value in zip("HIJKL", sums, strict=True):
            put(sheet, f"{letter}{r}", value, h="right", border=BOX, fmt=MONEY)
        sheet.row_dimensions[r].height = 17
        hide += [name.split()[0], *ids]
        keep += [job, str(salary)]

    r = HEADER + len(STAFF) + 1
    put(sheet, f"A{r}:G{r}", "Итого:", bold=True, h="right", border=BOX)
    for letter in "HIJKL":
        total = f"=SUM({letter}{HEADER + 1}:{letter}{r - 1})"
        put(sheet, f"{letter}{r}", total, bold=True, h="right", border=BOX, fmt=MONEY)
    for row, job, name in [(r + 2, STAFF[0][1], "Г. Н. Астафьев"), (r + 4, STAFF[1][1], "О. П. Бондаренко")]:
        put(sheet, f"C{row}", job)
        put(sheet, f"D{row}", border=UNDERLINE)
        put(sheet, f"E{row}:F{row}", name)
    put(sheet, f"C{r + 6}:F{r + 6}", "Исп. Соколова-Райская А. Ю., тел. 8 (383) 362-17-94", size=8)
    save_xlsx(book, path, "Соколова-Райская А. Ю.")
    return "accounting", [*hide, "362-17-94"], keep
