from datetime import datetime
from io import BytesIO

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Font, NamedStyle
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.table import Table
from openpyxl.xml.constants import SHARED_STRINGS

from support.copies import RELATIONS, Parts, copy_of, everything_in, saved, text_of

NAME = "Загорулько Степан Ильич"
BOOK, SHEET = "xl/workbook.xml", "xl/worksheets/sheet1.xml"
R = f'xmlns:r="{RELATIONS}"'


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Счёт"
    for row in rows or [("Товар", "Сумма"), ("Гвозди", 120)]:
        book.active.append(row)
    return book


def opened(data, **options):
    return openpyxl.load_workbook(BytesIO(data), **options)


def with_row(parts, cells):
    parts.insert(SHEET, "</sheetData>", f'<row r="9">{cells}</row>')


def with_validation(book, formula, **more):
    book.active.add_data_validation(DataValidation("list", formula1=formula, sqref="C1", **more))


def with_filter(book):
    book.active.auto_filter.ref = "A1:B2"
    book.active.auto_filter.add_filter_column(0, [NAME])


def with_headless_table(book):
    table = Table(displayName="Таблица1", ref="A1:A2", headerRowCount=0)
    table._initialise_columns()
    table.tableColumns[0].name = NAME
    book.active.add_table(table)


def with_chart(book):
    chart = BarChart()
    chart.add_data(Reference(book.active, 2, 1, 2, 2), titles_from_data=True)
    book.active.add_chart(chart)
    return chart


def with_chart_cache(parts):
    cache = f'<strCache><pt idx="0"><v>{NAME}</v></pt></strCache>'
    parts.insert("xl/charts/chart1.xml", "</strRef>", cache)


def with_shape(parts):
    shape = (
        '<absoluteAnchor xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">'
        '<pos x="0" y="0"/><ext cx="9" cy="9"/>'
        f'<sp><nvSpPr><cNvPr id="5" name="{NAME}" descr="{NAME}"/><cNvSpPr/></nvSpPr><spPr/>'
        f"<txBody><a:bodyPr/><a:p><a:r><a:t>{NAME}</a:t></a:r></a:p></txBody></sp><clientData/></absoluteAnchor>"
    )
    parts.insert("xl/drawings/drawing1.xml", "</wsDr>", shape)


def with_pivot_cache(parts):
    parts.insert(
        BOOK, "</workbook>", f'<pivotCaches><pivotCache {R} cacheId="1" r:id="rId900"/></pivotCaches>'
    )
    parts.add(BOOK, "pivotCacheDefinition", "xl/pivotCache/definition1.xml", f'<a><s v="{NAME}"/></a>')


def with_external_link(parts):
    link = f'<externalReferences><externalReference {R} r:id="rId900"/></externalReferences>'
    parts.replace(BOOK, "</sheets>", f"</sheets>{link}")
    parts.add(BOOK, "externalLink", "xl/externalLinks/link1.xml", f"<a><v>{NAME}</v></a>")
    with_row(parts, f"<c r=\"A9\"><f>'[1]{NAME}'!A1</f><v>7</v></c>")


def with_button(parts):
    parts.insert(SHEET, "</worksheet>", f'<legacyDrawing {R} r:id="rId900"/>')
    shape = f"<v:shape><v:textbox><div>Позвать<br>{NAME}</div></v:textbox></v:shape>"
    parts.add(
        SHEET,
        "vmlDrawing",
        "xl/drawings/v.vml",
        f'<xml xmlns:v="urn:schemas-microsoft-com:vml">{shape}</xml>',
    )


def with_strings(items):
    def plant(parts):
        strings = f'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">{items}</sst>'
        parts.add(BOOK, "sharedStrings", "xl/sharedStrings.xml", strings, content_type=SHARED_STRINGS)
        with_row(parts, '<c r="A9" t="s"><v>1</v></c>')

    return plant


def with_hidden_sheet(book):
    sheet = book.create_sheet("Ещё")
    sheet.append([NAME])
    sheet.sheet_state = "veryHidden"


def setting(path, value):
    def plant(book):
        *steps, last = path.split(".")
        target = book.active[steps.pop(0)] if path[0].isupper() else book.active
        for step in steps:
            target = getattr(target, step)
        setattr(target, last, value)

    return plant


IN_THE_BOOK = {
    "print header": setting("oddHeader.center.text", NAME),
    "print footer": setting("evenFooter.left.text", NAME),
    "comment": setting("A1.comment", Comment(NAME, "")),
    "comment's author": setting("A1.comment", Comment("сверить", NAME)),
    "link target": setting("A1.hyperlink", "mailto:zagorulko@pochta-primer.ru"),
    "link to a lost sheet": setting("A1.hyperlink", Hyperlink("A1", f"'{NAME}'!A1", NAME, NAME)),
    "sheet name": setting("title", NAME),
    "code name": setting("sheet_properties.codeName", "Загорулько"),
    "number format": setting("B2.number_format", f'0" {NAME}"'),
    "string in a formula": setting("C1.value", f'=IF(A1="{NAME}",1,0)'),
    "another workbook's path": setting("C1.value", f"='C:\\{NAME}\\[a.xlsx]Лист1'!A1"),
    "hidden sheet": with_hidden_sheet,
    "defined name": lambda book: book.defined_names.add(
        DefinedName("Загорулько_Степан_Ильич", attr_text="Счёт!$A$1")
    ),
    "defined name's value": lambda book: book.defined_names.add(
        DefinedName("Кто", NAME, attr_text=f'"{NAME}"')
    ),
    "list of choices": lambda book: with_validation(book, f'"{NAME},нет"', prompt=NAME, error=NAME),
    "highlighting rule": lambda book: book.active.conditional_formatting.add(
        "A1", Rule("containsText", text=NAME, formula=[f'NOT(ISERROR(SEARCH("{NAME}",A1)))'])
    ),
    "filter": with_filter,
    "column of a table with no header": with_headless_table,
    "style": lambda book: book.add_named_style(NamedStyle(NAME)),
    "chart's title": lambda book: setattr(with_chart(book), "title", NAME),
    "properties": lambda book: setattr(book.properties, "creator", NAME),
}
IN_THE_PARTS = {
    "unused shared string": with_strings(f"<si><t>{NAME}</t></si><si><t>шт</t></si>"),
    "phonetic guide": with_strings(
        f'<si><t>кг</t></si><si><t>шт</t><rPh sb="0" eb="1"><t>{NAME}</t></rPh></si>'
    ),
    "shared string in runs": with_strings(
        f"<si><t>кг</t></si><si><r><t>{NAME[:7]}</t></r><r><t>{NAME[7:]}</t></r></si>"
    ),
    "cached result": lambda parts: with_row(parts, f'<c r="A9" t="str"><f>A1</f><v>{NAME}</v></c>'),
    "chart's cache": with_chart_cache,
    "shape and its alt text": with_shape,
    "pivot cache": with_pivot_cache,
    "external link": with_external_link,
    "button": with_button,
    "custom XML": lambda parts: parts.add(BOOK, "customXml", "customXml/item1.xml", f"<a>{NAME}</a>"),
    "thumbnail": lambda parts: parts.add("", "metadata/thumbnail", "docProps/thumbnail.jpeg", NAME),
    "macros": lambda parts: parts.add(BOOK, "vbaProject", "xl/vbaProject.bin", NAME),
}


def assert_name_goes(data):
    assert "загор" in everything_in(data).lower().replace("zagor", "загор")
    copy = copy_of(data)
    assert "загор" not in everything_in(copy.data).lower().replace("zagor", "загор")
    assert opened(copy.restored()).active["B2"].value == 120
    assert text_of(copy.restored()) == text_of(data)


@pytest.mark.parametrize("place", IN_THE_BOOK)
def test_a_name_that_is_nowhere_else_leaves_its_hiding_place(place):
    IN_THE_BOOK[place](book := workbook())
    assert_name_goes(saved(book))


@pytest.mark.parametrize("place", IN_THE_PARTS)
def test_a_name_leaves_the_places_that_only_excel_writes(place):
    with_chart(book := workbook())
    IN_THE_PARTS[place](parts := Parts(saved(book)))
    assert_name_goes(parts.zipped())


def test_looks_numbers_and_formulas_survive():
    book = workbook(
        ("ФИО", "Оклад", "Принят"), (NAME, 1234.5, datetime(2020, 3, 2)), ("Итого", "=SUM(B2:B2)")
    )
    sheet = book.active
    sheet["A2"].font, sheet["B2"].number_format = Font(bold=True), '#,##0.00" руб."'
    sheet.column_dimensions["A"].width = 41
    sheet.merge_cells("A5:C5")
    sheet = opened(copy_of(saved(book)).data).active
    assert [cell.value for cell in sheet[2]] == ["{{PERSON_1}}", 1234.5, datetime(2020, 3, 2)]
    assert (sheet["A2"].font.b, sheet["B2"].number_format) == (True, '#,##0.00" руб."')
    assert (sheet["B3"].value, sheet.column_dimensions["A"].width) == ("=SUM(B2:B2)", 41)
    assert str(sheet.merged_cells) == "A5:C5"


@pytest.mark.parametrize("born", [datetime(1985, 3, 12), "12.03.1985"])
def test_a_birth_date_comes_back_as_the_kind_of_value_that_it_was(born):
    copy = copy_of(saved(workbook(("ФИО", "Дата рождения"), (NAME, born))))
    assert opened(copy.data).active["B2"].value == "{{BIRTHDATE_1}}"
    assert opened(copy.restored()).active["B2"].value == born


def test_a_masked_cell_keeps_its_formula_unless_that_spells_the_value():
    book = workbook((NAME, "Телефон"))
    book.defined_names.add(DefinedName("Кто", attr_text="Счёт!$A$1"))
    parts = Parts(saved(book))
    cells = (
        f'<c r="A9" t="str"><f>Кто</f><v>{NAME}</v></c><c r="B9"><f>+79123456789</f><v>79123456789</v></c>'
    )
    with_row(parts, cells)
    values = [cell.value for cell in opened(copy_of(parts.zipped()).data).active[9]]
    assert values == ["=Кто", "+7 000 000-00-01"]


def test_the_formats_own_words_do_not_fail_the_gate():
    book = workbook(("Роман Загорулько", "ООО «Normal»", "ООО «Calibri»", "microsoft.com", "=ROMAN(4)"))
    book.active.sheet_view.view = "normal"
    book.active["A1"].font = Font("Times New Roman")
    assert opened(copy_of(saved(book)).data).active["A1"].font.name == "Times New Roman"


def test_the_page_setup_outlives_the_printers_settings():
    parts = Parts(saved(workbook()))
    parts.insert(SHEET, "</worksheet>", f'<pageSetup {R} orientation="landscape" r:id="rId900"/>')
    parts.add(SHEET, "printerSettings", "xl/printerSettings/printerSettings1.bin", NAME)
    assert opened(copy_of(parts.zipped()).data).active.page_setup.orientation == "landscape"


@pytest.mark.parametrize("value", ["+7 912 345-67-89", "=1+1", "-2+3", "@SUM(A1)"])
def test_a_fake_or_a_restored_value_is_never_a_formula(value):
    copy = copy_of(saved(workbook(("Телефон", "Сумма"), (79123456789, 5))))
    cell = opened(copy.data).active["A2"]
    assert (cell.value, cell.data_type) == ("+7 000 000-00-01", "s")
    copy.mapping.texts.clear()
    copy.mapping.labels[cell.value].original = value
    cell = opened(copy.restored()).active["A2"]
    assert (cell.value, cell.data_type) == (value, "s")


def test_formulas_links_and_charts_follow_renamed_sheets_and_ranges():
    book = workbook()
    book.active.title = "Загорулько С.И."
    with_chart(book)
    book.create_sheet("Мухина О.П.")
    total = book.create_sheet("Свод")
    book.defined_names.add(DefinedName("Оклад_Загорулько", attr_text="'Загорулько С.И.'!$B$2"))
    total.append(["='загорулько с.и.'!B2*2", "=SUM('Загорулько С.И.:Мухина О.П.'!B2)", "=оклад_загорулько"])
    total["D1"].hyperlink = Hyperlink("D1", "'Мухина О.П.'!A1")
    copy = copy_of(saved(book))
    masked = opened(copy.data)
    assert masked.sheetnames == ["{{PERSON_1}}", "{{PERSON_2}}", "Свод"]
    assert [cell.value for cell in masked["Свод"][1][:3]] == [
        "='{{PERSON_1}}'!B2*2",
        "=SUM('{{PERSON_1}}:{{PERSON_2}}'!B2)",
        "=Оклад_PERSON_1",
    ]
    assert masked.defined_names["Оклад_PERSON_1"].attr_text == "'{{PERSON_1}}'!$B$2"
    assert masked["Свод"]["D1"].hyperlink.location == "'{{PERSON_2}}'!A1"
    assert "'{{PERSON_1}}'!$B$2" in Parts(copy.data).read("xl/charts/chart1.xml")
    assert opened(copy.restored())["Свод"]["A1"].value == "='Загорулько С.И.'!B2*2"


def test_sheet_names_stay_short_and_distinct():
    book = workbook((NAME, 1))
    for title in ("Загорулько", "Загорулько С.И.", "Начисления за апрель Загорулько"):
        book.create_sheet(title)
    copy = copy_of(saved(book))
    assert opened(copy.data).sheetnames[1:] == [
        "{{PERSON_1}}",
        "{{PERSON_1}} (2)",
        "Начисления за апрель PERSON_1",
    ]
    restored = opened(copy.restored()).sheetnames
    assert max(map(len, restored)) <= 31
    assert all("Загорулько" in title for title in restored[1:])


def test_a_tables_columns_keep_to_their_header_cells():
    book = workbook(("Месяц", NAME, "Загорулько С.И.", "2023"), ("май", 1, 2, 3))
    book.active.add_table(Table(displayName="Часы", ref="A1:D2"))
    book.active["F1"] = f"=SUM(Часы[{NAME}])+Часы[[#This Row],[Загорулько С.И.]]+SUM(Часы[2023])"
    sheet = opened(copy_of(saved(book)).data).active
    names = ["Месяц", "{{PERSON_1}}", "{{PERSON_1}} (2)", "2023"]
    assert sheet.tables["Часы"].column_names == [cell.value for cell in sheet[1][:4]] == names
    assert (
        sheet["F1"].value == "=SUM(Часы[{{PERSON_1}}])+Часы[[#This Row],[{{PERSON_1}} (2)]]+SUM(Часы[2023])"
    )


def test_a_table_forgets_the_query_that_filled_it():
    book = workbook()
    book.active.add_table(Table(displayName="Запрос", ref="A1:B2", tableType="queryTable", connectionId=1))
    table = opened(copy_of(saved(book)).data).active.tables["Запрос"]
    assert (table.tableType, table.connectionId) == (None, None)


def test_a_lookup_by_a_masked_number_looks_for_its_label():
    book = workbook(("ИНН", "Долг"), (7701234560, 5), ("Итого", "=VLOOKUP(7701234560,A2:B2,2,0)"))
    assert opened(copy_of(saved(book)).data).active["B3"].value == '=VLOOKUP("{{INN_1}}",A2:B2,2,0)'


def test_formulas_that_need_what_is_gone_keep_their_values():
    book = workbook()
    book.defined_names.add(DefinedName("Курс", attr_text="[1]Курсы!$A$1"))
    with_validation(book, "[1]Курсы!$A$1:$A$3")
    parts = Parts(saved(book))
    formulas = [
        '<f t="shared" si="0" ref="A9:B9">[1]Лист1!A1</f>',
        '<f t="shared" si="0"/>',
        "<f>Курс*2</f>",
        '<f>GETPIVOTDATA("Сумма",A1)</f>',
        '<f>IFERROR(Счёт!A1:Счёт!B2&amp;"[1]x!",#REF!)</f>',
    ]
    with_row(parts, "".join(f'<c r="{c}9">{f}<v>7</v></c>' for c, f in zip("ABCDE", formulas, strict=True)))
    data = copy_of(parts.zipped()).data
    values = [cell.value for cell in opened(data).active[9]]
    assert values == [7, 7, 7, 7, '=IFERROR(Счёт!A1:Счёт!B2&"[1]x!",#REF!)']
    assert "dataValidations" not in Parts(data).read(SHEET)


@pytest.mark.parametrize(
    "formula", ["=Лист№1!A1", "=SUM(Счёт!$A$1:Счёт!$B$2)", "=IF(A1,#DIV/0!,#N/A)", '="a!"&Счёт!A1']
)
def test_a_formula_within_the_workbook_is_left_alone(formula):
    book = workbook((NAME, formula))
    book.create_sheet("Лист№1")
    assert opened(copy_of(saved(book)).data).active["B1"].value == formula


def test_a_link_that_libreoffice_took_for_a_file_is_restored():
    book = workbook()
    book.active["A1"].hyperlink = "https://kedron-primer.ru/about"
    copy = copy_of(saved(book))
    edited = opened(copy.data)
    edited.active["A1"].hyperlink = "../{{URL_1}}"
    assert (
        opened(copy.restored(saved(edited))).active["A1"].hyperlink.target == "https://kedron-primer.ru/about"
    )


def test_quotes_in_formulas_and_ampersands_in_headers_stay_escaped():
    book = workbook(("Поставщик", 'ООО "Кедрон & Ко"'), ("Итого", '=IF(B1="ООО ""Кедрон & Ко""",1,0)'))
    book.active.oddHeader.center.text = 'ООО "Кедрон && Ко"'
    copy = copy_of(saved(book))
    assert opened(copy.data).active["B2"].value == '=IF(B1="ООО ""{{ORG_1}}""",1,0)'
    assert 'ООО "{{ORG_1}}"</oddHeader>' in Parts(copy.data).read(SHEET)
    assert text_of(copy.restored()) == text_of(saved(book))
    copy.mapping.texts.clear()
    copy.mapping.labels["{{ORG_1}}"].extra.clear()
    copy.mapping.labels["{{ORG_1}}"].original = 'ТД "Кедрон" Юг'
    assert opened(copy.restored()).active["B2"].value == '=IF(B1="ООО ""ТД ""Кедрон"" Юг""",1,0)'


def test_no_string_outgrows_what_excel_allows():
    people = ", ".join(["Ким А.А."] * 25)
    book = workbook(("Ким Андрей Андреевич", f'="{people}"&A1'))
    book.active.oddFooter.left.text = people
    with_validation(book, f'"{people}"')
    sheet = opened(copy_of(saved(book)).data).active
    assert max(map(len, sheet["B1"].value.split('"'))) <= 255
    assert sheet["B1"].value.count("{{PERSON_1}}") == 25
    assert len(sheet.oddFooter.left.text) <= 255
    assert not sheet.data_validations.dataValidation


def test_a_slicer_goes_with_its_frame():
    with_chart(book := workbook())
    parts, drawing = Parts(saved(book)), "xl/drawings/drawing1.xml"
    slicer = (
        '<absoluteAnchor xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"><graphicFrame><a:graphic>'
        '<a:graphicData uri="http://schemas.microsoft.com/office/drawing/2010/slicer"><slicer name="Кто"/>'
        "</a:graphicData></a:graphic></graphicFrame></absoluteAnchor>"
    )
    parts.insert(drawing, "</wsDr>", slicer)
    copied = Parts(copy_of(parts.zipped()).data).read(drawing)
    assert "absoluteAnchor" not in copied
    assert ":chart " in copied


def test_a_copy_edited_with_openpyxl_restores():
    copy = copy_of(saved(workbook(("ФИО", "Оклад"), (NAME, 100), ("Мухина Ольга Павловна", 200))))
    edited = opened(copy.data)
    edited.active["C2"] = "=B2*0.13"
    edited.create_sheet("Итог {{PERSON_2}}").append(
        ["{{PERSON_2}}", '=SUMIF(Счёт!A:A,"{{PERSON_2}}",Счёт!B:B)']
    )
    first, second = opened(copy.restored(saved(edited)))
    assert [cell.value for cell in first[2]] == [NAME, 100, "=B2*0.13"]
    assert second.title.startswith("Итог Мухин")
    assert [cell.value for cell in second[1]] == [
        "Мухина Ольга Павловна",
        '=SUMIF(Счёт!A:A,"Мухина Ольга Павловна",Счёт!B:B)',
    ]
