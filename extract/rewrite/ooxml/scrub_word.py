"""What only a Word file hides: deleted text, field codes, and the insides of form controls."""

import re

from ...readers.container import Element, attribute, attribute_key, name_of, remove
from ...readers.ooxml.word_paragraphs import sibling_tag
from .aliases import AUTOMATIC_BOOKMARK
from .writable import WritablePackage

# Deleted text, earlier formats, passwords' hashes, and settings or controls with text of their own.
REMOVED = frozenset(
    """del moveFrom moveFromRangeStart moveFromRangeEnd moveToRangeStart moveToRangeEnd rPrChange pPrChange
    sectPrChange tblPrChange tblPrExChange trPrChange tcPrChange tblGridChange numberingChange docVars
    mailMerge smartTagPr customXmlPr permStart permEnd alias tag dataBinding placeholder listItem helpText
    statusText entryMacro exitMacro tblCaption tblDescription lvlPicBulletId aliases writeProtection
    documentProtection attachedSchema captions fldData binData picture signatureline""".split()
)
_SWITCH = r'\\[*@#a-z](?: *(?:"[\d.,#yMdHms: -]+"|MERGEFORMAT|CHARFORMAT|ARABIC(?:DASH)?|ROMAN|\d))?'
_SAFE_CODE = re.compile(
    r"\s*(?:PAGE|NUMPAGES|SECTION|SECTIONPAGES|DATE|TIME|FORMTEXT|FORMCHECKBOX|FORMDROPDOWN|TOC"
    r"|SEQ +(?:Table|Figure|Equation|Таблица|Рисунок|Формула)|= *SUM\((?:ABOVE|LEFT)\)"
    r"|EQ +\\f ?\(\d{1,4}[;,]\d{1,4}\)"
    rf'|(?:PAGE|NOTE)?REF +(?:{AUTOMATIC_BOOKMARK})|HYPERLINK +\\l +"(?:{AUTOMATIC_BOOKMARK})")'
    rf"(?: *{_SWITCH})*\s*",
    re.IGNORECASE,
)
# The walk shows a link's target, but not the tooltip or anchor after it.
_LINK = re.compile(r'\s*HYPERLINK\s+"[^"]+"')


def _safe_code(code: str) -> str:
    if link := _LINK.match(code):
        return f"{link[0]} "
    return code if _SAFE_CODE.fullmatch(code) else ""


def _clean_simple_field(field: Element) -> None:
    if code := _safe_code(attribute(field, "instr")):
        field.set(sibling_tag(field, "instr"), code)
        return
    for run in list(field):
        field.addprevious(run)
    remove(field)


def _clean_field(pieces: list[Element]) -> None:
    """A field's code may hold a name or a path. Then only its result stays, as plain text."""
    codes = [piece for piece in pieces if name_of(piece) == "instrText"]
    if code := _safe_code("".join(piece.text or "" for piece in codes)):
        codes[0].text, pieces = code, codes[1:]
    for piece in pieces:
        remove(piece)


def _clean_fields(root: Element) -> None:
    stray: list[Element] = []
    open_fields = [stray]
    for piece in list(root.iter("{*}fldChar", "{*}instrText", "{*}fldSimple")):
        if name_of(piece) == "fldSimple":
            _clean_simple_field(piece)
            continue
        kind = attribute(piece, "fldCharType")
        if kind == "begin":
            open_fields.append([])
        open_fields[-1].append(piece)
        if kind == "end" and open_fields[-1] is not stray:
            _clean_field(open_fields.pop())
    for unclosed in open_fields:
        for piece in unclosed:
            remove(piece)


def _is_emptied(package: WritablePackage, block: Element) -> bool:
    return not any(inner in package.shown or name_of(inner) == "sectPr" for inner in block.iter())


def _accept_deletions(package: WritablePackage, root: Element) -> None:
    for row in root.findall(".//{*}trPr/{*}del/../.."):
        if _is_emptied(package, row):
            remove(row)
    for table in list(root.iter("{*}tbl")):
        if table.find(".//{*}tr") is None:
            remove(table)
    for paragraph in root.findall(".//{*}pPr/{*}rPr/{*}del/../../.."):
        following = paragraph.getnext()  # a cell must end with a paragraph
        if following is not None and name_of(following) == "p" and _is_emptied(package, paragraph):
            remove(paragraph)
    for deleted in list(root.iter("{*}del", "{*}moveFrom")):
        remove(deleted)
    for moved in list(root.iter(sibling_tag(root, "moveTo"))):
        moved.tag = sibling_tag(root, "ins")


def _clean_form_field(package: WritablePackage, field: Element) -> None:
    for name in field.iterfind("{*}name"):
        name.set(attribute_key(name, "val") or sibling_tag(name, "val"), "")
    for choice in (*field.iterfind("{*}textInput/{*}default"), *field.iterfind("{*}ddList/*")):
        if choice not in package.shown:
            remove(choice)


def clean(package: WritablePackage, roots: list[Element]) -> None:
    for root in roots:
        if name_of(root) == "chartSpace":
            for formula in root.iter("{*}f"):  # it names a sheet of the chart's own workbook, which goes
                formula.text = "Sheet1!" + (formula.text or "").rpartition("!")[2]
        elif "wordprocessingml" in str(root.tag):
            _accept_deletions(package, root)
            _clean_fields(root)
            for field in root.iter("{*}ffData"):
                _clean_form_field(package, field)
