"""What must hold for any text."""

import json
import time
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pii_ingest.mask.find.overlaps import resolve
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.labels.syntax import LABEL
from pii_ingest.mask.masker import Masker
from pii_ingest.mask.records import Finding, Strength
from pii_ingest.mask.restore.text import restore
from pii_ingest.mask.settings import Settings
from pii_ingest.mask.text import passage
from pii_ingest.mask.text.shadow import Shadow
from support.marks import corpus, masker

VALUES = [
    "Иван Лобов",
    "Ивану Сергеевичу Лобову",
    "ЗОТОВА И.П.",
    "Констан-\nтинова Анна",
    "Вeтрoв Сeмён",
    "Андреи\u0306 Ким",
    "ООО «Вега‑Снаб»",
    "ИНН 7707654321",
    "+7\xa0900\xa0555‑01‑42",
    "inna@example.net",
    "ул. Мира, д. 5",
    "{{PERSON_1}}",
    "PERSON_2",
    "+7 000 000-00-01",
    "user2@example.com",
    "счёт на 1 200,00 руб.",
    "подписал",
]
JOINTS = [" ", ", ", ". ", "\n", "\r\n", " | ", "\u200b ", "<br>", " **", "\t", "\u2028"]
texts = st.lists(st.tuples(st.sampled_from(VALUES), st.sampled_from(JOINTS)), max_size=12).map(
    lambda pairs: "".join(value + joint for value, joint in pairs)
)
junk = st.text(st.sampled_from("аяИЁaXİß1٣²-‑\xad\u0301\u200b\ufeff \n\r|<br>*\\_@.{}\0😀"), max_size=40)


@settings(max_examples=300)
@given(st.one_of(texts, junk, st.text()))
def test_an_untouched_masked_text_restores_byte_for_byte(text):
    one = masker()
    masked = one.mask(text).text
    saved = Mapping.from_dict(json.loads(json.dumps(one.mapping.to_dict())))
    assert restore(masked, saved).text == text


@pytest.mark.parametrize("name", ["business", "cases", "held-out", "tuning"])
def test_every_document_of_a_corpus_restores_byte_for_byte(name):
    for text in corpus(name):
        one = masker()
        assert restore(one.mask(text).text, one.mapping).text == text


@given(texts)
def test_masking_again_changes_no_label(text):
    one = masker()
    masked = one.mask(text).text
    for again in (one, masker()):
        labels = iter(LABEL.findall(again.mask(masked).text))
        assert all(label in labels for label in LABEL.findall(masked))


def test_the_same_text_under_its_saved_mapping_is_masked_the_same():
    """A run that is killed after saving a mapping does just this."""
    for text in corpus("business"):
        one = masker()
        masked = one.mask(text).text
        assert Masker(Settings(), Mapping.from_dict(one.mapping.to_dict())).mask(text).text == masked


@given(st.one_of(texts, junk))
def test_offsets_survive_normalisation(text):
    shadow = Shadow(text)
    spans = [shadow.in_source(at, at + 1) for at in range(len(shadow.text))]
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert spans == sorted(spans)
    for character, (start, end) in zip(shadow.text, spans, strict=True):
        if character.isdigit() or character in "ИЯля":
            assert unicodedata.normalize("NFC", text[start:end])[0] == character


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(1, 9), st.sampled_from(Strength)), max_size=8))
def test_no_covered_character_comes_back_into_view(spans):
    findings = [Finding(start, start + size, "INN", "any", strength) for start, size, strength in spans]
    resolved = resolve(findings, "x" * 40)
    covered = sorted({at for finding in findings for at in range(finding.start, finding.end)})
    assert [at for finding in resolved for at in range(finding.start, finding.end)] == covered


def test_a_long_table_is_masked_to_its_end_under_its_header():
    rows = [f"| {number} | {500_000_000_000 + number} | {'-' * 200} |" for number in range(1500)]
    text = "\n".join(["| № | ИНН | Примечание |", "|---|---|---|", *rows])
    assert len(text) > 3 * passage.SIZE
    assert [finding.type for finding in masker().mask(text).findings] == ["INN"] * 1500


@pytest.mark.parametrize("run", [*"1Аa \n|«{_", "1 ", "1-", "1.", "А. ", "Аа ", "a.", "a@", "ООО ", "ул. "])
def test_no_pattern_is_slower_than_linear_on_long_runs(run):
    def work(length):
        text = "Иван Лобов, паспорт ИНН тел. пароль ООО ул. " + run * (length // len(run))
        one, started = masker(), time.process_time()
        restore("x" + one.mask(text).text, one.mapping)
        return time.process_time() - started

    work(100)
    # Sixteen times the text: a quadratic pass would take 256 times as long, on any machine.
    assert work(24_000) < 64 * work(1_500) + 0.2
