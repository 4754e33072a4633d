from datetime import datetime

import openpyxl
import pytest
from openpyxl.comments import Comment

from pii_ingest.extract.readers.numbers import formatter
from support import acts, needs
from support.documents import read, saved, unzipped, zipped

TABLE = (
    "Реестр выплат\n\n| ФИО | ИНН | Дата | Телефон |\n|---|---|---|---|\n"
    "| Ветрова Анна | 0212345678 | 14.06.1992 | 79125550142 |"
)


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def register():
    header = ["ФИО", "ИНН", "Дата", "Телефон"]
    book = workbook(
        ["Реестр выплат"], [], header, ["Ветрова Анна", 212345678, datetime(1992, 6, 14), 79125550142]
    )
    sheet = book.active
    sheet["B4"].number_format, sheet["C4"].number_format = "0000000000", "dd.mm.yyyy"
    sheet["A4"].comment = Comment("Уволена в мае", "")
    sheet.oddFooter.left.text = "Составил Громов"
    hidden = book.create_sheet("Старое")
    hidden.sheet_state, hidden["A1"] = "hidden", "Скрытая запись"
    return saved(book)


def assert_is_the_register(text):
    for piece in (TABLE, "Уволена в мае", "Составил Громов", "# Старое", "Скрытая запись"):
        assert piece in text


def with_cell(xml):
    parts = unzipped(saved(workbook([1])))
    sheet = parts["xl/worksheets/sheet1.xml"].decode()
    parts["xl/worksheets/sheet1.xml"] = sheet[: sheet.index("<c ")] + xml + sheet[sheet.index("</row>") :]
    return zipped(parts)


def test_everything_in_a_workbook():
    assert_is_the_register(read(register()).text)


@needs.office
@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_other_formats_of_the_same_workbook(tmp_path, suffix):
    [data] = acts.converted(tmp_path, suffix, {"a.xlsx": register()}).values()
    assert_is_the_register(read(data).text)


def test_a_part_named_in_other_letter_case_as_1c_does():
    parts = {name.replace("styles.xml", "Styles.xml"): part for name, part in unzipped(register()).items()}
    assert_is_the_register(read(zipped(parts)).text)


@pytest.mark.parametrize(
    ("xml", "expected"),
    [
        ("<c><v>40702810900000012345</v></c>", "40702810900000012345"),
        ("<c><v>7.9125550142E10</v></c>", "79125550142"),
        ("<c><f>A2+A3</f><v>12.5</v></c>", "12.5"),
        ("<c><v>нет данных</v></c>", "нет данных"),
        ('<c t="b"><v>1</v></c>', "TRUE"),
        (
            '<c t="inlineStr"><is><r><t>Вет</t></r><r><t>рова_x000D_</t></r><rPh><t>x</t></rPh></is></c>',
            "Ветрова",
        ),
        (
            '<c t="inlineStr"><is><t>Ветрова_x0020_Анна_x00A0_Ильинична</t></is></c>',
            "Ветрова Анна\xa0Ильинична",
        ),
        ('<c t="inlineStr"><is><t>_x0401_лкин_xD83D_</t></is></c>', "Ёлкин"),
    ],
)
def test_a_cell_as_exports_write_it(xml, expected):
    assert read(with_cell(xml)).text == f"# Sheet\n\n{expected}\n"


def test_a_formula_with_no_result_is_counted_and_its_text_shown():
    extraction = read(saved(workbook(['=IF(B1,"Ветрова","")'])))
    assert extraction.unread == ("1 uncomputed formula",)
    assert "## Text in formulas\n\nВетрова" in extraction.text


def test_a_print_form_with_dozens_of_empty_columns_is_compact():
    book = workbook(
        {2: "Поставщик:", 9: "ООО «Луг»"}, {2: "№", 5: "Товар", 40: "Сумма"}, {2: 1, 5: "Мёд", 40: 900}
    )
    assert "| № | Товар | Сумма |\n|---|---|---|\n| 1 | Мёд | 900 |" in read(saved(book)).text


@pytest.mark.parametrize(
    ("number", "code", "expected"),
    [
        (1234567890123456, "0.00E+00", "1234567890123456"),
        (0.1 + 0.2, "General", "0.3"),
        (1234567890, "000\\-000\\-000\\ 00", "012-345-678 90"),
        (44525225, "000000000_ ", "044525225"),
        (9125550142, "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####", "(912) 555-0142"),
        (1500, '#,##0.00" руб."', "1500.00 руб."),
        (1.005, "0.00", "1.005"),
        (0.2, "0%", "20%"),
        (33769, "[$-419]d mmmm yyyy;@", "14.06.1992"),
        (33769.5, "dd/mm/yy h:mm", "14.06.1992 12:00"),
        (1.5, "[h]:mm", "36:00"),
        (79125550142, "dd.mm.yyyy", "79125550142"),
    ],
)
def test_numbers_keep_every_digit(number, code, expected):
    assert formatter(code, False)(float(number)) == expected


def test_dates_counted_from_1904():
    assert formatter("dd.mm.yyyy", True)(1.0) == "02.01.1904"
