"""A file that the user names for writing must not replace one that cannot be made again."""

from pathlib import Path

from pii_ingest.mask.errors import SettingsError

from ..options import Options
from ..prepared import files_named_in
from .naming import MAPPING
from .paths import is_same


def checked_target(path: Path, options: Options, *in_use: Path | None) -> Path:
    """Gives the path resolved, so that a link is written through and not replaced."""
    if path.exists() and not path.is_file():
        raise SettingsError(
            "cannot write {path}: it is not a regular file", code="not-a-regular-file", path=path
        )
    target = path.resolve()
    precious = [*files_named_in(options).values(), *filter(None, in_use)]
    if any(is_same(target, other) for other in precious) or target.name.lower().endswith(MAPPING):
        raise SettingsError(
            "cannot write {path}: it would replace an input, a mapping, a list or a key",
            code="precious-target",
            path=path,
        )
    return target


def check_takes_text(path: Path) -> None:
    if path.suffix.lower() in (".doc", ".docx", ".odt", ".ods", ".pdf", ".xls", ".xlsx"):
        raise SettingsError(
            "cannot write {path}: the result is text, so name it .md or .txt; Options.keep_format "
            "makes a Word or Excel copy, which unmask gives back as one",
            code="text-as-office",
            path=path,
        )
