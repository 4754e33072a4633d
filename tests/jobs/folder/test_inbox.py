import json
import os
import shutil
import sys
import unicodedata

import pytest

from support import needs
from support.inbox import cli, fill, letter, masked_letter, masked_texts, named, restored, statuses


def planned(*arguments):
    return sorted(name for name, status in statuses(*arguments, "--dry-run").items() if status == "planned")


@needs.posix
def test_lock_files_hidden_files_links_and_outputs_are_passed_over(inbox, tmp_path):
    fill(inbox, "a.md", "deep/er/B.TXT", "~$act.docx", ".hidden.md", ".git/c.md", "data.bin")
    fill(inbox, "Thumbs.db", "desktop.ini", "$RECYCLE.BIN/deleted.md")
    fill(inbox, "old.masked.md", "old.mapping.json", "old.masked.docx")
    fill(tmp_path, "elsewhere/d.md")
    (inbox / "link.md").symlink_to(inbox / "a.md")
    (inbox / "folder-link").symlink_to(tmp_path / "elsewhere")
    os.mkfifo(inbox / "pipe.txt")
    expected = {"a.md": "planned", "B.TXT": "planned", "data.bin": "skipped", "pipe.txt": "skipped"}
    assert statuses(inbox, "--dry-run") == expected
    assert statuses(inbox / "old.masked.md", "--dry-run") == {"old.masked.md": "skipped"}


def test_the_runs_own_lists_keys_and_report_are_not_documents(inbox):
    fill(inbox, "a.md", "clients.txt", "companies.txt", "report.txt")
    cli("keygen", inbox / "key.txt")
    lists = ["--case", inbox / "clients.txt", "--org-dict", inbox / "companies.txt"]
    ours = [*lists, "--label-key", inbox / "key.txt", "--report", inbox / "report.txt"]
    assert cli("run", inbox, "--dry-run", *ours).err == "1 planned, 0 failed\n"


@pytest.mark.parametrize(
    ("globs", "expected"),
    [
        (["--include", "*.txt"], ["B.TXT", "c.txt"]),
        (["--include", "**/*.txt", "--include", "a.*"], ["B.TXT", "a.md", "c.txt"]),
        (["--include", "2026/*"], ["c.txt", "d.md"]),
        (["--exclude", "Архив/"], ["B.TXT", "a.md", "c.txt"]),
        (["--exclude", "2026/архив/*.md", "--exclude", "*.txt"], ["a.md"]),
        (["--include", "*.md", "--exclude", "2026"], ["a.md"]),
    ],
)
def test_globs(inbox, globs, expected):
    fill(inbox, "a.md", "B.TXT", "2026/c.txt", "2026/архив/d.md")
    assert planned(inbox, *globs) == expected


def test_a_glob_fits_a_name_that_macos_has_decomposed(inbox):
    fill(inbox, "a.md", unicodedata.normalize("NFD", "Отчёты/b.md"))
    assert planned(inbox, "--exclude", "отчёты") == ["a.md"]


def test_a_known_format_that_is_not_read_is_named(inbox):
    assert "a.rar: skipped: a RAR" in cli("run", fill(inbox, "a.rar")).err


def test_a_file_named_twice_is_taken_once(inbox):
    fill(inbox, "sub/a.md")
    assert cli("run", inbox, inbox / "sub", inbox / "sub/a.md", "--dry-run").err == "1 planned, 0 failed\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system that takes any bytes as a name")
def test_odd_names(inbox, tmp_path):
    long = "д" * 124
    names = ["Счёт № 5.txt", f"{long}а.txt", f"{long}б.txt", os.fsdecode("акт.txt".encode("cp1251"))]
    names += ["-two\nlines\x1b[31m.txt", os.fsdecode(b"\xff/[*].txt")]
    fill(inbox, *names)
    ran = cli("run", inbox, "--jobs", 1, "--preset", "auto", "--report", tmp_path / "report.json")
    assert (ran.code, "\x1b" in ran.err) == (0, False)
    assert sorted(map(restored, inbox.rglob("*.masked.md"))) == sorted(map(letter, range(len(names))))
    report = json.loads((tmp_path / "report.json").read_bytes())
    assert {file["path"] for file in report["files"]} == {str(inbox / name) for name in names}
    assert list(statuses(inbox, "--preset", "auto").values()) == ["unchanged"] * len(names)

    assert cli("run", inbox, "--jobs", 1, "--out", tmp_path / "out").code == 0
    assert list(masked_texts(tmp_path / "out").values()) == [masked_letter()] * len(names)
    assert cli("purge", inbox, "--orphans").err == "0 purged\n"
    assert cli("purge", inbox, "--older-than", "0s").err == f"{len(names)} purged\n"


def test_inputs_that_would_share_an_output_both_fail(inbox):
    fill(inbox, "a.txt", "a.txt.md", "a.md")
    assert statuses(inbox) == {"a.txt": "failed", "a.txt.md": "failed", "a.md": "masked"}
    assert named(inbox, "*.masked.md") == ["a.masked.md"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file system that minds letter case")
def test_inputs_that_would_share_a_copy_both_fail(inbox):
    fill(inbox, "a.docx", "a.DOCX")
    assert planned(inbox) == ["a.DOCX", "a.docx"]
    assert planned(inbox, "--keep-format") == []


def test_a_bad_file_is_named_with_its_cause_and_stops_no_other(inbox, monkeypatch):
    monkeypatch.chdir(fill(inbox, "fake.pdf"))
    for sample in ("act.pdf", "contract.docx", "invoice.xlsx"):
        shutil.copy(needs.SAMPLES / sample, inbox)
    inputs = {path: path.read_bytes() for path in inbox.iterdir()}
    ran = cli("run", ".", "--jobs", 1, "--preset", "accounting")
    assert (ran.code, ran.out) == (1, "")
    assert "fake.pdf: failed: named .pdf, but its content is something else\n" in ran.err
    assert ran.err.endswith("3 masked, 1 failed\n")
    assert named(inbox, "fake*") == ["fake.pdf"]
    assert {path: path.read_bytes() for path in inputs} == inputs
    for name in ("act.pdf", "contract.docx", "invoice.xlsx"):
        assert restored(inbox / f"{name}.masked.md") == cli("extract", name).out
