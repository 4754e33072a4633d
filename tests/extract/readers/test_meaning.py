"""No reader changes what a file says with struck or raised text, signs, currencies or merged cells."""

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font, PatternFill

from pii_ingest.extract import Reading
from pii_ingest.extract.readers.numbers import formatter
from pii_ingest.extract.rewrite.ooxml.editable import Editable
from support import needs
from support.documents import converted, read, saved, unzipped, zipped

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
MERGED = "| Склад | Ветрова |\n| Склад | Громов |"


def run(text, look=""):
    return f'<w:r><w:rPr><w:b/>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def math(tag, **parts):
    inside = "".join(f"<m:{name}><m:r><m:t>{text}</m:t></m:r></m:{name}>" for name, text in parts.items())
    return f"<m:{tag}>{inside}</m:{tag}>"


def word_file(inside):
    document = docx.Document()
    document.styles.add_style("Old", 2).font.strike = True
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w', 'm')}>{inside}</w:p>"))
    return saved(document)


@pytest.mark.parametrize(
    ("inside", "text"),
    [
        (run("54") + run("1", '<w:vertAlign w:val="superscript"/>'), "54¹"),
        (run("3", "<w:strike/>") + run("0", "<w:dstrike/>") + run("45", '<w:strike w:val="0"/>'), "~~30~~45"),
        (run("30", '<w:rStyle w:val="Old"/>') + run("45"), "~~30~~45"),
        (
            '<w:r><w:sym w:font="Wingdings 2" w:char="F052"/></w:r>'
            + run("¨", '<w:rFonts w:ascii="Wingdings"/>'),
            "☑☐",
        ),
        (run("1") + '<w:r><w:sym w:font="Symbol" w:char="F0B4"/></w:r>' + run("2"), "1×2"),
        (f"<m:oMath>{math('f', num='1', den='300')}</m:oMath>", "1/300"),
        (f"<m:oMath><m:r><m:t>2</m:t></m:r>{math('f', num='a+b', den='3')}</m:oMath>", "2((a+b)/3)"),
        (
            f"<m:oMath>{math('sSup', e='1+r', sup='12')}{math('rad', e='x')}{math('d', e='y')}</m:oMath>",
            "(1+r)¹²√x(y)",
        ),
        (f"<m:oMath>{math('sSub', e='С', sub='год')}</m:oMath>", "С_(год)"),
        (run("Скидка ") + run("37", '<w:highlight w:val="black"/>') * 2, "Скидка [█]"),
        (run("54") + run("1", '<w:position w:val="8"/>') + run(" НК"), "54¹ НК"),
        (run("Итого ") + run("1500", '<w:position w:val="8"/>'), "Итого 1500"),
        (r'<w:fldSimple w:instr=" EQ \f(1;300) "/>', "(1/300)"),
        (r'<w:fldSimple w:instr="eq С\F(a+b,2)"/>', "С((a+b)/2)"),
        (run("Шапка", '<w:color w:val="FFFFFF"/><w:highlight w:val="black"/>'), "Шапка"),
    ],
)
def test_word(inside, text):
    data = word_file(inside)
    assert read(data).text == Editable(data, Reading()).text == f"{text}\n"


def test_blacked_out_text_is_told_of_and_is_not_in_a_copy():
    data = word_file(run("Скидка ") + run("secret", '<w:highlight w:val="black"/>'))
    assert read(data).unread == ("1 blacked-out passage",)
    assert b"secret" not in unzipped(Editable(data, Reading()).cleaned([], bool))["word/document.xml"]


def test_a_struck_name_is_replaced_in_a_copy_and_stays_struck():
    source = Editable(word_file(run("Вет", "<w:strike/>") + run("рова", "<w:strike/>") + run("!")), Reading())
    assert read(source.cleaned([(2, 9, "X")], lambda _: False)).text == "~~X~~!\n"


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("54<sup>1</sup> H<sub>2</sub>O", "54¹ H₂O"),
        ("<del>3</del><s><b>0</b></s>45", "~~30~~45"),
        ("<style>.a,.c3{text-decoration: line-through}</style><span class='x c3'>30</span>45", "~~30~~45"),
        ("<s><table><tr><td>а<td>б</table></s>", "| ~~а~~ | ~~б~~ |\n|---|---|"),
        ("<p><input type=checkbox checked value=on>да<input type=radio>нет", "☒ да ☐ нет"),
        ('54<span style="position:relative;top:-4.0pt">1</span>', "54¹"),
        ("<font face=Wingdings>þ</font><span style='font-family:\"Wingdings 2\"'>£</span>", "☑☐"),
        ("Скидка <span style='background:black;mso-highlight:black'><b>37</b></span>", "Скидка [█]"),
        ("<style>.a{color:#000}.b{background-color:#000}</style><p class='a b'>37", "[█]"),
        ("<p style='color:#000;background:#000'><font color=white>Шапка</font>", "Шапка"),
        ("<body style='color:white'><p style='background:black'>Шапка", "Шапка"),
        ("<math><mfrac><mn>1</mn><mn>300</mn></mfrac></math>", "(1)/(300)"),
    ],
)
def test_html(page, text):
    assert read(page.encode(), "a.html").text == f"{text}\n"


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"\'c0\'ed\'ed\'e0 \f0\plain \'c8\'ff", "Анна Ия"),
        (r"54{\super 1} \strike 30\strike0 45", "54¹ ~~30~~45"),
        (r"54{\up6 1} H\dn4 2\up0 O", "54¹ H₂O"),
        (r"{\field{\*\fldinst EQ \\f(1;300)}{\fldrslt}}", "(1/300)"),
        (r"{\highlight1 37} {\cf1\chcbpat1 41} {\cf2\highlight1 A}{\chcbpat1 B}", "[█] [█] AB"),
        (r'{\f2 \'fe}{\field{\*\fldinst SYMBOL 168 \\f "Wingdings"}{\fldrslt}}', "☑☐"),
        (r"{\field{\*\fldinst FORMCHECKBOX {\*\formfield{\fftype1\ffres25\ffdefres1}}}{\fldrslt}}", "☒"),
        (r"{\mmath{\*\moMath{\mf{\mfPr{\mtype bar}}{\mnum{\mr 1}}{\mden{\mr 300}}}}}", "(1)/(300)"),
    ],
)
def test_rtf(body, text):
    fonts = r"{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}{\f2\fcharset2 Wingdings;}}"
    colours = r"{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}"
    assert read(rf"{{\rtf1\ansicpg1252\deff1{fonts}{colours}{body}}}".encode()).text == f"{text}\n"


@pytest.mark.parametrize("suffix", ["docx", pytest.param("rtf", marks=needs.office)])
def test_a_cell_merged_down_in_a_document(tmp_path, suffix):
    document = docx.Document()
    table = document.add_table(3, 2)
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Склад"
    for row, column, text in [(0, 0, "Отдел"), (0, 1, "ФИО"), (1, 1, "Ветрова"), (2, 1, "Громов")]:
        table.cell(row, column).text = text
    data = saved(document) if suffix == "docx" else converted(saved(document), "a.docx", suffix, tmp_path)
    assert MERGED in read(data).text


@pytest.mark.parametrize(
    "suffix", ["xlsx", *(pytest.param(old, marks=needs.office) for old in ("xls", "ods"))]
)
def test_a_sheet(tmp_path, suffix):
    book = openpyxl.Workbook()
    sheet = book.active
    term = CellRichText(TextBlock(InlineFont(strike=True), "30"), "45")
    for row in [
        ["Отдел", "ФИО", None, "Фонд"],
        [None, "Фамилия", "Срок"],
        ["Склад", "Ветрова", term, 9000],
        [None, "Громов", 7],
    ]:
        sheet.append(row)
    sheet.append(["Цех", "secret", 1, 2])
    sheet["B5"].fill, sheet["B5"].font = PatternFill("solid", fgColor="FF000000"), Font(color="FF000000")
    for cells in ("A1:A2", "B1:C1", "D1:D2", "A3:A4", "D3:D4"):
        sheet.merge_cells(cells)
    sheet["C4"].font, sheet["D3"].number_format = Font(strike=True), "0.00\\ [$€-407]"
    data = saved(book) if suffix == "xlsx" else converted(saved(book), "a.xlsx", suffix, tmp_path)
    assert read(data).text.replace(",", ".").splitlines()[4:8] == [
        "|  | Фамилия | Срок |  |",
        "| Склад | Ветрова | ~~30~~45 | 9000.00 € |",
        "| Склад | Громов | ~~7~~ | 9000.00 € (same cell) |",
        "| Цех | [█] | 1 | 2 |",
    ]


def test_black_cells_are_told_of_and_are_not_in_a_copy():
    book = openpyxl.Workbook()
    book.active.append(["Скидка", "secret", '="secret"'])
    for cell in book.active[1]:
        cell.fill = PatternFill("solid", fgColor="FF000000")
    book.active["A1"].font = Font(color="FFFFFFFF")
    extraction, copy = read(saved(book)), Editable(saved(book), Reading()).cleaned([], lambda _: False)
    assert "| Скидка | [█] | [█] |" in extraction.text
    assert extraction.unread == ("2 blacked-out passages",)
    assert read(copy).text == extraction.text
    assert not any(b"secret" in part for part in unzipped(copy).values())


def test_a_tick_box_above_a_sheet():
    parts = unzipped(saved(openpyxl.Workbook()))
    parts["xl/worksheets/_rels/sheet1.xml.rels"] = (
        f'<a><b Id="v" Type="{RELATIONS}/vmlDrawing" Target="/a.vml"/></a>'
    )
    parts["a.vml"] = (
        '<xml><shape><textbox><div>Курьер<br></div></textbox><ClientData ObjectType="Checkbox">'
        "<Anchor>1, 0, 4, 0</Anchor><Checked>1</Checked></ClientData></shape></xml>"
    )
    assert read(zipped(parts)).text.endswith("## Tick boxes\n\n☒ Курьер (row 5)\n")


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ('"$"#,##0.00', "1500.00 $"),
        ("[$USD]\\ #,##0", "1500 USD"),
        ('_-* #,##0.00\\ "₽"_-;\\-* #,##0.00\\ "₽"_-', "1500.00 ₽"),
        ('#,##0"р."', "1500 р."),
        ("#,##0.00_р_.", "1500.00"),
        ("#,##0.00\\ _₽", "1500.00"),
        ('0" тыс. руб."', "1500 тыс. руб."),
        ('0," тыс. руб."', "1500 руб."),
        ('[$-419]dd.mm.yyyy" г."', "08.02.1904"),
    ],
)
def test_a_currency_follows_its_number(code, text):
    assert formatter(code, False)(1500.0) == text


def test_a_copy_of_an_earlier_release_can_be_read_as_that_did():
    inside = run("30", "<w:strike/>") + f"<m:oMath>{math('f', num='1', den='3')}</m:oMath>"
    assert Editable(word_file(inside), Reading()).read_plainly().text == "3013\n"
