"""Small folders of invented letters, and what a run must leave in them."""

import io
import json
import os
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from pii_ingest import load_mapping, unmask_text
from pii_ingest.cli import main
from pii_ingest.extract import system
from support.command import Ran

PEOPLE = ["Тимур Валеев", "Оксана Дроздова", "Глеб Ремизов", "Лариса Щукина", "Артём Головин", "Нина Жарова"]


def letter(number=0):
    return f"Договор подписывает {PEOPLE[number]}, тел. +7 916 555-01-4{number}.\n"


def masked_letter(number=1):
    return f"Договор подписывает {{{{PERSON_{number}}}}}, тел. +7 000 000-00-0{number}.\n"


def fill(folder, *names):
    """Each file is about another person."""
    for number, name in enumerate(names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(letter(number % len(PEOPLE)).encode())
    return folder


def named(folder, pattern):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob(pattern) if path.is_file())


def masked_texts(folder):
    return {name: (folder / name).read_text("utf-8") for name in named(folder, "*.masked.md")}


def leftovers(folder):
    return named(folder, ".pii-ingest-tmp-*")


def restored(masked):
    """By the mapping beside it."""
    mapping = load_mapping(masked.with_name(masked.name.replace(".masked.md", ".mapping.json")))
    return unmask_text(masked.read_text("utf-8"), mapping).text


def mode(path):
    return path.stat().st_mode & 0o777


def is_private(path):
    return not system.is_readable_by_others(path) if os.name == "nt" else mode(path) == 0o600


def make_old(path, days=40):
    then = path.stat().st_mtime - days * 86400
    os.utime(path, (then, then))


def cli(*arguments, stdin=""):
    """The command line in this process, which saves loading the models for each call."""
    source, out, err = (io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (stdin.encode(), b"", b""))
    handler = signal.getsignal(signal.SIGTERM)
    with mock.patch.object(sys, "stdin", source), redirect_stdout(out), redirect_stderr(err):
        try:
            code = main(list(map(str, arguments)))
        except SystemExit as stop:
            code = stop.code
        finally:
            signal.signal(signal.SIGTERM, handler)
    out.flush()
    err.flush()
    return Ran(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def statuses(*arguments):
    """Of a run's files, by name."""
    report = json.loads(cli("run", *arguments, "--jobs", 1, "--report", "-").out)
    return {file["path"].rpartition(os.sep)[2]: file["status"] for file in report["files"]}
