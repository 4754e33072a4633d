"""Clears a package of all that the walk did not show, and so no masker has judged."""

import re

from pii_ingest.extract.archive import Element, attribute, attribute_key, name_of, remove
from pii_ingest.extract.ooxml.package import Package, Relation, relations_part
from pii_ingest.extract.ooxml.workbook import FORMULA_TAGS

# The kinds of part that we understand. Any other is dropped, never copied.
_KEPT_KINDS = frozenset(
    "officeDocument styles theme settings fontTable numbering header footer footnotes endnotes comments chart diagramData "
    "diagramLayout diagramQuickStyle diagramColors worksheet chartsheet sharedStrings drawing vmlDrawing table".split()
)
_REMOVED_ELEMENTS = frozenset(
    # Word: deleted text, earlier formats, and settings or controls that carry text of their own.
    "del moveFrom moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd rPrChange pPrChange sectPrChange tblPrChange "
    "trPrChange tcPrChange tblGridChange numberingChange docVars mailMerge smartTagPr customXmlPr permStart permEnd alias tag "
    "dataBinding placeholder listItem helpText statusText entryMacro exitMacro tblCaption tblDescription lvlPicBulletId aliases "
    "writeProtection attachedSchema captions fldData binData "
    # Excel: filters, views and scenarios repeat the cells' values.
    "filterColumn customSheetViews customWorkbookViews scenarios dataConsolidate protectedRanges fileSharing revisionPtr absPath "
    "webPublishItems webPublishObjects rPh pivotSource customProperties smartTags printSettings extLst".split()
)
_REMOVED_ATTRIBUTES = frozenset(
    "descr title alt tooltip display initials gfxdata href src althref fullDate lastValue prompt promptTitle error errorTitle "
    "comment description text codeName cm vm macro textlink docLocation equationxml phldrT".split()
)
# Text that is geometry or code.
_STRUCTURAL = frozenset(
    "posOffset align pctWidth pctHeight pctPosHOffset pctPosVOffset col colOff row rowOff formatCode instrText Anchor AutoFill Row Column "
    "separator".split()
) | set(FORMULA_TAGS)
_CONTAINERS = frozenset(
    "r p document numbering settings font wsDr worksheet workbook chartsheet chartSpace xml sectPr dataModel".split()
)
_SAFE_FIELD = re.compile(
    r"\s*(?:(?:PAGE|NUMPAGES|SECTIONPAGES|DATE|TIME|FORMTEXT|FORMCHECKBOX|FORMDROPDOWN|TOC|(?:PAGE|NOTE)?REF _[A-Za-z]{3}\d+|SEQ \w{1,8}"
    r"|HYPERLINK(?: +\"[^\"]+\"| +\\l +\"_[A-Za-z]{3}\d+\"))(?: *\\[*@a-z](?: +(?:\"[\d.yMdHms: -]+\"|MERGEFORMAT|ARABIC))?)*)\s*"
)
_AUTOMATIC_BOOKMARK = re.compile(r"_[A-Za-z]{3}\d+|_GoBack|_top")


def _is_kept(package: Package, relation: Relation) -> bool:
    if not relation.part:
        return relation.element in package.shown
    return relation.kind in _KEPT_KINDS and relation.part in package.archive.members


def _remove_user(package: Package, element: Element) -> None:
    """Removes an element that needs a dropped part, with the wrappers that would be empty without it."""
    alone = name_of(element).startswith(("hlink", "hyperlink", "fill", "embed"))
    while not alone and (parent := element.getparent()) is not None and name_of(parent) not in _CONTAINERS:
        if name_of(element) == "blipFill" and name_of(parent) != "pic":
            break
        if any(inner in package.shown or name_of(inner) == "chart" for inner in parent.iter()):
            break
        element = parent
    if name_of(element) == "hyperlink" and len(element):
        element.attrib.clear()
    else:
        remove(element)


def _unlink_fields(root: Element) -> None:
    """A field's code may hold a name or a path. Its result stays, as plain text."""
    open_fields: list[list[Element]] = []
    for piece in list(root.iter("{*}fldChar", "{*}instrText", "{*}fldSimple")):
        if name_of(piece) == "fldSimple":
            if not _SAFE_FIELD.fullmatch(attribute(piece, "instr")):
                for run in list(piece):
                    piece.addprevious(run)
                remove(piece)
            continue
        if attribute(piece, "fldCharType") == "begin":
            open_fields.append([])
        open_fields[-1].append(piece) if open_fields else remove(piece)
        if attribute(piece, "fldCharType") == "end" and open_fields:
            pieces = open_fields.pop()
            for each in pieces if not _SAFE_FIELD.fullmatch("".join(p.text or "" for p in pieces)) else ():
                remove(each)
    for piece in (piece for unclosed in open_fields for piece in unclosed):
        remove(piece)


def _neutral_names(package: Package, element: Element, aliases: dict[str, str]) -> None:
    def rename(holder: Element | None, name: str, stem: str) -> None:
        if holder is not None and (key := attribute_key(holder, name)):
            holder.set(key, aliases.setdefault(f"{stem} {holder.get(key)}", f"{stem}{len(aliases) + 1}"))

    tag = name_of(element)
    if element not in package.shown:
        rename(element, "author", "Author")
    if tag in ("docPr", "cNvPr", "theme", "clrScheme", "fontScheme") or (
        tag == "cellStyle" and not element.get("builtinId")
    ):
        rename(element, "name", "Item")
    elif tag == "style" and attribute(element, "customStyle") in ("1", "true"):
        rename(element.find("{*}name"), "val", "Style")
    elif tag == "ffData":
        rename(element.find("{*}name"), "val", "Mark")
        for unseen in [
            *element.iterfind("{*}textInput/{*}default"),
            *element.iter("{*}result", "{*}listEntry"),
        ]:
            if unseen not in package.shown:
                remove(unseen)
    elif tag in ("bookmarkStart", "hyperlink"):
        key = "name" if tag == "bookmarkStart" else "anchor"
        if not _AUTOMATIC_BOOKMARK.fullmatch(attribute(element, key)):
            rename(element, key, "Mark")


def _scrub_part(package: Package, root: Element, dropped: set[str], aliases: dict[str, str]) -> None:
    for element in list(root.iter()):
        tag, parent = name_of(element), element.getparent()
        if tag == "del" and parent is not None and name_of(parent) == "trPr":
            continue
        if tag in _REMOVED_ELEMENTS or (tag == "Fallback" and parent is not None and len(parent) > 1):
            remove(element)
        elif any(
            "relationships}" in str(key) or str(key).endswith("}relid")
            for key, value in element.attrib.items()
            if value in dropped
        ):
            _remove_user(package, element)
    _unlink_fields(root)
    for element in list(root.iter()):
        for key in [key for key in element.attrib if str(key).rpartition("}")[2] in _REMOVED_ATTRIBUTES]:
            del element.attrib[key]
        _neutral_names(package, element, aliases)
        if (
            element.text
            and element not in package.shown
            and name_of(element) not in _STRUCTURAL
            and not _is_cell_value(element)
        ):
            element.text = "Author" if name_of(element) == "author" else ""
        element.tail = None
        if name_of(element) == "AlternateContent" and not any(map(len, element)):
            remove(element)


def _is_cell_value(element: Element) -> bool:
    return name_of(element) in ("v", "t") and next(element.iterancestors("{*}c", "{*}si"), None) is not None


def _scrub_workbook(package: Package, parts: list[str]) -> None:
    used: dict[int, int] = {}
    for root in map(package.tree, parts):
        for cache in list(root.iter("{*}strCache", "{*}numCache", "{*}multiLvlStrCache")):
            remove(cache)
        for formula in list(root.iter("{*}f", "{*}definedName")):
            if re.search(r"\[\d+\]", formula.text or ""):  # it reads another workbook
                remove(formula) if name_of(next(formula.iterancestors())) == "c" else setattr(
                    formula, "text", "#REF!"
                )
        for value in root.iterfind("{*}sheetData/{*}row/{*}c[@t='s']/{*}v"):
            value.text = value.text and str(used.setdefault(int(value.text), len(used)))
    for strings in map(package.tree, package.related(package.main, "sharedStrings")):
        items = strings.findall("{*}si")
        strings.clear()
        strings.extend(items[index] for index in used)


def scrub(package: Package, is_workbook: bool) -> set[str]:
    """Gives the parts that stay."""
    parts, dropped = [""], {}
    for part in parts:
        relations = package.relations(part)
        dropped[part] = {key for key, relation in relations.items() if not _is_kept(package, relation)}
        for key, relation in relations.items():
            if key in dropped[part]:
                remove(relation.element)
            elif relation.part and relation.part not in parts:
                parts.append(relation.part)
    aliases: dict[str, str] = {}
    for part in parts[1:]:
        _scrub_part(package, package.tree(part), dropped[part], aliases)
        for formula in package.tree(part).iterfind(".//{*}ser//{*}f") if not is_workbook else ():
            formula.text = "Sheet1!" + (formula.text or "").rpartition("!")[2]
    if is_workbook:
        _scrub_workbook(package, parts[1:])
    kept = {*parts[1:], *map(relations_part, parts), "[content_types].xml"} & package.archive.members.keys()
    for entry in list(package.tree("[content_types].xml")):
        if entry.get("PartName") and entry.get("PartName", "")[1:].lower() not in kept:
            remove(entry)
        elif "macroEnabled.main" in entry.get("ContentType", ""):
            kind = "spreadsheetml.sheet" if is_workbook else "wordprocessingml.document"
            entry.set("ContentType", f"application/vnd.openxmlformats-officedocument.{kind}.main+xml")
    return kept
