"""OpenDocument spreadsheets. Each cell stores its text as shown, leading zeros included."""

import re

from pii_ingest.extract import markdown
from pii_ingest.extract.archive import Archive, Element, attribute, name_of
from pii_ingest.extract.errors import ExtractError
from pii_ingest.extract.numbers import plain
from pii_ingest.extract.records import Extraction, Reading, counted

_SPACING = {"s": " ", "tab": " ", "line-break": "\n"}


def _text(element: Element) -> str:
    inner = "".join(_SPACING.get(name_of(child), "") + _text(child) + (child.tail or "") for child in element)
    text = (element.text or "") + inner
    link = attribute(element, "href") if name_of(element) == "a" else ""
    return f"{text} ({link})" if link and link not in text else text


def _cell(cell: Element) -> str:
    shown = "\n".join(_text(child) for child in cell if name_of(child) == "p")
    if attribute(cell, "value") and (not shown or re.search(r"\dE\+|###", shown)):
        return plain(float(attribute(cell, "value")))
    return shown


def _repeats(element: Element, what: str) -> int:
    return int(attribute(element, f"number-{what}-repeated") or 1)


def read(data: bytes, reading: Reading) -> Extraction:
    archive = Archive(data, reading.limits)
    if "meta-inf/manifest.xml" in archive.members and b"encryption-data" in archive.read(
        "META-INF/manifest.xml"
    ):
        raise ExtractError("protected by a password; save a copy without it")
    content, parts, cells = archive.parse("content.xml"), [], 0
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        rows = []
        for row in table.iter("{*}table-row"):
            filled, column = {}, 0
            for cell in row:
                if (text := _cell(cell)).strip():
                    reading.limits.check_cells(
                        cells := cells + _repeats(cell, "columns") * _repeats(row, "rows")
                    )
                    filled |= dict.fromkeys(range(column, column + _repeats(cell, "columns")), text)
                column += _repeats(cell, "columns")
            rows += [filled] * _repeats(row, "rows") if filled else []
        notes = [
            _text(p)
            for p in table.iter("{*}p")
            if not name_of(next(p.iterancestors())).endswith("table-cell")
        ]
        parts += [
            f"# {attribute(table, 'name')}",
            markdown.sheet(rows),
            markdown.section("Comments and shapes", notes),
        ]
    if "styles.xml" in archive.members:
        printed = [
            p
            for p in archive.parse("styles.xml").iterfind(".//{*}master-page//{*}p")
            if (p.text or "").strip() or p.find("{*}span") is not None
        ]
        parts.append(markdown.section("Headers and footers", dict.fromkeys(map(_text, printed))))
    unread = counted(len(content.findall(".//{*}image")), "picture") + counted(
        len(content.findall(".//{*}object")), "embedded object"
    )
    return Extraction(markdown.document(parts), unread)
