"""Requisites, papers, contacts and secrets in every spelling, and the numbers that must stay."""

import pytest

from support.marks import marked


@pytest.mark.parametrize(
    "case",
    [
        "ИНН ⟦INN 7707654321⟧ КПП ⟦KPP 770701001⟧",
        "ИНН⟦INN 7707654321⟧",
        "ИНН/КПП ⟦INN 7707654321⟧/⟦KPP 770701001⟧",
        "ИНН ⟦INN 77 07 65 43 21⟧",
        "ИНН ⟦INN 77076\n54321⟧",
        "ПлательщикРасчСчет=⟦ACCOUNT 40702810900000012⟧",
        "| Поставщик | тел. нет |\n|---|---|\n| Адрес | ИНН ⟦INN 5904008228⟧, КПП ⟦KPP 590401001⟧ |",
        "ОГРНИП ⟦OGRN 312366819400057⟧",
        "р/с ⟦ACCOUNT 40702810900000012345⟧, БИК ⟦BIK 044525999⟧",
        "Карта ⟦CARD 2200 0000 1234 5678⟧",
        "Карта ⟦CARD 2200 0000 1234 5678 901⟧",
        "СНИЛС ⟦SNILS 123-456-789 00⟧",
        "| ФИО | ИНН |\n|---|---|\n| нет | ⟦INN 770765432101⟧ |",
        "мой инн ⟦INN семь семь ноль семь шесть пять четыре три два один⟧",
        "Перевод ⟦CARD 4276****8812⟧",
        "Account No. ⟦ACCOUNT 3545 1234 5678⟧",
        "Мастер\t⟦SNILS 167 930 215 88⟧",
    ],
)
def test_a_requisite_goes(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Паспорт ⟦PASSPORT 45 08 123456⟧, выдан ⟦PASSPORT ОВД района Сокол г. Москвы⟧ ⟦PASSPORT 12.03.2009⟧",
        "паспорт серия ⟦PASSPORT 4508 № 123456⟧, код подразделения ⟦PASSPORT 770-045⟧",
        "п-т ⟦PASSPORT 5004 718263⟧ выд. ⟦PASSPORT ОВД г. Бердска⟧ ⟦PASSPORT 17.06.2004⟧",
        "| Паспорт | ⟦PASSPORT 85 12 407319⟧, ⟦PASSPORT ОУФМС г. Тулы⟧, ⟦PASSPORT 04.10.2012⟧, ⟦PASSPORT "
        "080-001⟧ |",
        "паспорт ⟦PASSPORT 80 16 438902⟧, выданный ⟦PASSPORT УФМС по Удмуртской\nРеспублике⟧",
        "ИКЗ ⟦DOCUMENT 253770765432177070100100120011051244⟧",
        "passport_series: ⟦PASSPORT 4510⟧, passport_number: ⟦PASSPORT 123456⟧",
        "др ⟦BIRTHDATE 18.01.89⟧\n[12.05.2025 10:26] принято",
        "тягач ⟦DOCUMENT 482 ABK 14⟧",
        "Водительское удостоверение ⟦DOCUMENT 77 АВ 123456⟧",
        "Полис ОМС ⟦DOCUMENT 7700000012345678⟧",
        "Свидетельство о рождении ⟦DOCUMENT II-МЮ № 654321⟧",
        "Автомобиль ⟦DOCUMENT А123ВС 777⟧, VIN ⟦DOCUMENT XTA21099043512345⟧",
        "Участок ⟦DOCUMENT 50:20:0010203:456⟧, дело № ⟦DOCUMENT А40-12345/2025⟧",
        "Дата рождения: ⟦BIRTHDATE 5 марта 1984⟧ года",
        "⟦PERSON Зотова Инна⟧, ⟦BIRTHDATE 1984⟧ г.р.",
        "Мой паспорт для договора ⟦PASSPORT 8512 №470396⟧.",
        "⟦PERSON Лобов Иван Ильич⟧\t⟦BIRTHDATE 14.02.1987⟧\t65000\n⟦PERSON Зотова Инна⟧\t⟦BIRTHDATE "
        "01.03.1990⟧\t70000",
        "Серия;Номер;Дата выдачи\n⟦PASSPORT 7809⟧;⟦PASSPORT 345612⟧;⟦PASSPORT 12.05.2009⟧",
        "Дата выдачи: ⟦PASSPORT 20.08.2015⟧\nКем выдан: ⟦PASSPORT ГУ МВД по г. Москве⟧",
        "Участник ЭДО ⟦DOCUMENT 2BM-7604123458-760401001-201501120345678901234⟧",
        "Контракт ⟦DOCUMENT 3771234567124000012⟧",
        "Апелляционное определение № ⟦DOCUMENT 33-4512/2024⟧",
        "Постановление № ⟦DOCUMENT 18810576240312012345⟧",
        "Удостоверение адвоката № ⟦DOCUMENT 1045⟧",
        "Алименты по и/л ⟦DOCUMENT ВС № 012345678⟧",
        "Сертификат: ⟦DOCUMENT 01D8 A4F2 00C3 AE91 4B7D 55E1 0A2B 3C4D⟧",
        "Дата рождения ⟦BIRTHDATE 08 . 12 . 1996⟧",
        "Дата рождения ⟦BIRTHDATE 2 4 0 6 1 9 9 7⟧",
        "DOB ⟦BIRTHDATE 02NOV79⟧",
        "дочери, родившейся ⟦BIRTHDATE 17.08.2014⟧",
        "Паспорт выдан ⟦PASSPORT МВД по Республике Саха (Якутия)⟧",
        "По полису ⟦DOCUMENT ХХХ 0418273659⟧ 400 000 руб.",
        "ЛМК ⟦DOCUMENT 30471852⟧",
        "д.р.⟦BIRTHDATE 12.03.1980⟧",
        "Date of birth: ⟦BIRTHDATE 17-Nov-1988⟧",
        "BDAY:⟦BIRTHDATE 19850412⟧",
        "дата рождения ⟦BIRTHDATE шестое ноль девятое восемьдесят пятого⟧",
        "⟦PASSPORT 60 05 714 928⟧, ⟦PASSPORT ОВД г. Шахты⟧, ⟦PASSPORT 21.07.2004⟧, ⟦PASSPORT 612-047⟧",
        '{"series": "⟦PASSPORT 9016⟧", "number": "⟦PASSPORT 207458⟧"}',
        "Билет, пассажир взрослый, док. ⟦PASSPORT 2915640873⟧",
        "удостоверение стропальщика № ⟦DOCUMENT 2417-С⟧",
    ],
)
def test_a_paper_goes(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Тел. ⟦PHONE +7 (900) 555-01-42⟧ или ⟦PHONE 89005550143⟧",
        "Звоните ⟦PHONE +49 30 5550 1420⟧",
        "тел. ⟦PHONE (4912) 70-38-14⟧",
        "Почта ⟦EMAIL 79005550142@example.net⟧, ник ⟦TG @inna_zot⟧",
        "Профиль ⟦URL https://example.org/in/zotova⟧, сайт ⟦URL пример-снаб.рф⟧.",
        "⟦TG n.ilgacheva⟧: расчёт готов",
        "брат ⟦PHONE +998 91 672 30 48⟧\n13. Откуда узнали",
        "куратор, ⟦PHONE 812 449 30 76⟧.",
        "тел. ⟦PHONE +7 495 118-42-73⟧, доб. 215",
        "Сервер ⟦IP 192.168.10.42⟧ недоступен.",
        "GitHub: ⟦TG akim92⟧",
        "HackTheBox: ⟦TG ak1m⟧, TryHackMe: ⟦TG ak1m99⟧",
        "Логин в 1С: ⟦TG buh_zotova⟧",
        "Instagram ⟦TG @inna.zotova⟧",
        "сайт ⟦URL lider76.рф⟧",
        "От ⟦PHONE +7 915 ***-12-45⟧",
        "⟦EMAIL k.zotova@\npochta.ru⟧",
        "Исп. ⟦PERSON Зотова И.П.⟧, ⟦PHONE 4-17-82⟧",
    ],
)
def test_a_contact_goes(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Пароль: ⟦SECRET Osen!7294kz⟧",
        "API_KEY=⟦SECRET sk-test0000aaaa1111bbbb2222⟧",
        "export PGPASSWORD='⟦SECRET Lift_2019#ptz⟧'",
        "Кодовое слово: ⟦SECRET василёк⟧",
        "Доступ в клиент-банк: ⟦TG zotova76⟧ / ⟦SECRET Qw12!zxc9⟧",
        "<Password>⟦SECRET Gx4!mramor72⟧</Password>",
        "Код калитки ⟦SECRET 19К4471⟧.",
    ],
)
def test_a_secret_goes(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Артикул 7707083893, штрихкод 4607001234562",
        "Сумма 8 900 000 000 руб., аванс 7707083893,00",
        "Счёт № 418 от 12.03.2025, приказ № 143-к, вх. № 2025/1184",
        "Пункт 4.2.11.1 договора, ГОСТ 12345-2020",
        "строка 79-5\n27.12.2023 866518,45",
        "Форма по КНД 1175018",
        "Зарегистрировано в реестре: № 74/118-н/74-2025-3-612.",
        "Пароль нужно менять каждый месяц.",
        "Паспорт предъявлен.\nМесяц Код Доход\n09 2000 210000.00",
        "принято на 7 400 000\n30.07 Оплата",
        "Без права передоверия, ст. 187-189 ГК РФ",
        "Номер кузова не читается, пробег 214 380",
    ],
)
def test_an_ordinary_number_stays(case):
    assert marked(case) == case
