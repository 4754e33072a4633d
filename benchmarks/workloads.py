"""Inputs for the speed benchmark. Each function fills a folder."""

import json
import os
import random
import shutil
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
# Other people's documents and corpora, which may not be copied here. docs/accuracy.md lists them.
OUTSIDE = Path(os.environ.get("PII_INGEST_TEST_DATA", HERE.parents[1] / "shared"))
OFFICE_FILES = (
    "contract_milk.docx",
    "contract_spb_footnotes.docx",
    "tz_rosstat.docx",
    "library_calendar_textbox.docx",
    "prikaz_fstec_text.pdf",
    "table_rotated_headers.pdf",
)
FIRST_NAMES = "Иван Пётр Олег Рустам Семён Глеб Артём Денис Фёдор Тимур".split()
PATRONYMICS = "Ильич Петрович Олегович Маратович Львович Борисович Юрьевич".split()


def documents(*corpora: Path) -> list[str]:
    return [json.loads(line)["text"] for corpus in corpora for line in corpus.read_text("utf-8").splitlines()]


def own_documents() -> list[str]:
    return documents(HERE / "corpora/business.jsonl", HERE / "corpora/tuning.jsonl")


def _write_each(folder: Path, texts: list[str]) -> None:
    for number, one in enumerate(texts):
        (folder / f"{number}.md").write_text(one, "utf-8")


def text(folder: Path) -> None:
    news = [OUTSIDE / "corpus/news.jsonl"] if OUTSIDE.is_dir() else []
    _write_each(folder, documents(HERE / "corpora/business.jsonl", *news))


def act(folder: Path) -> None:
    for path in (HERE / "acts").glob("act*"):
        shutil.copyfile(path, folder / path.name)


def office(folder: Path) -> None:
    samples = [*(HERE.parent / "samples").glob("*.docx"), *(HERE.parent / "samples").glob("*.pdf")]
    for path in [OUTSIDE / "documents" / name for name in OFFICE_FILES] if OUTSIDE.is_dir() else samples:
        shutil.copyfile(path, folder / path.name)


def prose(folder: Path, characters: int) -> None:
    whole = "\n\n".join(own_documents())
    (folder / "prose.md").write_text((whole * (characters // len(whole) + 1))[:characters], "utf-8")


def many_files(folder: Path, count: int) -> None:
    texts = own_documents()
    _write_each(folder, [texts[number % len(texts)] for number in range(count)])


def register(folder: Path, rows: int) -> None:
    import openpyxl  # not at the top, or stages.py would not see the time that libraries take to load

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Реестр")
    for row in register_rows(rows):
        sheet.append(row)
    book.save(folder / "register.xlsx")


def register_rows(count: int) -> Iterator[list[object]]:
    """A header, and then another person in every row, with three values to hide."""
    chance = random.Random(1)
    yield ["№", "ФИО", "ИНН", "Телефон", "Дата", "Сумма"]
    for number in range(1, count + 1):
        stem = "".join(chance.choice("бвгдзклмнпрстх") + chance.choice("аоуие") for _ in range(3))
        name = f"{stem.title()}ров {chance.choice(FIRST_NAMES)} {chance.choice(PATRONYMICS)}"
        inn, phone = chance.randrange(10**11, 10**12), f"+7 9{chance.randrange(10**9):09}"
        yield [number, name, str(inn), phone, "12.03.2025", chance.randrange(10**7) / 100]


def edited_table(rows: int, edits: int) -> Iterator[str]:
    """A register in Markdown, and then its versions. In each, one more row has another person."""
    header, *people = (f"| {' | '.join(map(str, row))} |" for row in register_rows(rows + edits))
    for edit in range(edits + 1):
        yield "\n".join([header, "|---" * 6 + "|", *people[rows : rows + edit], *people[edit:rows]])


def long_pdf(folder: Path, pages: int) -> None:
    import pypdfium2

    source, document = pypdfium2.PdfDocument(HERE / "acts/act-cells.pdf"), pypdfium2.PdfDocument.new()
    document.import_pages(source, [number % len(source) for number in range(pages)])
    document.save(folder / "long.pdf")
