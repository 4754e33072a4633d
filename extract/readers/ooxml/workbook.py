"""XLSX: every sheet, hidden ones too, with its comments, shapes and print headers."""

import re
from collections.abc import Iterable, Iterator

from ... import markdown
from ...located import as_one, cut, join
from ...records import Extraction, Reading, counted
from ...styles import blacked_out
from ..container import Element, child, name_of
from ..merged import filled_down
from ..print_codes import without_codes
from ..symbols import tick_box
from .cells import Cells, merge_of, row_number
from .drawings import chart_text, shape_text
from .package import Package, relation_id
from .sheet_covers import covered_areas

FORMULA_TAGS = (
    "f",
    "formula",
    "formula1",
    "formula2",
    "definedName",
    "calculatedColumnFormula",
    "totalsRowFormula",
)
STRING_LITERAL = re.compile(r'"((?:[^"]|"")*)"')
_AUTOMATIC_NAME = re.compile(r"_xl\w\w\.\w+|(?:Table|Таблица)\d*|Z_[\dA-F_]+\.wvu\.\w+")
_RULES = ("formula", "formula1", "formula2")


def _literals(package: Package, formulas: Iterable[Element]) -> list[str]:
    """Each string once, standing for all its copies."""
    copies: dict[str, list[str]] = {}
    for formula in map(package.text, formulas):
        for literal in STRING_LITERAL.finditer(formula):
            if any(map(str.isalnum, literal[1])):
                copies.setdefault(literal[1], []).append(cut(formula, *literal.span(1)))
    return [as_one(same) for same in copies.values()]


def _comments(package: Package, sheet: str) -> Iterator[str]:
    for root in map(package.tree, package.related(sheet, "comments")):
        for comment in root.iter("{*}comment"):
            yield join("", [f"{comment.get('ref')}: ", *map(package.text, comment.iter("{*}t"))])


def _shapes(package: Package, sheet: str) -> Iterator[str]:
    for drawing in package.related(sheet, "drawing"):
        yield from shape_text(package, package.tree(drawing))
        for chart in package.related(drawing, "chart"):
            yield from chart_text(package, chart, caches=False)


def _tick_boxes(package: Package, sheet: str) -> Iterator[str]:
    """They float above the cells, so each is given with its row. A copy has none of them."""
    for drawing in map(package.tree, package.related(sheet, "vmlDrawing")):
        for shape in drawing.iter("{*}shape"):
            control = child(shape, "ClientData")
            if control is not None and control.get("ObjectType") in ("Checkbox", "Radio"):
                caption = " ".join("".join(shape.xpath("*[local-name() = 'textbox']//text()")).split())
                row = int(control.findtext("{*}Anchor", "0,0,0").split(",")[2]) + 1
                yield f"{tick_box(control.findtext('{*}Checked', '').strip() == '1')} {caption} (row {row})"


def _sheet(package: Package, cells: Cells, part: str) -> list[str]:
    tags = ("row", "mergeCell", "hyperlink", "headerFooter", *_RULES)
    elements: Iterator[Element]
    if package.editing:
        elements = package.tree(part).iter(*(f"{{*}}{tag}" for tag in tags))
    else:
        elements = package.archive.stream(part, *tags)
    rows: dict[int, markdown.Row] = {}
    merges, links, margins, number = [], [], [], 0
    covered = covered_areas(package, part)
    for element in elements:
        name = name_of(element)
        if name == "row":
            number = row_number(element, number)
            rows[number] = cells.row(element, number, covered)
        elif name == "mergeCell":
            merges += [] if package.plain else [merge_of(element)]
        elif name == "hyperlink":
            links.append(package.link(part, element))
        elif name == "headerFooter":
            margins += [without_codes(package.text(margin)) for margin in element]
        else:
            cells.note_formula(element)
    sections = {
        "Comments": list(_comments(package, part)),
        "Shapes": list(_shapes(package, part)),
        "Tick boxes": [] if package.plain else list(_tick_boxes(package, part)),
        "Links": links,
        "Headers and footers": margins,
    }
    table = markdown.sheet(filled_down(rows, merges, package.reading.limits))
    return [table, *(markdown.section(*section) for section in sections.items())]


def tables(package: Package) -> list[Element]:
    sheets = package.related(package.main, "worksheet")
    return [package.tree(part) for sheet in sheets for part in package.related(sheet, "table")]


def own_names(package: Package) -> list[tuple[Element, str]]:
    """Ranges and tables that a person has named, each with the attribute that holds the name."""
    ranges = package.tree(package.main).iter("{*}definedName")
    named = [
        *((element, "name") for element in ranges),
        *((table, "displayName") for table in tables(package)),
    ]
    return [(element, key) for element, key in named if not _AUTOMATIC_NAME.fullmatch(element.get(key, ""))]


def walk(package: Package) -> Extraction:
    cells, book, parts = Cells(package), package.tree(package.main), []
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        hidden = " (hidden)" if sheet.get("state", "visible") != "visible" else ""
        parts.append(join("", ["# ", package.value(sheet, "name"), hidden]))
        if relation_id(sheet):
            parts += _sheet(package, cells, package.relations(package.main)[relation_id(sheet)].part)
    names = [package.value(element, key) for element, key in own_names(package)]
    parts.append(markdown.section("Named ranges", names))
    formulas = list(cells.formulas)
    for table in tables(package):
        formulas += table.iter("{*}calculatedColumnFormula", "{*}totalsRowFormula")
    formulas += book.iter("{*}definedName")
    parts.append(markdown.section("Text in formulas", _literals(package, formulas)))
    text = markdown.document(parts)
    return Extraction(
        text, package.unread() + counted(cells.uncomputed, "uncomputed formula") + blacked_out(text)
    )


def read(data: bytes, reading: Reading) -> Extraction:
    return walk(Package(data, reading))
