"""What outputs are called."""

import hashlib
import os
import re
from pathlib import Path

MASKED = ".masked.md"
MAPPING = ".mapping.json"
COPIES = {"docx": ".masked.docx", "xlsx": ".masked.xlsx"}
ID_DIGITS = 8
_LONGEST_NAME = 255
_ID = re.compile(rf"\.([0-9a-f]{{{ID_DIGITS}}})\.masked\.")


def is_output(name: str) -> bool:
    return name.lower().endswith((MASKED, MAPPING, *COPIES.values()))


def shortened(name: str, room: int) -> str:
    return os.fsencode(name)[:room].decode("utf-8", "ignore")


def stem_of(name: str) -> str:
    """The input's whole name less a final .md, shortened if its outputs' names would not fit."""
    stem = name[:-3] if name.lower().endswith(".md") else name
    if len(os.fsencode(stem + MAPPING)) <= _LONGEST_NAME:
        return stem
    return f"{shortened(stem, 220)}~{hashlib.sha256(os.fsencode(stem)).hexdigest()[:8]}"


def copy_path(masked: Path, format_: str) -> Path:
    stem = masked.name.removesuffix(MASKED) if masked.name.endswith(MASKED) else masked.stem
    return masked.with_name(
        re.sub(rf"(?i)\.{format_}(?=(?:\.[0-9a-f]{{{ID_DIGITS}}})?$)", "", stem) + COPIES[format_]
    )


def id_in(name: str) -> str:
    found = _ID.search(name)
    return found[1] if found else ""


def mapping_beside(masked: Path) -> Path | None:
    """The mapping that was written with a masked text or copy, if it is still there."""
    stem, marker, format_ = masked.name.rpartition(".masked.")
    names = [stem + MAPPING] if format_ == "md" else [f"{stem}.{format_}{MAPPING}", stem + MAPPING]
    return next((path for path in map(masked.with_name, names) if marker and path.is_file()), None)
