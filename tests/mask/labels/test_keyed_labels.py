"""With a key, a label follows from the value alone."""

import re

import pytest

from pii_ingest.mask.masker import Masker
from pii_ingest.mask.settings import Settings

KEY = b"0123456789abcdef" * 2


def keyed(text, key=KEY):
    return [replacement.text for replacement in Masker(Settings(), label_key=key).mask(text).replacements]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Лобов Иван Сергеевич пришёл.", "Передайте Ивану Сергеевичу Лобову."),
        ("ООО «Северная верфь»", 'долг ООО "СЕВЕРНОЙ ВЕРФИ"'),
        ("+7 900 555-01-42", "тел. 8 (900) 555-01-42"),
        ("Inna@Example.net", "почта inna@example.net"),
        ("ИНН 7707654321", "ИНН: 77 07 654321"),
    ],
)
def test_a_value_has_one_label_in_every_text(one, other):
    (label,) = keyed(one)
    assert re.fullmatch(r"\{\{[A-Z]+_[0-9a-f]{12}\}\}", label)
    assert keyed(other) == [label]
    assert keyed(one, KEY[::-1]) != [label]


def test_a_numbered_mapping_is_continued_with_keyed_labels():
    numbered = Masker(Settings())
    numbered.mask("Лобов Иван Сергеевич")
    masked = Masker(Settings(), numbered.mapping, KEY).mask("Лобов Иван Сергеевич").text
    assert [masked] == keyed("Лобов Иван Сергеевич")
    assert list(numbered.mapping.labels) == ["{{PERSON_1}}", masked]


def test_a_partial_name_differs_from_text_to_text():
    assert keyed("Спроси у Лобова.") != keyed("Узнай у Лобова.")


def test_the_normal_form_has_not_changed():
    """Users compare these across releases. If this fails, the change needs a new NORMAL_FORM."""
    text = "Лобов Иван Сергеевич, ООО «Северная верфь», +7 900 555-01-42, ИНН 7707654321"
    assert keyed(text) == [
        "{{PERSON_fb1fa256a161}}",
        "{{ORG_81e5db782cb2}}",
        "{{PHONE_2a3ed6dfd19c}}",
        "{{INN_cd45deff0e28}}",
    ]
