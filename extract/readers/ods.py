"""OpenDocument spreadsheets. Each cell stores its text as shown, leading zeros included."""

import re
from collections.abc import Callable, Iterator

from .. import markdown
from ..errors import protected
from ..records import Extraction, Limits, Reading, counted
from .archive import Archive, Element, attribute, name_of
from .numbers import plain
from .recognition import Format

_MANIFEST = "meta-inf/manifest.xml"
_TYPED = "text() | *[local-name() = 'span' or local-name() = 'a']//text()"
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


def _rows(table: Element, count_cells: Callable[[int], None]) -> Iterator[markdown.Row]:
    for row in table.iter("{*}table-row"):
        filled: markdown.Row = {}
        column, times = 0, _repeats(row, "rows")
        for cell in row:
            text, width = _cell(cell), _repeats(cell, "columns")
            if text.strip():
                count_cells(width * times)
                filled |= dict.fromkeys(range(column, column + width), text)
            column += width
        if filled:
            yield from [filled] * times


def _outside_cells(table: Element) -> Iterator[str]:
    for paragraph in table.iter("{*}p"):
        if not name_of(next(paragraph.iterancestors())).endswith("table-cell"):
            yield _text(paragraph)


def _margins(archive: Archive) -> list[str]:
    """Those that someone has typed; the rest are fields, such as the page's number."""
    if "styles.xml" not in archive.members:
        return []
    paragraphs = archive.parse("styles.xml").iterfind(".//{*}master-page//{*}p")
    return [_text(p) for p in paragraphs if any(text.strip() for text in p.xpath(_TYPED))]


def open_document(data: bytes, limits: Limits) -> tuple[Archive, Element]:
    """Any OpenDocument file, and its content."""
    archive = Archive(data, limits)
    if _MANIFEST in archive.members and b"encryption-data" in archive.read(_MANIFEST):
        raise protected()
    return archive, archive.parse("content.xml")


def read(data: bytes, reading: Reading) -> Extraction:
    archive, content = open_document(data, reading.limits)
    cells = 0

    def count_cells(more: int) -> None:
        nonlocal cells
        cells += more
        reading.limits.check_cells(cells)

    parts = []
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        parts.append(f"# {attribute(table, 'name')}")
        parts.append(markdown.sheet(_rows(table, count_cells)))
        parts.append(markdown.section("Comments and shapes", _outside_cells(table)))
    parts.append(markdown.section("Headers and footers", dict.fromkeys(_margins(archive))))
    pictures = counted(len(content.findall(".//{*}image")), "picture")
    objects = counted(len(content.findall(".//{*}object")), "embedded object")
    return Extraction(markdown.document(parts), pictures + objects)


FORMAT = Format("ods", (".ods",), read, lambda file: file.open_document == "spreadsheet")
