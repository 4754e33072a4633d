"""The leak gate, shown to fire when a stage before it is sabotaged."""

import pytest

from pii_ingest.mask import masker as stages
from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.records import apply
from support.marks import masker

TEXT = "Лобова Инна Павловна, ИНН 770765432101, ООО «Финтерра».\nлобовой, 7707 6543 2101, финтерре"


def test_what_a_broken_search_leaves_is_masked_by_the_gate(monkeypatch):
    def only_first_line(self, reading, findings):
        self._learn(findings, reading)
        return [finding for finding in findings if finding.end < TEXT.index("\n")]

    monkeypatch.setattr(stages.Masker, "_with_other_mentions", only_first_line)
    masked = masker().mask(TEXT.replace("лобовой", "Инне Лобовой"))
    assert masked.text.split("\n")[1] == "{{PERSON_1}}, {{INN_1}}, {{ORG_1}}"
    assert masked.findings[-1].rule == "leak-gate"


def test_a_replacement_that_is_lost_fails_the_text_without_quoting_it(monkeypatch):
    monkeypatch.setattr(
        stages,
        "apply",
        lambda text, replacements: apply(text, [r for r in replacements if r.end < len(TEXT)]),
    )
    with pytest.raises(LeakError, match=r"ORG value .* \(line 2\)") as failure:
        masker().mask(TEXT)
    assert "интерр" not in str(failure.value)


@pytest.mark.parametrize(
    "leak",
    ["с Кузякиным", "КУЗЯКИН", "Kuzyakin", "8(900)555 01 42", "7707-6543-21", "в Финтерре", "Мороз Вере"],
)
def test_the_gate_knows_other_spellings(leak):
    one = masker()
    one.mask("Семён Кузякин и Вера Мороз, +7 900 555-01-42, ИНН 7707654321, ООО «Финтерра»")
    assert one.survivors(f"{{{{PERSON_1}}}} и {leak}")
    assert not one.survivors("{{PERSON_1}}: вера в то, что мороз кончится, 7 707 руб.")


def test_a_word_that_the_user_keeps_is_exempt():
    masked = masker(never_mask=("Финтерра",)).mask("ООО «Финтерра Софт» продаёт систему Финтерра.")
    assert masked.text == "ООО «{{ORG_1}}» продаёт систему Финтерра."
