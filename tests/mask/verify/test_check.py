"""A user's own list of identifiers."""

import pytest

from pii_ingest.mask.verify.check import CaseList, Leak


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("Фёдоров Пётр", "ФЕДОРОВ ПЕТР"),
        ("Фёдоров Пётр", "с Петром Фёдоровым"),
        ("Зотова Инна Валерьевна", "{{PERSON_1}} Валерьевна"),
        ("Ким", "письмо Киму"),
        ("ООО «Северная верфь»", "долг Северной верфи"),
        ("+7 900 555-01-42", "8 (900) 555 01 42"),
        ("89005550142", "900-555-01-42"),
        ("123456", "номер 123 456"),
        ("inna@example.net", "Inna@Example.net"),
    ],
)
def test_an_entry_is_found_in_its_other_spellings(entry, text):
    assert CaseList({7: entry}).leaks(f"Начало\n{text}") == [Leak(list_line=7, text_line=2)]


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("Ким", "Акимов"),
        ("123456", "123 рубля. Срок 456"),
        ("123456", "91234567"),
        ("ООО «Северная верфь»", "ООО «{{ORG_1}}», северная сторона"),
        ("+7 000 000-00-01", "+7 000 000-00-01"),
    ],
)
def test_a_near_miss_is_not_found(entry, text):
    assert CaseList({1: entry}).leaks(text) == []
