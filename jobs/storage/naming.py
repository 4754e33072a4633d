"""What outputs are called."""

import hashlib
import os
import re
from pathlib import Path

from pii_ingest.extract.rewrite import COPY_SUFFIXES

MASKED = ".masked.md"
MAPPING = ".mapping.json"
_COPY_ENDINGS = tuple(f".masked{suffix}" for suffix in COPY_SUFFIXES)
EDITED = "edited"
ID_DIGITS = 12
_LONGEST_NAME = 255
# Leaves room for a suffix, an id or a hash, and the longest ending.
_LONGEST_STEM = 200
_ID = re.compile(rf"\.([0-9a-f]{{{ID_DIGITS}}})\.masked\b")


def is_output(name: str) -> bool:
    return name.lower().endswith((MASKED, MAPPING, *_COPY_ENDINGS))


def copy_ending(name: str) -> str:
    """Empty unless the name is a masked copy's."""
    return next(filter(name.lower().endswith, _COPY_ENDINGS), "")


def fits(name: str) -> bool:
    return len(os.fsencode(name)) <= _LONGEST_NAME


def shortened(name: str) -> str:
    return os.fsencode(name)[:_LONGEST_STEM].decode("utf-8", "ignore")


def kept_apart(name: str, whole: str) -> str:
    """`name`, shortened, with a hash of the `whole` that it stands for."""
    return f"{shortened(name)}~{hashlib.sha256(os.fsencode(whole)).hexdigest()[:8]}"


def stem_of(name: str) -> str:
    """The input's whole name less a final .md, shortened if its outputs' names would not fit."""
    stem = name[:-3] if name.lower().endswith(".md") else name
    return stem if fits(stem + MAPPING) else kept_apart(stem, stem)


def masked_beside(source: Path) -> Path:
    return source.with_name(stem_of(source.name) + MASKED)


def mapping_beside(source: Path) -> Path:
    return source.with_name(stem_of(source.name) + MAPPING)


def copy_path(masked: Path, suffix: str) -> Path:
    """`act.docx.masked.md` has the copy `act.masked.docx`; an outbox's id stays."""
    stem = masked.name.removesuffix(MASKED) if masked.name.endswith(MASKED) else masked.stem
    own_suffix = rf"(?i){re.escape(suffix)}(?=(?:\.[0-9a-f]{{{ID_DIGITS}}})?$)"
    return masked.with_name(re.sub(own_suffix, "", stem) + f".masked{suffix}")


def outputs_beside(masked: Path, source: Path) -> list[Path]:
    """A masked text, and the copy that may have been written with it."""
    suffix = source.suffix.lower()
    return [masked, copy_path(masked, suffix)] if suffix in COPY_SUFFIXES else [masked]


def id_in(name: str) -> str:
    found = _ID.search(name)
    return found[1] if found else ""
