"""An answer in Markdown becomes a Word or an Excel file, and one in CSV stays CSV."""

import codecs
import io
from datetime import datetime

import docx
import openpyxl
import pytest

import pii_ingest
from pii_ingest.jobs.unmasking import answer_as_document
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.records import Entry

MAPPING = Mapping(
    {
        "{{PERSON_1}}": Entry("PERSON", "Шевчук Дарья Олеговна", "шевчук дарья олеговна", 1),
        "{{INN_1}}": Entry("INN", "7715990215", "7715990215", 1),
        "{{SECRET_1}}": Entry("SECRET", "=*a*|b\x01", "", 1),
    }
)
ANSWER = """# Долги: май

Уважаемый {{PERSON_1}}!
Пароль **{{SECRET_1}}**, *срок* ~~вчера~~, [сайт](https://example.org/{{INN_1}}).

1. Первое
   - вложенное
2. Второе

Дальше

1. Снова

| Должник | ИНН | Код | Сумма | Доля | Дата | Заметка |
|---|---|---|--:|---|---|---|
| {{PERSON_1}} | {{INN_1}} | 0012 | 1 200,50 | 15% | 05.03.2025 | {{SECRET_1}} |
| **Итого** | 6318774020 | 12 | −3 000 ₽ | 1.5 | 31.02.2025 | =A1<br>x |
"""


def built(format_, answer=ANSWER):
    content = io.BytesIO(answer_as_document(answer, MAPPING, format_)[1])
    return docx.Document(content) if format_ == "docx" else openpyxl.load_workbook(content)


def test_word_gets_headings_lists_emphasis_and_tables():
    document = built("docx")
    heading, letter, first, nested, second, _, again, _ = document.paragraphs
    assert (heading.style.name, heading.text) == ("Heading 1", "Долги: май")
    assert letter.text == (
        "Уважаемая Дарья Олеговна!\nПароль =*a*|b , срок вчера, сайт (https://example.org/7715990215)."
    )
    emphasised = [
        [run.text for run in letter.runs if getattr(run.font, it)] for it in ("bold", "italic", "strike")
    ]
    assert emphasised == [["=*a*|b "], ["срок"], ["вчера"]]
    assert [one.style.name for one in (first, nested, again)] == [
        "List Number",
        "List Bullet 2",
        "List Number",
    ]
    lists = [one._p.pPr.numPr.numId.val for one in (first, second, again)]
    assert lists[0] == lists[1] != lists[2]
    assert [cell.text for cell in document.tables[0].rows[1].cells][::3] == [
        "Шевчук Дарья Олеговна",
        "1 200,50",
        "=*a*|b ",
    ]


def test_excel_gets_a_sheet_a_table_with_sums_as_numbers_and_no_formula():
    book = built("xlsx")
    assert book.sheetnames == ["Долги май", "Текст"]
    assert list(book.worksheets[0].values)[1:] == [
        ("Шевчук Дарья Олеговна", "7715990215", "0012", 1200.5, 0.15, datetime(2025, 3, 5), "=*a*|b"),
        ("Итого", "6318774020", "12", -3000, 1.5, "31.02.2025", "=A1\nx"),
    ]
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    assert ("2. Второе",) in book["Текст"].values


@pytest.mark.parametrize(
    ("caption", "text", "value"),
    [
        ("Сумма", "(300,00)", -300),
        ("Сумма", "1.200,50", 1200.5),
        ("Цена", "$1,500.00", 1500),
        ("Аванс", "1 500 рублей", 1500),
        ("Срок", "2025-03-01", datetime(2025, 3, 1)),
        ("ИНН кредитора", "6318774020", "6318774020"),
        ("Связь", "+79005550142", "+79005550142"),
        ("Счёт", "62.01", "62.01"),
    ],
)
def test_a_cell_is_a_number_only_if_it_is_no_identifier(caption, text, value):
    assert built("xlsx", f"| {caption} |\n|---|\n| {text} |").active["A2"].value == value


def test_a_row_longer_than_its_header_loses_no_cell():
    book = built("xlsx", "**Долги**\n\n| а |\n|---|\n| 1 |\n| 2 | 3 |\n")
    assert [(sheet.title, list(sheet.values)) for sheet in book] == [
        ("Долги", [("а", None), (1, None), (2, 3)])
    ]


def test_a_clause_keeps_its_number():
    rows = built("xlsx", "3. а\n5. б\n\nи\n\n1. в\n1. г").active.values
    assert [text for (text,) in rows] == ["3. а", "5. б", "и", "1. в", "2. г"]


def test_tables_under_one_heading_get_sheets_of_their_own():
    table = "| а |\n|---|\n| 1 |\n\n"
    assert built("xlsx", f"{table}## Итог\n{table}{table}").sheetnames == ["Таблица 1", "Итог", "Итог 2"]


@pytest.mark.parametrize(
    "answer", ["", "- \n-\n\n---\n", "> " * 300 + "а", "1. | а |\n   |---|\n", "\U000f00007\U000f0001"]
)
def test_any_text_makes_a_file(answer):
    assert built("xlsx", answer).sheetnames
    assert built("docx", answer).sections


def test_a_cell_too_long_for_excel_is_refused():
    with pytest.raises(pii_ingest.ExtractError, match="at most 32767"):
        built("xlsx", "а" * 40_000)


@pytest.mark.parametrize(
    ("encoding", "mark"), [("utf-8", b""), ("utf-8-sig", codecs.BOM_UTF8), ("cp1251", codecs.BOM_UTF8)]
)
def test_a_files_name_says_how_it_is_restored(tmp_path, encoding, mark):
    pii_ingest.save_mapping(MAPPING, mapping := tmp_path / "m.json")
    (answer := tmp_path / "a.csv").write_bytes("пароль,сумма долга\n{{SECRET_1}},5\n".encode(encoding))
    for name in ("r.csv", "r.docx"):
        pii_ingest.unmask_file(answer, tmp_path / name, mapping=mapping)
    assert (tmp_path / "r.csv").read_bytes() == mark + "пароль,сумма долга\n'=*a*|b\x01,5\n".encode()
    assert "=*a*|b" in docx.Document(tmp_path / "r.docx").paragraphs[0].text


def test_the_legend_is_an_option_of_masking():
    masked = pii_ingest.mask_text("Шевчук Дарья Олеговна", pii_ingest.Options(legend=True, ner=False))
    assert masked.text.endswith("Женщины: {{PERSON_1}}.\n")
    assert pii_ingest.unmask_text(masked.text, masked.mapping).text == "Шевчук Дарья Олеговна"
