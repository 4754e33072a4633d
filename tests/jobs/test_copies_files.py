"""Whole documents: the samples, and other people's files."""

import re

import openpyxl
import pytest

from support import needs
from support.command import pii_ingest
from support.copies import converted, copy_of, everything_in, text_of


def office_files(folder):
    return sorted(path for path in folder.glob("*") if path.suffix in (".docx", ".xlsx"))


SAMPLES = office_files(needs.SAMPLES)
# The largest take half a minute between them.
OUTSIDE = [
    path
    for path in office_files(needs.OUTSIDE_DATA / "documents")
    if "password" not in path.name and path.stat().st_size < 200_000
]


def assert_clean_and_reversible(path):
    copy = copy_of(path.read_bytes())
    everything = everything_in(copy.data)
    for label, entry in copy.mapping.labels.items():
        is_a_year = entry.type == "BIRTHDATE" and entry.original.isdigit()  # elsewhere it is any year
        if entry.original in everything and not is_a_year:
            assert not re.search(rf"(?<!\w){re.escape(entry.original)}(?!\w)", everything), label
    assert text_of(copy.data) == copy.markdown
    assert text_of(copy.restored()) == text_of(path.read_bytes())


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_a_samples_copy_holds_no_original_and_restores(path):
    assert_clean_and_reversible(path)


@needs.outside_data
def test_real_files_copies_hold_no_original_and_restore():
    assert OUTSIDE
    for path in OUTSIDE:
        assert_clean_and_reversible(path)


def test_the_same_file_gives_the_same_bytes():
    data = (needs.SAMPLES / "invoice.xlsx").read_bytes()
    assert copy_of(data).data == copy_of(data).data


@needs.office
@pytest.mark.parametrize("name", ["contract.docx", "payroll.xlsx"])
def test_a_copy_that_libreoffice_saved_again_restores(tmp_path, name):
    source = needs.SAMPLES / name
    copy = copy_of(source.read_bytes())
    masked = tmp_path / f"masked{source.suffix}"
    masked.write_bytes(copy.data)
    original, saved_again = converted([source, masked], source.suffix[1:], tmp_path / "out")
    assert text_of(copy.restored(saved_again.read_bytes())) == text_of(original.read_bytes())


def test_the_commands_write_a_copy_and_restore_it(tmp_path):
    source = tmp_path / "payroll.xlsx"
    source.write_bytes((needs.SAMPLES / source.name).read_bytes())
    assert pii_ingest("mask", source, "--keep-format").code == 0
    options = ("--mapping", "payroll.xlsx.mapping.json", "-o", "back.xlsx")
    assert pii_ingest("unmask", "payroll.masked.xlsx", *options, cwd=tmp_path).code == 0
    assert text_of((tmp_path / "back.xlsx").read_bytes()) == text_of(source.read_bytes())
    before, after = (openpyxl.load_workbook(tmp_path / name).active for name in (source.name, "back.xlsx"))
    assert [list(map(str, row)) for row in after.values] == [list(map(str, row)) for row in before.values]


def test_a_run_keeps_an_edited_copy_under_another_name(tmp_path):
    (tmp_path / "contract.docx").write_bytes((needs.SAMPLES / "contract.docx").read_bytes())
    assert pii_ingest("run", tmp_path, "--keep-format").code == 0
    copy, kept = tmp_path / "contract.masked.docx", tmp_path / "contract.edited-1.masked.docx"
    written = copy.read_bytes()
    copy.write_bytes(b"a day's work")
    assert kept.name in pii_ingest("run", tmp_path, "--keep-format").err
    assert (copy.read_bytes(), kept.read_bytes()) == (written, b"a day's work")
    assert pii_ingest("run", tmp_path, "--preset", "accounting").code == 0
    assert list(tmp_path.glob("*.masked.docx")) == [kept]
