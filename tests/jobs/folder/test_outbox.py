import re

import pytest

from pii_ingest.jobs.folder import ledger
from support.inbox import PEOPLE, cli, fill, letter, masked_letter, masked_texts, named, statuses

ID = r"[0-9a-f]{12}"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def test_an_outbox_holds_only_masked_texts_under_masked_names(inbox, out, tmp_path):
    fill(inbox, "Резюме Иванов.txt", "Резюме Петров.txt", "Кузнецова Анна/договор_7700123450.md")
    maps = tmp_path / "maps"
    assert cli("run", inbox, "--out", out, "--mapping-dir", maps, "--jobs", 1).code == 0

    assert len(named(inbox, "*")) == 3
    first, second, third = named(out, "*")
    for name in (second, third):
        assert re.fullmatch(rf"(Резюме \{{\{{PERSON_2\}}\}}\.txt)\.{ID}\.masked\.md", name)
    assert re.fullmatch(rf"\{{\{{PERSON_2\}}\}}/договор \{{\{{\w+\}}\}}\.{ID}\.masked\.md", first)
    back = [cli("unmask", out / name, "--mapping", maps).out for name in (first, second, third)]
    assert sorted(back) == sorted(map(letter, range(3)))

    file_id = re.search(ID, first)[0]
    assert cli("unmask", "-", "--mapping", maps, "--id", file_id, stdin="{{PERSON_1}}").out == PEOPLE[2]
    assert cli("unmask", "-", "--mapping", maps, "--id", "0" * 12, stdin="{{PERSON_1}}").code == 2
    assert set(statuses(inbox, "--out", out, "--mapping-dir", maps).values()) == {"unchanged"}


def test_what_follows_the_last_dot_is_masked_unless_it_is_a_known_suffix(inbox, out):
    fill(inbox, "Отчёт.Кузнецова")
    assert cli("run", inbox / "Отчёт.Кузнецова", "--out", out).code == 0
    assert "кузнецова" not in named(out, "*")[0].lower()


def test_a_kind_of_document_in_latin_letters_stays_in_a_name(inbox, out):
    fill(inbox, "vypiska_Zhmykh.md")
    assert cli("run", inbox, "--out", out).code == 0
    assert named(out, "*")[0].startswith("vypiska {{")


def test_a_file_has_one_text_in_the_outbox_or_none_even_without_the_ledger(inbox, out):
    statuses(fill(inbox, "a.md"), "--out", out)
    (name,) = named(out, "*")
    (out / name).rename(out / f"earlier {name}")
    (inbox / ledger.NAME).unlink()
    (inbox / "a.md").write_text(letter(1))
    statuses(inbox, "--out", out)
    assert masked_texts(out) == {name: masked_letter(2)}

    (inbox / ledger.NAME).unlink()
    (inbox / "a.md").write_bytes(b"%PDF-1.4 torn")
    assert statuses(inbox, "--out", out) == {"a.md": "failed"}
    assert named(out, "*") == []


def test_an_irreversible_run_makes_no_mapping_and_no_second_text(inbox):
    out = inbox / "out"
    statuses(fill(inbox, "a.md"), "--out", out, "--irreversible")
    (inbox / ledger.NAME).unlink()
    statuses(inbox, "--out", out, "--irreversible")
    (inbox / "a.md").write_text(letter(1))
    assert statuses(inbox, "--out", out, "--irreversible") == {"a.md": "masked"}
    assert (list(masked_texts(out).values()), named(inbox, "*.json")) == ([masked_letter()], [])


def test_two_folders_keep_their_namesakes_apart_in_one_mapping_folder(tmp_path):
    fill(tmp_path, "2025/in/a.md", "2026/in/a.md")
    maps = tmp_path / "maps"
    assert (
        cli("run", tmp_path / "2025/in", tmp_path / "2026/in", "--mapping-dir", maps, "--jobs", 1).code == 0
    )
    assert len(named(maps, "a.mapping.json")) == 2


@pytest.mark.parametrize("option", ["--mapping", "--mapping-dir", "--report"])
def test_nothing_private_may_lie_in_the_outbox(inbox, out, option):
    ran = cli("run", fill(inbox, "a.md"), "--out", out, option, out / "private")
    assert (ran.code, out.exists()) == (2, False)
    assert "outside" in ran.err
