"""A value found once is hidden wherever else it stands."""

import pytest

from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.link.known import Known
from pii_ingest.mask.link.known_firms import _FEW_FIRMS
from pii_ingest.mask.masker import Masker
from pii_ingest.mask.records import Entry, apply
from pii_ingest.mask.settings import Settings
from pii_ingest.mask.text.passage import Passage

FIRMS = [
    ("ORG", "Северный ветер", "долг ⟦Северного ветра⟧, а дул северный ветер"),
    ("ORG", "Техноком", "в ⟦Технокоме⟧ и ⟦Technocom⟧"),
    ("ORG", "Ozon Tech", "работал в ⟦Озон Тех⟧"),
    ("ORG", "Альфа-Строй", "⟦Альфа Строй⟧ и ⟦Alfa-Stroy⟧"),
    ("ORG", "Ремтехмонтаж", "счёт ⟦Рем тех Монтаж⟧"),
    ("ORG", "Тихоокеанская сбытовая компания", "акции ⟦ТСК⟧"),
    ("ORG", "Ока", "договор с «⟦Окой⟧»"),
]


def with_marks(known, case):
    text = case.replace("⟦", "").replace("⟧", "")
    spans = {(one.start, one.end) for one in known.mentions(Passage(text))}
    whole = sorted(a for a in spans if not any(b != a and b[0] <= a[0] and a[1] <= b[1] for b in spans))
    return apply(text, [(start, end, f"⟦{text[start:end]}⟧") for start, end in whole])


@pytest.mark.parametrize(
    ("type_", "value", "case"),
    [
        *FIRMS,
        ("PERSON", "Вера Мороз", "позвоните ⟦Морозу⟧, на улице мороз, а вот и ⟦вера мороз⟧"),
        ("PERSON", "Кораблёвой Юлии", "⟦Кораблёва⟧, она же ⟦Korableva⟧"),
        ("PERSON", "В.Н. Тамбов", "⟦Тамбов⟧ уехал в Тамбов"),
        ("SECRET", "Qw1!x9", "Повторяю, ⟦Qw1!x9⟧ и всё."),
        ("SECRET", "!a7#", "это ⟦!a7#⟧."),
        ("SECRET", "4821", "ещё раз ⟦4821⟧, сумма 4821 руб., номер 14821, 12.4821"),
        ("INN", "7715990215", "ON_NSCHFDOPPR_2BM-⟦7715990215⟧771501001_2BE⟦7715990215⟧.xml"),
        ("KPP", "771501001", "7715990215⟦771501001⟧"),
        ("PHONE", "8 (912) 345-67-89", "⟦89123456789⟧; ⟦912 345 67 89⟧; 19123456789"),
        ("TG", "@ivan", "пишите ⟦@ivan⟧"),
        ("ADDRESS", "ул. Вахова, д. 31", "в ⟦доме №5 по улице Вахова⟧ и на ул. Мира"),
        ("ADDRESS", "Ропшинское шоссе, 6", "на ⟦Ропшинском шоссе⟧"),
        ("OTHER", "зарница", "По ⟦зарнице⟧ вопросов нет."),
        ("OTHER", "К-204", "изделие ⟦к-204⟧, оно же ⟦К204⟧"),
        ("OTHER", "Юг", "проект ⟦Юг⟧"),
        ("OTHER", "нет", "вопросов нет"),
    ],
)
def test_another_mention_is_found(type_, value, case):
    assert with_marks(Known([Entry(type_, value, "", 1)]), case) == case


def test_a_firm_is_found_among_more_than_are_declined_at_once():
    names = [f"Шхуна {number}" for number in range(_FEW_FIRMS)] + [name for _, name, _ in FIRMS]
    for _, _, case in FIRMS:
        assert with_marks(Known(Entry("ORG", name, "", 1) for name in names), case) == case


def test_whatever_a_mapping_holds_is_hidden_under_the_same_label():
    mapping = Mapping()
    first = Masker(Settings(ner=False, always_mask=("Зарница",)), mapping)
    first.mask("Проект зарница, ООО «Тверские склады» (ООО «ТС»), адрес: 170100, г. Тверь, ул. Мира, д. 5")
    later = Masker(Settings(ner=False, types=("PHONE",)), mapping).mask("По зарнице пишет ТС из 170100.")
    assert later.text == "По {{OTHER_1}} пишет {{ORG_1}} из {{POSTCODE_1}}."
