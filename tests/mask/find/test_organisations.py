"""Companies go; state bodies, universities, software and goods stay."""

import pytest

from support.marks import marked


@pytest.mark.parametrize(
    "case",
    [
        "Поставщик ООО «⟦ORG Вектор-Снаб⟧» отгрузил товар.",
        'Общество с ограниченной ответственностью "⟦ORG Тёплый дом⟧"',
        "Оплата в ООО ⟦ORG Северный ветер⟧ за май.",
        "| ⟦ORG Ольха⟧ ООО | 500,00 |",
        "Счёт открыт в ⟦ORG Сбербанке⟧.",
        "И в ⟦ORG Ока-банке⟧ овердрафт выбран.",
        "Договор с компанией ⟦ORG Лучезар⟧ расторгнут.",
        "Работал на ⟦ORG Закамском заводе прицепной техники⟧.",
        "Заказала в аптеке ⟦ORG Ангарафарма плюс⟧ вчера.",
        "Проект для ⟦ORG Medorvo GmbH⟧ сдан.",
        "Отправитель: ⟦ORG Hengda Tools Co., Ltd⟧",
        "Купили «⟦ORG Вязьма Онлайн⟧» и «⟦ORG Седьмая волна⟧».",
        "Банк: ⟦ORG Нижневолжский Агрокредит⟧ (ПАО)",
        "Вела магазин детской одежды ⟦ORG Умка и Ко⟧.",
        "покупка 540.00 ⟦ORG GADGETLAVKA⟧ MOSCOW RUS",
        "Гарантию взяли в банке ⟦ORG Катунь⟧.",
        "Ждём справку из ⟦ORG Камаэнергоремонта⟧.",
        "| ⟦ORG ЧЕПЕЦКГОФРА⟧ ООО Договор 7/26 |",
        "Автотехцентр «⟦ORG Шатун и Ко⟧» выставил счёт.",
        "⟦ORG Камский логистический оператор⟧, АО (далее «⟦ORG КЛО⟧»)",
        "Частная школа «⟦ORG Ступени знания⟧»",
        "Нет. ⟦ORG Кубаньлит⟧ отгрузку остановил.",
        "ООО «⟦ORG Финтерра Софт⟧» выиграло. У ⟦ORG Финтерры⟧ лучшая цена.",
    ],
)
def test_a_company_goes(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Иск подан в Арбитражный суд Самарской области.",
        "Окончил Казанский федеральный университет и СПбГАСУ.",
        "Копия направлена в Госжилинспекцию и ФНС России.",
        "Согласно ст. 309 ГК РФ и Трудовому кодексу.",
    ],
)
def test_a_public_body_stays(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Опыт работы\n\n2019 — 2023\n⟦ORG Ладога Трейд⟧\nГлавный бухгалтер",
        "Опыт работы\nс 2021 по н.в. ⟦ORG ямалпромкаркас⟧, вахта",
        "Навыки: Python, PostgreSQL, Docker, 1С:ERP, Excel, Power BI",
    ],
)
def test_an_employer_goes_and_skills_stay(case):
    assert marked(case, "resume") == case


@pytest.mark.parametrize(
    "case",
    [
        "| Контрагент | Сумма |\n|---|---|\n| ⟦ORG Добрая пекарня⟧ | 100,00 |",
        "От поставщика ⟦ORG Южная кровля⟧ нет УПД.",
        "| Товар | Цена |\n|---|---|\n| Сыр «Российский» | 500,00 |\n| Ноутбук Lenovo ThinkPad | 90 000,00 |",
        "Товар: масло Лукойл Авангард 10W-40, 4 шт.",
    ],
)
def test_a_counterparty_goes_and_goods_stay(case):
    assert marked(case, "accounting") == case
