"""What only an Excel file hides: unused strings, caches, and the names of other workbooks."""

from collections.abc import Iterator

from lxml import etree

from ...readers.container import Element, name_of, remove
from ...readers.ooxml.cell_text import black_styles
from ...readers.ooxml.cells import cells_in, store_text
from ...readers.ooxml.sheet_covers import Area, covered_areas
from ...styles import BLACK_BOX
from .references import formulas, names_in, sheets_in, sheets_of
from .writable import WritablePackage

# Filters, views and scenarios repeat the cells' values; protection holds a password's hash.
REMOVED = frozenset(
    """filterColumn customSheetViews customWorkbookViews scenarios dataConsolidate protectedRanges fileSharing
    revisionPtr absPath webPublishItems webPublishObjects rPh customProperties smartTags xmlColumnPr
    sheetProtection workbookProtection pivotSelection""".split()
)
_CACHES = ("{*}strCache", "{*}numCache", "{*}multiLvlStrCache")
_BROKEN = "#REF!"


class _Reach:
    """What a formula may still refer to, once other workbooks and pivot tables are gone."""

    def __init__(self, book: Element) -> None:
        self._sheets = {"#ref", *(sheet.get("name", "").lower() for sheet in sheets_of(book))}
        self._lost_names = {"getpivotdata"}
        ranges = list(book.iter("{*}definedName"))
        while lost := [name for name in ranges if self.is_lost(name.text or "")]:
            for name in lost:
                name.text = _BROKEN
                self._lost_names.add(name.get("name", "").lower())

    def is_lost(self, formula: str) -> bool:
        if "!" in formula and any(sheet.lower() not in self._sheets for sheet in sheets_in(formula)):
            return True
        return any(name.lower() in self._lost_names for name in names_in(formula))


def _with_sharers(formula: Element, root: Element) -> Iterator[Element]:
    """A shared formula is written in its first cell only."""
    yield formula
    if formula.get("t") == "shared":
        yield from root.findall(f"{{*}}sheetData/{{*}}row/{{*}}c/{{*}}f[@si='{int(formula.get('si', 0))}']")


def _freeze_formulas(root: Element, reach: _Reach) -> None:
    """A cell keeps its last value, and a rule goes."""
    for formula in [formula for formula in formulas(root) if reach.is_lost(formula.text or "")]:
        rule = next(formula.iterancestors("{*}cfRule", "{*}dataValidation"), None)
        if name_of(root) == "chartSpace":
            formula.text = _BROKEN
        elif rule is not None:
            remove(rule)
        else:
            for each in _with_sharers(formula, root):
                remove(each)
    for link in root.findall("{*}hyperlinks/{*}hyperlink[@location]"):
        location = link.attrib.pop("location")
        if not any("relationships}" in str(key) for key in link.attrib):
            link.set("location", _BROKEN if reach.is_lost(location) else location)


def _clean_sheet(root: Element) -> None:
    # Cell metadata lives in parts that go.
    etree.strip_attributes(root, "cm", "vm")
    etree.strip_elements(root, "{*}rPh", "{*}extLst")
    for rule in root.iterfind("{*}conditionalFormatting/{*}cfRule[@text]"):
        # Its formula says the same, and has been through the walk.
        rule.set("type", "expression")
        rule.attrib.pop("operator", "")
    for inline in root.findall("{*}sheetData/{*}row/{*}c/{*}is/../{*}v"):
        remove(inline)


def _clear_hidden_cells(root: Element, black: set[str], covered: list[Area]) -> None:
    cells = [
        cell for style in black for cell in root.findall(f"{{*}}sheetData/{{*}}row/{{*}}c[@s='{style}']")
    ]
    for cell in filter(len, [*cells, *cells_in(root, covered)]):
        for formula in cell.findall("{*}f"):
            for each in _with_sharers(formula, root):
                remove(each)
        store_text(cell, BLACK_BOX)


def _keep_only_notes(root: Element) -> None:
    """Buttons and lists need parts that go, and their captions are not shown."""
    for shape in root.findall("{*}shape"):
        if shape.find("{*}ClientData[@ObjectType='Note']") is None:
            remove(shape)


def _drop_unused_strings(package: WritablePackage, roots: list[Element]) -> None:
    used: dict[int, int] = {}
    for root in roots:
        for value in root.iterfind("{*}sheetData/{*}row/{*}c[@t='s']/{*}v"):
            if value.text:
                value.text = str(used.setdefault(int(value.text), len(used)))
    for strings in map(package.tree, package.related(package.main, "sharedStrings")):
        items = strings.findall("{*}si")
        strings.clear()
        strings.extend(items[index] for index in used)
        etree.strip_elements(strings, "{*}rPh")


def clean(package: WritablePackage, roots: list[Element]) -> None:
    reach, hiding_styles = _Reach(package.tree(package.main)), black_styles(package)
    sheets = package.related(package.main, "worksheet")
    covered = {package.tree(sheet): covered_areas(package, sheet) for sheet in sheets}
    for root in roots:
        _freeze_formulas(root, reach)
        if name_of(root) == "worksheet":
            _clear_hidden_cells(root, hiding_styles, covered.get(root, []))
            _clean_sheet(root)
        elif name_of(root) == "chartSpace":
            etree.strip_elements(root, *_CACHES)
        elif name_of(root) == "xml":
            _keep_only_notes(root)
    _drop_unused_strings(package, roots)
