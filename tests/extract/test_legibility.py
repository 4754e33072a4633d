import docx
import pytest

from pii_ingest.extract import ExtractError
from pii_ingest.extract.legibility import is_garbled
from support.documents import read, saved
from support.marks import corpus
from support.pages import redacted

LINE = "Договор подписала Ветрова Анна Сергеевна"
READ_AS = ["latin-1", "cp1252", "cp1251", "koi8-r", "cp866", "cp1250", "mac-roman"]


@pytest.mark.parametrize("line", [LINE, LINE.upper(), "Исп. Карпухина Л.П."])
@pytest.mark.parametrize(
    ("real", "assumed"),
    [(real, other) for real in ("utf-8", "cp1251", "koi8-r") for other in READ_AS if other != real],
)
def test_russian_in_a_wrong_encoding(line, real, assumed):
    assert is_garbled(line.encode(real).decode(assumed, "replace"))


@pytest.mark.parametrize(
    "line",
    [
        LINE.encode("cp866").decode("cp1251"),
        LINE.encode("cp1251").decode("utf-8", "replace"),
        "Жук А. В.".encode("cp1251").decode("latin-1"),
        "А.В. Нам".encode("koi8-r").decode("cp1251"),
        "Ли А.Ч.".encode().decode("cp1251"),
        "Kapnyxuna Jivgua MasbnoBHa",
        "| 1 | HaHHble O HANOrOBOM areHTe |",
        "ApeHgatop Kapnyxuna Jivgua MasbnoBHa BHOCHT MmnatTy exKeEMeECAYHO.",
    ],
)
def test_other_garbled_lines(line):
    assert is_garbled(line)


@pytest.mark.parametrize(
    "line",
    [
        "ОУФМС, НДФЛ, МБОУ СОШ",
        "«мясо» в бюро, кВт, мНДС",
        "Навыки: PyTorch, OpenMP, MongoDB, DynamoDB, YouTube, WebKit, k3s, log4j",
        "YooMoney, Canon, Neo4j, RouterOS, NotADirectoryError",
        "| aBcoHpex | ropoKcyH | 3axBeHyp |",
        "Сумма в кВт, т.е. за месяц и т. д.",
        "- профиль Hack The Box: r0xanne, Root-Me — Yulduz_98",
        "McKay, McNamara, MacBook, McKenna",
        "Қазақстан Республикасы әділет министрлігі",
        "Підпис підприємства, їхнє рішення",
        "Příliš žluťoučký kůň, créée, Ελληνική Δημοκρατία, 中华人民共和国",
        "┌──┬──┐ ╔══╦══╗ ├─┼─┤ │Ветрова│сумма│",
        "Потерян смайлик \ufffd\ufffd\ufffd\ufffd",
    ],
)
def test_unusual_lines_are_legible(line):
    assert not is_garbled(line)


def test_no_line_of_a_corpus_is_taken_for_garbled():
    assert [line for text in corpus("business") for line in text.split("\n") if is_garbled(line)] == []


def garbled(text):
    return text.encode("cp1251").decode("latin-1")


@pytest.mark.parametrize(("good_lines", "bad"), [(50, f"{LINE} лично"), (3, "Ветрова")])
def test_more_than_stray_words_fail_a_file_and_are_not_quoted(good_lines, bad):
    with pytest.raises(ExtractError, match=f"garbled Russian in line {good_lines + 1} ") as refusal:
        read((f"{LINE}\n" * good_lines + garbled(bad)).encode(), "a.txt")
    assert garbled(bad)[:5] not in str(refusal.value)


@pytest.mark.parametrize(
    "template", ["| 7 | Нет QR-кода | {} | {} |", '["принял", "{}","{}"]', "<a b='{}'>{}</a> ОКТМО"]
)
@pytest.mark.parametrize("spoilt", [garbled, lambda text: text.encode().decode("cp1251")])
def test_stray_words_are_left_out_and_told_of(template, spoilt):
    extraction = read(
        (f"{LINE}\n" * 50 + template.format(spoilt("Ветрова"), spoilt("Яна"))).encode(), "a.txt"
    )
    assert extraction.text == f"{LINE}\n" * 50 + template.format("left-out", "left-out")
    assert extraction.unread == ("2 garbled words",)


def test_a_file_with_stray_words_has_no_copy():
    document = docx.Document()
    document.add_paragraph(f"{LINE}. " * 20 + garbled("Громов"))
    assert read(saved(document)).unread == ("1 garbled word",)
    with pytest.raises(ExtractError, match="garbled Russian in line 1 "):
        redacted(saved(document), "a.docx")
