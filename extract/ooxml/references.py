"""When a sheet, a range or a table's column gets a new name, the formulas follow."""

import re

from pii_ingest.extract.archive import Element
from pii_ingest.extract.ooxml.package import Package
from pii_ingest.extract.ooxml.workbook import FORMULA_TAGS, own_names, tables

_LONGEST_SHEET_NAME = 31
_PIECE = re.compile(
    r"""\"(?:[^"]|"")*"|'(?P<quoted>(?:[^']|'')+)'!|(?P<sheet>[\w.]+)!|\[@?(?P<column>[^\[\]]+)\]|(?P<name>[\w.]+)"""
)


def _legal_sheet_name(name: str, taken: set[str]) -> str:
    words = re.sub(r"[\[\]:*?/\\]", " ", name).strip("' ").split()
    # Words go before anything with a digit, which may be a label that must stay whole.
    while len(" ".join(words)) > _LONGEST_SHEET_NAME and len(words) > 1:
        words.remove(next((word for word in reversed(words) if not re.search(r"\d", word)), words[-1]))
    name = candidate = " ".join(words)[:_LONGEST_SHEET_NAME] or "Sheet"
    number = 1
    while candidate.lower() in taken:
        number += 1
        candidate = f"{name[: _LONGEST_SHEET_NAME - 5]} ({number})"
    return candidate


class Names:
    """Made before the replacements, while the old names still stand."""

    def __init__(self, package: Package) -> None:
        self._package = package
        self._sheets = {
            sheet: sheet.get("name", "")
            for sheet in package.tree(package.main).iterfind("{*}sheets/{*}sheet")
        }
        self._ranges = {(element, key): element.get(key, "") for element, key in own_names(package)}
        self._renamed: dict[str, dict[str, str]] = {"sheet": {}, "name": {}, "column": {}}

    def follow(self, written: dict[str, str]) -> None:
        for sheet, old in self._sheets.items():
            if sheet.get("name") != old:
                taken = {other.get("name", "").lower() for other in self._sheets if other is not sheet}
                self._rename("sheet", sheet, "name", old, _legal_sheet_name(sheet.get("name", ""), taken))
        for (element, key), old in self._ranges.items():
            if element.get(key) != old:
                new = re.sub(r"\W+", "_", re.sub(r"[{}]", "", element.get(key, "")))
                while new[0].isdigit() or (
                    new in self._renamed["name"].values() and self._renamed["name"].get(old) != new
                ):
                    new = f"_{new}"
                self._rename("name", element, key, old, new)
                element.set("name", new)
        for column in (column for table in tables(self._package) for column in table.iter("{*}tableColumn")):
            # Excel calls a file damaged if a column's name differs from its header cell.
            if (old := column.get("name", "").replace("_x000a_", "\n")) in written:
                self._rename("column", column, "name", old, written[old].replace("\n", "_x000a_"))
            if column.get("totalsRowLabel") in written:
                column.set("totalsRowLabel", written[column.get("totalsRowLabel", "")])
        for root in self._package.trees.values() if any(self._renamed.values()) else ():
            for formula in root.iter(*(f"{{*}}{tag}" for tag in FORMULA_TAGS)):
                formula.text = formula.text and _PIECE.sub(self._followed, formula.text)
            for link in root.iterfind(".//{*}hyperlink[@location]"):
                link.set("location", _PIECE.sub(self._followed, link.get("location", "")))

    def _rename(self, kind: str, element: Element, key: str, old: str, new: str) -> None:
        element.set(key, new)
        self._renamed[kind][old] = new

    def _followed(self, piece: re.Match[str]) -> str:
        if piece.lastgroup in ("quoted", "sheet"):
            new = self._renamed["sheet"].get(piece[piece.lastgroup].replace("''", "'"))
            return "'" + new.replace("'", "''") + "'!" if new else piece[0]
        if piece.lastgroup and (old := piece[piece.lastgroup]) in self._renamed[piece.lastgroup]:
            return piece[0].replace(old, self._renamed[piece.lastgroup][old])
        return piece[0]
