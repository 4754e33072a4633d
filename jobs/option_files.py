"""The files that options name: a user's lists, keys and passwords."""

import re
from pathlib import Path
from typing import NamedTuple

from pii_ingest.extract import ExtractError
from pii_ingest.mask.errors import SettingsError

from .options import StrPath

_SHORTEST_KEY = 32
# Excel saves a long number as 7,70123E+11, unless its column is text.
_ROUNDED_NUMBER = re.compile(r"(?<![\w.,])\d[.,]\d+E\+\d\d(?!\w)")
# A company's INN, OGRN or account, with its keyword if it has one.
_COMPANY_NUMBER = re.compile(r"(?i),?\s*\(?(?:\b(?:инн|кпп|огрн)\W{0,2}|(?<!\w))(\d{9,20})(?!\w)\)?")


class Dictionary(NamedTuple):
    names: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()


def _read(path: StrPath, option: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError as error:
        raise SettingsError(
            "{option} {path}: {reason}",
            code="unreadable-option-file",
            option=option,
            path=path,
            reason=error.strerror,
        ) from None


def read_lines(path: StrPath, option: str) -> list[str]:
    from pii_ingest.extract.readers.text import decode  # most runs have no list, and need no charset detector

    try:
        return decode(_read(path, option)).lstrip("\ufeff").splitlines()
    except ExtractError as error:
        raise SettingsError(
            "{option} {path}: {cause}", code="in-option-file", option=option, path=path, cause=error
        ) from None


def _read_list(path: StrPath, option: str) -> dict[int, str]:
    """Entries by line number. A comment opens its line with #, or follows an entry after " # "."""
    from pii_ingest.mask.text.list_cells import is_header

    lines = enumerate((line.partition(" # ")[0].strip() for line in read_lines(path, option)), 1)
    entries = {number: line for number, line in lines if any(map(str.isalnum, line)) and line[0] != "#"}
    if len(entries) > 1 and is_header(entries[first := min(entries)]):
        del entries[first]
    if not entries:
        raise SettingsError("{option} {path}: the list is empty", code="empty-list", option=option, path=path)
    return entries


def read_identifiers(path: StrPath, option: str) -> dict[int, str]:
    entries = _read_list(path, option)
    for number, line in entries.items():
        if _ROUNDED_NUMBER.search(line):
            raise SettingsError(
                "{option} {path}: the spreadsheet rounded a number on line {line}, so it cannot be found; "
                "format its column as text, and save the list again",
                code="rounded-in-list",
                option=option,
                path=path,
                line=number,
            )
    return entries


def read_dictionary(path: StrPath, option: str) -> Dictionary:
    """Each cell with a letter is a company's name, and each long number is hidden too."""
    from pii_ingest.mask.text.list_cells import cells_of, identifying

    names, numbers = [], []
    for line in _read_list(path, option).values():
        cells = cells_of(line)
        bare = identifying([_COMPANY_NUMBER.sub("", cell) for cell in cells])
        names += [name for name in bare if any(map(str.isalpha, name))] or cells[:1]
        numbers += _COMPANY_NUMBER.findall(line)
    return Dictionary(tuple(dict.fromkeys(names)), tuple(dict.fromkeys(numbers)))


def read_key(path: StrPath | None, option: str) -> bytes | None:
    if path is None:
        return None
    key = _read(path, option).strip()
    if len(key) < _SHORTEST_KEY:
        raise SettingsError(
            "{option} {path}: a key needs {length} characters; make one with `pii-ingest keygen FILE`",
            code="short-key",
            option=option,
            path=path,
            length=_SHORTEST_KEY,
        )
    return key
