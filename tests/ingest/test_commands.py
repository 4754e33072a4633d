import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from pii_ingest import __version__
from support import needs
from support.command import COMMAND, Ran, pii_ingest
from support.inbox import PEOPLE, cli, fill, letter, masked_letter, masked_texts, mode, named

pytestmark = pytest.mark.usefixtures("here")
CHAT = ["--mapping", "chat.mapping.json"]


def test_version():
    assert cli("--version") == Ran(0, f"pii-ingest {__version__}\n", "")


def test_presets():
    listed = cli("presets").out
    assert re.findall(r"(?m)^(\w+):", listed) == ["accounting", "all", "resume", "auto"]
    Path("own.toml").write_text('types = ["INN", "PHONE"]\nalways_mask = ["Ладога"]', "utf-8")
    own = cli("presets", "own.toml").out
    assert "types: PHONE, INN\n" in own
    assert "always_mask: 1\n" in own


@needs.posix
def test_mask_writes_beside_its_input(here):
    fill(here, "a.md", "a.txt")
    assert cli("mask", "a.md") == Ran(0, "", "wrote a.masked.md; hidden: PERSON 1, PHONE 1\n")
    assert cli("mask", "a.txt", "-o", "to/safe.md").code == 0
    assert named(here, "*.json") == ["a.mapping.json", "a.txt.mapping.json"]
    assert Path("a.masked.md").read_text() == Path("to/safe.md").read_text() == masked_letter()
    assert mode(here / "a.mapping.json") == 0o600

    assert cli("unmask", "a.masked.md", "--mapping", "a.mapping.json", "-o", "back.md") == Ran(0, "", "")
    assert (Path("back.md").read_text(), mode(here / "back.md")) == (letter(), 0o600)


def test_a_dialogue_keeps_its_labels():
    created = "created the mapping chat.mapping.json\n"
    assert cli("mask", "-", *CHAT, stdin=letter(0)) == Ran(0, masked_letter(1), created)
    assert cli("mask", "-", *CHAT, stdin=letter(1) + letter(0)) == Ran(
        0, masked_letter(2) + masked_letter(1), ""
    )
    assert cli("mask", "-", *CHAT) == cli("unmask", "-", *CHAT) == Ran(0, "", "")


def test_pipes_carry_utf_8_and_line_ends_whatever_the_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    source = letter().replace("\n", "\r\n")
    masked = pii_ingest("mask", "-", *CHAT, stdin=source, env=ascii_only).out
    assert masked == masked_letter().replace("\n", "\r\n")
    assert cli("unmask", "-", *CHAT, stdin=masked).out == source


def test_explain_gives_lines_and_rules_but_no_values():
    ran = cli("mask", "-", "--irreversible", "--explain", stdin="Без имён.\n" + letter())
    assert re.fullmatch(
        r"line 2: PERSON by \S+: \{\{PERSON_1\}\}\nline 2: PHONE by \S+: \+7 000 \S+\n", ran.err
    )


def test_types_replace_the_presets_list_and_a_dictionary_adds_companies():
    Path("companies.txt").write_text("# clients\nЛадога\nОнега\n", "cp1251")
    options = ["--irreversible", "--types", "org,PHONE", "--org-dict", "companies.txt"]
    ran = cli("mask", "-", *options, stdin="Ладога ждёт. " + letter())
    assert ran.out == "{{ORG_1}} ждёт. Договор подписывает Тимур Валеев, тел. +7 000 000-00-01.\n"
    assert ran.err.endswith("--org-dict: 1 of 2 entries matched\n")


def test_irreversible_leaves_no_mapping(here):
    assert cli("mask", fill(here, "a.md") / "a.md", "--irreversible").code == 0
    assert named(here, "*") == ["a.masked.md", "a.md"]


def test_unmask_inflects_unless_told_not_to_and_counts_unknown_labels():
    cli("mask", "-", *CHAT, stdin=letter())
    answer = "Свяжитесь с {{PERSON_1}} и {{PERSON_7}}."
    counted = "1 unknown label became [unknown value]\n"
    inflected = "Свяжитесь с Тимуром Валеевым и [unknown value]."
    assert cli("unmask", "-", *CHAT, stdin=answer) == Ran(0, inflected, counted)
    assert cli("unmask", "-", *CHAT, "--strict", stdin=answer) == Ran(1, inflected, counted)
    plain = cli("unmask", "-", *CHAT, "--strict", "--no-inflect", stdin="с {{PERSON_1}}")
    assert plain == Ran(0, f"с {PEOPLE[0]}", "")


def test_an_answer_in_html_stays_html():
    cli("mask", "-", *CHAT, stdin=letter())
    page = "<!DOCTYPE html>\n<html><body><p>{}</p></body></html>\n"
    assert cli("unmask", "-", *CHAT, stdin=page.format("{{PERSON_1}}")).out == page.format(PEOPLE[0])


def test_a_mapping_key_encrypts_and_a_wrong_one_replaces_nothing(here):
    for key in ("right.key", "wrong.key"):
        assert cli("keygen", key).code == 0
    assert cli("keygen", "right.key").code == 2
    cli("mask", "-", *CHAT, stdin=letter(0))
    assert cli("mask", "-", *CHAT, "--mapping-key", "right.key", stdin=letter(1)).out == masked_letter(2)
    sealed = Path("chat.mapping.json").read_bytes()
    assert json.loads(sealed).keys() == {"version", "encrypted", "data"}
    assert cli("unmask", "-", *CHAT, "--mapping-key", "right.key", stdin="{{PERSON_1}}").out == PEOPLE[0]
    for command in ("mask", "unmask"):
        for key, advice in (([], "--mapping-key"), (["--mapping-key", "wrong.key"], "the key is wrong")):
            ran = cli(command, "-", *CHAT, *key, stdin=letter())
            assert (ran.code, ran.out, advice in ran.err) == (2, "", True)
    assert Path("chat.mapping.json").read_bytes() == sealed


def test_check_reports_lines_and_no_values():
    Path("case.txt").write_text("# clients\nОксана Дроздова\n8 916 555 01 40\n", "utf-8")
    found = cli("check", "-", "--case", "case.txt", stdin=letter(0) + "Передайте Дроздовой.\n")
    lines = "list line 2 is in text line 2\nlist line 3 is in text line 1\n"
    assert found == Ran(3, lines, "2 of 2 identifiers found\n")
    assert cli("check", "-", "--case", "case.txt", stdin=masked_letter()) == Ran(
        0, "", "0 of 2 identifiers found\n"
    )


@pytest.mark.parametrize("command", [["run", ".", "--jobs", 1], ["mask", "a.md"]])
def test_a_case_hit_fails_the_file_and_removes_its_earlier_text(here, command):
    cli("mask", fill(here, "a.md") / "a.md", "--types", "PHONE")
    Path("case.txt").write_text("\nТимур Валеев\n", "utf-8")
    ran = cli(*command, "--types", "PHONE", "--case", "case.txt")
    assert (ran.code, masked_texts(here)) == (1, {})
    assert "(list line 2)" in ran.err
    assert "Валеев" not in ran.err


@needs.posix
def test_quiet_prints_only_what_was_not_masked_and_the_report_holds_no_values(here):
    fill(here, "a.md", "bad.pdf", "photo.heic")
    ran = cli("run", ".", "--jobs", 1, "--quiet", "--preset", "auto", "--report", "report.json")
    skipped, failed = ran.err.splitlines()
    assert (ran.code, ran.out, failed) == (
        1,
        "",
        "bad.pdf: failed: named .pdf, but its content is something else",
    )
    assert skipped.startswith("photo.heic: skipped: ")
    text = Path("report.json").read_text()
    report = json.loads(text)
    assert report["totals"] == {"masked": 1, "failed": 1, "skipped": 1}
    good, bad, _ = report["files"]
    assert (good["preset"], good["counts"], good["unread"]) == ("all", {"PERSON": 1, "PHONE": 1}, [])
    assert good["seconds"] > 0
    assert bad["cause"] in ran.err
    assert ("Валеев" in text, mode(here / "report.json")) == (False, 0o600)
    assert cli("run", ".", "--quiet", "--preset", "auto", "--exclude", "*.pdf") == Ran(0, "", "")


@needs.posix
def test_a_terminal_gets_a_progress_bar(here):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    shown = b""
    with subprocess.Popen([*COMMAND, "run", fill(here, "a.md", "b.md"), "--jobs", "1"], stderr=terminal):
        os.close(terminal)
        while not shown.endswith(b"failed\r\n"):
            shown += os.read(screen, 4096) or b"no more, so it failed\r\n"
    os.close(screen)
    assert re.search(rb"0%\|.*\| 0/2 ", shown)
    assert shown.endswith(b"\rhidden: PERSON 2, PHONE 2\r\n2 masked, 0 failed\r\n")


@needs.posix
def test_a_reader_that_leaves_early_causes_no_complaint(here):
    reader, writer = os.pipe()
    os.close(reader)
    ran = subprocess.run([*COMMAND, "presets"], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (ran.returncode, ran.stderr) == (1, b"")


@needs.outside_data
def test_a_mapping_of_pii_mask_restores_and_is_continued():
    compat = needs.OUTSIDE_DATA / "compat"
    source = (compat / "meeting.md").read_text("utf-8")
    shutil.copyfile(compat / "meeting.mapping.json", "chat.mapping.json")
    assert cli("unmask", compat / "meeting.masked.md", *CHAT).out == source
    masked = cli("mask", "-", *CHAT, stdin=source + letter()).out
    assert masked.startswith((compat / "meeting.masked.md").read_text("utf-8"))
    assert "{{PERSON_3}}" in masked
    assert cli("unmask", "-", *CHAT, stdin=masked).out == source + letter()
    assert cli("unmask", "-", *CHAT, stdin="Это ООО «{{ORG_1}}».").out.count("ООО") == 1


def test_a_comment_after_a_listed_name_does_not_hide_a_leak(tmp_path):
    (tmp_path / "names.list").write_text("Ромашка # поставщик\n")
    assert pii_ingest("check", "-", "--case", tmp_path / "names.list", stdin="Счёт от Ромашки").code == 3
