"""What differs by system. `.ci/wine` runs these on a Windows Python too."""

import subprocess
import sys
from pathlib import Path

import pytest

from pii_ingest import ExtractError
from pii_ingest.extract import Reading, programs, system
from pii_ingest.extract.readers import libreoffice
from support import needs
from support.command import pii_ingest
from support.copies import converted
from support.faults import Faults, is_alive, wait_until
from support.inbox import fill, named

_HANGS_WITH_A_CHILD = """
import subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
with open(sys.argv[1], "w") as note:
    print(child.pid, file=note)
child.wait()
"""


def test_no_other_module_asks_which_system_it_runs_on():
    packages = [needs.ROOT / name for name in ("extract", "mask", "presets", "jobs", "ingest")]
    texts = {path.name: path.read_text("utf-8") for folder in packages for path in folder.rglob("*.py")}
    asking = {name for name, text in texts.items() if "sys.platform" in text or "os.name" in text}
    assert asking == {"system.py", "win32.py"}


def test_a_program_gets_its_input_and_variables_and_its_failure_is_raised():
    echo = "import os; print(input() + os.environ['END'], end='')"
    assert programs.run([sys.executable, "-c", echo], 120, b"one", END="!") == b"one!"
    with pytest.raises(subprocess.CalledProcessError):
        programs.run([sys.executable, "-c", "raise SystemExit(3)"], 120)


@pytest.mark.parametrize("own_group", [True, False])
def test_a_tree_is_killed_with_what_it_started(tmp_path, own_group):
    note = tmp_path / "child"
    tree = system.ProcessTree([sys.executable, "-c", _HANGS_WITH_A_CHILD, str(note)], own_group)
    with tree.root:
        child = wait_until(lambda: note.exists() and note.read_text())
        assert is_alive(child)
        tree.kill()
    wait_until(lambda: not is_alive(child))


def test_a_program_is_killed_at_its_deadline():
    with pytest.raises(subprocess.TimeoutExpired):
        programs.run([sys.executable, "-c", "import time; time.sleep(600)"], 0.1)


def test_a_program_is_found_where_its_installer_puts_it_and_never_in_the_working_folder(
    tmp_path, monkeypatch
):
    for name in ("Office 7/office.exe", "office.exe"):
        (fill(tmp_path, name) / name).chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", ".")
    monkeypatch.setenv("PROGRAMS", str(tmp_path))
    program = programs.Program({system.NAME: ["office.exe", "$PROGRAMS/Office*/office.exe"]}, {})
    assert Path(program.path()) == tmp_path / "Office 7/office.exe"


@pytest.mark.parametrize(
    ("name", "advice"), [("windows", "libreoffice.org"), ("macos", "brew install"), ("linux", "package")]
)
def test_a_missing_program_comes_with_advice_for_the_users_system(monkeypatch, name, advice):
    monkeypatch.setattr(system, "NAME", name)
    monkeypatch.setitem(programs.LIBREOFFICE.commands, name, [])
    with pytest.raises(ExtractError, match=f"DOC files need LibreOffice; .*{advice}"):
        libreoffice.converted(b"", "docx", Reading())


def test_on_windows_wildcards_and_the_home_folder_are_expanded(tmp_path, monkeypatch):
    monkeypatch.setattr(system, "NAME", "windows")
    monkeypatch.chdir(fill(tmp_path, "[1] a.txt", "[1] b.txt", "1 c.txt"))
    assert system.with_wildcards_expanded(["[1]*", "*.pdf"]) == ["[1] a.txt", "[1] b.txt", "*.pdf"]
    assert Path(system.with_home_expanded("~/a.key")) == Path.home() / "a.key"
    assert system.with_home_expanded("~$act.docx") == "~$act.docx"


def test_messages_are_utf8_whatever_the_code_page(tmp_path):
    ran = pii_ingest("run", "счёт", cwd=tmp_path, env={"PYTHONIOENCODING": "cp866"})
    assert ran.err == "error: счёт: no such file or folder\n"


def test_a_path_of_over_260_characters_works(tmp_path):
    name = "/".join(["папка с длинным именем"] * 12) + "/a.txt"
    assert pii_ingest("run", fill(tmp_path, name)).code == 0
    assert named(tmp_path, "*.masked.md") == [f"{name}.masked.md"]


@needs.office
def test_a_conversion_that_is_cut_off_leaves_nothing_outside_our_folder(tmp_path):
    temporary, inbox = tmp_path / "temporary", tmp_path / "inbox"
    temporary.mkdir()
    inbox.mkdir()
    (document,) = converted([needs.SAMPLES / "contract.docx"], "doc", tmp_path)
    document.rename(inbox / document.name)
    with Faults(tmp_path) as faults:
        running = faults.start("run", inbox, TMPDIR=str(temporary))
        wait_until(lambda: list(temporary.glob("*/lu*.tmp")))  # LibreOffice's own temporary folder
        running.terminate()
        running.wait()
    assert list(temporary.iterdir()) == []
