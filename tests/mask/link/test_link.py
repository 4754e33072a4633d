"""One value has one label, and two people never share one."""

import pytest

from support.marks import labels, masker


@pytest.mark.parametrize(
    "text",
    [
        "Иван Петров пришёл. Нет Ивана Петрова. Говорил с Иваном Петровым.",
        "Лобов Иван Сергеевич; подпись: Лобов И.С.; в реестре ЛОБОВ ИВАН СЕРГЕЕВИЧ",
        "Выступила Екатерина Зотова. Катя, пришли смету. Передайте Зотовой.",
        "Юрист Юлия Кораблёва, она же Yulia Korableva.",
        "ООО «Северная верфь» подало иск. Ответ направлен ООО «Северной верфи».",
        "Тел. +7 900 555-01-42, 8 (900) 555-01-42 или 9005550142.",
        "Почта Inna@Example.net и inna@example.net",
        "ИНН 7707654321, повторно ИНН 77 07 654321",
    ],
)
def test_mentions_of_one_value_share_a_label(text):
    found = labels(text)
    assert len(found) > 1
    assert len(set(found)) == 1


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Александра Орлова: смета ушла.\nАлександр Орлов: не получил.", 2),
        ("Лобов И.С. и Лобов П.С. подписали.", 2),
        ("Иван Лобов и Иван Ветров спорили. Иван ушёл.", 3),
        ("| Фамилия | Имя |\n|---|---|\n| Лобов | Иван |\n| Ветров | Иван |", 2),
    ],
)
def test_in_doubt_a_mention_gets_a_label_of_its_own(text, count):
    assert len(set(labels(text))) == count


@pytest.mark.parametrize(
    ("text", "people"),
    [
        ("Александр Орлов и Александра Орлова пришли.", "12"),
        ("Выдать Евгению Петрову и Евгении Петровой", "12"),
        ("Выдать Иванову А.А. и Ивановой А.А.", "12"),
        ("Товар передаётся Валентину Кузьмину либо Валентине Кузьминой", "12"),
        ("Истец: Лобов А.А.\nОтветчик: Лобова А.А.\nВзыскать с Лобовой А.А. в пользу Лобова А.А.", "1221"),
        ("Петров Сергей и Петрова Светлана. Петрова я уже видел.", "121"),
        ("Сомова Алёна Игоревна, Сомов Алексей Игоревич.\nБухгалтер Сомова А.И.", "121"),
    ],
)
def test_the_sentence_tells_a_man_from_a_woman(text, people):
    assert labels(text) == [f"{{{{PERSON_{number}}}}}" for number in people]


def test_a_company_named_like_a_place_is_hidden_where_it_stands_alone():
    text = "ООО «Меркурий» подало иск. Меркурий от неустойки отказался."
    assert labels(text) == ["{{ORG_1}}"] * 2


def test_a_bank_met_in_another_case_has_its_nominative_for_an_original():
    one = masker()
    one.mask("Счёт открыт в Сбербанке.")
    assert [entry.original for entry in one.mapping.labels.values()] == ["Сбербанк"]


@pytest.mark.parametrize("text", ["| Таб. № | Оклад |\n|---|---|\n| 12 | 500 |", "6. Форс-Мажор."])
def test_a_heading_is_no_company(text):
    assert labels(text) == []


def test_labels_are_numbered_by_first_appearance():
    text = "Саша звонил Ветрову Семёну Ильичу: +7 900 555-01-42, a@example.net"
    assert labels(text) == ["{{PERSON_1}}", "{{PERSON_2}}", "+7 000 000-00-01", "user1@example.com"]


def test_a_label_in_the_source_stays_and_its_number_is_not_given_out():
    text = "Шаблон {{PERSON_1}} заполнил Иван Лобов."
    assert masker().mask(text).text == "Шаблон {{PERSON_1}} заполнил {{PERSON_2}}."


def test_a_later_text_continues_the_labels_and_knows_the_names():
    both = masker()
    both.mask("Сторож Мороз Пётр Ильич и Анна Лобова.")
    assert both.mask("Позвоните Анне Лобовой и Морозу.").text == "Позвоните {{PERSON_2}} и {{PERSON_1}}."


def test_the_original_is_the_fullest_form_with_its_line_break_healed():
    one = masker()
    one.mask("Лобов И.С. согласен. Подписал Лобов Иван\nСергеевич.")
    assert [entry.original for entry in one.mapping.labels.values()] == ["Лобов Иван Сергеевич"]
