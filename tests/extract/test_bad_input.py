"""Each fault gets one line with its cause, and none of the file's text."""

from email.message import EmailMessage
from io import BytesIO

import docx
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pii_ingest.extract import ExtractError
from support import acts, needs, outlook
from support.documents import pdf, read, saved, unzipped, zipped

pytestmark = needs.font
ROWS = acts.rows(5)
EXCEL_XML = (
    '<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">'
    "<Worksheet><Table>{}</Table></Worksheet></Workbook>"
)
SPREADSHEET = "application/vnd.oasis.opendocument.spreadsheet"


def mail(attached, name="a.eml"):
    message = EmailMessage()
    message.set_content("Текст")
    message.add_attachment(attached, "application", "octet-stream", filename=name)
    return message.as_bytes()


def ods(cell, rows=1):
    row = f'<table-row number-rows-repeated="{rows}">{cell}</table-row>'
    return zipped(
        {"mimetype": SPREADSHEET, "content.xml": f"<a><spreadsheet><table>{row}</table></spreadsheet></a>"}
    )


@pytest.fixture(scope="module")
def files():
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = "Ветрова"
    return {
        "a.pdf": pdf("Ветрова", "Громов", "Лукина"),
        "a.docx": acts.word_file(ROWS, [2] * 6),
        "a.xlsx": acts.excel_file(ROWS, [9] * 6),
        "a.ods": ods("<table-cell><p>Ветрова</p></table-cell>" * 6, rows=5),
        "a.rtf": rb"{\rtf1 " + rb"\cellx1\cellx2\intbl a\cell b\cell\row" * 20 + b"}",
        "a.eml": mail(b"Vetrova " * 200, "a.txt"),
        "a.csv": "\n".join(";".join(row) for row in ROWS).encode(),
        "a.html": acts.html(ROWS, [9] * 6).encode(),
        "a.xml": "<а>{}</а>".format('<б в="Vetrova">Anna</б>' * 9).encode(),
        "a.json": b'{"a": ["Vetrova", 1.5, null]}\n' * 9,
        "a.xls": EXCEL_XML.format("<Row><Cell><Data>Vetrova</Data></Cell></Row>" * 30).encode(),
        "a.zip": zipped({"a.txt": "Ветрова", "b.zip": zipped({"c.csv": "a;b"})}),
        "a.msg": outlook.message({0x1000: "Ветрова"}, attach=[outlook.storage({0x3701: b"Vetrova"})]),
        "a.pptx": saved(deck),
    }


@pytest.mark.parametrize(
    "name", [f"a.{kind}" for kind in "pdf docx xlsx ods rtf eml xml json xls zip msg pptx".split()]
)
def test_a_truncated_file(files, name):
    with pytest.raises(ExtractError, match="truncated"):
        read(files[name][: len(files[name]) // 2], name)


@pytest.mark.parametrize(
    ("data", "name", "cause"),
    [
        (b"", "a.docx", "the file is empty"),
        (b"Vetrova", "a.pdf", "named .pdf, but its content is something else"),
        (bytes(range(256)), "a.txt", "not text in UTF-8"),
        (zipped({"a.txt": "Vetrova"}), "a.docx", "a ZIP archive, but not"),
        (b"\xd0\xcf\x11\xe0" + bytes(100), "a.xls", "damaged or truncated"),
        (
            zipped({"mimetype": SPREADSHEET, "META-INF/manifest.xml": "<encryption-data/>"}),
            "a.ods",
            "password",
        ),
        (b'a;"' + b"b" * 200_000, "a.csv", "quotation mark"),
        (mail(b"%PDF-1.4 Vetrova", "a.pdf"), "a.eml", "attachment 1: truncated PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read(data, name, cause):
    with pytest.raises(ExtractError, match=cause) as refusal:
        read(data, name)
    assert "Vetrova" not in str(refusal.value)


@pytest.mark.parametrize("name", ["a.pdf", "a.docx", "a.xlsx", "a.rtf"])
def test_content_decides_the_format(files, name):
    assert read(files[name], "wrong.doc") == read(files[name], name)


@pytest.mark.parametrize(
    ("name", "limits", "option"),
    [
        ("a.csv", {"file_mb": 0}, "Options.max_file_mb"),
        ("a.docx", {"unzipped_mb": 0}, "Options.max_unzipped_mb"),
        ("a.pdf", {"pages": 2}, "Options.max_pages"),
        ("a.eml", {"depth": 0}, "Options.max_depth"),
        *(
            (f"a.{kind}", {"cells": 20}, "Options.max_cells")
            for kind in "docx xlsx xls ods rtf csv html".split()
        ),
    ],
)
def test_a_limit_names_its_option(files, name, limits, option):
    with pytest.raises(ExtractError, match=f"raise the limit with {option}"):
        read(files[name], name, limits)


def test_the_limit_on_cells_holds_for_a_single_column():
    with pytest.raises(ExtractError, match=r"Options\.max_cells"):
        read(b"1\n" * 30, "a.csv", {"cells": 20})


def test_attachments_go_three_deep():
    three_deep = mail(mail(mail(b"Vetrova", "a.txt")))
    assert "Vetrova" in read(three_deep, "a.eml").text
    with pytest.raises(ExtractError, match=r"Options\.max_depth"):
        read(mail(three_deep), "a.eml")


def test_repeated_cells_are_counted_before_they_are_made():
    with pytest.raises(ExtractError, match=r"Options\.max_cells"):
        read(ods('<table-cell number-columns-repeated="16000"><p>x</p></table-cell>', rows=1_000_000))


def test_a_small_archive_of_endless_paragraphs():
    parts = unzipped(saved(docx.Document()))
    parts["word/document.xml"] = b"<body>" + b"<p/>" * 10_100_000 + b"</body>"
    with pytest.raises(ExtractError, match="XML elements"):
        read(zipped(parts))


@needs.tesseract
def test_a_huge_picture():
    output = BytesIO()
    Image.new("1", (10_000, 9_000)).save(output, "PNG")
    with pytest.raises(ExtractError, match="pixels"):
        read(output.getvalue())


@pytest.mark.parametrize(
    ("name", "part"),
    [("a.docx", "word/document.xml"), ("a.xlsx", "xl/worksheets/sheet1.xml"), ("a.ods", "content.xml")],
)
def test_entities_are_not_expanded(files, tmp_path, name, part):
    (tmp_path / "secret").write_text("secret")
    parts = unzipped(files[name])
    doctype = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    parts[part] = doctype + parts[part].decode().rpartition("?>")[2].replace("</", "&e;</", 1)
    with pytest.raises(ExtractError, match="DTD or entities"):
        read(zipped(parts), name)


@settings(max_examples=200)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_in_one_line(files, data):
    name = data.draw(st.sampled_from(sorted(files)))
    place = data.draw(st.integers(0, len(files[name])))
    damaged = files[name][:place] + data.draw(st.binary(min_size=1, max_size=9)) + files[name][place + 9 :]
    try:
        assert read(damaged, name).text.strip("\0")
    except ExtractError as error:
        assert "\n" not in str(error)
