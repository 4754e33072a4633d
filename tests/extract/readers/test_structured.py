import base64
import json
import random

import pytest

from pii_ingest.extract import ExtractError
from support.documents import read

XML = '<?xml version="1.0" encoding="{}"?>\n<Файл xmlns="http://пф.рф/1" Имя="Ия &quot;Ли&quot;"/>\n'
BLOCK = base64.b64encode(random.Random(1).randbytes(400)).decode()
EXCEL_XML = """<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"
 xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Styles>
<Style ss:ID="d"><NumberFormat ss:Format="Short Date"/></Style>
<Style ss:ID="c"><NumberFormat ss:Format="0.00\\ [$€-407]"/><Font ss:StrikeThrough="1"/></Style></Styles>
<Worksheet ss:Name="Лист"><Table>
<Row><Cell ss:MergeDown="1" ss:MergeAcross="1"><Data ss:Type="String">Склад</Data></Cell>
<Cell ss:StyleID="d"><Data ss:Type="DateTime">1992-06-14T00:00:00.000</Data></Cell>
<Cell><Data ss:Type="Number">40702810900000012345</Data>
<Comment><Data><B>Проверить</B></Data></Comment></Cell></Row>
<Row><Cell ss:Index="3" ss:StyleID="c"><Data ss:Type="Number">15</Data></Cell>
<Cell><ss:Data ss:Type="String">м<Sup>2</Sup></ss:Data></Cell></Row></Table></Worksheet></Workbook>"""


@pytest.mark.parametrize(
    ("declared", "real"),
    [
        *((name, name) for name in ("UTF-8", "windows-1251", "KOI8-R", "UTF-16")),
        *(("UTF-8", "utf-8-sig"), ("windows-1251", "utf-8"), ("utf-16", "utf-8")),
    ],
)
def test_xml_keeps_its_syntax_and_names_its_new_encoding(declared, real):
    assert read(XML.format(declared).encode(real), "a.xml").text == XML.format("UTF-8")


@pytest.mark.parametrize(
    ("name", "source", "text"),
    [
        ("a.xml", "<a>&#1048;&#x44F; &#60; &amp;</a>", "<a>Ия &#60; &amp;</a>"),
        (
            "a.json",
            json.dumps({"имя": 'Ия "😀"\n', "a": "C:\\users"}),
            r'{"имя": "Ия \"😀\"\n", "a": "C:\\users"}',
        ),
        ("a.json", json.dumps([json.dumps(["Ия"])]), r'["[\"Ия\"]"]'),
        ("a.jsonl", '{"a": "\\u0418"}\r\n\r\n{"a": 1.50}\r\n', '{"a": "И"}\r\n\r\n{"a": 1.50}\r\n'),
        ("a.txt", f"log: {json.dumps('Анна')}", 'log: "Анна"'),
        ("a.md", "[\\u0400-\\u04FF]", "[\\u0400-\\u04FF]"),
    ],
)
def test_escaped_letters_are_written_out(name, source, text):
    assert read(source.encode(), name).text == text


@pytest.mark.parametrize(
    ("name", "template", "block", "thing"),
    [
        ("a.xml", "<a>%s</a>", BLOCK, "encoded block"),
        (
            "a.xml",
            "<a>\n%s\n</a>",
            base64.encodebytes(base64.b64decode(BLOCK)).decode().strip(),
            "encoded block",
        ),
        ("a.json", '["%s"]', BLOCK.replace("/", "\\/"), "encoded block"),
        ("a.md", "Схема: ![](%s)", f"data:image/png;base64,{BLOCK}", "picture"),
    ],
    ids=lambda value: value[:12],
)
def test_base64_is_left_out_and_counted(name, template, block, thing):
    extraction = read((template % block).encode(), name)
    assert (extraction.text, extraction.unread) == (template % "left-out", (f"1 {thing}",))


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("a.xml", "<a>\n<b>Vetrova</a>", r"damaged or truncated XML \(line 2\)"),
        ("a.jsonl", '{"a": 1}\n{"a": "Vetrova', r"damaged or truncated JSON \(line 2\)"),
        ("a.json", "[" * 100_000, "damaged or truncated JSON"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY e "Vetrova">]><a>&e;</a>', "entities"),
        ("a.json", json.dumps(["Ветрова".encode().decode("latin-1")]), "garbled Russian"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_read(name, source, cause):
    with pytest.raises(ExtractError, match=cause) as refusal:
        read(source.encode(), name)
    assert "Vetrova" not in str(refusal.value)


@pytest.mark.parametrize("name", ["a.xml", "a.xls"])
def test_excel_2003_xml_is_a_spreadsheet(name):
    assert read(EXCEL_XML.encode(), name).text == (
        "# Лист\n\n| Склад | 14.06.1992 | 40702810900000012345 |\n|---|---|---|\n"
        "| Склад | ~~15.00 €~~ | м² |\n\n"
        "## Comments\n\nПроверить\n"
    )
