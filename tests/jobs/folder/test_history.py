"""A file keeps its mapping, its numbers and its edited copy, however the commands change."""

import shutil
from pathlib import Path

import pytest

from pii_ingest import load_mapping, unmask_text
from support import needs
from support.inbox import PEOPLE, cli, fill, letter, masked_letter, masked_texts, named, restored, statuses


@pytest.fixture(autouse=True)
def _beside_the_inbox(inbox, monkeypatch):
    monkeypatch.chdir(inbox.parent)


def person_one(mapping):
    return unmask_text("{{PERSON_1}}", load_mapping(mapping)).text


def test_a_dialogues_mapping_from_a_backup_gives_no_number_again():
    def masked(number):
        return cli("mask", "-", "--mapping", "m.json", stdin=letter(number)).out

    masked(0)
    shutil.copy("m.json", "backup")
    assert masked(1) == masked_letter(2)
    shutil.copy("backup", "m.json")
    assert masked(2) == masked_letter(3)
    assert cli("purge", ".", "--older-than", "0s").err == "0 purged\n"  # it takes only a run's, by that name


def test_the_masked_text_tells_its_numbers_when_all_else_is_lost(inbox):
    cli("mask", fill(inbox, "a.md") / "a.md")
    for name in ("a.mapping.json", ".pii-ingest.sqlite"):
        (inbox / name).unlink()
    statuses(inbox)
    assert masked_texts(inbox) == {"a.masked.md": masked_letter(2)}


def test_a_mapping_that_would_restore_the_new_text_wrongly_is_moved_away_and_kept(inbox):
    cli("mask", fill(inbox, "a.md") / "a.md")
    cli("mask", inbox / "a.md", "--mapping", "new.json")
    assert "[unknown value]" in restored(inbox / "a.masked.md")

    (inbox / "a.md").write_text(letter(1), "utf-8")
    ran = cli("mask", inbox / "a.md", "--irreversible")
    assert named(inbox, "*.json") == ["a.earlier-1.mapping.json"]
    assert "a.earlier-1.mapping.json" in ran.err
    assert person_one(inbox / "a.earlier-1.mapping.json") == PEOPLE[0]


def test_a_file_keeps_its_mapping_when_it_is_named_alone_or_a_folder_is_added(inbox):
    maps = ["--mapping-dir", "maps"]
    statuses(fill(inbox, "a.md", "hr/a.md"), *maps)
    assert statuses(inbox / "hr/a.md", *maps) == {"a.md": "unchanged"}
    fill(Path("second"), "b.md")
    assert statuses(inbox, "second", *maps) == {"a.md": "unchanged", "b.md": "masked"}

    fill(inbox, "x.md", "y.md", "new/a.md")
    statuses(inbox / "new/a.md", *maps)
    assert sorted(map(person_one, Path("maps").rglob("a.mapping.json"))) == sorted(PEOPLE[:3])


@pytest.mark.parametrize("command", [["run", "inbox"], ["mask", "inbox/a.xlsx", "--keep-format"]])
@pytest.mark.parametrize("is_damaged", [False, True])
def test_no_command_deletes_an_edited_copy(inbox, command, is_damaged):
    shutil.copy(needs.SAMPLES / "invoice.xlsx", inbox / "a.xlsx")
    cli("mask", inbox / "a.xlsx", "--keep-format")
    (inbox / "a.masked.xlsx").write_bytes(b"a day's work")
    if is_damaged:
        (inbox / "a.xlsx").write_bytes(b"PK\3\4 torn")
    assert cli(*command).code == is_damaged
    assert (inbox / "a.edited-1.masked.xlsx").read_bytes() == b"a day's work"


def test_a_copy_that_nobody_edited_is_replaced_and_removed(inbox):
    shutil.copy(needs.SAMPLES / "invoice.xlsx", inbox / "a.xlsx")
    for types in ("INN", "INN,PERSON"):
        cli("mask", inbox / "a.xlsx", "--keep-format", "--types", types)
    assert named(inbox, "*.masked.xlsx") == ["a.masked.xlsx"]
    statuses(inbox)
    assert named(inbox, "*.masked.xlsx") == []


def test_a_quiet_run_tells_of_each_skipped_document_once(inbox):
    def told():
        return [line.partition(":")[0] for line in cli("run", inbox, "--quiet").err.splitlines()]

    scan = Path("inbox", "scan.djvu")
    scan.write_bytes(b"AT&TFORM")
    cli("run", inbox, "--dry-run")
    assert (told(), told()) == ([str(scan)], [])
    scan.write_bytes(b"AT&TFORM, another")
    assert (told(), told()) == ([str(scan)], [])
