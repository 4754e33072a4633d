"""A mistake gets one clear line and its exit code, and changes nothing."""

import os
import shlex
from pathlib import Path

import pytest

from support import needs
from support.inbox import cli, fill, letter

USAGE = {
    "": "required: COMMAND",
    "redact a.md": "invalid choice",
    "run . --for": "unrecognized",
    "run missing": "missing: no such file or folder",
    "run ''": "it is empty",
    "run . --out ''": "--out: it is empty",
    "run . --preset resumes": "unknown preset resumes",
    "run . --types PERSONS": "unknown type PERSONS",
    "run . --types ,": "empty",
    "run . --jobs 0": "--jobs must be",
    "run . --timeout nan": "--timeout must be",
    "run . --max-pages -1": "--max-pages must be",
    "run . --org-dict missing": "--org-dict missing",
    "run . --case comments.list": "the list is empty",
    "run . --label-key comments.list": "a key needs 32 characters",
    "run . --mapping torn.json": "not valid JSON",
    "run . --mapping m.json --mapping-dir maps": "not both",
    "run . --mapping m.json --scheduler nowhere://": "one machine",
    "run . --irreversible --mapping m.json": "makes no mapping",
    "run . --irreversible --mapping-key good.key": "makes no mapping",
    "run . --out a.md": "cannot write to",
    "run . --mapping-dir a.md/maps": "cannot write to",
    "run . --out .": "outside",
    "run . --report good.mapping.json": "would replace",
    "mask missing.md": "missing.md: no such file",
    "mask .": "`run` takes a folder",
    "mask a.md -o a.docx": "--keep-format",
    "mask good.mapping.json": "is a mapping",
    "unmask a.md --mapping good.mapping.json -o a.pdf": "the result is text",
    "mask -": "needs --mapping",
    "mask a.md --mapping torn.json": "not valid JSON",
    "mask a.md --mapping other.json": "not a mapping",
    "mask a.md --mapping newer.json": "newer pii-ingest",
    "mask a.md --mapping a.md": "different files",
    "mask a.md -o a.md": "would replace",
    "mask a.md -o good.mapping.json": "would replace",
    "mask a.md -o good.key --mapping-key good.key": "would replace",
    "mask a.md -o .": "not a regular file",
    "mask a.md -o a.md/b.md": "cannot write to",
    "mask a.md -o - --keep-format": "needs a file",
    "mask a.md --irreversible --mapping m.json": "makes no mapping",
    "unmask a.md": "required: --mapping",
    "unmask a.md --mapping missing.json": "missing.json: No such file",
    "unmask a.md --mapping torn.json": "not valid JSON",
    "unmask a.md --mapping empty": "no mappings in empty",
    "unmask a.md --mapping good.mapping.json -o a.md": "would replace",
    "unmask a.md --mapping . -o good.mapping.json": "would replace",
    "extract missing.pdf": "no such file",
    "presets resumes": "unknown preset",
    "check a.md": "required: --case",
    "check a.md --case missing": "--case missing",
    "check a.md --case empty": "--case empty",
    "check a.md --case comments.list": "the list is empty",
    "check missing --case a.md": "no such file",
    "purge .": "--older-than",
    "purge . --older-than 30": "such as 30d",
    "purge missing --orphans": "no such file or folder",
    "keygen good.key": "never replaced",
}


@pytest.fixture
def files(here):
    fill(here, "a.md", "fake.pdf")
    Path("empty").mkdir()
    Path("comments.list").write_text("# nobody\n\n")
    Path("good.key").write_text("k" * 32)
    Path("good.mapping.json").write_text('{"version": 1, "labels": {}}')
    Path("newer.json").write_text('{"version": 2, "labels": {}}')
    Path("torn.json").write_text('{"version": 1, "labels": {"Валеев', "utf-8")
    Path("other.json").write_text("[]")
    return lambda: {path: path.read_bytes() for path in here.rglob("[!.]*") if path.is_file()}


@pytest.mark.parametrize(("command", "message"), USAGE.items())
def test_wrong_usage_exits_2(files, command, message):
    before = files()
    ran = cli(*shlex.split(command), stdin=letter())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert ran.err.startswith("error: ")
    assert message in ran.err
    assert "Валеев" not in ran.err
    assert files() == before


@pytest.mark.parametrize("command", ["mask fake.pdf", "extract fake.pdf", "check fake.pdf --case a.md"])
def test_a_file_that_cannot_be_read_exits_1(files, command):
    before = files()
    ran = cli(*command.split())
    assert (ran.code, ran.out, files()) == (1, "", before)
    assert ran.err == "error: fake.pdf: named .pdf, but its content is something else\n"


@needs.posix
def test_a_pipe_or_device_is_never_replaced_by_an_output(files):
    os.mkfifo("pipe")
    assert cli("mask", "a.md", "-o", "pipe").code == 2
    assert Path("pipe").is_fifo()


@needs.posix
def test_a_run_refuses_a_list_that_can_be_read_only_once(files):
    reader, writer = os.pipe()
    os.write(writer, "Ладога".encode())
    os.close(writer)
    ran = cli("run", "a.md", "--org-dict", f"/dev/fd/{reader}")
    os.close(reader)
    assert (ran.code, ran.err) == (2, "error: --org-dict must be a file, not a pipe: each worker reads it\n")
