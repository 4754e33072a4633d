"""What outputs are called."""

import hashlib
import os
import re
from pathlib import Path

MASKED = ".masked.md"
MAPPING = ".mapping.json"
COPIES = {"docx": ".masked.docx", "xlsx": ".masked.xlsx"}
ID_DIGITS = 12
_LONGEST_NAME = 255
# Leaves room for a suffix, an id or a hash, and the longest ending.
_LONGEST_STEM = 200
_ID = re.compile(rf"\.([0-9a-f]{{{ID_DIGITS}}})\.masked\b")


def is_output(name: str) -> bool:
    return name.lower().endswith((MASKED, MAPPING, *COPIES.values()))


def shortened(name: str) -> str:
    return os.fsencode(name)[:_LONGEST_STEM].decode("utf-8", "ignore")


def kept_apart(name: str, whole: str) -> str:
    """`name`, shortened, with a hash of the `whole` that it stands for."""
    return f"{shortened(name)}~{hashlib.sha256(os.fsencode(whole)).hexdigest()[:8]}"


def stem_of(name: str) -> str:
    """The input's whole name less a final .md, shortened if its outputs' names would not fit."""
    stem = name[:-3] if name.lower().endswith(".md") else name
    if len(os.fsencode(stem + MAPPING)) <= _LONGEST_NAME:
        return stem
    return kept_apart(stem, stem)


def copy_path(masked: Path, format_: str) -> Path:
    """`act.docx.masked.md` has the copy `act.masked.docx`; an outbox's id stays."""
    stem = masked.name.removesuffix(MASKED) if masked.name.endswith(MASKED) else masked.stem
    own_suffix = rf"(?i)\.{format_}(?=(?:\.[0-9a-f]{{{ID_DIGITS}}})?$)"
    return masked.with_name(re.sub(own_suffix, "", stem) + COPIES[format_])


def outputs_beside(masked: Path, source: Path) -> list[Path]:
    """A masked text, and the copy that may have been written with it."""
    format_ = source.suffix.lower().removeprefix(".")
    return [masked, copy_path(masked, format_)] if format_ in COPIES else [masked]


def id_in(name: str) -> str:
    found = _ID.search(name)
    return found[1] if found else ""
