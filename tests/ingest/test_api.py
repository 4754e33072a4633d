from pathlib import Path

import pytest

import pii_ingest
from pii_ingest import Options, RunOptions
from support.inbox import PEOPLE, fill, letter, masked_letter, named


def test_a_text_there_and_back():
    masked = pii_ingest.mask_text(letter())
    assert (masked.text, masked.preset) == (masked_letter(), "all")
    restored = pii_ingest.unmask_text("{{PERSON_1}}, {{PERSON_2}}", masked.mapping)
    assert (restored.text, restored.unknown) == (f"{PEOPLE[0]}, [unknown value]", 1)
    assert "Валеев" not in repr((masked, restored))


def test_a_mapping_is_continued_in_a_copy():
    first = pii_ingest.mask_text(letter(0))
    assert pii_ingest.mask_text(letter(1), mapping=first.mapping).text == masked_letter(2)
    assert pii_ingest.unmask_text("{{PERSON_2}}", first.mapping).unknown == 1


def test_redacting_gives_only_the_text():
    assert pii_ingest.redact_text(letter()) == masked_letter()
    with pytest.raises(pii_ingest.SettingsError, match="redact_text"):
        pii_ingest.mask_text(letter(), Options(irreversible=True))


def test_a_file_there_and_back(here):
    fill(here, "a.txt")
    assert pii_ingest.extract_file("a.txt").text == letter()
    result = pii_ingest.mask_file("a.txt", Options(types=["PERSON"]))
    assert (result.outputs, result.counts) == ((here / "a.txt.masked.md",), {"PERSON": 1})
    pii_ingest.unmask_file(result.outputs[0], "back.txt", mapping=result.mapping)
    assert Path("back.txt").read_text("utf-8") == letter()


def test_a_folder_with_a_bad_file(here, capfd):
    fill(here, "in/a.txt", "in/b.md", "in/bad.pdf")
    Path("own.toml").write_text('types = ["PHONE"]')
    result = pii_ingest.mask_folder(
        "in", Options(preset=Path("own.toml")), RunOptions(jobs=1, exclude="*.md")
    )
    assert [(file.path.name, file.preset) for file in result.files] == [("a.txt", "own"), ("bad.pdf", "")]
    assert [file.path.name for file in result.failed] == ["bad.pdf"]
    assert capfd.readouterr() == ("", "")


def test_errors(here):
    fill(here, "bad.pdf")
    with pytest.raises(pii_ingest.SettingsError, match="unknown type"):
        pii_ingest.mask_text("", Options(types=["PERSONS"]))
    with pytest.raises(pii_ingest.SettingsError, match="no such file"):
        pii_ingest.mask_folder("")
    with pytest.raises(pii_ingest.ExtractError):
        pii_ingest.mask_file("bad.pdf")
    with pytest.raises(FileNotFoundError):
        pii_ingest.mask_file("missing/a.md")
    with pytest.raises(pii_ingest.MaskError, match="not valid JSON"):
        pii_ingest.load_mapping("bad.pdf")
    assert (named(here, "*"), Path("missing").exists()) == (["bad.pdf"], False)
