"""Names in every form, and the words that only look like names."""

import pytest

from support.marks import marked


@pytest.mark.parametrize(
    "case",
    [
        "Договор подписал ⟦PERSON Ветров Семён Ильич⟧.",
        "Передайте ⟦PERSON Семёну Ильичу Ветрову⟧ акт.",
        "Согласовано с ⟦PERSON Ольгой Валерьевной⟧.",
        "ПЛАТЕЛЬЩИК ⟦PERSON ЗОТОВА ИННА ПАВЛОВНА⟧",
        "получатель ⟦PERSON зотова инна павловна⟧",
        "Исполнитель: ⟦PERSON Зотова И.П.⟧",
        "Исполнитель: ⟦PERSON И. П. Зотова⟧",
        "Принял ⟦PERSON Тюрин АВ⟧",
        "Перевод от ⟦PERSON Фёдор Алексеевич Ш.⟧ на 500 руб.",
        "Заявление от ⟦PERSON Римской-Заречной Анны Львовны⟧",
        "Водитель ⟦PERSON Гасанов Эльдар Рафик оглы⟧ прибыл.",
        "Работница ⟦PERSON Алиева Севда Руслан кызы⟧ уволена.",
        "Контракт с ⟦PERSON Нгуен Ван Тхань⟧ продлён.",
        "Кладовщик ⟦PERSON Ооржак Айдыс Мергенович⟧",
        "Бухгалтер ⟦PERSON Заяц Ирина Олеговна⟧ в отпуске.",
        "Директор ⟦PERSON Белых Т. Н.⟧ против.",
        "Best regards, ⟦PERSON Dmitry Korablev⟧",
        "Пассажир ⟦PERSON KORABLEV/DMITRII⟧",
        "Подписала ⟦PERSON Зотова Инна\nПавловна⟧ лично.",
        "Подписал ⟦PERSON Констан-\nтинов Пётр Ильич⟧ лично.",
        "Подписал ⟦PERSON Вeтрoв Сeмён⟧ лично.",
        "Клиент ⟦PERSON ЗотоваИннаПавловна⟧ ждёт.",
        "12\n⟦PERSON ГВОЗДИК\nОЛЕГ\nПЕТРОВИЧ⟧\n12.03.2024",
        "ИП ⟦PERSON Гурбанов Э.В.о.⟧, директор ⟦PERSON Шкляев Г.Аф⟧.",
        "Отзыв дал ⟦PERSON Pieter van der Hoek⟧.",
        "⟦PERSON Лысак⟧ (урожд. ⟦PERSON Журавель⟧) уволена.",
        "а к ⟦PERSON диме шустову⟧ нельзя",
        r"Привет\n⟦PERSON Загорулько Степан⟧",
        "Сформировал: ⟦PERSON ЛаптеваЕС⟧",
        "⟦PERSON Сапожков Иван Петрович⟧ принят.",
        "Опросил:\n\n⟦PERSON Малую Веру Игнатьевну⟧",
        "в столовой у тёти (ип ⟦PERSON галявиева⟧)",
        "Алименты с ⟦PERSON Остроуха Дениса Петровича⟧",
        "Dr. ⟦PERSON Ilya M. Rudin⟧",
        "От: ⟦PERSON Sattarov Jasur⟧",
        "Name: ⟦PERSON Dilnoza⟧\nSurname: ⟦PERSON Yuldosheva⟧",
        "код 4c7a-\n⟦PERSON МИШИНА НОННА⟧",
        "ИП ⟦PERSON Нам Артур Львович⟧",
        "Кому: ⟦PERSON Плотник Сергей⟧ <⟦EMAIL plotnik@example.net⟧>",
        "Ответили письмом, ⟦PERSON Sigrun Solheim⟧, ⟦EMAIL sigrun.solheim@example.net⟧",
        "Директор ⟦PERSON С.В. Преображенская⟧",
        "Доверенность выдана на гр. ⟦PERSON Калину Ирину Павловну⟧ на год.",
    ],
)
def test_a_name_goes_whole(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "⟦PERSON Саша⟧, пришли акт.",
        "⟦PERSON Кать⟧, ты где?",
        "Спроси у ⟦PERSON Ветрова⟧ про отчёт.",
        "⟦PERSON Зотова⟧: отчёт готов.",
        "⟦PERSON Надежда⟧ прислала счёт.",
        "Администратор (на бейдже «⟦PERSON Карина⟧») отказала.",
        "Они идут первыми! ⟦PERSON Фризен⟧\n",
        "Ушли двое (⟦PERSON Зейналова⟧, ⟦PERSON Поздняк⟧).",
        "[03.09.2025 08:54] ⟦PERSON Фируз⟧: забрали",
        "Взять поручительство г-на ⟦PERSON Вана⟧.",
        "спасибо, ⟦PERSON олег⟧, всё получил",
        "и еще по авансовому. ⟦PERSON османову⟧ перевели 40 тыс",
        "Вложения: Паспорт_⟦PERSON Ершов⟧.pdf, ⟦PERSON Ivanov⟧_CV.pdf",
        "Выдано: ⟦PERSON Ветрова⟧ 20 л",
        "Арендатор ________ (⟦PERSON Соболь⟧)",
        "Приходил мастер по имени ⟦PERSON Руслан⟧.",
    ],
)
def test_a_lone_name_goes(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "| № | Заёмщик |\n|---|---|\n| 1 | ⟦PERSON Колесник Нина Ильинична⟧ |",
        "| ФИО | Сумма |\n|---|---|\n| ⟦PERSON Мастер Нина Ильинична⟧ | 5 |",
        "[^c1]: ⟦PERSON buh_02⟧: сумму проверить",
        "{'last_name': '⟦PERSON Грач⟧', 'company': '⟦ORG Ромашка⟧', 'city': 'Москва'}",
        "ФИО: ⟦PERSON Капуста Ия⟧",
        "| Фамилия | Имя | Отчество |\n|---|---|---|\n| ⟦PERSON Мороз⟧ | ⟦PERSON Вера⟧ | ⟦PERSON Ильинична⟧ "
        "|",
        "| Ответственный | Срок |\n|---|---|\n| ⟦PERSON Соловей⟧ | 5 мая |",
    ],
)
def test_a_field_or_a_column_makes_a_name(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Надежда на скорую оплату есть.",
        "Вера в успех важна.",
        "Генеральный директор подписал приказ.",
        "Покупатель оплачивает Товар в течение трёх дней.",
        "Диагноз: болезнь Паркинсона, стол № 5 по Певзнеру.",
        "Реализовал алгоритм Дейкстры.",
        "Обои Камилла беж. 1,06х10м",
        "Завод имени Лихачёва закрыт, и т. д.",
        "Ф.И.О. и подпись, М.П.",
        "Служебная Лада Веста.",
        "Проживает: Уфа",
        "Поезд идёт в Киров через Владимир.",
        "Окончил университет им. адм. Г.И. Невельского",
        "Московская обл., Ленинский г.о., г. Видное",
        "Подписка Контур.Экстерн на 12 мес.",
        "Навыки: 1С 8.3, Консультант Плюс, Excel",
        "Настраивал Яндекс Директ",
        "Дольщик уплачивает Застройщику Цену Договора.",
        "Товар;Кол-во\nЧай Принцесса Нури;10",
    ],
)
def test_an_ordinary_word_stays(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Сторож ⟦PERSON Мороз Пётр Ильич⟧ ушёл. Позвоните ⟦PERSON Морозу⟧, на улице мороз.",
        "Юрист ⟦PERSON Кораблёв Дмитрий⟧, подпись: ⟦PERSON Korablev⟧.",
    ],
)
def test_found_once_is_hidden_everywhere(case):
    assert marked(case) == case


def test_in_a_register_of_names_in_capitals_a_stray_part_goes_too():
    rows = "".join(f"{number} ⟦PERSON ЛОБОВ ИВАН ИЛЬИЧ⟧ 500,00\n" for number in range(25))
    case = f"АКТ\n{rows}⟦PERSON ПЛАСТ⟧ 12,00\nИТОГО 9,00"
    assert marked(case) == case
