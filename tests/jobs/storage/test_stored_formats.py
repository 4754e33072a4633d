"""Files written by release 0.1.0, which every later release must read. Never regenerate them."""

import shutil
from pathlib import Path

import pytest

from pii_ingest import MaskError, load_mapping, save_mapping, unmask_text
from pii_ingest.jobs.folder import ledger
from support.inbox import cli, letter, masked_letter, statuses

FROZEN = Path(__file__).with_name("frozen")
KEY = FROZEN / "example.key"
SOURCE = (
    "Пишет Оксана Дроздова из ООО «Ладога», ИНН 7700123450.\nПозвоните Оксане Дроздовой: +7 916 555-01-41.\n"
)
MASKED = "Пишет {{PERSON_1}} из ООО «{{ORG_1}}», ИНН {{INN_1}}.\nПозвоните {{PERSON_1}}: +7 000 000-00-01.\n"
MAPPINGS = [("mapping-v1.json", None), ("encrypted-v1.json", KEY)]


@pytest.mark.parametrize(("name", "key"), MAPPINGS)
def test_a_mapping_restores_each_spelling(name, key):
    assert unmask_text(MASKED, load_mapping(FROZEN / name, key=key), inflect=False).text == SOURCE


@pytest.mark.parametrize(("name", "key"), MAPPINGS)
def test_a_mapping_is_continued(tmp_path, name, key):
    copy = shutil.copy(FROZEN / name, tmp_path)
    with_key = ["--mapping-key", key] if key else []
    ran = cli("mask", "-", "--mapping", copy, *with_key, stdin=SOURCE + letter())
    assert ran.out == MASKED + masked_letter(2)


def test_any_changed_byte_of_an_encrypted_mapping_is_an_error(tmp_path):
    path = tmp_path / "sealed.json"
    save_mapping(load_mapping(FROZEN / "mapping-v1.json"), path, key=KEY)
    sealed = path.read_bytes()
    for place, byte in enumerate(sealed):
        path.write_bytes(sealed[:place] + bytes([byte ^ 1]) + sealed[place + 1 :])
        with pytest.raises(MaskError):
            load_mapping(path, key=KEY)


def test_a_ledger_still_remembers_its_purge(inbox):
    shutil.copy(FROZEN / "ledger-v1.sqlite", inbox / ledger.NAME)
    (inbox / "letter.md").write_bytes(SOURCE.encode())
    assert statuses(inbox) == {"letter.md": "skipped"}
    (inbox / "letter.md").write_bytes(letter().encode())
    assert cli("mask", inbox / "letter.md", "-o", "-").out == masked_letter(2)
