import pytest

from pii_ingest.extract import ExtractError
from pii_ingest.extract.legibility import is_garbled
from support.documents import read
from support.marks import corpus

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


def test_one_garbled_line_fails_a_file_and_is_not_quoted():
    garbled = LINE.encode("cp1251").decode("latin-1")
    with pytest.raises(ExtractError, match="garbled Russian in line 51 ") as refusal:
        read((f"{LINE}\n" * 50 + garbled).encode(), "a.txt")
    assert garbled[:5] not in str(refusal.value)
