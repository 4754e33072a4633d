"""The unpacked ZIP, used under Wine as a person uses it. `.ci/wine` sets Wine up, and runs this on Linux."""

import os
import shutil
import subprocess
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from pii_ingest import extract_file
from support.command import pii_ingest
from support.faults import wait_until
from support.inbox import fill, letter, masked_letter, masked_texts, named
from support.needs import SAMPLES

PAGE, FOLDER, COMMAND = "Открыть страницу.exe", "Замаскировать папку.exe", "pii-ingest.exe"
MAPPING = "замены.mapping.json"
OUTPUTS = shutil.ignore_patterns("*.masked.*", "*.mapping.json", ".*")
# Python starts under Wine only if its streams are pipes.
PIPES = {
    "stdin": subprocess.PIPE,
    "stdout": subprocess.PIPE,
    "stderr": subprocess.STDOUT,
    "encoding": "utf-8",
}


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip") / "Рабочий стол"
    with zipfile.ZipFile(os.environ["PII_INGEST_ZIP"]) as archive:
        archive.extractall(folder)
    return folder / "pii-ingest"


@pytest.fixture(scope="module")
def on_linux(tmp_path_factory):
    folder = shutil.copytree(SAMPLES, tmp_path_factory.mktemp("linux") / "samples", ignore=OUTPUTS)
    options = ["--preset", "auto", "--keep-format", "--cautious"]
    assert pii_ingest("run", folder, *options, "--mapping", folder / MAPPING).code == 0
    return folder


@contextmanager
def started(program, *arguments, **variables):
    arguments = [on_windows(one) if isinstance(one, Path) else one for one in arguments]
    # Another Python on the machine must not matter.
    environment = os.environ | {"PYTHONHOME": r"C:\Python27"} | variables
    with subprocess.Popen(["wine", program, *arguments], env=environment, **PIPES) as process:
        try:
            yield process
        finally:
            process.kill()


def run(program, *arguments, code=0, **variables):
    with started(program, *arguments, **variables) as process:
        said, _ = process.communicate("\n", timeout=300)
    assert process.returncode == code, said
    return said


def test_a_dropped_folder_is_masked_as_on_linux(unpacked, on_linux, tmp_path):
    folder = shutil.copytree(SAMPLES, tmp_path / "Иванов&Ко, счёта [2025] 100%", ignore=OUTPUTS)
    count = len(named(folder, "*"))
    assert f"Замаскировано файлов: {count} из {count}." in run(unpacked / FOLDER, folder)
    assert len(masked_texts(on_linux)) == count
    for name in masked_texts(on_linux):
        assert (folder / name).read_bytes() == (on_linux / name).read_bytes()
    assert named(folder, "*.masked.*") == named(on_linux, "*.masked.*")
    for name in ("contract.masked.docx", "payroll.masked.xlsx"):
        assert extract_file(folder / name).text == extract_file(on_linux / name).text


def test_a_dropped_file_that_fails_is_told_of_in_russian(unpacked, tmp_path):
    (tmp_path / "Пустой.txt").touch()
    said = run(unpacked / FOLDER, tmp_path / "Пустой.txt", code=1)
    assert "Пустой.txt: НЕ ЗАМАСКИРОВАН. Файл пуст" in said


def test_two_workers_mask_by_a_wildcard_and_unmask_brings_the_text_back(unpacked, tmp_path):
    fill(tmp_path, "Договор.txt", "Счёт.txt", "Акт.md")
    run(unpacked / COMMAND, "run", tmp_path / "*.txt", "--jobs", "2")
    assert masked_texts(tmp_path) == dict.fromkeys(
        ["Договор.txt.masked.md", "Счёт.txt.masked.md"], masked_letter()
    )
    masked, mapping = tmp_path / "Договор.txt.masked.md", tmp_path / "Договор.txt.mapping.json"
    run(unpacked / COMMAND, "unmask", masked, "--mapping", mapping, "-o", tmp_path / "Ответ.md")
    assert (tmp_path / "Ответ.md").read_bytes() == letter().encode()


def test_the_page_opens_and_a_second_double_click_shows_the_same_one(unpacked, tmp_path):
    opened = tmp_path / "opened.txt"
    (tmp_path / "browser.cmd").write_text(f"@echo %1>>{on_windows(opened)}\r\n")
    browser = {"BROWSER": on_windows(tmp_path / "browser.cmd")}
    # Some editors register scripts as plain text, and a browser then refuses to run them.
    run("reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
    with started(unpacked / PAGE, **browser) as first:
        address = next(line for line in first.stdout if "serving on" in line).split()[-1]
        with httpx.Client(base_url=address, timeout=120, trust_env=False) as http:
            assert "<html" in http.get("/").text
            assert http.get("/main.js").headers["content-type"].startswith("text/javascript")
            assert http.post("/mask", json={"text": letter()}).json()["masked_text"] == masked_letter()
        assert f"already serving on {address}" in run(unpacked / PAGE, **browser)
        wait_until(lambda: opened.exists() and opened.read_text().split() == [address, address])


def test_it_has_its_licences_and_nothing_for_wine(unpacked):
    index = (unpacked / "licences/index.txt").read_text("utf-8-sig")
    assert "GPL" not in index
    for name in ("python", "pii-ingest", "natasha", "pypdfium2"):
        assert f"\n{name} " in index
        assert named(unpacked / "licences" / name, "*")
    assert named(unpacked, "ucrtbase.dll") + named(unpacked, "bcryptprimitives.dll") == []
