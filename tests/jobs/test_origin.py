"""Whether a mapping made a text, and which of a folder's mappings did."""

import json
from pathlib import Path

import pytest

from pii_ingest import Mapping, MaskError, Options, load_mapping, mask_file, mask_text, unmask_text
from pii_ingest.jobs import origin
from support.inbox import PEOPLE, cli, letter

QUICK = Options(ner=False)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """a.txt, b.txt and hr/a.txt have the same masked text, and c.txt another."""
    monkeypatch.chdir(tmp_path)
    Path("hr").mkdir()
    texts = {
        "a.txt": letter(0),
        "b.txt": letter(1),
        "hr/a.txt": letter(2),
        "c.txt": f"Премию получает {PEOPLE[3]}.",
    }
    for name, text in texts.items():
        Path(name).write_bytes(text.encode())
        mask_file(name, QUICK)


def found(name, where, text=None):
    return origin.find(text or Path(name).read_text("utf-8"), Path(name), Path(where), None)


def person(name, where, text=None):
    return found(name, where, text).mapping.labels["{{PERSON_1}}"].original


@pytest.mark.parametrize("other", ["b.txt", "c.txt", "hr/a.txt"])
def test_another_documents_mapping_gets_a_warning_even_if_its_masked_text_is_the_same(other):
    assert found("a.txt.masked.md", f"{other}.mapping.json").warning.code == "foreign-mapping"


def test_a_texts_own_mapping_gets_none_though_the_text_was_edited_moved_or_renamed():
    text = Path("a.txt.masked.md").read_text("utf-8")
    assert found("a.txt.masked.md", "a.txt.mapping.json")[1:] == (None, None)
    for name in ("a.txt.masked.md", "saved/a.txt.masked (1).md", "a.edited-1.masked.docx"):
        assert found(name, "a.txt.mapping.json", "Итог: " + text).warning is None
    assert found("final.masked.md", "a.txt.mapping.json", text + "Итог: {{PERSON_1}}").warning is None


def test_a_text_in_a_copy_of_its_folder_gets_no_warning():
    Path("backup").mkdir()
    for name in ("a.txt", "a.txt.masked.md"):
        Path("backup", name).write_bytes(Path(name).read_bytes())
    assert found("backup/a.txt.masked.md", "a.txt.mapping.json").warning is None


def test_a_mapping_in_memory_is_judged_by_the_text_and_its_name():
    text, other = Path("a.txt.masked.md").read_text("utf-8"), load_mapping("c.txt.mapping.json")
    assert origin.check(text, other, "a.txt.masked.md").warning
    assert origin.check(text, other, "c.txt.0123456789ab.edited-1.masked.docx").warning
    assert not origin.check(text, other, "answer.md").warning
    assert not origin.check("{{PERSON_0123456789ab}}", other, "a.txt.masked.md").warning


def test_for_a_free_answer_the_documents_are_named():
    note = found("-", "hr/a.txt.mapping.json", "Позвоните {{PERSON_1}}").note
    assert note == "the values come from a.txt"


def test_a_matter_has_numbers_of_its_own_and_keeps_its_name_through_a_command():
    masked = mask_text(letter(), QUICK, mapping=Mapping.with_random_base(["PERSON", "PHONE"]))
    matter = {"name": "Аренда склада", "hide": ["Зарница"]}
    Path("matter.json").write_text(json.dumps(masked.mapping.to_dict() | {"matter": matter}))
    assert cli("mask", "-", "--mapping", "matter.json", "--no-ner", stdin=letter(1)).code == 0
    continued = load_mapping("matter.json")
    assert continued.to_dict()["matter"] == matter
    assert unmask_text(masked.text, continued).text == letter()
    assert "Аренда склада" in origin.check("Итог", continued).note
    assert found("-", "a.txt.mapping.json", masked.text).warning


def test_a_folder_gives_each_text_its_own_mapping():
    names = ["a.txt", "b.txt", "hr/a.txt", "c.txt"]
    assert [person(f"{name}.masked.md", ".") for name in names] == PEOPLE[:4]


def test_a_neighbour_never_stands_in_for_a_purged_mapping():
    cli("purge", "b.txt.mapping.json", "c.txt.mapping.json", "hr", "--older-than", "0s")
    Path("hr/a.txt").unlink()
    for name, text in [
        ("b.txt.masked.md", None),
        ("c.txt.masked.md", None),
        ("hr/a.txt.masked.md", None),
        ("-", "{{PERSON_1}}"),
    ]:
        with pytest.raises(MaskError, match="purged"):
            found(name, ".", text)
    assert person("a.txt.masked.md", ".") == PEOPLE[0]
