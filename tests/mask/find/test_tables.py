"""What a table's head and a form's boxes say of a cell."""

import pytest

from pii_ingest import mask_text, unmask_text
from support.marks import labels, marked


def table(head, *rows):
    return "\n".join([f"| {head} |", "|---" * (head.count("|") + 1) + "|", *(f"| {row} |" for row in rows)])


def boxes(value, type_=""):
    return " | ".join(f"⟦{type_} {character}⟧" if type_ else character for character in value)


@pytest.mark.parametrize("ner", [True, False])
@pytest.mark.parametrize(
    "case",
    [
        table("Контрагент | Ответственный | Сумма", "⟦ORG Лидер⟧ | ⟦PERSON Мороз⟧ | 100", "Итого |  | 100"),
        table(
            "Поставщик | Менеджер | Долг", "⟦ORG Три кита⟧ | ⟦PERSON Замок⟧ | 5", "⟦ORG Партнер⟧ | Склад | 7"
        ),
        table(
            "Счет | Сальдо | ",
            "Контрагенты | Дебет | Кредит",
            "Договоры |  | ",
            "⟦ORG Уют⟧ | 500 | ",
            "Основной договор | 500 | ",
            "⟦ORG Заря⟧ (⟦ORG Агроторг⟧) | 800 | ",
        ),
        table("№ | Телефон | ИНН", "1 | 2 | 3", "1 | ⟦PHONE 79,031,112,233⟧ | ⟦INN 500,100,732,259⟧"),
        table("Дата рождения | Оклад", "⟦BIRTHDATE 11/25/1990⟧ | 31118", "⟦BIRTHDATE 31118⟧ | 31118"),
        table("Сумма прописью | Вид", "ИНН ⟦INN 7701234560⟧ | 01"),
        table("Свидетельство | Начислено", "нет | 5578,06", "5578,06 | 71,34"),
        "ФИО: ⟦PERSON Долг⟧",
        table(boxes("1027700000019", "OGRN")) + "\n\nОГРН",
        table(f"ИНН | {boxes('7701234560', 'INN')}", f"Фамилия | {boxes('ДОЛГ', 'PERSON')}"),
        table(boxes("123456789"), boxes("88888ВВ88")),
    ],
)
def test_a_cell_is_what_its_header_says(case, ner):
    assert marked(case, "accounting", ner=ner) == case


def test_boxes_share_one_label_and_come_back_as_they_were():
    text = f"ОГРН 1027700000019\n\n{table(boxes('1027700000019'))}"
    assert set(labels(text)) == {"{{OGRN_1}}"}
    masked = mask_text(text)
    assert unmask_text(masked.text, masked.mapping).text == text


def test_a_long_register_hides_its_usual_cells_and_its_odd_ones_alike():
    row = "{0} | ⟦PERSON Лобов Иван Ильич⟧ | ⟦INN 770123{0:04}⟧ | ⟦PHONE 89005550142⟧ | 12.03.2025 | 5 | "
    rows = [row.format(number) for number in range(1, 400)]
    rows[200] = (
        "201 | ⟦PERSON Зотова И.П.⟧ | нет | ⟦PHONE 55-01-42⟧ | 12.03.2025 | 5 | сверить с ⟦PERSON Лобовым⟧"
    )
    case = table("№ | ФИО | ИНН | Телефон | Дата | Сумма | Примечание", *rows)
    assert marked(case) == case
