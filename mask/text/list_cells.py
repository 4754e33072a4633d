"""A line of a user's list, as people keep one: numbered, or saved from a spreadsheet with several cells."""

import csv
import re

from ..russian.legal_forms import LEGAL_FORM

_NUMBERING = re.compile(r"(?:[-–—•·*]\s+|№?\s?\d{1,5}(?:\.\d{1,3})?[.)]\s*(?=[^\d\s])|\d{1,5}[.)]\s+)")
_FORM = rf"(?:{LEGAL_FORM.pattern}|ип)"
# Accounting programs sort by name, and so put the form last: Ромашка ООО; Ромашка, ООО; Ромашка (ООО).
_FORM_LAST = re.compile(rf"(?:,\s*|\s+\(?){_FORM}\)?$", re.IGNORECASE)
_NO_IDENTIFIER = re.compile(
    rf"""\W* | {_FORM.replace(" ", "[ ]")}
       | №?\s?\d{{1,5}}[.)]?                   # a row's number
       | -?\d[\d\s]*[.,]\d\d?                  # a sum
       | (?:\w\.\s?){{1,2}} | \w | да | нет    # initials, or a mark""",
    re.IGNORECASE | re.VERBOSE,
)
_HEADING = re.compile(
    r"(?i)№(?: ?п/?п)?|ф\.? ?и\.? ?о\.?|фамилия|имя|инн|огрн|снилс|телефон|адрес|e-?mail|name|phone|sep="
    r"|(?:наименование|название)(?: \w+)?|организация|контрагент|компания|клиент|сотрудник"
)


def _split(line: str) -> list[str]:
    unquoted = re.sub(r'"[^"]*"|«[^»]*»', "", line)
    # A comma that a person typed has a space after it.
    delimiter = re.search(r"\t|;|\|", unquoted) or re.search(r",(?=\S)", unquoted)
    try:
        return next(csv.reader([line], delimiter=delimiter[0] if delimiter else "\t", skipinitialspace=True))
    except csv.Error:  # a cell of over 128 KB
        return [line]


def is_header(line: str) -> bool:
    """For a list's first line: ФИО;Телефон."""
    cells = [cell.strip() for cell in _split(line)]
    return any(map(_HEADING.fullmatch, cells)) and not re.search(r"\d{4}|@", line)


def identifying(cells: list[str]) -> list[str]:
    """Without legal forms at their ends, and less the cells that identify nobody."""
    cells = [_FORM_LAST.sub("", cell.strip()) for cell in cells]
    return [cell for cell in cells if not _NO_IDENTIFIER.fullmatch(cell)]


def cells_of(line: str) -> list[str]:
    """A line that has nothing else, such as a short number, is its own cell."""
    numbering = _NUMBERING.match(line)
    line = line[numbering.end() :] if numbering and numbering.end() < len(line) else line
    return identifying(_split(line)) or [line]
