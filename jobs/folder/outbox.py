"""Names in an outbox: masked like the text, each with an id that leads to its mapping."""

import os
from pathlib import Path

from pii_ingest.extract import SUFFIXES

from ..masking import Masking
from ..records import Task
from ..storage import naming


def masked_path(task: Task, masking: Masking, file_id: str) -> Path:
    *folders, name = (os.fsencode(part).decode("utf-8", "replace") for part in task.outbox_names)
    stem, suffix = Path(name).stem, Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        stem, suffix = name, ""  # what follows the dot in "И.Иванов" is no suffix
    *folders, stem = (naming.shortened(masking.mask_name(part)) for part in (*folders, stem))
    return task.output.joinpath(*folders, f"{stem}{suffix.removesuffix('.md')}.{file_id}{naming.MASKED}")
