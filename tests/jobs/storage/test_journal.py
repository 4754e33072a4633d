import hashlib
import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from pii_ingest import JobError, MaskError, Options, load_mapping, mask_file, mask_text, redact_text
from pii_ingest.extract.system import is_readable_by_others
from pii_ingest.jobs.prepared import prepare
from pii_ingest.jobs.storage import journal as journal_module
from pii_ingest.jobs.storage.journal import Journal
from support import needs
from support.inbox import cli, fill, letter, masked_letter, named, statuses


@pytest.fixture
def journal(tmp_path):
    return tmp_path / "logs" / "journal.jsonl"


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def sha256(data):
    return hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize("place", ["--mapping-dir", "--mapping"])
def test_a_run_records_each_output_and_each_refusal_and_no_name(inbox, tmp_path, journal, place):
    fill(inbox, "Валеев.md", "b.md")
    shutil.copy(needs.SAMPLES / "invoice.xlsx", inbox)
    (inbox / "Ремизов.pdf").write_text("no PDF")
    out = tmp_path / "out"
    options = ["--out", out, place, tmp_path / "maps", "--keep-format", "--journal", journal, "--jobs", 2]
    report = json.loads(cli("run", inbox, *options, "--report", "-").out)["files"]

    lines = lines_of(journal)
    given = {line["sha256"]: line for line in lines if line["event"] == "given"}
    assert given.keys() == {sha256(path.read_bytes()) for path in out.iterdir()}
    assert {(line["input"], line["event"]) for line in lines} == {
        (file["id"], "given" if file["outputs"] else "refused") for file in report
    }
    assert len({(line["settings"], line["destination"]) for line in lines}) == 1
    assert {"PERSON": 1, "PHONE": 1} in [line["counts"] for line in given.values()]
    assert not [word for word in ("Валеев", "Ремизов", "555-01", "inbox") if word in str(lines)]
    assert not is_readable_by_others(journal)

    (inbox / "Ремизов.pdf").unlink()
    assert cli("run", inbox, *options).code == 0
    assert lines_of(journal) == lines


def test_mask_and_python_record_what_they_give_and_refuse(inbox, journal):
    source, options = fill(inbox, "a.md") / "a.md", Options(journal=journal)
    printed = cli("mask", "-", "--irreversible", "--journal", journal, stdin=letter()).out
    written = mask_file(source, options)
    redact_text(letter(), Options(journal=journal, types=["PHONE"]))
    (inbox / "list").write_text("Валеев", "utf-8")
    listed = Options(journal=journal, types=["PHONE"], case=inbox / "list")
    with pytest.raises(MaskError):
        mask_text(letter(), listed)
    (inbox / "a.md").write_bytes(b"%PDF-1.4 torn")
    assert cli("mask", source, "--journal", journal).code == 1

    lines = lines_of(journal)
    assert [(line["event"], line["destination"], line["input"]) for line in lines] == [
        ("given", "stdout", ""),
        ("given", "file", written.id),
        ("given", "python", ""),
        ("refused", "python", ""),
        ("refused", "file", written.id),
    ]
    assert list(load_mapping(written.mapping).inputs) == [written.id]
    assert lines[0]["sha256"] == lines[1]["sha256"] == sha256(printed.encode())
    assert lines[1]["settings"] != lines[2]["settings"]
    assert lines[3]["cause"] == "listed-identifier-left"


def test_nothing_goes_out_if_the_line_cannot_be_written(inbox, journal, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(journal_module, "_append", full_disk)
    source = fill(inbox, "a.md") / "a.md"
    for command in (["mask", source], ["mask", source, "-o", "-"], ["run", inbox, "--mapping", inbox / "m"]):
        ran = cli(*command, "--journal", journal)
        assert (ran.code, ran.out, named(inbox, "*.masked.md")) == (1, "", [])
        assert "the journal cannot be written" in ran.err
    with pytest.raises(JobError):
        mask_text(letter(), Options(journal=journal))


def test_a_journal_is_no_other_file(inbox, monkeypatch):
    monkeypatch.chdir(fill(inbox, "a.md", "sub/b.md"))
    for journal in ("a.md", "sub", "a.mapping.json", "a.masked.md"):
        assert cli("mask", "a.md", "--journal", journal).code == 2
    for more in (["--out", "../out", "--journal", "../out/j"], ["--mapping", "m", "--journal", "m"]):
        assert cli("run", ".", *more).code == 2
    assert named(inbox, "[!.]*") == ["a.md", "sub/b.md"]
    assert (inbox / "a.md").read_text("utf-8") == letter()


def test_many_writers_keep_whole_lines_even_after_a_torn_one(journal):
    journal.parent.mkdir()
    journal.write_bytes(b'{"journal": 1, "ti')
    writer = Journal(prepare(Options(journal=journal)))
    writer.check()
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda number: writer.given(b"", "python", counts={}, doubts=number), range(40)))
    _, *whole = journal.read_text("utf-8").splitlines()
    assert sorted(json.loads(line)["doubts"] for line in whole) == list(range(40))


def test_a_mapping_a_report_or_a_journal_is_never_an_input_under_any_name(inbox):
    fill(inbox, "a.md")
    cli("run", inbox, "--mapping", inbox / "m.txt", "--report", inbox / "r.md", "--journal", inbox / "j.csv")
    assert cli("run", inbox, "--quiet", "--jobs", 1).err == ""
    own = dict.fromkeys(["j.csv", "m.txt", "r.md"], "skipped")
    assert statuses(inbox, "--dry-run") == {"a.md": "unchanged"} | own
    for name in own:
        ran = cli("mask", inbox / name, "-o", "-", "--irreversible")
        assert (ran.code, ran.out) == (1, "")
    assert (inbox / "a.masked.md").read_text("utf-8") == masked_letter(2)
