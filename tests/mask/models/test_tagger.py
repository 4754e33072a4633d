"""The network's second opinion: what it adds, what it lets go, and what it may never touch."""

import json

import numpy as np
import pytest

from pii_ingest.mask.find import find
from pii_ingest.mask.models import named_entities
from pii_ingest.mask.models.tagger import reference, reviewed
from pii_ingest.mask.models.tagger.network import WEIGHTS, network
from pii_ingest.mask.records import Finding, Strength
from pii_ingest.mask.settings import Settings
from pii_ingest.mask.text.passage import passages
from support.marks import marked, masker
from support.needs import SAMPLES

PLAIN = "Поставка задерживается из-за погоды, срок переносится на 4 недели."


def review(text, *found):
    [passage] = passages(text, named_entities)
    return [one for one in reviewed(passage, list(found), Settings()) if one.strength]


@pytest.mark.parametrize(
    "case",
    [
        "Остаток долга ⟦ORG Северный кабель⟧ обещал закрыть до пятницы.",
        "алло это ⟦PERSON костя⟧ из ⟦ORG стройдома⟧ по поводу акта",
        "живу на ⟦ADDRESS заречной двадцать шесть⟧ домофон не работает",
    ],
)
def test_it_finds_what_the_rules_alone_miss(case):
    assert marked(case) == case != marked(case, ner=False)


@pytest.mark.parametrize(
    "case",
    ["В меню салат Цезарь и торт Наполеон.", "Работаю на погрузчике Тойота и ричтраке Юнгхайнрих."],
)
def test_it_lets_go_what_is_no_name(case):
    assert marked(case) == case


def test_a_guess_at_an_ordinary_word_is_dropped():
    assert review(PLAIN, Finding(29, 35, "PERSON", "name-in-context", Strength.GUESS)) == []


@pytest.mark.parametrize(
    "finding",
    [
        Finding(29, 35, "PERSON", "name-patronymic", Strength.SURE),
        Finding(57, 58, "INN", "inn-checksum", Strength.GUESS),
    ],
)
def test_a_sure_name_and_a_number_are_never_dropped(finding):
    assert review(PLAIN, finding) == [finding]


def test_a_header_is_never_doubted():
    rows = [f"| ⟦PERSON {word}⟧ | 5 000,00 |" for word in ("Стол", "Книга", "Ветер", "Камень")]
    case = "\n".join(["| ФИО | Оклад |", "|---|---|", *rows])
    assert marked(case) == case


def test_it_adds_no_type_that_was_not_asked_for():
    text = "Остаток долга Северный кабель обещал закрыть до пятницы, сказала Инна Зотова."
    assert [finding.type for finding in masker(types=("PERSON",)).mask(text).findings] == ["PERSON"]


def test_renaming_the_rules_changes_nothing():
    [passage] = passages((SAMPLES / "meeting.md").read_text("utf-8"), named_entities)
    found = find(passage, Settings())
    renamed = [finding._replace(rule="another") for finding in found]
    before, after = ([one[:3] for one in reviewed(passage, each, Settings())] for each in (found, renamed))
    assert before == after != []


def test_the_weights_were_trained_with_these_features():
    with np.load(WEIGHTS) as saved:
        assert json.loads(saved["fingerprint"].tobytes()) == reference.fingerprint(), "train the tagger again"


def test_numpy_gives_what_pytorch_gave():
    with np.load(WEIGHTS) as saved:
        assert network().judge(*reference.inputs())[0] == pytest.approx(saved["reference"], abs=1e-4)
