"""Values that have a form of their own, and code that only looks like them."""

import pytest

from support.marks import marked


@pytest.mark.parametrize(
    "case",
    [
        'пароль: ⟦SECRET Qwerty12"x9⟧',
        f"<password>⟦SECRET {'aZ3k9' * 300}⟧</password>",
        'user = load(); port = get(); password = "⟦SECRET letmein⟧"; connect(port)',
        "⟦PASSPORT PNRUSZOTOVA<<INNA<7R9EVNA<<<<<<<<<<<<<<<<<<<⟧\n"
        "⟦PASSPORT 4511234564RUS8104034F<<<<<<<2100415770004<52⟧",
        "Оплата прошла с ⟦CARD 3751 940826 31746⟧ вчера.",
        "ЕНП ⟦DOCUMENT 7754310842000123⟧",
        "УФК по Тульской области, ⟦BIK 017003983⟧, ⟦ACCOUNT 40102810445370000059⟧",
        "для закупки №⟦DOCUMENT 0373100000123000045⟧",
        "tg ⟦TG zveresk⟧",
        r"\href{⟦URL https://github.com/zveresk⟧}{\underline{⟦TG zveresk⟧}} ⟦PHONE 8-953-555-27-70⟧ $|$",
        "родилась ⟦BIRTHDATE 14.ноября 2012⟧, а брат ⟦BIRTHDATE 3мая2015⟧ г.р.",
        "пасп ⟦PASSPORT 14 09 №963 021⟧ выд ⟦PASSPORT 11.03.10⟧",
        "Резюме: ⟦URL https://hh.ru/resume/12ab34cd\n56ef7890abcd⟧ и ⟦URL https://x.ru/a_(b)_zotova⟧",
        "Код: ⟦URL https://github.com/zotova/project⟧\nPython3 и SQL",
        "Наш сайт ⟦URL КЕДРОН.РФ⟧",
        "Оплачено картой ⟦CARD 6390 0251 9004 1292 07⟧.",
        "НАВЫКИ\nSQL\n⟦PERSON ВЕРА\nКАМЫШ⟧\n\nОПЫТ РАБОТЫ",
        "password: '⟦SECRET ab\"cd 12⟧'",
        "| Должник | Долг |\n|---|---|\n| ⟦ORG Уют⟧ | 100 |\n| ⟦ORG Три кита⟧ | 300 |\n| Итого | 400 |",
        "Тверь ❖ ⟦PHONE 8•926•555•70•25⟧",
        "15 000,00 ⟦PERSON Шухрат Анварович Т⟧ доставка",
        "⟦PERSON ВасилисаЧерноус⟧\niOS-разработчик",
        "| ФИО | ⟦PERSON Зотова Инна Павловна⟧ |\n|---|---|\n| Стаж | 12 |\n| Семья | 2 |",
        "## Attachment: ⟦PERSON ivanov⟧_pasport.pdf",
    ],
)
def test_it_goes(case):
    assert marked(case) == case


@pytest.mark.parametrize(
    "case",
    [
        "Смотри README.md, вызов logger.info(x), поле user.name, картинка icon@2x.png.",
        "@pytest.fixture\npassword = models.CharField(max_length=128)",
        "@property\ndef size(self):\n    found = match.group\n    return len(self.data)",
        "Answer briefly. Keep every label as it is, and reply in Russian.",
    ],
)
def test_code_and_english_stay(case):
    assert marked(case) == case
