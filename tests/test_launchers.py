"""What the ZIP's folder launcher tells its user. `.ci/wine` tries the launchers themselves."""

import io
import re
import runpy
import sys
from string import Formatter

import pytest

from pii_ingest.jobs.storage.locks import folder_lock
from support.inbox import fill, masked_letter, masked_texts
from support.messages import messages_in_source
from support.needs import ROOT

LAUNCHERS = runpy.run_path(str(ROOT / "scripts/windows/launchers.py"))


@pytest.fixture
def drop(monkeypatch, capsys):
    def drop(path):
        monkeypatch.setattr(sys, "argv", ["launcher", str(path)])
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n"))
        return LAUNCHERS["mask_folder"](), capsys.readouterr().err

    return drop


def fields(template):
    return {field for _, field, _, _ in Formatter().parse(template) if field}


def test_its_own_words_fit_the_messages_of_the_source():
    templates = {message.code: message.template for message in messages_in_source()}
    for code, russian in LAUNCHERS["FOLDER_WORDS"].items():
        assert fields(russian) <= fields(templates[code]), code


def test_each_file_that_is_not_masked_is_told_of_in_russian(drop, tmp_path):
    code, said = drop(fill(tmp_path, "а.md", "б.txt", "б.txt.md", "в.dwg"))
    assert (code, masked_texts(tmp_path)) == (1, {"а.masked.md": masked_letter()})
    failures = re.findall(r"(?m)^(.+): НЕ ЗАМАСКИРОВАН\. [А-Я]", said)
    assert (failures, "Замаскировано файлов: 1 из 4." in said) == (["б.txt", "б.txt.md", "в.dwg"], True)


def test_a_folder_that_is_busy_or_missing_is_told_of_and_nothing_is_offered(drop, tmp_path):
    with folder_lock(tmp_path):
        code, said = drop(tmp_path)
    assert (code, "в другом окне" in said, "можно отдать" in said) == (1, True, False)
    assert "Не найдено" in drop(tmp_path / "нет")[1]
