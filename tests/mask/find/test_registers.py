"""A long register has its columns judged once. It must hide what a short one hides."""

import pytest

from support.marks import masker

SURNAMES = [f"{start}{middle}ров" for start in "БВГДЗКЛМНПСТ" for middle in ("ака", "ело", "уми")]
GIVEN = [
    f"{name} {father}" for name in ("Иван", "Олег", "Глеб") for father in ("Ильич", "Львович", "Юрьевич")
]
PEOPLE = [f"{surname} {given}" for surname in SURNAMES for given in GIVEN]


def findings(header, cell, people):
    head = f"| № | ФИО | {header} | Телефон | Сумма |\n|---|---|---|---|---|\n"
    rows = (f"| {n} | {one} | {cell} | +7 912 345-{n:04} | 1250,00 |\n" for n, one in enumerate(people, 1))
    return masker().mask(head + "".join(rows)).findings


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        ("ИНН", "500100732259"),
        ("Дата рождения", "11.04.1974"),
        ("", "11.04.1974"),
        ("", "11.04.74"),
        ("Дата", "12.03.2025"),
    ],
)
def test_its_first_rows_are_masked_as_they_are_alone(header, cell):
    short, long = (findings(header, cell, people) for people in (PEOPLE[:5], PEOPLE))
    assert [one[:3] for one in long[: len(short)]] == [one[:3] for one in short]
    assert len(long) == len(PEOPLE) * len(short) // 5


def test_only_an_unusual_cell_is_left_to_the_rules():
    *usual, unusual = (
        one for one in findings("Отдел", "склад", [*PEOPLE, "Нгуен Ван Тхань"]) if one.type == "PERSON"
    )
    assert {one.rule for one in usual} == {"register-column"}
    assert (unusual.value, unusual.rule != "register-column") == ("Нгуен Ван Тхань", True)
