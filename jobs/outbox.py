"""Names in an outbox: masked like the text, each with an id that leads to its mapping."""

import hashlib
import os
from pathlib import Path

from pii_ingest.extract import SUFFIXES
from pii_ingest.jobs import naming
from pii_ingest.jobs.records import Task
from pii_ingest.mask.file_names import mask_file_name
from pii_ingest.mask.masker import Masker


def new_id(source: Path, stamp: str, digest: str) -> str:
    """The same after a crash. The stamp's nanoseconds keep it from confirming a guess at the content."""
    return hashlib.sha256(os.fsencode(f"{source} {stamp} {digest}")).hexdigest()[: naming.ID_DIGITS]


def masked_path(task: Task, masker: Masker, file_id: str) -> Path:
    *folders, name = (os.fsencode(part).decode("utf-8", "replace") for part in task.outbox_names)
    stem, suffix = Path(name).stem, Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        stem, suffix = name, ""  # what follows the dot in "И.Иванов" is no suffix
    *folders, stem = (naming.shortened(mask_file_name(part, masker)) for part in (*folders, stem))
    return task.output.joinpath(*folders, f"{stem}{suffix.removesuffix('.md')}.{file_id}{naming.MASKED}")
