"""Answers come back: mangled labels, reformatted fakes, and names in the case that the sentence needs."""

import json
import random
import re

import pytest

from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.restore.text import restore
from support.marks import masker
from support.needs import ROOT

SOURCE = "Письмо от Ильи Громова, тел. +7 900 555-01-42, ilya@example.net, ООО «Вега», сайт vega-snab.ru"


def mapping_of(text):
    one = masker()
    one.mask(text)
    return one.mapping


@pytest.fixture(scope="module")
def mapping():
    return mapping_of(SOURCE)


@pytest.mark.parametrize(
    "label",
    [
        "{{PERSON_1}}",
        "{{ PERSON_1 }}",
        "{PERSON_1}",
        "[PERSON_1]",
        "PERSON_1",
        r"{{PERSON\_1}}",
        r"\{\{PERSON\_1\}\}",
        "{{person_1}}",
        "{{PERSON_1}",
        "{PERSON_1}}",
        "{{**PERSON_1**}}",
        "{{РЕRSОN_1}}",
        "{{PERSON 1}}",
    ],
)
def test_a_mangled_label_comes_back(mapping, label):
    assert restore(f"Автор: {label}.", mapping).text == "Автор: Илья Громов."


@pytest.mark.parametrize(
    "fake",
    ["+7 000 000-00-01", "8 (000) 000-00-01", "+7.000.000.00.01", "+7\xa0000\xa0000‑00‑01", "+70000000001"],
)
def test_a_reformatted_phone_comes_back(mapping, fake):
    assert restore(f"Тел. {fake}.", mapping).text == "Тел. +7 900 555-01-42."


@pytest.mark.parametrize("fake", ["user1@example.com", "USER1@EXAMPLE.COM", r"user1\@example\.com"])
@pytest.mark.parametrize("place", ["Пишите на {}.", "[{0}](mailto:{0})", "**{}**", "_{}_", "<{}>"])
def test_an_email_address_comes_back(mapping, fake, place):
    assert restore(place.format(fake), mapping).text == place.format("ilya@example.net")


@pytest.mark.parametrize(
    "text",
    [
        "Выручка 8 000 000 000 руб., а не 8 000 000 001.",
        "Счёт 1280000000001 от 01.01.2000",
        "url_1 = person_1 + PERSON_7",
        "Здравствуйте, {{name}} и {{field_2}}!",
        "Пишите на info@example.com",
    ],
)
def test_a_look_alike_is_left_alone(mapping, text):
    restored = restore(text, mapping)
    assert (restored.text, restored.unknown) == (text, 0)


def test_an_invented_label_or_fake_is_unknown(mapping):
    restored = restore("{{PERSON_9}}, +7 000 000-00-09, user9@example.com", mapping)
    assert (restored.text, restored.unknown) == (", ".join(["[unknown value]"] * 3), 3)


def test_a_label_that_stood_in_the_source_is_left_alone():
    mapping = mapping_of("Шаблон {{PERSON_1}}, user1@example.com. Заполнил Илья Громов.")
    answer = "{{PERSON_2}} оставил {{PERSON_1}} и user1@example.com"
    assert restore(answer, mapping).text == "Илья Громов оставил {{PERSON_1}} и user1@example.com"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("Илья Громов", "Свяжитесь с ⟦Ильёй Громовым⟧."),
        ("Илья Громов", "Суд взыскал с ⟦Ильи Громова⟧ неустойку."),
        ("Илья Громов", "Счёт выставлен ⟦Илье Громову⟧ 3 марта."),
        ("Илья Громов", "Договор подписан ⟦Ильёй Громовым⟧."),
        ("Илья Громов", "Акт подписал ⟦Илья Громов⟧."),
        ("Илья Громов", "В лице директора ⟦Ильи Громова⟧, действующего по уставу."),
        ("Илья Громов", "**⟦Илью Громова⟧** уволили в мае."),
        ("Илья Громов", "Неисполнение ⟦Ильёй Громовым⟧ обязанностей доказано."),
        ("Илья Громов", "| ⟦Илья Громов⟧ | 45 000 |"),
        ("Гончарук Ольга Львовна", "Поручить экономисту ⟦Гончарук Ольге Львовне⟧ расчёт."),
        ("Анна Римская-Заречная", "Речь идёт об ⟦Анне Римской-Заречной⟧."),
        ("ЛЕВ ТОЛСТЫХ", "Вчера ⟦Льва Толстых⟧ не было."),
        ("Гасанов Эльдар Рафик оглы", "Позвоните ⟦Гасанову Эльдару Рафик оглы⟧."),
        ("Илья Громов", "От кого: ⟦Ильи Громова⟧"),
        ("Илья Громов", "⟦Илью Громова⟧ я уже видел."),
        ("Илья Громов", "⟦Илье Громову⟧ сдать отчёт до пятницы."),
        ("Зотова И. П.", "Подпись ⟦Зотовой И. П.⟧ есть."),
        ("Гончарук А. В.", "Обратитесь к ⟦Гончарук А. В.⟧ завтра."),
        ("Анна Жарова", "Контроль возложить на главного бухгалтера ⟦Анну Жарову⟧."),
        ("Анна Жарова", "Ознакомить с приказом ⟦Анну Жарову⟧ под подпись."),
        ("Анна Жарова", "Спасибо ⟦Анне Жаровой⟧ за помощь."),
        ("Анна Жарова", "Налоговый вычет ⟦Анна Жарова⟧ может получить в мае."),
        ("Анна Жарова", "Отчёт ⟦Анны Жаровой⟧ вызывает вопросы."),
        ("Анна Жарова", "Отчёт ⟦Анны Жаровой⟧ показывает, что затраты выросли."),
        ("Анна Жарова", "Заявку ⟦Анны Жаровой⟧ одобрил директор."),
        ("Анна Жарова", "Водительских прав ⟦Анна Жарова⟧ не имеет."),
        ("Анна Жарова", "Пени ⟦Анна Жарова⟧ платить отказывается."),
        ("Анна Жарова", "Работать в офисе ⟦Анна Жарова⟧ не хочет."),
        ("Анна Жарова", "Требование ⟦Анны Жаровой⟧ законно."),
        ("Анна Жарова", "Досудебный порядок ⟦Анной Жаровой⟧ соблюдён."),
        ("Анна Жарова", "Аванс ⟦Анне Жаровой⟧ не перечислялся."),
        ("Анна Жарова", "В реестр выплат ⟦Анну Жарову⟧ не включили."),
        ("Анна Жарова", "По завещанию дом переходит ⟦Анне Жаровой⟧."),
        ("Анна Жарова", "Подходит ли ⟦Анне Жаровой⟧ график?"),
        ("Анна Жарова", "Договор позволяет ⟦Анне Жаровой⟧ вернуть заём."),
        ("Анна Жарова", "Поговорите с самой ⟦Анной Жаровой⟧."),
        ("Анна Жарова", "Я бы начал с ⟦Анны Жаровой⟧."),
        ("Анна Жарова", "Пора начать работу с ⟦Анной Жаровой⟧."),
        ("Лобов Е.В.", "Ответственный: ⟦Лобов Е.В⟧."),
        ("от Натальи Белой", "⟦Наталья Белая⟧ уволилась."),
    ],
)
def test_a_name_takes_its_case_and_keeps_its_gender(name, answer):
    before, form, after = answer.replace("⟧", "⟦").split("⟦")
    mapping = mapping_of(f"Заявление подаёт {name}")
    assert restore(f"{before}{{{{PERSON_1}}}}{after}", mapping).text == before + form + after


def test_without_inflection_a_name_is_nominative(mapping):
    assert restore("Свяжитесь с {{PERSON_1}}", mapping, inflect=False).text == "Свяжитесь с Илья Громов"


def test_unchanged_lines_of_an_edited_text_keep_their_spelling():
    one = masker()
    masked = one.mask("Илья Громов пришёл.\r\nПодпись: ГРОМОВ\xa0И.\r\n").text
    edited = "Вопрос к {{PERSON_1}}.\r\n" + masked.split("\n", 1)[1]
    assert restore(edited, one.mapping).text == "Вопрос к Илье Громову.\r\nПодпись: ГРОМОВ\xa0И.\r\n"


def test_a_legal_form_inside_another_tools_original_is_not_doubled():
    entry = {"type": "ORG", "original": "ООО «Вега»", "key": "вега", "n": 1}
    mapping = Mapping.from_dict({"version": 1, "labels": {"{{ORG_1}}": entry}})
    assert restore("{{ORG_1}} и ООО «{{ORG_1}}»", mapping).text == "ООО «Вега» и ООО «Вега»"


def test_any_jumble_of_a_sentences_words_restores(mapping):
    rows = (ROOT / "benchmarks/corpora/restore.jsonl").read_text("utf-8").splitlines()
    words = re.findall(r"[^\W_]+|[^\w\s]", " ".join(json.loads(row)["answer"] for row in rows))
    words += ["{{PERSON_1}}", "{{ORG_1}}", "\n"] * (len(words) // 10)
    jumble = " ".join(random.Random(0).choices(words, k=8000))
    assert "{{" not in restore(jumble, mapping).text
