"""DOCX: the body, then headers, notes, comments and whatever else holds text."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from lxml import etree

from ... import markdown
from ...located import cut, join, located, strip
from ...records import Extraction, Reading
from ..archive import Element, attribute, name_of, remove
from ..attachments import read_inner
from .drawings import chart_text, shape_text
from .numbering import Numbering, setting
from .package import Package, relation_id

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "‑"}
_NOT_SHOWN = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr"})
_NOTES = {"footnoteReference": "", "endnoteReference": "e", "commentReference": "c"}
_MOST_COLUMNS = 63  # as in Word
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')


def sibling_tag(element: Element, name: str) -> str:
    return f"{{{etree.QName(element).namespace}}}{name}"


def _is_shown(name: str, parent: Element) -> bool:
    # A text box is stored twice, and the second copy is for older programs.
    return name not in _NOT_SHOWN and (name != "Fallback" or len(parent) == 1)


def _within(element: Element, wanted: str) -> Iterator[Element]:
    """Rows or cells, which content controls may wrap."""
    for child in element:
        name = name_of(child)
        if name == wanted:
            yield child
        elif _is_shown(name, element):
            yield from _within(child, wanted)


def _with_link(text: str, target: str) -> str:
    return join("", [text, " (", target, ")"]) if target else text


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


def _merge_paragraphs(upper: Element, lower: Element, _: str) -> None:
    for earlier in reversed([child for child in upper if name_of(child) != "pPr"]):
        lower.insert(int(lower.find("{*}pPr") is not None), earlier)
    remove(upper)


class _Walk:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.numbering = Numbering(package)
        self.part = package.main
        self.cells = 0
        self.unread: list[str] = []
        self._boxes: list[Element] = []
        self._fields: list[list[str]] = []

    def _inline(self, element: Element, pieces: list[str]) -> list[str]:
        """Adds the text of a paragraph, or of anything in one, to `pieces`."""
        for child in element:
            name = name_of(child)
            if name == "t":
                pieces.append(self.package.text(child))
            elif name == "r":
                self._inline(child, pieces)
            elif _is_shown(name, element):
                self._special(name, child, pieces)
        return pieces

    def _special(self, name: str, element: Element, pieces: list[str]) -> None:
        package = self.package
        if name in _CHARACTERS and package.editing:
            pieces.append(located(_CHARACTERS[name], partial(_replace_character, element)))
        elif name in _CHARACTERS:
            pieces.append(_CHARACTERS[name])
        elif name in _NOTES:
            pieces.append(f"[^{_NOTES[name]}{attribute(element, 'id')}]")
        elif name == "txbxContent":
            self._boxes.append(element)
        elif name == "textpath":  # a watermark
            pieces.append(package.value(element, "string"))
        elif name == "hyperlink":
            self._inline(element, pieces)
            pieces.append(_with_link("", package.link(self.part, element)))
        elif name == "fldSimple":
            self._inline(element, pieces)
            pieces.append(_with_link("", _field_link(package.value(element, "instr"))))
        elif name == "instrText" and self._fields:
            self._fields[-1].append(package.text(element))
        elif name == "fldChar":
            pieces += self._field_edge(element)
        else:
            self._inline(element, pieces)

    def _field_edge(self, edge: Element) -> Iterator[str]:
        kind = attribute(edge, "fldCharType")
        if kind == "end" and self._fields:
            yield _with_link("", _field_link(join("", self._fields.pop())))
        if kind != "begin":
            return
        self._fields.append([])
        for box in edge.iter("{*}checkBox"):
            yield "☒" if _is_ticked(box) else "☐"
        for choices in edge.iter("{*}ddList"):
            entries, chosen = choices.findall("{*}listEntry"), int(setting(choices, "result") or 0)
            if chosen < len(entries):
                self.package.shown.add(entries[chosen])
                yield self.package.value(entries[chosen], "val")

    def _paragraph(self, paragraph: Element, in_cell: bool) -> str:
        pieces = self._inline(paragraph, [])
        text = strip(pieces[0] if len(pieces) == 1 else join("", pieces)) if pieces else ""
        # An empty paragraph takes its number too.
        prefix = self.numbering.prefix(paragraph)
        if in_cell:
            prefix = prefix.lstrip("# ")
        return join("", [prefix, text]) if prefix and text else text

    def _table(self, table: Element, in_cell: bool) -> str:
        rows = [self._row(row) for row in _within(table, "tr")]
        if in_cell:
            return join("\n", [join("; ", filter(None, row)) for row in rows])
        return markdown.table(rows)

    def blocks(self, element: Element, in_cell: bool = False) -> list[tuple[str, Element]]:
        """The text of each paragraph and table, with its element."""
        found = []
        for child in element:
            name = name_of(child)
            if name == "p":
                found.append((self._paragraph(child, in_cell), child))
                boxes, self._boxes = self._boxes, []
                for box in boxes:
                    found += self.blocks(box, in_cell)
            elif name == "tbl":
                found.append((self._table(child, in_cell), child))
            elif name == "altChunk":
                found += self.blocks(self._import(child), in_cell)
            elif _is_shown(name, element):
                found += self.blocks(child, in_cell)
        return found

    def _row(self, row: Element) -> list[str]:
        texts = [""] * min(int(setting(row, "trPr", "gridBefore") or 0), _MOST_COLUMNS)
        # Few cells are merged, and one search of the row is cheaper than one in each cell.
        spans = {span.getparent(): attribute(span, "val") for span in row.iter("{*}gridSpan")}
        for cell in _within(row, "tc"):
            texts.append(self._cell(cell))
            if spans and len(cell) and cell[0] in spans:
                texts += [""] * min(int(spans[cell[0]] or 1) - 1, _MOST_COLUMNS)
        self.cells += len(texts)
        self.package.reading.limits.check_cells(self.cells)
        return texts

    def _cell(self, cell: Element) -> str:
        filled = [(text, block) for text, block in self.blocks(cell, in_cell=True) if text]
        if len(filled) < 2:
            return filled[0][0] if filled else ""
        pieces = [filled[0][0]]
        for (_, above), (text, below) in pairwise(filled):
            pieces += [self._line_break(above, below), text]
        return join("", pieces)

    def _line_break(self, above: Element, below: Element) -> str:
        """In a copy, a replacement that covers the break between two paragraphs makes them one."""
        if (
            self.package.editing
            and name_of(above) == name_of(below) == "p"
            and above.getparent() is below.getparent()
        ):
            return located("\n", partial(_merge_paragraphs, above, below))
        return "\n"

    def _import(self, chunk: Element) -> Element:
        """Turns a file that Word would import on opening into paragraphs, which can be rewritten."""
        part = self.package.relations(self.part)[relation_id(chunk)].part
        inner = read_inner(self.package.archive.read(part), part, self.package.reading)
        self.unread += inner.unread
        chunk.clear()
        chunk.tag = sibling_tag(chunk, "sdt")
        content = etree.SubElement(chunk, sibling_tag(chunk, "sdtContent"))
        for block in inner.text.strip().split("\n\n"):
            paragraph = etree.SubElement(content, sibling_tag(chunk, "p"))
            run = etree.SubElement(paragraph, sibling_tag(chunk, "r"))
            etree.SubElement(run, sibling_tag(chunk, "t")).text = block
        return chunk

    def story(self, part: str, element: Element | None = None) -> str:
        self.part = part
        root = self.package.tree(part) if element is None else element
        return markdown.blocks(text for text, _ in self.blocks(root))

    def notes(self, kind: str, mark: str) -> Iterator[str]:
        for part in self.package.related(self.package.main, kind):
            for note in self.package.tree(part):
                if text := self.story(part, note):
                    author = [self.package.value(note, "author"), ": "] if attribute(note, "author") else []
                    self.package.shown.add(note)
                    yield join("", [f"[^{mark}{attribute(note, 'id')}]: ", *author, text])


def _diagrams_and_charts(package: Package, stories: list[str]) -> Iterator[str]:
    for story in stories:
        for part in package.related(story, "diagramData"):
            yield from shape_text(package, package.tree(part))
        for part in package.related(story, "chart"):
            yield from chart_text(package, part, caches=True)


def walk(package: Package) -> Extraction:
    reader = _Walk(package)
    body = reader.story(package.main)
    margin_parts = package.related(package.main, "header", "footer")
    margins = [reader.story(part) for part in margin_parts]
    notes = [*reader.notes("footnotes", ""), *reader.notes("endnotes", "e")]
    stories = [package.main, *margin_parts]
    sections = {
        "Headers and footers": margins,
        "Notes": notes,
        "Comments": list(reader.notes("comments", "c")),
        "Diagrams and charts": list(_diagrams_and_charts(package, stories)),
    }
    text = markdown.document([body, *(markdown.section(*section) for section in sections.items())])
    return Extraction(text, (*package.unread(), *reader.unread))


def read(data: bytes, reading: Reading) -> Extraction:
    return walk(Package(data, reading))
