"""DOCX: the body, then headers, notes, comments and whatever else holds text."""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from pii_ingest.extract import markdown
from pii_ingest.extract.archive import Element, attribute, name_of, remove
from pii_ingest.extract.attachments import read_inner
from pii_ingest.extract.located import cut, join, located, strip
from pii_ingest.extract.ooxml.drawings import chart_text, shape_text
from pii_ingest.extract.ooxml.numbering import Numbering, setting
from pii_ingest.extract.ooxml.package import Package, relation_id
from pii_ingest.extract.records import Extraction, Reading

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "‑"}
_NOT_SHOWN = frozenset({"del", "moveFrom", "pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr"})
_NOTES = {"footnoteReference": "", "endnoteReference": "e", "commentReference": "c"}
_LINK_FIELD = re.compile(r'\s*HYPERLINK\s+"([^"]+)"')


def sibling_tag(element: Element, name: str) -> str:
    return f"{{{etree.QName(element).namespace}}}{name}"


def _shown_children(element: Element) -> Iterator[tuple[str, Element]]:
    for child in element:
        name = name_of(child)
        # A text box is stored twice, and the second copy is for older programs.
        if name not in _NOT_SHOWN and not (name == "Fallback" and len(element) > 1):
            yield name, child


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

    def _with_link(self, text: str, target: str) -> str:
        return join("", [text, " (", target, ")"]) if target else text

    def _field_link(self, code: str) -> str:
        link = _LINK_FIELD.match(code)
        return cut(code, *link.span(1)) if link else ""

    def _inline(self, element: Element) -> Iterator[str]:
        package = self.package
        for name, child in _shown_children(element):
            if name == "t":
                yield package.text(child)
            elif name in _CHARACTERS:
                yield (
                    located(_CHARACTERS[name], partial(_replace_character, child))
                    if package.editing
                    else _CHARACTERS[name]
                )
            elif name in _NOTES:
                yield f"[^{_NOTES[name]}{attribute(child, 'id')}]"
            elif name == "txbxContent":
                self._boxes.append(child)
            elif name == "textpath":  # a watermark
                yield package.value(child, "string")
            elif name == "hyperlink":
                yield self._with_link(join("", self._inline(child)), package.link(self.part, child))
            elif name == "fldSimple":
                yield self._with_link(
                    join("", self._inline(child)), self._field_link(package.value(child, "instr"))
                )
            elif name == "instrText" and self._fields:
                self._fields[-1].append(package.text(child))
            elif name == "fldChar":
                if attribute(child, "fldCharType") == "begin":
                    self._fields.append([])
                    yield from self._form_choice(child)
                elif attribute(child, "fldCharType") == "end" and self._fields:
                    yield self._with_link("", self._field_link(join("", self._fields.pop())))
            else:
                yield from self._inline(child)

    def _form_choice(self, field: Element) -> Iterator[str]:
        for box in field.iter("{*}checkBox"):
            ticked = box.find("{*}checked")
            yield (
                "☒"
                if (setting(box, "default") if ticked is None else attribute(ticked, "val") or "1")
                in ("1", "true")
                else "☐"
            )
        for choices in field.iter("{*}ddList"):
            for entry in choices.findall("{*}listEntry")[int(setting(choices, "result") or 0) :][:1]:
                self.package.shown.add(entry)
                yield self.package.value(entry, "val")

    def blocks(self, element: Element, in_cell: bool = False) -> Iterator[tuple[str, Element]]:
        for name, child in list(_shown_children(element)):
            if name == "p":
                text = strip(join("", self._inline(child)))
                prefix = self.numbering.prefix(child.find("{*}pPr"))
                yield join("", [prefix.lstrip("# ") if in_cell else prefix, text]) if text else "", child
                boxes, self._boxes = self._boxes, []
                for box in boxes:
                    yield from self.blocks(box, in_cell)
            elif name == "tbl":
                rows = [list(self._row(row)) for row in self._within(child, "tr")]
                nested = join("\n", (join("; ", filter(None, row)) for row in rows)) if in_cell else ""
                yield nested if in_cell else markdown.table(rows), child
            elif name == "altChunk":
                yield from self.blocks(self._import(child), in_cell)
            else:
                yield from self.blocks(child, in_cell)

    def _within(self, element: Element, wanted: str) -> Iterator[Element]:
        """Rows or cells, which content controls may wrap."""
        for name, child in _shown_children(element):
            yield from [child] if name == wanted else self._within(child, wanted)

    def _row(self, row: Element) -> Iterator[str]:
        yield from [""] * min(int(setting(row, "trPr/gridBefore") or 0), 63)
        for cell in self._within(row, "tc"):
            self.cells += 1
            self.package.reading.limits.check_cells(self.cells)
            pieces, above = [], None
            for text, block in self.blocks(cell, in_cell=True):
                if text and above is not None:
                    mergeable = (
                        self.package.editing
                        and name_of(above) == name_of(block) == "p"
                        and above.getparent() is block.getparent()
                    )
                    pieces.append(
                        located("\n", partial(_merge_paragraphs, above, block)) if mergeable else "\n"
                    )
                pieces.append(text)
                above = block if text else above
            yield join("", pieces)
            yield from [""] * min(int(setting(cell, "tcPr/gridSpan") or 1) - 1, 63)

    def _import(self, chunk: Element) -> Element:
        """Turns a file that Word would import on opening into paragraphs, which can be rewritten."""
        part = self.package.relations(self.part)[relation_id(chunk)].part
        inner = read_inner(self.package.archive.read(part), part, self.package.reading)
        self.unread += inner.unread
        chunk.clear()
        chunk.tag = sibling_tag(chunk, "sdt")
        content = etree.SubElement(chunk, sibling_tag(chunk, "sdtContent"))
        for block in inner.text.strip().split("\n\n"):
            run = etree.SubElement(
                etree.SubElement(content, sibling_tag(chunk, "p")), sibling_tag(chunk, "r")
            )
            etree.SubElement(run, sibling_tag(chunk, "t")).text = block
        return chunk

    def story(self, part: str, element: Element | None = None) -> str:
        self.part = part
        return markdown.blocks(
            text for text, _ in self.blocks(self.package.tree(part) if element is None else element)
        )

    def notes(self, kind: str, mark: str) -> Iterator[str]:
        for part in self.package.related(self.package.main, kind):
            for note in self.package.tree(part):
                if text := self.story(part, note):
                    author = [self.package.value(note, "author"), ": "] if attribute(note, "author") else []
                    self.package.shown.add(note)
                    yield join("", [f"[^{mark}{attribute(note, 'id')}]: ", *author, text])


def walk(package: Package) -> Extraction:
    reader = _Walk(package)
    body = reader.story(package.main)
    margin_parts = package.related(package.main, "header", "footer")
    margins = [reader.story(part) for part in margin_parts]
    notes = [*reader.notes("footnotes", ""), *reader.notes("endnotes", "e")]
    stories = [package.main, *margin_parts]
    diagrams = [
        text
        for story in stories
        for part in package.related(story, "diagramData")
        for text in shape_text(package, package.tree(part))
    ]
    charts = [
        text
        for story in stories
        for part in package.related(story, "chart")
        for text in chart_text(package, part, caches=True)
    ]
    sections = {
        "Headers and footers": margins,
        "Notes": notes,
        "Comments": list(reader.notes("comments", "c")),
        "Diagrams and charts": diagrams + charts,
    }
    text = markdown.document([body, *(markdown.section(*section) for section in sections.items())])
    return Extraction(text, (*package.unread(), *reader.unread))


def read(data: bytes, reading: Reading) -> Extraction:
    return walk(Package(data, reading))
