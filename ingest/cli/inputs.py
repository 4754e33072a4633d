"""What the commands take: their options, and a file or standard input."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TypeVar

from pii_ingest.extract import ExtractError, read_file
from pii_ingest.extract import extract as extract_bytes
from pii_ingest.extract.records import MEGABYTE
from pii_ingest.jobs.errors import JobError, retold
from pii_ingest.jobs.options import Options, RunOptions
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.errors import AuditError, LeakError, MappingError, SettingsError

from . import summary
from .console import say

T = TypeVar("T", Options, RunOptions)
STANDARD = "-"


def options_of(kind: type[T], arguments: Namespace) -> T:
    names = [field.name for field in fields(kind) if field.name in arguments]
    return kind(**{name: getattr(arguments, name) for name in names})


def path_of(name: str | None) -> Path | None:
    return None if name is None or name == STANDARD else Path(name)


def _title(name: str) -> str:
    return "standard input" if name == STANDARD else name


@contextmanager
def about(name: str) -> Iterator[None]:
    """Checks that an input exists, and puts its name before the cause of a failure."""
    path = path_of(name)
    if path and not path.exists():
        raise SettingsError("{name}: no such file", code="no-such-file", name=name)
    if path and not path.is_file():
        raise SettingsError(
            "{name}: not a file; `run` takes a folder, and - reads a pipe", code="not-a-file", name=name
        )
    try:
        yield
    except MappingError as error:
        raise retold(error, SettingsError) from None
    except (ExtractError, LeakError, AuditError, JobError) as error:
        raise JobError("{name}: {cause}", code="in-file", name=_title(name), cause=error) from None


def data_of(name: str, prepared: Prepared) -> bytes:
    if name == STANDARD:
        return sys.stdin.buffer.read(prepared.reading.limits.file_mb * MEGABYTE + 1)
    return read_file(Path(name), prepared.reading)


def text_of(name: str, prepared: Prepared) -> str:
    with about(name):
        extraction = extract_bytes(data_of(name, prepared), name, prepared.reading)
    for note in summary.reading_notes(extraction.unread, extraction.ocr):
        say(f"{_title(name)}: {note}")
    return extraction.text
