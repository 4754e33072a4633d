import pytest

from pii_ingest.mask.records import Replacement, apply
from pii_ingest.mask.text.markup import TableView, spelt_for_their_places
from pii_ingest.mask.text.markup.headers import header_of


@pytest.mark.parametrize(
    ("path", "header"),
    [
        ("ИННЮЛ", "инн"),
        ("УТ2:ДатаРожд", "дата рождения"),
        ("date_of_birth", "дата рождения"),
        ("НаимОрг", "наименование организации"),
        ("СвНаимЮЛ/НаимСокр", "наименование организации"),
        ("company/name", "наименование организации"),
        ("items/name", "наименование товара"),
        ("user/name", "фио"),
        ("ФИО/Фамилия", "фамилия"),
        ("lastName", "фамилия"),
        ("FIRST_NAME", "имя"),
        ("ИмяФайла", "имя файла"),
        ("Кварт", "квартира"),
        ("Улица/Наим", "улица"),
        ("Улица/ТипУлица", "тип улица"),
        ("Здание/Номер", "дом"),
        ("address/index", "индекс"),
        ("rows/index", "index"),
        ("УдЛичнФЛ/СерНомДок", "серия и номер паспорта"),
        ("passport/number", "номер паспорта"),
        ("idDocument/issuer/code", "код подразделения"),
        ("order/number", "order номер"),
        ("ДатаОГРН", "дата огрн"),
    ],
)
def test_a_name_becomes_a_header(path, header):
    assert header_of(tuple(path.split("/"))) == header


@pytest.mark.parametrize(
    "source",
    [
        '<Адрес Улица="Лесная" Кварт="4"/>',
        '<?xml version="1.0"?>\n<Адрес>\n <Улица> Лесная\n </Улица>\n <Кварт><![CDATA[4]]></Кварт>\n</Адрес>',
        '{"street": "\\u041bесная", "flat": 4, "дом": null}',
        '[{"street": "Лесная", "flat": "4"}',
    ],
)
def test_a_record_reads_as_a_table(source):
    assert TableView(source).text.strip() == "| улица | квартира |\n|---|---|\n| Лесная | 4 |"


@pytest.mark.parametrize(
    "prose",
    ["<ФИО> обязуется\nвернуть долг", "[1] Ветрова А. С.", "<b>Ветрова</b> Анна", '{"это"} Ветрова', ""],
)
def test_prose_that_starts_like_markup_stays_as_it_is(prose):
    assert TableView(prose).text == prose


@pytest.mark.parametrize(
    ("source", "shown", "places"),
    [
        ('До\n<a b="ООО &quot;Луг&quot;"/>\nПосле', 'ООО "Луг"', ["ООО &quot;Луг&quot;"]),
        ('До\n<a b="c"/>\nПосле', "После", ["После"]),
        ("<p>Анна <b>Вет</b>рова</p>", "Ветрова", ["Вет", "рова"]),
        ('[{"Ветрова": 1}, {"Ветрова": 2}]', "Ветрова", ["Ветрова", "Ветрова"]),
        ('{"inn": 1}', "инн", []),
    ],
)
def test_the_way_back_to_the_source(source, shown, places):
    view = TableView(source)
    start = view.text.index(shown)
    assert [source[slice(*span)] for span in view.in_source(start, start + len(shown))] == places


def test_a_name_that_the_user_gave_is_its_own_header():
    assert (
        "| secret_code | comment |"
        in TableView('{"Secret_Code": 1, "comment": 2}', ["secret_code", "Comment"]).text
    )


def test_a_number_with_two_labels_becomes_one_string():
    source = '{"id": -1122.5}'
    labels = [Replacement(8, 10, "{{INN_1}}"), Replacement(10, 12, "{{KPP_1}}")]
    assert apply(source, spelt_for_their_places(source, labels)) == '{"id": "-{{INN_1}}{{KPP_1}}.5"}'
