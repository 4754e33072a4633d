import re

import pytest

from pii_ingest.mask.corrected import HIDE, KEEP, RETYPE, CorrectedMasker, Correction
from pii_ingest.mask.restore.text import restore
from pii_ingest.mask.settings import Settings

OLGA = "Мухина Ольга Павловна"


def masked(text, corrections, **settings):
    """A correction is an action, a value, a type, and which of the value's places it means: None is all."""
    masker = CorrectedMasker(Settings(ner=False, **settings))
    masker.corrections = [
        Correction(action, value, type_, is_everywhere=True)
        if place is None
        else Correction(action, value, type_, (list(re.finditer(re.escape(value), text))[place].span(),))
        for action, value, type_, place in corrections
    ]
    result = masker.mask(text).text
    assert restore(result, masker.mapping).text == text
    return re.sub(r"\{\{|\}\}", "", result)


@pytest.mark.parametrize(
    ("text", "corrections", "expected"),
    [
        ("ангар, ангара нет", [(HIDE, "ангар", "OTHER", None)], "OTHER_1, OTHER_1 нет"),
        ("бункер и бункер", [(HIDE, "бункер", "OTHER", 1)], "бункер и OTHER_1"),
        (f"{OLGA} и {OLGA}", [(KEEP, OLGA, "", 0)], f"{OLGA} и PERSON_1"),
        ("ООО «Кедрон», у Кедрона", [(KEEP, "Кедрон", "", None)], "ООО «Кедрон», у Кедрона"),
        ("ООО «Кедрон», у Кедрона", [(RETYPE, "Кедрон", "OTHER", None)], "ООО «OTHER_1», у OTHER_1"),
        # Hiding beats keeping, but for a place that the user points at afterwards.
        ("ангар", [(HIDE, "ангар", "OTHER", None), (KEEP, "ангар", "", None)], "OTHER_1"),
        ("бункер, бункер", [(HIDE, "бункер", "OTHER", None), (KEEP, "бункер", "", 1)], "OTHER_1, бункер"),
        (OLGA, [(KEEP, OLGA, "", 0), (HIDE, OLGA, "PERSON", None)], "PERSON_1"),
        # What is hidden already keeps its type, and no letter of it comes back.
        ("ООО «Кедрон»", [(HIDE, "Кедрон", "OTHER", None)], "ООО «ORG_1»"),
        (f"вот {OLGA}", [(HIDE, "вот Мухина", "OTHER", 0)], "OTHER_1 PERSON_1"),
        # A label never spans cells.
        (
            "| а | б |\n|---|---|\n| раз | два |",
            [(HIDE, "раз | два", "OTHER", 0)],
            "| а | б |\n|---|---|\n| OTHER_1 | OTHER_2 |",
        ),
    ],
)
def test_corrections_apply_in_their_order(text, corrections, expected):
    assert masked(text, corrections) == expected


def test_what_the_settings_always_mask_cannot_be_kept():
    corrections = [(RETYPE, "ангар", "ORG", 0), (KEEP, "ангар", "", 0)]
    assert masked("ангар", corrections, always_mask=("ангар",)) == "ORG_1"


def test_the_leak_gate_knows_a_word_that_was_hidden_everywhere():
    masker = CorrectedMasker(Settings(ner=False))
    masker.corrections = [Correction(HIDE, "Сакура", is_everywhere=True)]
    masker.mask("проект Сакура")
    assert [finding.type for finding in masker.survivors("<title>Сакура</title>")] == ["OTHER"]


@pytest.mark.parametrize(
    ("text", "selected", "name"),
    [
        ("Купили у Лидера.", "Лидера", "Лидер"),
        ("Договор с Красной Зарёй.", "Красной Зарёй", "Красная Заря"),
        ("Счёт от Центра посуды.", "Центра посуды", "Центр посуды"),
        ("Звонили из Ромашки.", "Ромашки", "Ромашки"),  # it may be a plural
        ("Кафе «Победы» закрыто.", "Победы", "Победы"),
        ("Счёт выставила Веста.", "Веста", "Веста"),
    ],
)
def test_a_firm_that_is_selected_in_another_case_restores_in_the_nominative(text, selected, name):
    masker = CorrectedMasker(Settings(ner=False))
    masker.corrections = [Correction(HIDE, selected, "ORG", is_everywhere=True)]
    assert restore(masker.mask(text).text, masker.mapping).text == text
    assert restore("ООО «{{ORG_1}}»", masker.mapping).text == f"ООО «{name}»"
