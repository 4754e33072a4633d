"""Copies in the source's own format, made from offsets and replacement strings."""

from pathlib import PurePath
from typing import NamedTuple


class CopyKind(NamedTuple):
    suffixes: tuple[str, ...]  # the first is for a source that is named otherwise
    is_restorable: bool  # whether the values can be put back into the copy itself


# The formats that have a masked copy, by the names that `detect` gives.
COPY_KINDS = {
    "docx": CopyKind((".docx",), is_restorable=True),
    "xlsx": CopyKind((".xlsx",), is_restorable=True),
    "pdf": CopyKind((".pdf",), is_restorable=False),
    "image": CopyKind((".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp"), is_restorable=False),
}
COPY_SUFFIXES = tuple(suffix for kind in COPY_KINDS.values() for suffix in kind.suffixes)
RESTORABLE_FORMATS = frozenset(format_ for format_, kind in COPY_KINDS.items() if kind.is_restorable)


def copy_suffix(format_: str, source_name: str) -> str:
    own, suffixes = PurePath(source_name).suffix.lower(), COPY_KINDS[format_].suffixes
    return own if own in suffixes else suffixes[0]
