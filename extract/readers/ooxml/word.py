"""DOCX: the body, then headers, notes, comments and whatever else holds text."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from lxml import etree

from ... import markdown
from ...located import join, located
from ...records import Extraction, Reading
from ...styles import blacked_out
from ..attachments import read_inner
from ..container import Element, attribute, name_of, remove
from ..merged import MergesByMarks
from .drawings import chart_text, shape_text
from .numbering import Numbering, setting
from .package import Package, relation_id
from .word_paragraphs import Paragraphs, is_shown, sibling_tag

_MOST_COLUMNS = 63  # as in Word


def _within(element: Element, wanted: str) -> Iterator[Element]:
    """Rows or cells, which content controls may wrap."""
    for child in element:
        name = name_of(child)
        if name == wanted:
            yield child
        elif is_shown(name, element):
            yield from _within(child, wanted)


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
        self.paragraphs = Paragraphs(package)

    def _numbered(self, paragraph: Element, text: str, in_cell: bool) -> str:
        # An empty paragraph takes its number too.
        prefix = self.numbering.prefix(paragraph)
        if in_cell:
            prefix = prefix.lstrip("# ")
        return join("", [prefix, text]) if prefix and text else text

    def _table(self, table: Element, in_cell: bool) -> str:
        merges = MergesByMarks()
        rows = [self._row(row, number, merges) for number, row in enumerate(_within(table, "tr"))]
        if in_cell:
            return join("\n", [join("; ", filter(None, row)) for row in rows])
        return markdown.grid(merges.filled_down(rows, self.package.reading.limits))

    def blocks(self, element: Element, in_cell: bool = False) -> list[tuple[str, Element]]:
        """The text of each paragraph and table, with its element."""
        found = []
        for child in element:
            name = name_of(child)
            if name == "p":
                text, boxes = self.paragraphs.read(child, self.part)
                found.append((self._numbered(child, text, in_cell), child))
                for box in boxes:
                    found += self.blocks(box, in_cell)
            elif name == "tbl":
                found.append((self._table(child, in_cell), child))
            elif name == "altChunk":
                found += self.blocks(self._import(child), in_cell)
            elif is_shown(name, element):
                found += self.blocks(child, in_cell)
        return found

    def _row(self, row: Element, number: int, merges: MergesByMarks) -> list[str]:
        texts = [""] * min(int(setting(row, "trPr", "gridBefore") or 0), _MOST_COLUMNS)
        # Few cells are merged, and one search of the row is cheaper than one in each cell.
        spans = {span.getparent(): attribute(span, "val") for span in row.iter("{*}gridSpan")}
        continuing = {
            mark.getparent() for mark in row.iter("{*}vMerge") if attribute(mark, "val") != "restart"
        }
        for cell in _within(row, "tc"):
            if continuing and not self.package.plain and len(cell) and cell[0] in continuing:
                merges.continues(number, len(texts))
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
    return Extraction(text, (*package.unread(), *reader.unread, *blacked_out(text)))


def read(data: bytes, reading: Reading) -> Extraction:
    return walk(Package(data, reading))
