"""The strings of a package that its walk does not show."""

import re
from collections.abc import Iterator

from ...located import join
from ...readers.container import Element, attribute, local_name, name_of
from .references import formulas
from .writable import WritablePackage, outside_cells

# Attributes whose values are the format's own vocabulary.
_VOCABULARY = frozenset("Type ContentType PartName uri uniqueId Ignorable style path panose view".split())
_FONT_ATTRIBUTES = frozenset("typeface ascii hAnsi cs eastAsia font".split())
_FONT_ELEMENTS = frozenset("font altName rFont mathFont".split())
_STYLING_PARTS = frozenset("styles fonts theme styleSheet layoutDef styleDef colorsDef".split())
_MEASURE = re.compile(r"-?[\dA-F]{1,9}|-?\d*\.\d+(?:E-?\d+)?|[A-Z$]+\d+(?::[A-Z$]+\d+)?|\{?[\dA-F-]{36}\}")
# Programs number these parts themselves, whatever the sheet or the table is called.
_NUMBERED_PART = re.compile(
    r"(?:(?:xl|word|worksheets|chartsheets|tables|charts|_rels|\.\.)?/)*(?:sheet|table|chart)\d+\.xml(?:\.rels)?"
)
_FUNCTION = re.compile(r"\b[A-Z][A-Z.\d]*\(")
_PROSE_ATTRIBUTES = frozenset("descr title alt tooltip display text prompt error displayText".split())
# Where a workbook repeats its cells: a filter's choices, and a pivot table's items.
_REPEATED_CELLS = {("filter", "val"), ("s", "v")}


def is_font(element: Element, key: str) -> bool:
    parent = element.getparent()
    in_font = name_of(element) == "name" and parent is not None and name_of(parent) == "font"
    return in_font or local_name(key) in _FONT_ATTRIBUTES or name_of(element) in _FONT_ELEMENTS


def is_built_in_style(element: Element) -> bool:
    """Whether the element names a style that the program brings, and looks up by that name."""
    tag, parent = name_of(element), element.getparent()
    if tag == "name" and parent is not None:
        return name_of(parent) == "style" and attribute(parent, "customStyle") not in ("1", "true")
    return tag == "lsdException" or "builtinId" in element.attrib


def _is_vocabulary(element: Element, key: str, value: str, styling: bool) -> bool:
    """Such words can be names too: Times New Roman is nobody's."""
    if not value.isascii():
        return False
    if _NUMBERED_PART.fullmatch(value):
        return True
    if value.startswith("urn:microsoft.com/office/") or name_of(element) == "docPartGallery":
        return True
    is_keyword = value.isalnum() and not value.isdigit() and (styling or local_name(key) in ("val", "type"))
    return is_keyword or local_name(key) in _VOCABULARY or is_font(element, key) or is_built_in_style(element)


def _unused_strings(package: WritablePackage, strings: Element) -> Iterator[str]:
    cells = "{*}sheetData/{*}row/{*}c[@t='s']/{*}v"
    used = {value.text for tree in package.trees.values() for value in tree.iterfind(cells)}
    return ("".join(item.itertext()) for index, item in enumerate(strings) if str(index) not in used)


def _markup(package: WritablePackage, root: Element) -> Iterator[str]:
    styling = name_of(root) in _STYLING_PARTS
    for element in outside_cells(root):
        for key, value in element.attrib.items():
            if not _MEASURE.fullmatch(value) and not _is_vocabulary(element, key, value, styling):
                yield value
        text = element.text
        if text and element not in package.shown and not _MEASURE.fullmatch(text):
            yield _FUNCTION.sub("(", text)
        if element.tail:
            yield element.tail
    for formula in formulas(root):
        yield _FUNCTION.sub("(", formula.text or "")


def strings(package: WritablePackage) -> Iterator[str]:
    """All of them, from every part. A part that is not XML raises."""
    for part in package.archive.members:
        if not _NUMBERED_PART.fullmatch(part):
            yield part
        root = package.tree(part)
        found = _unused_strings(package, root) if name_of(root) == "sst" else _markup(package, root)
        yield from filter(str.strip, found)


def _prose_lines(package: WritablePackage, root: Element) -> Iterator[str]:
    paragraphs: dict[Element, list[str]] = {}
    for element in outside_cells(root):
        tag = name_of(element)
        if tag in ("t", "delText", "v") and element not in package.shown:
            paragraph = next(element.iterancestors("{*}p"), element)
            paragraphs.setdefault(paragraph, []).append(package.text(element))
        for key in map(str, element.attrib):
            is_prose = local_name(key) in _PROSE_ATTRIBUTES or (tag, key) in _REPEATED_CELLS
            if is_prose and (element, key) not in package.shown_values:
                yield package.value(element, key)
    yield from (join("", pieces) for pieces in paragraphs.values())


def prose(package: WritablePackage) -> str:
    """What a person can still come upon: deleted text, a text box's second copy, caches, tooltips."""
    parts = [
        part
        for part in package.archive.members
        if part in package.trees or re.search(r"/(?:pivotcache|diagrams|threadedcomments)/[^/]+\.xml$", part)
    ]
    roots = [root for root in map(package.tree, parts) if name_of(root) != "sst"]
    return join("\n", (line for root in roots for line in _prose_lines(package, root)))
