"""A package whose text can be replaced in place, spelt as each place needs it."""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from ...located import located
from ...readers.container import Element, attribute_key, name_of, remove
from ...readers.ooxml.cells import SPACE
from ...readers.ooxml.package import Package
from ...readers.ooxml.word_paragraphs import sibling_tag
from ...readers.ooxml.workbook import FORMULA_TAGS, STRING_LITERAL
from ...records import Reading

# Excel calls a file damaged if a print header or a string in a formula is longer.
_LONGEST_STRING = 255
_PIECE_OF_STRING = re.compile(r'(?:[^"]|""){1,125}(?:$|(?<=[^\d\s] ))|(?:[^"]|""){1,125}')
_MARGINS = frozenset("oddHeader oddFooter evenHeader evenFooter firstHeader firstFooter".split())
# LibreOffice takes a link that is no address for a file's name, and puts a folder before it.
_FOLDER_BEFORE_SITE = re.compile(r"^(?:\.\./|file:).*?(?=https?://)")
_BREAKS = {"\n": "br", "\t": "tab"}
# Lists that may not be empty.
_LISTS = ("dataValidations", "conditionalFormatting", "hyperlinks", "definedNames")


def outside_cells(root: Element) -> list[Element]:
    """Every element but a sheet's rows, which are many and hold nothing that the walk does not show."""
    children = [child for child in root if name_of(child) != "sheetData"]
    return [root, *(element for child in children for element in child.iter())]


def _in_formula(old: str, new: str) -> str:
    """A quote in a string is doubled, and a replacement may have covered half of such a pair."""
    opening = '"' * ((len(old) - len(old.lstrip('"'))) % 2)
    closing = '"' * ((len(old) - len(old.rstrip('"'))) % 2)
    return opening + re.sub('""?', '""', new) + closing


def _in_margin(_: str, new: str) -> str:
    return new.replace("&", "&&")


def _split_if_long(literal: re.Match[str]) -> str:
    if len(literal[1]) <= _LONGEST_STRING:
        return literal[0]
    return "(" + "&".join(f'"{piece}"' for piece in _PIECE_OF_STRING.findall(literal[1])) + ")"


def _write_formula(formula: Element, text: str) -> None:
    formula.text = STRING_LITERAL.sub(_split_if_long, text)
    if formula.text != text:
        for validation in formula.iterancestors("{*}dataValidation"):
            remove(validation)  # a list of choices has to be one string


def _write_margin(margin: Element, text: str) -> None:
    margin.text = text if len(text) <= _LONGEST_STRING else text[:_LONGEST_STRING].rstrip("&")


def _write_text(element: Element, text: str) -> None:
    element.text = text
    if name_of(element) == "t" and "drawingml" not in str(element.tag):
        element.set(SPACE, "preserve")


def _spell_breaks(text: Element) -> None:
    """Word ignores a line break or a tab inside a run's text."""
    text.text, *rest = re.split(r"([\n\t])", text.text or "")
    for piece in filter(None, reversed(rest)):
        sibling = text.makeelement(sibling_tag(text, _BREAKS.get(piece, "t")))
        if piece not in _BREAKS:
            _write_text(sibling, piece)
        text.addnext(sibling)


def _word_texts(root: Element) -> Iterator[Element]:
    if "wordprocessingml" in str(root.tag):
        yield from list(root.iter(sibling_tag(root, "t")))


class WritablePackage(Package):
    def __init__(self, data: bytes, reading: Reading, plain: bool) -> None:
        # Attributes that the walk has shown, as `shown` has the elements.
        self.shown_values: set[tuple[Element, str | None]] = set()
        super().__init__(data, reading, editing=True, plain=plain)

    def text(self, element: Element) -> str:
        self.shown.add(element)
        tag, text = name_of(element), element.text or ""
        if tag in FORMULA_TAGS:
            return located(text, partial(_write_formula, element), _in_formula)
        if tag in _MARGINS:
            return located(text, partial(_write_margin, element), _in_margin)
        return located(text, partial(_write_text, element))

    def value(self, element: Element, name: str) -> str:
        self.shown_values.add((element, attribute_key(element, name)))
        return super().value(element, name)

    def content(self, part: str) -> bytes:
        """The part as it stands now."""
        if (root := self.trees.get(part)) is None:
            return self.archive.read(part)
        for text in _word_texts(root):
            _spell_breaks(text)
        for link in root.iterfind("{*}Relationship[@TargetMode='External']"):
            link.set("Target", _FOLDER_BEFORE_SITE.sub("", link.get("Target", "")))
        for holder in list(root):
            if name_of(holder) in _LISTS:
                holder.attrib.pop("count", "")
                if not len(holder):
                    remove(holder)
        return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
