"""Two of one name are told apart, and a label that was given out never comes to mean someone else."""

import json

import pytest

from pii_ingest import extract_file, mask_text
from pii_ingest.mask.errors import SettingsError
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.labels.merging import merge
from pii_ingest.mask.link.people import SAME_TEXT
from pii_ingest.mask.masker import Masker
from pii_ingest.mask.restore.text import restore
from pii_ingest.mask.settings import Settings
from support.needs import SAMPLES

ONE, TWO = "500100732259", "773370857141"


def dialogue(*texts, mapping=None):
    """The numbers of the people or firms in each text, and the mapping, which is saved after each."""
    mapping, numbers = mapping or Mapping(), []
    for text in texts:
        masked = Masker(Settings(ner=False), mapping).mask(text)
        assert restore(masked.text, mapping).text == text
        named = [one.text for one in masked.replacements if one.text.startswith(("{{PERSON", "{{ORG"))]
        numbers.append("".join(label[-3] for label in named))
        mapping = Mapping.from_dict(json.loads(json.dumps(mapping.to_dict())))
    return " ".join(numbers), mapping


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        (f"Орлов Иван Петрович, ИНН {ONE}. Орлов Иван Петрович, ИНН {TWO}.", "12"),
        (f"Смирнов А.В., ИНН {ONE}\nСмирнов Артём Викторович, ИНН {TWO}\nСмирнов Артём Викторович", "122"),
        ("Орлов Иван Петрович, 12.03.1980 г.р.\nОрлов Иван Петрович, 05.05.1955 г.р.\nОрлов И.П.", "123"),
        ("Орлов Иван Петрович, 12.03.1980 г.р.\nОрлов И.П., дата рождения 12 марта 1980 г.", "11"),
        (f"ФИО: Орлов Иван Петрович\nИНН: {ONE}\n\nФИО: Орлов Иван Петрович\nИНН: {TWO}", "12"),
        ("| ФИО | ИНН |\n|---|---|\n" + "".join(f"| Ким Ян Ильич | {n} |\n" for n in (ONE, TWO, ONE)), "121"),
        ("ООО «Вега», ИНН 7715990215, и ООО «Вега», ИНН 6318774020", "12"),
        ("ООО «Вега» должно АО «Вега». Общество с ограниченной ответственностью «Вега» платит.", "121"),
        ("Орлов Иван Ильич, 12.03.1980 г.р., и Орлов Иван Ильич, 05.05.1955 г.р. Орлов И.И. болен.", "123"),
        ("Орлов Иван Ильич, 12.03.1980 г.р.\nОрлов Иван Ильич, 05.05.1955 г.р. Орлов И.И. болен.", "122"),
        ("Зуев Антон Ильич, 01.02.1980 г.р.\nЗуев Антон Ильич, отец ребёнка 03.04.2015 г.р.", "11"),
        ("ОАО «Вега» стало ПАО «Вега».", "11"),
        ("ООО «Вега» (ИНН 7715990215) стало АО «Вега» (ИНН 7715990215).", "11"),
        # An INN that stands above a name, or beside a bank, is not that of the name before it.
        ("ИНН 7715990215\nООО «Вега»\nИНН 6318774020\nООО «Луч»\n\nООО «Вега», ИНН 7715990215", "121"),
        ("в АО «Нева-Банк», ИНН 7715990215\nв АО «Нева-Банк», ИНН 6318774020", "11"),
        (
            "ООО «Вега», ИНН 7715990215\nООО «Луч», ИНН 6318774020\nООО «Вега»\nЕго ИНН 6318774020",
            "121",
        ),
    ],
)
def test_facts_tell_namesakes_apart(text, numbers):
    assert dialogue(text, text)[0] == f"{numbers} {numbers}"


def test_more_namesakes_than_a_drawer_holds_keep_their_labels():
    text = "| ФИО | ИНН |\n|---|---|\n" + "".join(f"| Ким Ян Ильич | {10**11 + n} |\n" for n in range(90))
    numbers, mapping = dialogue(text, text)
    assert len(set(numbers.split())) == 1
    assert mapping.counters["PERSON"] == 90


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Общество с ограниченной ответственностью «Тверские склады» (ООО «ТС»). ООО «ТС» платит.", "111"),
        ("ООО «Тверские склады» (далее — ТС) сдало склад. ТС требует долг.", "111"),
        ("Полное наименование: АО «Монтажный трест»\nСокращённое наименование: АО «Вега»", "11"),
        ("ООО «Мир окон», далее именуемое «МО». МО платит.", "111"),
        ("ООО «Научный центр „Прогресс“» (далее – «Прогресс», Общество). Прогресс платит.", "111"),
        ("ООО «Торговая Компания» (далее — Компания). Компания платит.", "1"),
        ("ПАО «ТСК» и ПАО «Тихоокеанская сбытовая компания»", "11"),
        ("ООО «Техноком», оно же Technocom LLC. В Технокоме отказали.", "111"),
        ("ООО «Строительная компания Монолит» и ООО СК «Монолит»", "11"),
        ("АО «Московский завод Кристалл» отгрузило. Завод «Кристалл» ждёт.", "11"),
        ("ООО «Агрофирма Заря» должно ООО «Заря».", "12"),
        ("ООО «Агрофирма Заря», ООО «Завод Заря» и компания «Заря»", "123"),
        ("ООО «Торгово-промышленная компания Восток» и ООО «ТПК Восток»", "11"),
        ("Акционерное общество «Окский завод Вега» (АО «Вега»). АО «Вега» платит.", "111"),
        ("ООО «Вега», далее — ООО «Луч»", "11"),
        ("Груз принят ООО «Вега». Далее ООО «Луч» везёт его.", "12"),
        ("Договор с ООО «Вега». Краткий отчёт передан ООО «Луч».", "12"),
        ("ООО «Вега Строй» (ООО «Вега» является учредителем)", "12"),
        ("ООО «Вега» (ООО «Орион») платит.", "12"),
        ("ООО «Тверские склады» должно ООО «ТС».", "12"),
        ("ООО «Монтаж-1» и ООО «Монтаж-11»", "12"),
    ],
)
def test_the_names_of_one_firm_share_a_label(text, numbers):
    assert dialogue(text)[0] == numbers


def parties_of(sample):
    entries = mask_text(extract_file(SAMPLES / sample).text).mapping.labels.values()
    return [
        (entry.original, entry.extra.get("gender")) for entry in entries if entry.type in ("PERSON", "ORG")
    ]


def test_the_samples_give_each_party_one_label():
    assert [name for name, _ in parties_of("contract.docx") if "Агромехтон" in name] == [
        "Окский завод Агромехтон"
    ]
    assert [party for party in parties_of("resume.pdf") if "Алина" in party[0] or "Лавандер" in party[0]] == [
        ("Алина Верещагина", "f"),
        ("Лавандер Маркет", None),
    ]


def test_a_short_name_is_known_in_later_texts():
    assert dialogue("ООО «Тверские склады» (ООО «ТС»)", "Иск к ООО «ТС»", "Иск к АО «ТС»")[0] == "11 1 2"


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Соловей Марина Юрьевна и Соловей Игорь Андреевич. Соловей пояснила. Соловей ранее судим.", "1212"),
        ("Шевчук Анна Ильинична и Шевчук Олег Ильич. Затем выступила Шевчук. Гражданин Шевчук ушёл.", "1212"),
        ("Шевчук Анна Ильинична. Принял Шевчук А.И. Директор Шевчук А.И. подписал.", "111"),
        ("в лице директора Сомова А.И.\nБухгалтер Сомова А.И.", "11"),
        ("Бойко Анна Ильинична и Бойко Олег Ильич. Как показал Бойко, Бойко вину не признала.", "1221"),
        ("Бойко Анна Ильинична и Бойко Олег Ильич. Подсудимая Бойко спит. Бойко, уходя, сказал.", "1212"),
        ("Бойко Олег Ильич. Руководитель Бойко О.И. Получила кассир", "11"),
        ("Орлова Анна Ильинична. От замены столешницы Орлова отказалась.", "11"),
        ("Бойко Александр Ильич и Бойко Александра Ильинична. Выдать Александре Бойко ключ.", "122"),
    ],
)
def test_a_verb_tells_a_wife_from_her_husband(text, numbers):
    assert dialogue(text)[0] == numbers


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("Аветисян Гарик Самвелович. Аветисяну пройти осмотр.", "11"),
        ("Гильфанов Айнур Рустемович. Айнур, добрый день!", "11"),
        ("Лаукканен Эдуард Тойвович. Лаукканену Э.Т. переходит дача.", "11"),
        ("Приходько Станислав Эдуардович. Получатель: ПРИХОДЬКО СЭ", "11"),
        ("Анна Станкевич. Станкевич А.И. подписала.", "11"),
        ("Гильфанов Айнур Рустемович. Айнур Рустемович, добрый день!", "11"),
        ("Голуб Олег Ильич и Голуб Инна Львовна. Подпись Голуб О.И.", "121"),
        ("Орлов Ярослав Ильич. Пришла Ярослава.", "12"),
        ("Орлов Иван Ильич. Бухгалтер Орлова согласна.", "12"),
    ],
)
def test_a_short_mention_joins_the_name_that_it_is_a_form_of(text, numbers):
    assert dialogue(text)[0] == numbers


@pytest.mark.parametrize(
    "text",
    [
        "Фамилия: __Цой______\nИмя: __Виктор____ Отчество: __Робертович__",
        "| 14 | Фамилия | Цой |\n| 15 | Имя | Виктор |\n| 16 | Отчество | Робертович |",
        "| Фамилия | Имя | Отчество |\n|---|---|---|\n| Цой | Виктор | Робертович |",
        "Фамилия: Цой\nИмя: Виктор\nОтчество: Робертович",
        "| ФИО | Сумма |\n|---|---|\n| Цой Виктор | 100 |\n| Робертович | |",
    ],
)
def test_a_split_name_is_the_same_person_as_the_whole_one(text):
    numbers, mapping = dialogue(text, "Листок: Цой Виктор Робертович")
    assert set(numbers) == {"1", " "}
    assert mapping.labels["{{PERSON_1}}"].original == "Цой Виктор Робертович"


@pytest.mark.parametrize(
    ("earlier", "later", "number"),
    [
        (f"Смирнов А.В., ИНН {ONE}", f"Смирнов Артём Викторович, ИНН {TWO}", "2"),
        ("Смирнов А.В.", "Смирнов Артём Викторович", "2"),
        ("Смирнова А.В.", "Смирнов А.В.", "2"),
        (f"Смирнов Артём Викторович, ИНН {ONE}", f"Смирнов А.В., ИНН {TWO}", "2"),
        ("Смирнов Артём Викторович", "Смирнову А.В.", "1"),
        ("Смирнов Артём Викторович", "Артём Викторович", "1"),
        ("Смирнов Артём Викторович", "Artem Smirnov", "1"),
    ],
)
def test_a_later_text_never_changes_what_a_label_restores_to(earlier, later, number):
    numbers, mapping = dialogue(earlier, later)
    assert numbers == f"1 {number}"
    assert restore("Должник: {{PERSON_1}}", mapping).text == f"Должник: {earlier.partition(',')[0]}"


def test_the_same_inn_completes_a_name():
    numbers, mapping = dialogue(f"Смирнов А.В., ИНН {ONE}", f"Смирнов Артём Викторович, ИНН {ONE}")
    assert (numbers, mapping.labels["{{PERSON_1}}"].original) == ("1 1", "Смирнов Артём Викторович")


def test_a_later_turn_of_one_conversation_completes_a_name_once():
    one = Masker(Settings(ner=False))
    one.mask("ФИО: Грачёв")
    one.mapping.labels["{{PERSON_1}}"].extra[SAME_TEXT] = True
    turns = [one.mask(name).text for name in ("Грачёв Олег Ильич", "Грачёв Иван Петрович", "Грачёв О.И.")]
    assert turns == ["{{PERSON_1}}", "{{PERSON_2}}", "{{PERSON_1}}"]


def test_two_that_a_user_merges_get_one_label_and_both_still_restore():
    _, mapping = dialogue("Зотова А.И. и Лобова Анна Ильинична, ООО «Вега»")
    assert merge(mapping, "{{PERSON_1}}", "{{PERSON_2}}") == "{{PERSON_2}}"
    assert dialogue("Зотовой А.И.", mapping=mapping)[0] == "2"
    assert restore("Это {{PERSON_1}}", mapping).text == "Это Зотова А.И."
    for other in ("{{ORG_1}}", "{{PERSON_9}}"):
        with pytest.raises(SettingsError):
            merge(mapping, "{{PERSON_1}}", other)
