"""What users may rely on is what the manual says, no more and no less."""

import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import fields

import pytest

import pii_ingest
from pii_ingest.cli.parser import build_parser
from support import needs
from support.inbox import cli, fill

COMMANDS = re.findall(r"(?m)^    (\w+) ", build_parser().format_help().partition("example")[0])
FLAG = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")


def page(name):
    return (needs.ROOT / "docs" / name).read_text("utf-8")


def sections(name):
    _, *parts = re.split(r"(?m)^## (.+)$", page(name))
    return dict(zip(parts[::2], parts[1::2], strict=True))


def blocks(name, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page(name))


def flags_in_tables(section):
    return {flag for cell in re.findall(r"(?m)^\| (`-.*?) \|", section) for flag in FLAG.findall(cell)}


def test_every_command_has_a_section():
    assert len(COMMANDS) > 1
    assert [title.strip("`") for title in sections("commands.md") if title.startswith("`")] == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_a_commands_flags_are_those_in_the_manual(command):
    manual = sections("commands.md")
    own = manual[f"`{command}`"]
    shared = [manual[f"{group.title()} options"] for group in re.findall(r"\(#(\w+)-options\)", own)]
    listed = re.findall(r"(?m)^  (-.*?)(?:  |$)", cli(command, "--help").out)
    assert set(FLAG.findall(" ".join(listed))) - {"-h", "--help"} == flags_in_tables("".join([own, *shared]))


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example_that_parses(command):
    example = cli(command, "--help").out.partition("example:\n  pii-ingest ")[2]
    assert build_parser().parse_args(shlex.split(example)).command == command


def test_the_public_names_are_those_in_the_manual():
    manual = sections("python.md")
    tables = manual["Functions"] + manual["Records"] + manual["Errors"]
    assert sorted(re.findall(r"(?m)^\| `(\w+)", tables)) == sorted(pii_ingest.__all__)
    assert all(hasattr(pii_ingest, name) for name in pii_ingest.__all__)


@pytest.mark.parametrize("record", ["Options", "RunOptions", "FileResult", "RunResult", "MaskedText"])
def test_the_fields_of_a_record_are_in_the_manual(record):
    row = re.search(rf"(?m)^\| `{record}` .*", page("python.md"))[0]
    assert [field.name for field in fields(getattr(pii_ingest, record)) if f"`{field.name}`" not in row] == []


def test_the_python_examples_run(here):
    fill(here, "inbox/a.md")
    shutil.copytree(needs.SAMPLES, here / "samples")
    names = {}
    for example in blocks("python.md", "python"):
        exec(example, names)
    assert names["result"].files[0].status == "masked"


def test_the_scheduled_commands_parse():
    lines = re.findall(r'(?m)(?:bin/pii-ingest|pii-ingest\.exe) (.+?)"?$', page("scheduling.md"))
    commands = [build_parser().parse_args(line.split()) for line in lines]
    assert [one.command for one in commands] == ["run", "run", "purge", "run"]
    assert all(one.cautious and one.mapping for one in commands if one.command == "run")


@needs.systemd
def test_the_systemd_units_verify(here):
    for unit in blocks("scheduling.md", "ini"):
        name = unit.partition("\n")[0].rpartition("/")[2]
        # systemd checks that the program exists.
        (here / name).write_text(unit.replace("/opt/pii-ingest/bin/pii-ingest", sys.executable))
    units = sorted(here.iterdir())
    assert [unit.suffix for unit in units] == [".service", ".timer"]
    verified = subprocess.run(
        ["systemd-analyze", "verify", *units], capture_output=True, text=True, check=False
    )
    assert (verified.returncode, "pii-ingest" in verified.stdout + verified.stderr) == (0, False)
