"""`pii-ingest keygen`."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from pii_ingest.jobs.storage.files import make_writable_folder, sync_folder, write_whole
from pii_ingest.mask.errors import SettingsError

from ..console import say

PURPOSE = "make a key for --mapping-key or --label-key"
EXAMPLE = "keygen ~/mappings.key"

_KEY_BYTES = 32


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")


def execute(arguments: Namespace) -> int:
    path = Path(arguments.file)
    if path.exists() or path.is_symlink():
        raise SettingsError("{path} exists, and a key is never replaced", code="key-exists", path=path)
    make_writable_folder(path.parent, secret=True)
    write_whole(path, f"{os.urandom(_KEY_BYTES).hex()}\n".encode(), secret=True)
    sync_folder(path.parent)
    say(f"wrote {path}; keep a copy, since what it encrypts is lost without it")
    return 0
