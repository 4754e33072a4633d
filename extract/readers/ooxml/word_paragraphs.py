"""The text of a paragraph in Word, with its fields, links, signs and equations."""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from ...located import cut, join, located, retyped, strip
from ...styles import BLACK_BOX, Run, Style, styled
from ..container import Element, attribute, name_of
from ..equation_fields import equation_in_field
from ..symbols import as_signs, tick_box
from .equations import equation
from .numbering import setting
from .package import Package
from .word_looks import Look, Looks

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "‑"}
_NOT_SHOWN = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr"})
_NOTES = {"footnoteReference": "", "endnoteReference": "e", "commentReference": "c"}
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')


def sibling_tag(element: Element, name: str) -> str:
    return f"{{{etree.QName(element).namespace}}}{name}"


def is_shown(name: str, parent: Element) -> bool:
    # A text box is stored twice, and the second copy is for older programs.
    return name not in _NOT_SHOWN and (name != "Fallback" or len(parent) == 1)


def _link(target: str) -> str:
    return join("", [" (", target, ")"]) if target else ""


def _field_link(code: str) -> str:
    link = _LINK_FIELD.match(code)
    return cut(code, *link.span(1)) if link else ""


def _is_ticked(box: Element) -> bool:
    checked = box.find("{*}checked")
    state = setting(box, "default") if checked is None else attribute(checked, "val") or "1"
    return state in ("1", "true")


def _replace_character(element: Element, new: str) -> None:
    """A tab or a break that a replacement covers."""
    element.clear()
    element.tag, element.text = sibling_tag(element, "t"), new


class Paragraphs:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._looks = Looks(package)
        self._runs: list[Run] = []
        self._fields: list[list[str]] = []  # the code of each open field, which may span paragraphs
        self._part = ""
        self._boxes: list[Element] = []

    def read(self, paragraph: Element, part: str) -> tuple[str, list[Element]]:
        """Its text, and the text boxes that are anchored in it."""
        self._part, self._runs, self._boxes = part, [], []
        self._inside(paragraph, self._looks.of_paragraph(paragraph))
        return strip(styled(self._runs)), self._boxes

    def _inside(self, element: Element, look: Look) -> None:
        for child in element:
            name = name_of(child)
            if name == "t":
                self._text(child, look)
            elif name == "r":
                self._inside(child, self._looks.of_run(child, look))
            elif name == "noBreakHyphen":
                self._runs.append((self._character(name, child), look.style))
            elif is_shown(name, element):
                self._runs += [(text, Style.PLAIN) for text in self._special(name, child, look)]

    def _text(self, element: Element, look: Look) -> None:
        # A copy keeps whatever the package is asked for, so it is not asked for hidden text.
        text = BLACK_BOX if Style.BLACKED_OUT in look.style else self._package.text(element)
        signs = look.font_of_signs
        self._runs.append((retyped(text, as_signs(text, signs)) if signs else text, look.style))

    def _character(self, name: str, element: Element) -> str:
        if self._package.editing:
            return located(_CHARACTERS[name], partial(_replace_character, element))
        return _CHARACTERS[name]

    def _special(self, name: str, element: Element, look: Look) -> Iterator[str]:
        """Gives what follows the text inside the element, which goes straight to the runs."""
        package = self._package
        if name in _CHARACTERS:
            yield self._character(name, element)
        elif name in _NOTES:
            yield f"[^{_NOTES[name]}{attribute(element, 'id')}]"
        elif name == "sym" and not package.plain:
            yield as_signs(chr(int(attribute(element, "char") or "20", 16)), attribute(element, "font"))
        elif name in ("oMath", "oMathPara") and not package.plain:
            yield equation(package, element)
        elif name == "txbxContent":
            self._boxes.append(element)
        elif name == "textpath":  # a watermark
            yield package.value(element, "string")
        elif name == "instrText" and self._fields:
            self._fields[-1].append(package.text(element))
        elif name == "fldChar":
            yield from self._field_edge(element)
        else:
            self._inside(element, look)
            if name == "hyperlink":
                yield _link(package.link(self._part, element))
            elif name == "fldSimple":
                yield self._said_by_field(package.value(element, "instr"))

    def _said_by_field(self, code: str) -> str:
        return _link(_field_link(code)) or ("" if self._package.plain else equation_in_field(code))

    def _field_edge(self, edge: Element) -> Iterator[str]:
        kind = attribute(edge, "fldCharType")
        if kind == "end" and self._fields:
            yield self._said_by_field(join("", self._fields.pop()))
        if kind != "begin":
            return
        self._fields.append([])
        for box in edge.iter("{*}checkBox"):
            yield tick_box(_is_ticked(box))
        for choices in edge.iter("{*}ddList"):
            entries, chosen = choices.findall("{*}listEntry"), int(setting(choices, "result") or 0)
            if chosen < len(entries):
                self._package.shown.add(entries[chosen])
                yield self._package.value(entries[chosen], "val")
