"""Built-in presets, the `auto` choice, and a user's own file."""

import re

import pytest

from pii_ingest import presets
from pii_ingest.mask.settings import TYPES
from support.command import pii_ingest
from support.marks import marked
from support.needs import ROOT


@pytest.fixture
def own(tmp_path):
    def write(text):
        (tmp_path / "own.toml").write_text(text, "utf-8")
        return str(tmp_path / "own.toml")

    return write


@pytest.mark.parametrize(
    ("name", "dropped"), [("all", {"LOC"}), ("resume", {"LOC", "BIK", "IP"}), ("accounting", {"LOC", "IP"})]
)
def test_a_built_in_preset_has_its_types(name, dropped):
    assert set(TYPES) - set(presets.load(name).settings.types) == dropped


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Резюме бухгалтера. Опыт работы: НДС, дебет, сальдо, акт, поставщик. Образование высшее.", "resume"),
        ("Счёт на оплату. Поставщик, БИК. Итого 100,00, в т.ч. НДС", "accounting"),
        ("Привет, как дела?", "all"),
    ],
)
def test_auto_chooses_by_content(text, name):
    assert presets.choose(text)[0] == name


def test_the_example_in_the_docs_works(own):
    example = re.search(r"```toml\n(.*?)```", (ROOT / "docs/presets.md").read_text("utf-8"), re.DOTALL)[1]
    case = "マイナンバー: ⟦MY_NUMBER 1234 5678 9018⟧, ⟦PHONE 090-1234-5678⟧, ⟦PHONE 03-1234-5678⟧"
    assert marked(case, own(example)) == case
    assert marked("注文 1234 5678 9018", own(example)) == "注文 1234 5678 9018"


def test_word_lists_and_columns(own):
    preset = own(
        'extends = "accounting"\nalways_mask = ["синий кит"]\nnever_mask = ["Сбербанк"]\n'
        'keep_columns = ["Автор"]\n[mask_columns]\n"Табельный номер" = "STAFF"'
    )
    case = (
        "По проекту ⟦OTHER Синего кита⟧ платим через ПАО Сбербанк.\n\n"
        "| Автор | ТАБЕЛЬНЫЙ  НОМЕР |\n|---|---|\n| Иван Лобов | ⟦STAFF 0042⟧ |"
    )
    assert marked(case, preset, ner=False) == case


def test_types_can_be_added_and_removed(own):
    case = "Иван Лобов живёт в ⟦LOC Самаре⟧."
    assert marked(case, own('add_types = ["LOC"]\nremove_types = ["PERSON"]')) == case


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("tipes = []", "unknown key tipes"),
        ('types = ["PERSONS"]', "types: unknown type PERSONS"),
        ('extends = "bank"', "extends must be"),
        ('always_mask = "кит"', "always_mask must be a list"),
        ('[[patterns]]\ntype = "X"\nregex = "("', r"patterns\[1\].regex"),
        ('[[patterns]]\nregex = "a"', r"patterns\[1\].type"),
        ('[mask_columns]\nA = "low"', "mask_columns.A"),
        ("version = 2", "version must be 1"),
        ("types = [", "own.toml"),
    ],
)
def test_a_mistake_names_its_key(own, text, key):
    with pytest.raises(presets.PresetError, match=key):
        presets.load(own(text))


def test_a_dictionary_matches_whole_phrases_in_any_case_and_counts_them(tmp_path):
    (tmp_path / "orgs.txt").write_text("# клиенты\nООО «Тихая гавань»\nЛотос\nРека\n", "cp1251")
    text = "счёт тихой гавани оплачен, гавань и лотосовый чай ни при чём"
    ran = pii_ingest(
        "mask", "-", "--irreversible", "--org-dict", tmp_path / "orgs.txt", "--explain", stdin=text
    )
    assert ran.out == "счёт {{ORG_1}} оплачен, гавань и лотосовый чай ни при чём"
    assert "line 1: ORG by org-dict" in ran.err
    assert "1 of 3 entries matched" in ran.err
