import json
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pii_ingest.mask.restore.text import restore
from support.marks import marked, masker


@pytest.mark.parametrize(
    "case",
    [
        '<АдрРФ Индекс="⟦ADDRESS 107140⟧" Город="Москва" Улица="⟦ADDRESS Лесная⟧" Кварт="⟦ADDRESS 45⟧"/>',
        '<Подписант><ФИО Фамилия="⟦PERSON Подписант⟧" Имя="⟦PERSON Ия⟧"/></Подписант>',
        '<Св НаимОрг="ООО &quot;⟦ORG Луг⟧&quot;" ИННЮЛ="⟦INN 7700123451⟧" СумНал="7700000016"/>',
        "<Поле><Тип>Квартира</Тип><Значение>⟦ADDRESS 45⟧</Значение></Поле>",
        '<Поле Имя="Квартира">⟦ADDRESS 45⟧</Поле>',
        "<Свойство><Имя>Цвет</Имя><Значение>белый</Значение></Свойство>",
        "<a><!-- ⟦PERSON Ветрова Анна⟧ --><b><![CDATA[<Кварт>⟦ADDRESS 7⟧</Кварт>]]></b></a>",
        '{"passport": {"series": ⟦PASSPORT 4509⟧, "number": "⟦PASSPORT 123456⟧"}, "СумЗаКв": 123456}',
        '{"last_name": "⟦PERSON Мороз⟧"}\n{"last_name": "⟦PERSON Заяц⟧"}',
        '<Документ Вид="Паспорт гражданина РФ" Серия="⟦PASSPORT 4509⟧" Номер="⟦PASSPORT 123456⟧"/>',
        '[["Сумма", null, "Квартира"], [14, null, ⟦ADDRESS 12⟧]]',
        '{"⟦PERSON Ветрова Анна⟧": 5000}',
        'Заявка:\n\n{"body": "{\\"flat\\": \\"⟦ADDRESS 12⟧\\"}"}\n\nПринял ⟦PERSON Громов И. П.⟧',
    ],
)
def test_a_value_is_read_under_its_name(case):
    assert marked(case) == case


def test_a_bare_name_beside_a_surname_is_the_same_person():
    masked = masker().mask('{"surname": "Заяц", "name": "Ян", "patronymic": "Ильич"}').text
    assert set(json.loads(masked).values()) == {"{{PERSON_1}}"}


_VALUES = st.sampled_from(
    [
        *("Ветрова Анна", 'ООО "Луг & Ко"', "ул. Лесная,\nд. 5 | кв. 4", "+7 912 555-01-42", "a@lug.ru\\"),
        *(
            "<b>Громов</b>",
            '{"inn": 7700123451}',
            "https://lug.ru/?a=1&b=2",
            " ",
            7700123451,
            79125550142,
            -1.5,
        ),
    ]
)
_NAMES = st.sampled_from(["inn", "phone", "Фамилия", "НаимОрг", "Улица", "name", "value", "Ветрова"])
_TREES = st.dictionaries(
    _NAMES, st.recursive(_VALUES, lambda inner: st.dictionaries(_NAMES, inner), max_leaves=6)
)


def _element(name, tree):
    element = ElementTree.Element(name)
    if not isinstance(tree, dict):
        element.text = str(tree)
        element.set(name, str(tree))
    else:
        element.extend(_element(*member) for member in tree.items())
    return element


@settings(max_examples=40)
@given(_TREES)
def test_masked_markup_is_valid_and_comes_back_whole(tree):
    xml = ElementTree.tostring(_element("{https://lug.ru/schema}a", tree), "unicode")
    for text, parse in ((json.dumps(tree, ensure_ascii=False), json.loads), (xml, ElementTree.fromstring)):
        masking = masker()
        masked = masking.mask(text).text
        parse(masked)
        assert "Ветрова" not in masked
        assert restore(masked, masking.mapping).text == text
