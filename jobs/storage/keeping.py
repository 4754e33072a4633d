"""A file that cannot be made again is renamed, and never replaced or deleted."""

import hashlib
from collections.abc import Container
from itertools import count
from pathlib import Path

from pii_ingest.mask.errors import MappingError
from pii_ingest.mask.labels.mapping import Mapping

from . import mappings, naming
from .files import rename
from .numbers import numbered_labels


def copy_digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _set_aside(path: Path, ending: str, mark: str) -> Path:
    stem, ending = path.name[: -len(ending)], path.name[-len(ending) :]
    fits = naming.fits(f"{path.name}.{mark}-999")
    names = (
        path.with_name(f"{stem if fits else naming.shortened(stem)}.{mark}-{number}{ending}")
        for number in count(1)
    )
    return rename(path, next(name for name in names if not name.exists()))


def set_aside_if_edited(path: Path, as_written: Container[str]) -> Path | None:
    """People work in a masked copy. It counts as edited unless its digest is among those `as_written`."""
    ending = naming.copy_ending(path.name)
    if not ending or not path.is_file() or copy_digest(path.read_bytes()) in as_written:
        return None
    return _set_aside(path, ending, naming.EDITED)


def would_mislead(path: Path, key: bytes | None, masked_text: str, made_by: Mapping) -> bool:
    """Whether the mapping at `path` would restore a label of this text as someone else."""
    if not path.is_file() or not (labels := numbered_labels(masked_text).keys() & made_by.labels.keys()):
        return False
    try:
        other = mappings.load(path, key)
    except MappingError as error:
        return isinstance(error, mappings.LockedMappingError)
    return any(other.labels[label].key != made_by.labels[label].key for label in labels & other.labels.keys())


def set_mapping_aside(path: Path) -> Path:
    """It still restores the answers about earlier texts."""
    return _set_aside(path, naming.MAPPING, "earlier")
