"""A restored answer can be sent as it is."""

import csv
import io
import json

import pytest

from pii_ingest.mask.labels.legend import legend, with_legend
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.masker import Masker
from pii_ingest.mask.records import Entry, apply
from pii_ingest.mask.restore.greetings import open_greeting
from pii_ingest.mask.restore.text import restore
from pii_ingest.mask.settings import Settings


def masked(source):
    masker = Masker(Settings(ner=False))
    return masker.mask(source).text, masker.mapping


def answered(source, answer, **options):
    return restore(
        answer.replace("@", "{{PERSON_1}}").replace("#", "{{ORG_1}}"), masked(source)[1], **options
    ).text


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("в лице директора Кузнецова А.Г., действующего на основании Устава", "Кузнецов А.Г."),
        ("в лице\nКузнецова А.Г., действующего", "Кузнецов А.Г."),
        ("в лице представителя Хачатряна А.Г. по доверенности", "Хачатрян А.Г."),
        ("в лице директора Кочерга В.В.", "Кочерга В.В."),
        ("в лице директора Кузнецовой А.Г.", "Кузнецова А.Г."),
        ("Резюме Алина Орлова", "Алина Орлова"),
        ("в лице директора Малика Алиева", "Малик Алиев"),
        ("Резюме Валентина Орлова", "Валентин Орлов"),
        ("Главный бухгалтер Кузнецова А.Г.", "Кузнецова А.Г."),
        ("Получатель1=ЦОЙ ВИКТОР РОБЕРТОВИЧ", "Цой Виктор Робертович"),
        ("Получатель: ПРИХОДЬКО СЭ", "Приходько СЭ"),
        ("ГАСАНОВ ЭЛЬДАР РАФИК ОГЛЫ", "Гасанов Эльдар Рафик оглы"),
    ],
)
def test_a_name_comes_back_in_the_nominative_and_in_ordinary_letters(source, name):
    assert answered(source, "@\nЭто @ из отдела") == f"{name}\nЭто {name} из отдела"


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("Выдать Шульцу Е.А. премию", "Шульцем Е.А."),
        ("Директор Шульц Е.А. Передайте Шульцу акт.", "Шульцем Е.А."),
        ("Директор Шульц Е.А.", "Шульц Е.А."),
    ],
)
def test_a_surname_declines_if_any_mention_shows_a_man(source, name):
    assert answered(source, "Свяжитесь с @") == f"Свяжитесь с {name}"


@pytest.mark.parametrize(
    ("name", "answer", "letter"),
    [
        ("Шевчук Дарья Олеговна", "Уважаемый @!", "Уважаемая Дарья Олеговна!"),
        ("ШЕВЧУК ДАРЬЯ ОЛЕГОВНА", "**Уважаемый(-ая) @,**", "**Уважаемая Дарья Олеговна,**"),
        ("Шевчук Дарья Олеговна", "Уважаемый господин @!", "Уважаемая госпожа Шевчук!"),
        ("Шевчук Дарья Олеговна", "@, добрый день!", "Дарья Олеговна, добрый день!"),
        ("Рахимову Фарруху Саидовичу", "Здравствуйте, @!", "Здравствуйте, Фаррух Саидович!"),
        ("ФИО: Иван Петров", "Дорогая @, привет", "Дорогой Иван, привет"),
        ("ФИО: Лев Гринберг", "Уважаемый(ая) @!", "Уважаемый Лев!"),
        ("ФИО: Анна Станкевич", "Уважаемый @!", "Уважаемая Анна!"),
        ("Ветров Семён Ильич", "Жаль. @, ваш опыт ценен.", "Жаль. Семён Ильич, ваш опыт ценен."),
        ("Ветров Семён Ильич", "Спасибо, @!", "Спасибо, Семён Ильич!"),
        ("Ветров Семён Ильич", "@, ваш наставник, придёт", "Ветров Семён Ильич, ваш наставник, придёт"),
        ("в лице Шевчук Л.И., действующей по уставу", "Уважаемый @!", "Уважаемая Шевчук Л.И.!"),
        ("Шевчук Дарья Олеговна", "Уважаемый <b>@</b>!", "Уважаемая <b>Дарья Олеговна</b>!"),
        ("Ветров С.И.", "Уважаемый/ая @!", "Уважаемый Ветров С.И.!"),
        ("Мельник А.В.", "Уважаемый(ая) @!", "Уважаемый(ая) Мельник А.В.!"),
        ("Ветров Семён Ильич", "Передайте привет @.", "Передайте привет Ветрову Семёну Ильичу."),
        ("Ветров Семён Ильич", "С уважением, @", "С уважением, Ветров Семён Ильич"),
    ],
)
def test_a_greeting_takes_the_first_name_and_agrees(name, answer, letter):
    assert answered(name, answer) == letter


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("Генеральному директору\nООО «Луч»", "Ветрову С.И."),
        ("**Кому:**\n", "Ветрову С.И."),
        ("Копия: поручителю", "Ветрову С.И."),
        ("Директору школы\nот учителя физики", "Ветрова С.И."),
        ("Директору школы\nЗаявитель", "Ветров С.И."),
        ("Генеральный директор\nООО «Луч»", "Ветров С.И."),
        ("Директору передали акт.", "Ветров С.И."),
        ("Приказ\nот 5 мая", "Ветров С.И."),
    ],
)
def test_the_head_of_a_letter_goes_on_from_line_to_line(above, name):
    assert answered("Подал Ветров С.И.", f"{above}\n@") == f"{above}\n{name}"


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("в лице представителя Хачатряна А.Г. по доверенности", "Хачатрян А.Г."),
        ("Явился представитель Орлов А.Г.", "Орлов А.Г."),
        ("Истец Орлов А.Г. Представитель Орлова А.Г. явился.", "Орлова А.Г."),
    ],
)
def test_a_representative_is_the_person_only_if_the_source_says_so(source, name):
    assert answered(source, "Представитель @ возражал") == f"Представитель {name} возражал"


def test_a_double_first_name_keeps_its_hyphen():
    assert answered("ФИО: Орлова Анна-Мария Ильинична", "с @") == "с Орловой Анна-Марией Ильиничной"


@pytest.mark.parametrize(
    ("source", "answer", "letter"),
    [
        ("Анна Белова", "О @ и о работе", "Об Анне Беловой и о работе"),
        ("Анна Белова", "Отзыв о **@**", "Отзыв об **Анне Беловой**"),
        ("Анна Белова", "Встреча с @", "Встреча с Анной Беловой"),
        ("Елена Белова", "Отзыв о @", "Отзыв о Елене Беловой"),
        ("Светлана Белова", "Встреча с @", "Встреча со Светланой Беловой"),
        ("Светлана Белова", "Встреча со @", "Встреча со Светланой Беловой"),
        ("Сергей Белов", "Встреча с @", "Встреча с Сергеем Беловым"),
        ("Лев Белов", "Встреча с @", "Встреча со Львом Беловым"),
        ("Владимир Белов", "Я уверен в @", "Я уверен во Владимире Белове"),
        ("ООО «Вега»", "Справка о #", "Справка об ООО «Вега»"),
        ("ЗАО «Вега»", "Договор с #", "Договор с ЗАО «Вега»"),
    ],
)
def test_a_preposition_fits_the_start_of_the_name(source, answer, letter):
    assert answered(source, answer) == letter


def test_a_preposition_stays_without_grammar_and_in_a_line_of_the_source():
    assert answered("Анна Белова", "Отзыв о @", inflect=False) == "Отзыв о Анна Белова"
    assert restore(*masked("Отзыв о Анне Беловой")).text == "Отзыв о Анне Беловой"


def test_a_stream_can_wait_at_a_greeting():
    assert (open_greeting("Добрый день, уважаемый(ая) "), open_greeting("Добрый день, ")) == (13, None)


def test_without_grammar_nothing_but_the_labels_changes():
    restored = answered("Шевчук Дарья Олеговна, ООО «Вега»", "Уважаемый @! Опыт в #", inflect=False)
    assert restored == "Уважаемый Шевчук Дарья Олеговна! Опыт в Вега"


@pytest.mark.parametrize(
    ("source", "answer", "letter"),
    [
        ("АО «Лаборатория Верескова»", "Ваш опыт в # ценен", "Ваш опыт в АО «Лаборатория Верескова» ценен"),
        ("ООО «Вега»", "ООО # и компания # и «#»", "ООО «Вега» и компания «Вега» и «Вега»"),
        ("ООО «Вега»", "# оплатило счёт", "ООО «Вега» оплатило счёт"),
        ("ООО «Вега»", "# свой долг не погасило", "ООО «Вега» свой долг не погасило"),
        ("ООО «Вега»", "Главный должник — #.", "Главный должник — «Вега»."),
        ("Получатель: ООО СЕВЕРНЫЙ ВЕТЕР", "Оплата от #", "Оплата от ООО «СЕВЕРНЫЙ ВЕТЕР»"),
        ("ООО «Вега»", "| # | 5 |", "| Вега | 5 |"),
        ("ООО СЕВЕРНЫЙ ВЕТЕР\nООО «Северный ветер»", "акт с ООО «#»", "акт с ООО «Северный ветер»"),
    ],
)
def test_a_firm_takes_its_quotes(source, answer, letter):
    assert answered(source, answer) == letter


@pytest.mark.parametrize(
    ("name", "answer", "letter"),
    [
        ("Сбербанк", "Работал в {}", "Сбербанке"),
        ("Сбербанк", "Обратитесь в {}", "Сбербанк"),
        ("Белая лаборатория", "Договор с {}", "Белой лабораторией"),
        ("Северный ветер", "Договор с {}", "«Северный ветер»"),
        ("ВТБ", "Работал в {}", "ВТБ"),
    ],
)
def test_a_firm_with_no_legal_form_takes_its_case_where_that_is_sure(name, answer, letter):
    mapping = Mapping({"{{ORG_1}}": Entry("ORG", name, "", 1)})
    assert restore(answer.format("{{ORG_1}}"), mapping).text == answer.format(letter)


def test_a_postcode_is_not_the_address():
    text, _ = masked("Адрес: 170100, г. Тверь, ул. Вагжанова, д. 21")
    assert text == "Адрес: {{POSTCODE_1}}, г. Тверь, {{ADDRESS_1}}"


@pytest.mark.parametrize(
    ("answer", "letter"),
    [
        ("Премия @ @ @ растёт", "Премия Лобовой Анны Ильиничны растёт"),
        ("@;@;@;5", "Лобова;Анна;Ильинична;5"),
        ("| Имя | Фамилия |\n|---|---|\n| @ | @ |", "| Имя | Фамилия |\n|---|---|\n| Анна | Лобова |"),
        ('{"last_name": "@", "first_name": "@"}', '{"last_name": "Лобова", "first_name": "Анна"}'),
        ("Имя: @", "Имя: Лобова Анна Ильинична"),
    ],
)
def test_a_name_that_was_split_over_columns_comes_back_whole_or_in_its_parts(answer, letter):
    source = "| Фамилия | Имя | Отчество |\n|---|---|---|\n| Лобова | Анна | Ильинична |"
    assert answered(source, answer) == letter


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        ("| Подпись | Сумма |\n|---|---|\n| Г. Н. Астафьев | 100 |", "100", "250"),
        ("| Кто | Сумма |\n|---|---|\n| АСТАФЬЕВ ГЛЕБ НИКОЛАЕВИЧ | 100 |", " |\n", " | Срок |\n"),
        ("| Фамилия | Имя | Отдел |\n|---|---|---|\n| ЦОЙ | ВИКТОР | Склад |", "Склад", "Цех"),
        ("Прошу выдать Г. Н. Астафьеву премию 100 руб. за май.", "100 руб. за май", "250 руб. за июнь"),
        ("Принял Астафьев Г.Н., сдал Г. Н. Астафьев, 2 места", "2 места", "3 ящика"),
        ("Звонить по +79123456789 до 18:00", "18", "19"),
    ],
)
def test_an_edited_line_keeps_the_spelling_of_its_mentions(line, old, new):
    source = f"Директор Астафьев Глеб Николаевич, тел. 8 (912) 345-67-89\n\n{line}"
    text, mapping = masked(source)
    assert restore(text.replace(old, new), mapping).text == source.replace(old, new)


def test_an_edit_that_asks_for_another_case_gets_it():
    source = "Астафьев Глеб Николаевич\nПрошу выдать Г. Н. Астафьеву годовую премию за май"
    answer = "Прошу лишить @ годовой премии за май"
    assert answered(source.replace("годовую премию", "годовой премии"), answer) == answer.replace(
        "@", "Г. Н. Астафьева"
    )


def test_a_models_own_table_does_not_take_the_capitals_of_the_source():
    table = "| {} | Сумма |\n|---|---|\n| {} | {} |"
    restored = answered(
        table.format("Получатель", "ЦОЙ ВИКТОР РОБЕРТОВИЧ", 5), table.format("Должник", "@", 7)
    )
    assert restored == table.format("Должник", "Цой Виктор Робертович", 7)


@pytest.mark.parametrize(
    "place", ["1,{},100", "{0} {0}", "до 18:00 {}", "1. {}.2", "\\n{}-то", "почта.{}.Всё"]
)
@pytest.mark.parametrize(
    "fake", ["+7 000 000-00-01", "8 (000) 000-00-01", "+70000000001", "user1@example.com"]
)
def test_a_fake_comes_back_whatever_stands_beside_it(place, fake):
    _, mapping = masked("тел. +7 912 345-67-89, inna@example.net")
    value = "inna@example.net" if "@" in fake else "+7 912 345-67-89"
    assert restore(place.format(fake), mapping).text == place.format(value)


AWKWARD = 'a,b;"c"\\<i>&|\nd'
VALUES = Mapping(
    {f"{{{{SECRET_{n}}}}}": Entry("SECRET", value, "", n) for n, value in enumerate((AWKWARD, "=1+1"), 1)}
)


@pytest.mark.parametrize("separator", ",;\t")
def test_a_value_stays_one_cell_of_csv_and_starts_no_formula(separator):
    cells = ["{{SECRET_1}}", '"x {{SECRET_1}}"', "x {{SECRET_1}} y", "{{SECRET_2}}", '"{{SECRET_2}}"', "-5"]
    restored = restore(separator.join("abcdef") + "\n" + separator.join(cells), VALUES, syntax="csv").text
    _, row = csv.reader(io.StringIO(restored), delimiter=separator)
    assert row == [AWKWARD, f"x {AWKWARD}", f"x {AWKWARD} y", "'=1+1", "'=1+1", "-5"]


@pytest.mark.parametrize("frame", ["{}", "Вот:\n```json\n{}\n```\n"])
def test_a_value_stays_one_string_of_json(frame):
    restored = restore(frame.format('{"a": "\\"{{SECRET_1}}", "b": [{{SECRET_2}}]}'), VALUES).text
    assert json.loads(restored[restored.index("{") : restored.rindex("}") + 1]) == {
        "a": f'"{AWKWARD}',
        "b": ["=1+1"],
    }


def test_a_value_stays_text_in_html_and_one_cell_in_markdown():
    assert restore("<p>{{SECRET_1}}</p>", VALUES).text == "<p>a,b;&quot;c&quot;\\&lt;i&gt;&amp;|\nd</p>"
    assert restore("| {{SECRET_1}} |", VALUES).text == '| a,b;"c"\\<i>&\\|<br>d |'
    assert restore("Пароль: {{SECRET_1}}", VALUES).text == f"Пароль: {AWKWARD}"


@pytest.mark.parametrize("end", ["", "\n", "\r\n\r\n"])
def test_the_legend_tells_who_is_a_woman_and_restoring_drops_it(end):
    source = f"Шевчук Дарья Олеговна, Ветров С.И., Мельник А.В., Зотова Анна Ильинична{end}"
    text, mapping = masked(source)
    assert legend(text, mapping).split("\n")[1:] == [
        "Женщины: {{PERSON_1}}, {{PERSON_4}}.",
        "Мужчины: {{PERSON_2}}.",
    ]
    assert restore(with_legend(text, mapping), mapping).text == source
    echoed = with_legend(text, mapping) + "\nЗвоните {{PERSON_2}}"
    restored = restore(echoed, mapping)
    assert restored.text == apply(echoed, restored.replacements) == f"{source}\n\nЗвоните Ветрову С.И."
    assert with_legend("Меток нет", mapping) == "Меток нет"
