"""When a sheet, a range or a table's column gets a new name, the formulas follow."""

import re
from collections.abc import Iterator

from ...readers.container import Element
from ...readers.ooxml.cell_text import string_of
from ...readers.ooxml.cells import column_number, store_text
from ...readers.ooxml.package import Package
from ...readers.ooxml.workbook import FORMULA_TAGS, own_names

_LONGEST_SHEET_NAME = 31
# A shorter number in a formula is more likely a rate or a sum than an identifier.
_LONG_NUMBER = re.compile(r"\d{9,}")
_IN_BRACKETS = r"(?:'.|[^\[\]'])"
_BARE = r"""[^\s'"!:,;()\[\]{}+\-*/^&=<>%#$@]++"""  # a sheet's name that needs no quotes
_COLUMN = re.compile(rf"(\[@?)({_IN_BRACKETS}+)\]")
_PIECE = re.compile(
    r'"(?:[^"]|"")*"'
    r"|'(?P<quoted>(?:[^']|'')+)'!"
    rf"|(?P<sheet>\[[^\[\]]+\](?:{_BARE}:?)?(?:{_BARE})?|(?:(?![A-Z]{{0,3}}\d+:){_BARE}:)?#?{_BARE})!"
    rf"|(?P<table>[\w.]*)(?P<columns>\[(?:{_IN_BRACKETS}|\[{_IN_BRACKETS}*\])*\])"
    r"|(?P<name>[\w.]+)"
)
_ERRORS = ("#NULL", "#VALUE", "#NUM", "0")  # the last is the end of #DIV/0!


def formulas(root: Element) -> Iterator[Element]:
    return root.iter(*(f"{{*}}{tag}" for tag in FORMULA_TAGS))


def sheets_of(book: Element) -> list[Element]:
    return book.findall("{*}sheets/{*}sheet")


def _sheets(piece: re.Match[str]) -> list[str]:
    """One, or the first and last of a run of sheets."""
    written = piece["sheet"] or (piece["quoted"] or "").replace("''", "'")
    return written.split(":") if written and written not in _ERRORS else []


def sheets_in(formula: str) -> Iterator[str]:
    """Those of another workbook come with its number or path."""
    return (sheet for piece in _PIECE.finditer(formula) for sheet in _sheets(piece))


def names_in(formula: str) -> Iterator[str]:
    return (piece["name"] for piece in _PIECE.finditer(formula) if piece["name"])


def _unique(name: str, taken: set[str], longest: int = 255) -> str:
    candidate, number = name, 1
    while candidate.lower() in taken:
        number += 1
        candidate = f"{name[: longest - 5]} ({number})"
    return candidate


def _legal_sheet_name(name: str) -> str:
    name = " ".join(re.sub(r"[\[\]:*?/\\]", " ", name).split())
    if len(name) > _LONGEST_SHEET_NAME:
        name = re.sub(r"[{}]", "", name)
    words = name.split()
    while len(" ".join(words)) > _LONGEST_SHEET_NAME and len(words) > 1:
        # A word with a digit may be a label, which must stay whole, so others go first.
        plain = [index for index, word in enumerate(words) if not re.search(r"\d", word)]
        del words[max(plain, default=-1)]
    return " ".join(words)[:_LONGEST_SHEET_NAME].strip("' ") or "Sheet"


def _legal_range_name(name: str, taken: set[str]) -> str:
    name = re.sub(r"\W+", "_", re.sub(r"[{}]", "", name))
    while name.lower() in taken or re.match(r"\d|[A-Za-z]{1,3}\d+$|$", name):
        name = f"_{name}"
    return name


def _stored(column: str) -> str:
    return column.replace("\n", "_x000a_")


def _cells_by_column(sheet: Element, place: str) -> dict[int, Element]:
    """The row of `place`, by distance from it."""
    letters = place.rstrip("0123456789")
    cells = sheet.iterfind(f"{{*}}sheetData/{{*}}row[@r='{int(place[len(letters) :])}']/{{*}}c[@r]")
    first = column_number(letters)
    return {column_number(cell.get("r", "").rstrip("0123456789")) - first: cell for cell in cells}


def _new_text(cell: Element | None, written: set[str]) -> str:
    inline = None if cell is None else cell.find("{*}is")
    text = "" if inline is None else string_of(inline)
    return text if text in written else ""


class Names:
    """Made before the replacements, while the old names still stand. Excel ignores their letter case."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._sheets = {sheet: sheet.get("name", "") for sheet in sheets_of(package.tree(package.main))}
        self._ranges = {(element, key): element.get(key, "") for element, key in own_names(package)}
        self._new_sheets: dict[str, str] = {}
        self._new_ranges: dict[str, str] = {}
        self._new_columns: dict[str, dict[str, str]] = {}  # by the table's new name
        self._new_numbers: dict[str, str] = {}

    def follow(self, written: dict[str, str]) -> None:
        """`written` is each changed text with its new one."""
        self._rename_sheets()
        self._rename_ranges()
        for sheet in self._package.related(self._package.main, "worksheet"):
            for table in self._package.related(sheet, "table"):
                self._rename_columns(self._package.tree(table), self._package.tree(sheet), written)
        # VLOOKUP(7701234567, …) must look for what that cell holds now.
        self._new_numbers = {old: new for old, new in written.items() if _LONG_NUMBER.fullmatch(old)}
        if not (self._new_sheets or self._new_ranges or self._new_columns or self._new_numbers):
            return
        for root in self._package.trees.values():
            for formula in formulas(root):
                formula.text = _PIECE.sub(self._followed, formula.text or "") or None
            for link in root.iterfind("{*}hyperlinks/{*}hyperlink[@location]"):
                link.set("location", _PIECE.sub(self._followed, link.get("location", "")))

    def _rename_sheets(self) -> None:
        taken = {old.lower() for sheet, old in self._sheets.items() if sheet.get("name") == old}
        for sheet, old in self._sheets.items():
            if sheet.get("name") != old:
                new = _unique(_legal_sheet_name(sheet.get("name", "")), taken, _LONGEST_SHEET_NAME)
                taken.add(new.lower())
                sheet.set("name", new)
                self._new_sheets[old.lower()] = new

    def _rename_ranges(self) -> None:
        taken = {old.lower() for (element, key), old in self._ranges.items() if element.get(key) == old}
        for (element, key), old in self._ranges.items():
            if element.get(key) != old and old.lower() not in self._new_ranges:
                self._new_ranges[old.lower()] = _legal_range_name(element.get(key, ""), taken)
                taken.add(self._new_ranges[old.lower()].lower())
        for (element, key), old in self._ranges.items():
            # Several sheets can have a range of one name, and a table has a second name that nobody sees.
            element.set(key, self._new_ranges.get(old.lower(), old))
            element.set("name", element.get(key, ""))

    def _rename_columns(self, table: Element, sheet: Element, written: dict[str, str]) -> None:
        """Excel calls a file damaged if a column's name differs from its header cell, or is not unique."""
        columns = table.findall("{*}tableColumns/{*}tableColumn")
        headers = _cells_by_column(sheet, table.get("ref", "A1").partition(":")[0])
        new_texts = set(written.values())
        taken = {column.get("name", "").lower() for column in columns}
        for index, column in enumerate(columns):
            if (total := column.get("totalsRowLabel", "")) in written:
                column.set("totalsRowLabel", written[total])
            old = column.get("name", "")
            if table.get("headerRowCount") == "0":
                new = f"Column{index + 1}"  # no cell shows the name
            elif text := _new_text(headers.get(index), new_texts):
                new = _unique(text, taken - {old.lower()})
                store_text(headers[index], new)
            else:
                continue
            taken.add(new.lower())
            column.set("name", _stored(new))
            renamed = self._new_columns.setdefault(table.get("displayName", "").lower(), {})
            renamed[old.lower()] = re.sub(r"([\[\]#']|^@)", r"'\1", new)

    def _followed(self, piece: re.Match[str]) -> str:
        if sheets := _sheets(piece):
            renamed = [self._new_sheets.get(sheet.lower(), sheet) for sheet in sheets]
            return piece[0] if renamed == sheets else "'" + ":".join(renamed).replace("'", "''") + "'!"
        if piece["columns"]:
            table = self._new_ranges.get(piece["table"].lower(), piece["table"])
            return table + _COLUMN.sub(lambda column: self._column(table, column), piece["columns"])
        if piece["name"] in self._new_numbers:
            return '"' + self._new_numbers[piece["name"]].replace('"', '""') + '"'
        return self._new_ranges.get(piece[0].lower(), piece[0])

    def _column(self, table: str, column: re.Match[str]) -> str:
        old = _stored(re.sub(r"'(.)", r"\1", column[2])).lower()
        for name, renamed in self._new_columns.items():
            if table.lower() in (name, "") and old in renamed:
                return f"{column[1]}{renamed[old]}]"
        return column[0]
