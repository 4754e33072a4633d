"""However a value is spelt, the rules read it plainly, and the label covers all of its spelling."""

import pytest

from pii_ingest.mask.text.shadow import Shadow
from support.marks import marked, masker


@pytest.mark.parametrize(
    "case",
    [
        "GET /lead?email=⟦EMAIL lidia.karp%40example.ru⟧&page=2",
        "name=⟦PERSON %D0%9B%D0%B8%D0%B4%D0%B8%D1%8F%20%D0%9A%D0%B0%D1%80%D0%BF%D0%BE%D0%B2%D0%B0⟧ 200",
        r"в журнале: ⟦PERSON \u041b\u0438\u0434\u0438\u044f \u041a\u0430\u0440\u043f\u043e\u0432\u0430⟧",
        "q=⟦PERSON %D0%9B%D0%B8%D0%B4%D0%B8%D1%8F+%D0%9A%D0%B0%D1%80%D0%BF%D0%BE%D0%B2%D0%B0⟧&page=2",
        "клиент \x1b[1;32m⟦PERSON Зотова⟧\x1b[0m ждёт",
        r"\name{⟦PERSON Г.\,А.~Штерн⟧} \phone{⟦PHONE +7~(903)~555~47~26⟧}",
        "ООО &laquo;⟦ORG &#1051;&#1091;&#1095;⟧&raquo;",
        "П Р И К А З Ы В А Ю:\nНазначить ⟦PERSON К а р п у х и н у  Л и д и ю  П а в л о в н у⟧ бухгалтером.",
        "Принять ⟦PERSON К а р п о в а О л е г а И л ь и ч а⟧ на работу.",
        "Заявитель⟦PERSON ПолозоваИринаСергеевна⟧проситвернуть деньги.",
        "исполнительное\nпроизводство № ⟦DOCUMENT 45871/23⟧; история<br>болезни  № ⟦DOCUMENT 4471/24⟧",
        "паспорт ⟦PASSPORT 45 12 No 345678⟧",
        "ИНН ___⟦INN 7701234560⟧___, директор______⟦PERSON Зотова И.П.⟧____",
        "ИНН ⟦INN 77О12З4560⟧",
        "Подписал ⟦PERSON Ветров⟧¹ лично.",
        "Подписал ⟦PERSON Вет\x0fров Семён⟧ лично.",
        "> От: ⟦PERSON Кравец Оксана⟧\n> ⟦PERSON Артём Борисович⟧, за вами долг.",
    ],
)
def test_a_value_goes_in_any_spelling(case):
    assert marked(case) == case


def test_a_hyphen_after_a_glued_name_starts_no_word():
    assert "Сергеевна" not in masker().mask("Подписала ИринаСергеевна-заместитель.").text


@pytest.mark.parametrize(
    "text", ["я и в дом", "ЗАЯЦ О И", "12  13", "a__b ______ c", "100%20", "N15", "А123ОО77"]
)
def test_what_only_looks_like_an_odd_spelling_is_read_as_it_stands(text):
    assert Shadow(text).text == text
