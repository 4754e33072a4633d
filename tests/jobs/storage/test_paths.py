"""No guard on paths is fooled by another spelling of the same place."""

import unicodedata

import pytest

from pii_ingest import load_mapping
from pii_ingest.jobs.storage.locks import file_lock
from pii_ingest.jobs.storage.paths import is_inside, is_same
from support import needs
from support.inbox import cli, fill, letter


def decomposed(name):
    return unicodedata.normalize("NFD", name)


@pytest.mark.parametrize("respell", [str.upper, decomposed])
def test_names_that_do_not_exist_yet_are_the_same_in_any_spelling(tmp_path, respell):
    assert is_same(tmp_path / "новый/счёт.md", tmp_path / respell("новый/счёт.md"))
    assert is_inside(tmp_path / respell("новый") / "a.md", tmp_path / "новый")
    assert not is_same(tmp_path / "новый/счёт.md", tmp_path / "новый/счет.md")
    assert not is_inside(tmp_path / "новый-2/a.md", tmp_path / "новый")


@needs.linux
def test_files_that_the_disk_tells_apart_are_not_the_same(tmp_path):
    fill(tmp_path, "a.md", "A.md")
    assert not is_same(tmp_path / "a.md", tmp_path / "A.md")


def test_an_output_never_replaces_its_input_under_another_case(tmp_path):
    fill(tmp_path, "счёт.txt")
    ignores_case = (tmp_path / "СЧЁТ.TXT").exists()
    ran = cli("mask", tmp_path / "счёт.txt", "-o", tmp_path / "СЧЁТ.TXT")
    assert (ran.code, (tmp_path / "счёт.txt").read_text("utf-8")) == (2 if ignores_case else 0, letter())


@pytest.mark.parametrize("respell", [str.upper, decomposed])
def test_mappings_and_reports_stay_out_of_the_outbox_in_any_spelling(inbox, tmp_path, respell):
    run = ["run", fill(inbox, "a.md"), "--out", tmp_path / "для-сетей"]
    assert cli(*run, "--mapping-dir", tmp_path / respell("для-сетей") / "maps").code == 2
    assert cli(*run, "--report", tmp_path / respell("для-сетей") / "report.json").code == 2


def test_all_spellings_of_a_mapping_take_turns_under_one_lock(tmp_path):
    for name in ("Май.json", "МАЙ.JSON", decomposed("май.json")):
        with file_lock(tmp_path / name):
            assert len(list(tmp_path.iterdir())) == 1


def test_a_mapping_names_its_input_alike_on_every_system(inbox):
    cli("mask", fill(inbox, "май/a.md") / "май/a.md", "--mapping", inbox / "all.mapping.json")
    assert list(load_mapping(inbox / "all.mapping.json").inputs.values()) == ["май/a.md"]


def test_a_mapping_is_never_an_output(inbox):
    assert cli("mask", fill(inbox, "a.md") / "a.md", "-o", inbox / "B.MAPPING.JSON").code == 2
