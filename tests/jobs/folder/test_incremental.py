import os
import sqlite3
from contextlib import closing

import pytest

from pii_ingest import load_mapping, unmask_text
from pii_ingest.jobs.folder import ledger, run
from support import needs
from support.inbox import PEOPLE, cli, fill, letter, masked_letter, masked_texts, mode, named, statuses

HEAVY = set(
    "numpy natasha navec slovnet pymorphy3 pypdfium2 pypdf pdfminer lxml PIL xlrd olefile charset_normalizer "
    "cryptography starlette uvicorn httpx distributed tqdm".split()
)


def test_only_files_whose_input_or_outputs_changed_are_masked_again(inbox):
    fill(inbox, "same.md", "touched.md", "edited.md", "lost-text.md", "spoilt-text.md", "lost-mapping.md")
    assert set(statuses(inbox).values()) == {"masked"}
    os.utime(inbox / "touched.md", (1, 1))
    before = (inbox / "edited.md").stat()
    (inbox / "edited.md").write_text(letter(2).replace("42", "49"))
    os.utime(inbox / "edited.md", ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size and time
    (inbox / "lost-text.masked.md").unlink()
    (inbox / "spoilt-text.masked.md").write_text("")
    (inbox / "lost-mapping.mapping.json").unlink()
    fill(inbox, "new.md")

    due = ["edited.md", "lost-mapping.md", "lost-text.md", "new.md", "spoilt-text.md"]
    assert statuses(inbox) == {"same.md": "unchanged", "touched.md": "unchanged"} | dict.fromkeys(
        due, "masked"
    )
    assert set(statuses(inbox).values()) == {"unchanged"}


def test_new_settings_make_a_file_due(inbox, tmp_path, monkeypatch):
    fill(inbox, "a.md")
    companies, preset = tmp_path / "companies.txt", tmp_path / "own.toml"
    companies.write_text("Ладога")
    preset.write_text('extends = "all"')
    usual = [inbox, "--org-dict", companies, "--preset", preset]
    assert statuses(*usual) == {"a.md": "masked"}

    def is_due(*more):
        return statuses(*usual, "--dry-run", *more) == {"a.md": "planned"}

    assert not is_due()
    assert not is_due("--timeout", 5)
    for change in (["--force"], ["--preset", "resume"], ["--no-ner"], ["--types", "INN"], ["--keep-format"]):
        assert is_due(*change)
    companies.write_text("Онега")
    assert is_due()
    companies.write_text("Ладога")
    preset.write_text('extends = "resume"')
    assert is_due()
    preset.write_text('extends = "all"')
    assert not is_due()
    monkeypatch.setattr(run, "VERSION", "99.0")
    assert is_due()


def test_a_dry_run_lists_the_files_and_writes_nothing(inbox, tmp_path, monkeypatch):
    monkeypatch.chdir(fill(inbox, "a.md", "sub/b.txt"))
    ran = cli("run", ".", "--dry-run", "--out", tmp_path / "out", "--mapping-dir", tmp_path / "maps")
    assert (ran.code, ran.out.split(), ran.err) == (0, ["a.md", f"sub{os.sep}b.txt"], "2 planned, 0 failed\n")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a.md", "b.txt", "inbox", "sub"]


def test_an_answer_about_the_old_version_still_restores(inbox):
    statuses(fill(inbox, "a.md"))
    (inbox / "a.md").write_text(letter(1))
    statuses(inbox)
    assert masked_texts(inbox) == {"a.masked.md": masked_letter(2)}
    assert unmask_text("{{PERSON_1}}", load_mapping(inbox / "a.mapping.json")).text == PEOPLE[0]


def test_a_file_that_fails_loses_its_stale_text_and_keeps_its_mapping(inbox):
    statuses(fill(inbox, "a.txt", "b.txt"))
    mapping = (inbox / "a.txt.mapping.json").read_bytes()
    (inbox / "a.txt").write_bytes(b"%PDF-1.4 torn")
    (inbox / "b.txt.mapping.json").write_text("")
    assert statuses(inbox) == {"a.txt": "failed", "b.txt": "failed"}
    assert masked_texts(inbox) == {}
    assert (inbox / "a.txt.mapping.json").read_bytes() == mapping
    assert (inbox / "b.txt.mapping.json").read_text() == ""


@pytest.mark.parametrize("lose", [os.unlink, lambda path: path.write_bytes(b"not a database" * 100)])
def test_losing_the_ledger_costs_only_time(inbox, lose):
    statuses(fill(inbox, "a.md"))
    (inbox / "a.md").write_text(letter(1))
    lose(inbox / ledger.NAME)
    assert statuses(inbox) == {"a.md": "masked"}
    assert masked_texts(inbox) == {"a.masked.md": masked_letter(2)}
    assert statuses(inbox) == {"a.md": "unchanged"}


def test_a_newer_ledger_is_refused_and_kept(inbox):
    with closing(sqlite3.connect(inbox / ledger.NAME)) as database:
        database.execute("PRAGMA user_version = 99")
    ran = cli("run", fill(inbox, "a.md"))
    assert (ran.code, named(inbox, "*.masked.md")) == (1, [])
    assert "newer pii-ingest" in ran.err


@needs.posix
def test_the_ledger_is_private_and_holds_no_text(inbox):
    statuses(fill(inbox, "a.md"))
    stored = (inbox / ledger.NAME).read_bytes()
    assert mode(inbox / ledger.NAME) == 0o600
    assert not [word for word in ("Валеев", "Договор", "555-01", "\\u0412") if word.encode() in stored]


@needs.posix
def test_with_nothing_to_do_no_model_is_loaded_and_no_input_is_read(inbox, faults):
    fill(inbox, "a.txt", "b.txt")
    assert faults.run("run", inbox, "--jobs", 1, FAULT_NOTE_IMPORTS="1").code == 0
    assert len(faults.notes("opened")) == 2
    assert "pymorphy3" in faults.notes("imported")
    for notes in faults.folder.iterdir():
        notes.unlink()

    assert faults.run("run", inbox, FAULT_NOTE_IMPORTS="1").err == "0 masked, 2 unchanged, 0 failed\n"
    for command in (["--help"], ["run", "--help"], ["presets"]):
        assert faults.run(*command, FAULT_NOTE_IMPORTS="1").code == 0
    assert faults.notes("opened") == []
    assert HEAVY.isdisjoint(name.partition(".")[0] for name in faults.notes("imported"))
    assert "pii_ingest.mask.masker" not in faults.notes("imported")
