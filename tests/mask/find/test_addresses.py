"""An address goes from the street to the flat; the city stays."""

import pytest

from support.marks import marked


@pytest.mark.parametrize(
    "case",
    [
        "⟦ADDRESS 390047⟧, г. Рязань, ⟦ADDRESS ул. Мира, д. 5, корп. 2, кв. 17⟧",
        "Адрес: Тула, ⟦ADDRESS Садовая, 12-5⟧",
        "Рязань г, ⟦ADDRESS Куйбышевское ш, дом № 41, литера Б, помещ. Н12⟧, тел. нет",
        "г. Самара, ⟦ADDRESS промзона № 2, проезд Химиков, стр. 7⟧.",
        "Иркутск, ⟦ADDRESS м/н Университетский 84-17⟧",
        "Живёт на ⟦ADDRESS улице Академика Королёва в доме 4⟧.",
        "Офис у нас на ⟦ADDRESS Уральской сто сорок четыре⟧, удобно?",
        "мы переехали, теперь ⟦ADDRESS 2-й южнопортовый 18 стр 4⟧",
        "⟦ADDRESS 090005⟧, РК, г. Уральск, ⟦ADDRESS ул. Датова, 36/1⟧",
        "г. Владикавказ, ⟦ADDRESS Черменское ш., 8-й км⟧",
        "⟦ADDRESS мкр. Солнечный, д. 6⟧, Белгородская обл., ⟦ADDRESS 309502⟧",
        "пишите на ⟦ADDRESS Ригачина 44б-7⟧",
        "Home: ⟦ADDRESS Apt 92, 37/1 Ulitsa Mira⟧, Omsk ⟦ADDRESS 644043⟧",
        "уфа ⟦ADDRESS улица менделеева сто сорок пять⟧ прямо у входа",
        "Тюмень, ⟦ADDRESS проезд Геологов, 37 – 58⟧",
        "стоит на ⟦ADDRESS бекетова 38 к2⟧ во дворе",
        "Почтовый адрес: г. Тверь, ⟦ADDRESS а/я 40⟧",
        "Место рождения: ⟦ADDRESS пос. Лесной Рязанской области⟧",
        "Дата и место рождения: ⟦BIRTHDATE 28.08.1986⟧, ⟦ADDRESS пос. Лесной⟧",
        "Съезжу к ним на ⟦ADDRESS Ирчи Казака 112⟧, там склад",
        "г. Тула, ⟦ADDRESS Промзона-2, стр. 5⟧",
    ],
)
def test_an_address_goes(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Площадь склада 540 кв. м, линия 2 остановлена.",
        "Цена квартиры 6 900 000 рублей.",
        "Отчёт за 3 квартал 2025 года, г. Москва.",
    ],
)
def test_a_look_alike_stays(case):
    assert marked(case) == case
