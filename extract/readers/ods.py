"""OpenDocument spreadsheets. Each cell stores its text as shown, leading zeros included."""

import re
from collections.abc import Callable, Iterator

from .. import markdown
from ..errors import protected
from ..records import Extraction, Limits, Reading, counted
from ..styles import Run, Style, blacked_out, styled
from .container import Container, Element, attribute, child, name_of
from .merged import Merge, filled_down
from .numbers import plain
from .recognition import Format

_MANIFEST = "meta-inf/manifest.xml"
_TYPED = "text() | *[local-name() = 'span' or local-name() = 'a']//text()"
_MOST_COLUMNS = 16_384
_SPACING = {"s": " ", "tab": " ", "line-break": "\n"}


Styles = dict[str, Style]


def _styles(content: Element) -> Styles:
    """By name, for cells and for pieces of their text."""
    found = {}
    for style in content.iter("{*}style"):
        look = child(style, "text-properties")
        position = attribute(look, "text-position").partition(" ")[0]
        is_level = position in ("", "0%", "0")
        shift = (
            Style.LOWERED if position.startswith(("sub", "-")) else Style.PLAIN if is_level else Style.RAISED
        )
        is_struck = {attribute(look, f"text-line-through-{key}") for key in ("style", "type")} - {"", "none"}
        found[attribute(style, "name")] = shift | Style.STRUCK if is_struck else shift
        fill = attribute(child(style, "table-cell-properties"), "background-color")
        if fill == attribute(look, "color") == "#000000":  # automatic letters turn white on black
            found[attribute(style, "name")] = Style.BLACKED_OUT
    return found


def _runs(element: Element, styles: Styles, around: Style) -> Iterator[Run]:
    style = around | styles.get(attribute(element, "style-name"), Style.PLAIN)
    yield _SPACING.get(name_of(element), "") + (element.text or ""), style
    for inner in element:
        yield from _runs(inner, styles, style)
        yield inner.tail or "", style
    link = attribute(element, "href") if name_of(element) == "a" else ""
    if link and link not in "".join(element.itertext()):
        yield f" ({link})", around


def _text(paragraph: Element, styles: Styles, around: Style = Style.PLAIN) -> str:
    return styled(_runs(paragraph, styles, around))


def _cell(cell: Element, styles: Styles, usual_style: str) -> str:
    if not len(cell) and not attribute(cell, "value"):
        return ""
    style = styles.get(attribute(cell, "style-name") or usual_style, Style.PLAIN) & ~(
        Style.RAISED | Style.LOWERED
    )
    shown = "\n".join(_text(part, styles, style) for part in cell if name_of(part) == "p")
    if attribute(cell, "value") and (not shown or re.search(r"\dE\+|###", shown)):
        return f"{plain(float(attribute(cell, 'value')))} {attribute(cell, 'currency')}".rstrip()
    return shown


def _repeats(element: Element, what: str) -> int:
    return int(attribute(element, f"number-{what}-repeated") or 1)


def _column_styles(table: Element) -> list[str]:
    """A cell with no style of its own has its column's."""
    styles: list[str] = []
    for column in table.iter("{*}table-column"):
        width = min(_repeats(column, "columns"), _MOST_COLUMNS - len(styles))
        styles += [attribute(column, "default-cell-style-name")] * width
    return styles


def _table(table: Element, styles: Styles, count_cells: Callable[[int], None], limits: Limits) -> str:
    rows: dict[int, markdown.Row] = {}
    merges, number, usual = [], 0, dict(enumerate(_column_styles(table)))
    for row in table.iter("{*}table-row"):
        filled: markdown.Row = {}
        column, times = 0, _repeats(row, "rows")
        for cell in row:
            text, width = _cell(cell, styles, usual.get(column, "")), _repeats(cell, "columns")
            if text.strip():
                count_cells(width * times)
                filled |= dict.fromkeys(range(column, column + width), text)
                if (down := int(attribute(cell, "number-rows-spanned") or 1)) > 1:
                    merges.append(Merge(column, number, number + down - 1))
            column += width
        if filled:
            rows |= dict.fromkeys(range(number, number + times), filled)
        number += times
    return markdown.sheet(filled_down(rows, merges, limits))


def _outside_cells(table: Element, styles: Styles) -> Iterator[str]:
    for paragraph in table.iter("{*}p"):
        if not name_of(next(paragraph.iterancestors())).endswith("table-cell"):
            yield _text(paragraph, styles)


def _margins(archive: Container) -> list[str]:
    """Those that someone has typed; the rest are fields, such as the page's number."""
    if "styles.xml" not in archive.members:
        return []
    paragraphs = archive.parse("styles.xml").iterfind(".//{*}master-page//{*}p")
    return [_text(p, {}) for p in paragraphs if any(text.strip() for text in p.xpath(_TYPED))]


def open_document(data: bytes, reading: Reading) -> tuple[Container, Element]:
    """Any OpenDocument file, and its content."""
    archive = Container(data, reading)
    if _MANIFEST in archive.members and b"encryption-data" in archive.read(_MANIFEST):
        raise protected()
    return archive, archive.parse("content.xml")


def read(data: bytes, reading: Reading) -> Extraction:
    archive, content = open_document(data, reading)
    cells = 0

    def count_cells(more: int) -> None:
        nonlocal cells
        cells += more
        reading.limits.check_cells(cells)

    parts, styles = [], _styles(content)
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        parts.append(f"# {attribute(table, 'name')}")
        parts.append(_table(table, styles, count_cells, reading.limits))
        parts.append(markdown.section("Comments and shapes", _outside_cells(table, styles)))
    parts.append(markdown.section("Headers and footers", dict.fromkeys(_margins(archive))))
    pictures = counted(len(content.findall(".//{*}image")), "picture")
    objects = counted(len(content.findall(".//{*}object")), "embedded object")
    text = markdown.document(parts)
    return Extraction(text, pictures + objects + blacked_out(text))


FORMAT = Format("ods", (".ods",), read, lambda file: file.open_document == "spreadsheet")
