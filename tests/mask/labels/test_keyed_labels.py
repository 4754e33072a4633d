"""With a key, a label follows from the value alone."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from pii_ingest.mask.masker import Masker
from pii_ingest.mask.records import Finding, Strength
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


def test_every_value_keeps_the_label_of_the_first_release():
    """The file is that release's own output. Each value is given as found, so detection plays no part."""
    rows = Path(__file__).with_name("released_keyed_labels.tsv").read_text("utf-8").splitlines()
    released = {value: label for label, value in (row.split("\t") for row in rows)}

    def label_now(value):
        found = [Finding(0, len(value), released[value][2:].rpartition("_")[0], "given", Strength.SURE)]
        return Masker(Settings(ner=False), label_key=KEY).mask(value, found).text

    assert len(released) == 200
    assert {value: label_now(value) for value in released} == released


def test_a_key_reads_no_word_list_of_detection():
    program = """
import sys
sys.addaudithook(lambda event, arguments: event == "open" and print(ascii(str(arguments[0]))))
from pii_ingest.mask.link.normal_forms import key_of
from pii_ingest.mask.russian.names import parse_name
for name in ("Монгуш Чойган", "Yulia Kotlin", "ВераМорозИльинична", "Олюшка Римская-Заречная", "Рафик оглы"):
    parse_name(name).key, key_of("ORG", "ТД " + name)
"""
    opened = subprocess.check_output([sys.executable, "-X", "utf8", "-"], input=program, encoding="utf-8")
    lists = set(re.findall(r"words[/\\]+(\w+)\.txt", opened))
    assert len(lists) == 5
    assert all(name.startswith("frozen_") for name in lists)


def test_namesakes_in_one_text_get_two_labels_and_the_first_is_the_usual_one():
    first, _, second, _ = keyed("ООО «Вега», ИНН 7715990215. АО «Вега», ИНН 6318774020.")
    assert [first] == keyed("ООО «Вега»") != [second]
