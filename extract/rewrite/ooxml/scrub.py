"""Clears a package of all that the walk did not show, and so no masker has judged."""

from collections.abc import Callable

from ...errors import ExtractError
from ...readers.container import Element, local_name, name_of, remove
from ...readers.ooxml.package import Relation, relations_part
from ...readers.ooxml.word_paragraphs import sibling_tag
from ...readers.ooxml.workbook import FORMULA_TAGS
from . import scrub_word, scrub_workbook
from .aliases import Aliases
from .writable import WritablePackage, outside_cells

# Clears what only one format hides, from the roots of the parts that stay.
Clean = Callable[[WritablePackage, list[Element]], None]

_CONTENT_TYPES = "[content_types].xml"
# The kinds of part that we understand. Any other is dropped, never copied.
_KEPT_KINDS = frozenset(
    """officeDocument styles theme chart diagramData diagramLayout diagramQuickStyle diagramColors
    settings fontTable numbering header footer footnotes endnotes comments
    worksheet chartsheet dialogsheet sharedStrings drawing vmlDrawing table""".split()
)
_KEPT_GRAPHICS = frozenset(
    "chart diagram lockedCanvas wordprocessingShape wordprocessingGroup wordprocessingCanvas".split()
)
_REMOVED_ELEMENTS = scrub_word.REMOVED | scrub_workbook.REMOVED | {"extLst", "pivotSource", "printSettings"}
_REMOVED_ATTRIBUTES = frozenset(
    """descr title alt tooltip display initials gfxdata href src althref fullDate lastValue docLocation
    equationxml phldrT prompt promptTitle error errorTitle comment description text codeName macro textlink
    customList customMenu help statusBar pivot tableType connectionId queryTableFieldId uniqueName""".split()
)
# Text that is geometry or code.
_STRUCTURAL = frozenset(
    """posOffset align pctWidth pctHeight pctPosHOffset pctPosVOffset col colOff row rowOff formatCode
    instrText separator Anchor AutoFill Row Column""".split()
) | set(FORMULA_TAGS)
# Whatever needs a dropped part goes with its wrappers, up to one of these.
_CONTAINERS = frozenset(
    """r p document numbering settings font sectPr dataModel chartSpace
    wsDr worksheet workbook chartsheet dialogsheet sheetView xml""".split()
)
_NEVER_WRAPPED = ("hlink", "hyperlink", "fill", "stroke", "embed")


def _is_kept(package: WritablePackage, relation: Relation) -> bool:
    if not relation.part:
        return relation.element in package.shown
    return relation.kind in _KEPT_KINDS and relation.part in package.archive.members


def _drop_relations(package: WritablePackage) -> dict[str, set[str]]:
    """The parts that stay, each with the ids of the relations that it has lost."""
    parts: list[str] = [""]
    lost: dict[str, set[str]] = {}
    for part in parts:
        lost[part] = set()
        for key, relation in package.relations(part).items():
            if not _is_kept(package, relation):
                lost[part].add(key)
                remove(relation.element)
            elif relation.part and relation.part not in parts:
                parts.append(relation.part)
    del lost[""]
    return lost


def _holds_more(package: WritablePackage, parent: Element, child: Element) -> bool:
    others = (inner for sibling in parent if sibling is not child for inner in sibling.iter())
    return any(inner in package.shown or name_of(inner) in ("chart", "relIds") for inner in others)


def _remove_with_wrappers(package: WritablePackage, element: Element) -> None:
    while (parent := element.getparent()) is not None and name_of(parent) not in _CONTAINERS:
        if name_of(element) == "blipFill" and name_of(parent) != "pic":
            # A theme must keep the number of its fills.
            parent.replace(element, element.makeelement(sibling_tag(element, "noFill")))
            return
        if name_of(element) == "buBlip" or _holds_more(package, parent, element):
            break
        element = parent
    remove(element)


def _detach(package: WritablePackage, element: Element, key: str) -> None:
    """For an element whose attribute `key` points to a dropped part."""
    tag = name_of(element)
    if tag == "sheet":
        raise ExtractError("it has a macro sheet, of which no masked copy can be made", code="macro-sheet")
    if tag in ("pageSetup", "shape") or (tag == "hyperlink" and len(element)):
        del element.attrib[key]
    elif tag.startswith(_NEVER_WRAPPED):
        remove(element)
    else:
        _remove_with_wrappers(package, element)


def _remove_elements(package: WritablePackage, root: Element, lost: set[str]) -> None:
    for element in outside_cells(root):
        tag = name_of(element)
        if tag in _REMOVED_ELEMENTS or (tag == "Fallback" and element.getprevious() is not None):
            remove(element)
        elif tag == "graphicData" and element.get("uri", "").rpartition("/")[2] not in _KEPT_GRAPHICS:
            _remove_with_wrappers(package, element)  # a picture, a slicer, an add-in
        for key, value in element.attrib.items():
            if value in lost and ("relationships}" in key or key.endswith("}relid")):
                _detach(package, element, key)
    for choices in list(root.iter("{*}AlternateContent")):
        if not any(map(len, choices)):
            remove(choices)


def _clear_strings(package: WritablePackage, root: Element, aliases: Aliases) -> None:
    for element in outside_cells(root):
        for key in element.attrib:
            if local_name(key) in _REMOVED_ATTRIBUTES:
                del element.attrib[key]
        if element.text and element not in package.shown and name_of(element) not in _STRUCTURAL:
            element.text = None
        element.tail = None
        aliases.apply(element)


def _declare(package: WritablePackage, kept: set[str], kind: str) -> None:
    """A copy of a template, or of a file with macros, is a plain file."""
    for entry in list(package.tree(_CONTENT_TYPES)):
        part = entry.get("PartName", "")[1:].lower()
        if part and part not in kept:
            remove(entry)
        elif entry.get("ContentType", "").endswith(".main+xml"):
            entry.set("ContentType", f"application/vnd.openxmlformats-officedocument.{kind}.main+xml")


def scrub(
    package: WritablePackage, clean: Clean, content_type: str, is_unwanted: Callable[[str], bool]
) -> set[str]:
    """Gives the parts that stay."""
    lost = _drop_relations(package)
    roots = {part: package.tree(part) for part in lost}
    clean(package, list(roots.values()))
    aliases = Aliases(package, is_unwanted)
    for part, root in roots.items():
        if name_of(root) != "sst":  # by now it has only the text of cells
            _remove_elements(package, root, lost[part])
            _clear_strings(package, root, aliases)
    kept = {*lost, *map(relations_part, ["", *lost]), _CONTENT_TYPES} & package.archive.members.keys()
    _declare(package, kept, content_type)
    return kept
