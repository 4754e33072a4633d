"""The network's second opinion: what it adds, what it lets go, and what it may never touch."""

import pytest

from pii_ingest.mask.find import find
from pii_ingest.mask.models import named_entities
from pii_ingest.mask.models.tagger import features, reviewed
from pii_ingest.mask.models.tagger.network import network
from pii_ingest.mask.models.tagger.units import Units
from pii_ingest.mask.records import Finding, Strength
from pii_ingest.mask.settings import Settings
from pii_ingest.mask.text.passage import passages
from support.marks import marked, masker
from support.needs import SAMPLES

PLAIN = "Поставка задерживается из-за погоды, срок переносится на 4 недели."


def review(text, *found):
    [passage] = passages(text, named_entities)
    return reviewed(passage, list(found), Settings())


@pytest.mark.parametrize(
    "case",
    [
        "Остаток долга ⟦ORG Северный кабель⟧ обещал закрыть до пятницы.",
        "алло это ⟦PERSON костя⟧ из ⟦ORG тёплого дома⟧ по поводу акта",
        "живу на ⟦ADDRESS заречной двадцать шесть⟧ домофон не работает",
    ],
)
def test_it_finds_what_the_rules_alone_miss(case):
    assert marked(case) == case != marked(case, ner=False)


@pytest.mark.parametrize(
    "case",
    ["Готовлю всё: Хачапури, Чахохбили, Лобио.", "Работаю на погрузчике Тойота и ричтраке Юнгхайнрих."],
)
def test_it_lets_go_what_is_no_name(case):
    assert marked(case) == case


def test_a_guess_at_an_ordinary_word_is_dropped():
    assert review(PLAIN, Finding(29, 35, "PERSON", "name-in-context", Strength.GUESS)) == []


@pytest.mark.parametrize(
    "finding",
    [
        Finding(29, 35, "PERSON", "name-patronymic", Strength.SURE),
        Finding(29, 35, "PERSON", "a-rule-newer-than-the-weights", Strength.GUESS),
        Finding(57, 58, "INN", "inn-checksum", Strength.GUESS),
    ],
)
def test_a_sure_name_a_new_rule_and_a_number_are_never_doubted(finding):
    assert review(PLAIN, finding) == [finding]


def test_a_header_is_never_doubted():
    rows = [f"| ⟦PERSON {word}⟧ | 5 000,00 |" for word in ("Стол", "Книга", "Ветер", "Камень")]
    case = "\n".join(["| ФИО | Оклад |", "|---|---|", *rows])
    assert marked(case) == case


def test_it_adds_no_type_that_was_not_asked_for():
    text = "Остаток долга Северный кабель обещал закрыть до пятницы, сказала Инна Зотова."
    assert [finding.type for finding in masker(types=("PERSON",)).mask(text).findings] == ["PERSON"]


def test_the_weights_know_the_features():
    """This fails when a kind of feature is added or renamed, and the tagger is not trained again."""
    [passage] = passages((SAMPLES / "meeting.md").read_text("utf-8"), named_entities)
    units = Units(passage)
    for describe, keys in [*units.of_text(True), units.of_findings(find(passage, Settings()))]:
        named = {name for key in keys for name in describe(key)}
        kinds = {name.partition("=")[0] for name in named if "=" in name or describe is features.of_word}
        known = {name.partition("=")[0] for name in named & network().features.keys()}
        assert kinds <= known
