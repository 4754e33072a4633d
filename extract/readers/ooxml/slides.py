"""PPTX: every slide, hidden ones too, with its notes and comments."""

from collections import Counter
from collections.abc import Iterator

from ... import markdown
from ...records import Extraction, Reading, counted
from ...styles import BLACK_BOX, blacked_out
from ..container import Element, attribute, child, name_of
from ..merged import MergesByMarks
from .drawings import chart_text, paragraph_text, shape_text
from .package import Package, relation_id
from .slide_covers import covered

_TRUE = ("1", "true")
_AUTOMATIC = ("sldNum", "sldImg")  # placeholders that hold a slide's number or its picture
_NUMBER_ENDS = {"ParenR": ")", "ParenBoth": ")", "Plain": ""}


def _placeholder(shape: Element) -> Element | None:
    return shape.find("{*}nvSpPr/{*}nvPr/{*}ph")


def _number(scheme: Element, count: int) -> str:
    number, kind = count + int(scheme.get("startAt", 1)) - 1, scheme.get("type", "")
    shown = chr(ord("a") + (number - 1) % 26) if kind.startswith("alpha") else str(number)
    return shown + next((end for name, end in _NUMBER_ENDS.items() if kind.endswith(name)), ".") + " "


class _Deck:
    def __init__(self, package: Package) -> None:
        self._package = package
        size = child(package.tree(package.main), "sldSz")
        self._size = [int(attribute(size, side) or 0) for side in ("cx", "cy")]
        lists = map(package.tree, package.related(package.main, "commentAuthors", "authors"))
        self._authors = {author.get("id"): author.get("name") for root in lists for author in root}
        self._cells = self._comments = 0
        self._covered: set[Element] = set()
        self.off_the_slide = 0

    def _is_off_the_slide(self, shape: Element) -> bool:
        """Authors park drafts beside a slide, where no audience sees them."""
        place = next(shape.iter("{*}xfrm"), None)
        if place is None or place.get("rot", "0") != "0" or not all(self._size):
            return False
        corner = [int(attribute(child(place, "off"), axis) or 0) for axis in ("x", "y")]
        extent = [int(attribute(child(place, "ext"), side) or 0) for side in ("cx", "cy")]
        return any(
            at >= edge or at + length < 0 for at, length, edge in zip(corner, extent, self._size, strict=True)
        )

    def _lines(self, holder: Element) -> str:
        if holder in self._covered:
            return BLACK_BOX
        lines, counts = [], Counter[int]()
        for paragraph in holder.iterfind("{*}txBody/{*}p"):
            if not (text := paragraph_text(self._package, paragraph).strip()):
                continue
            settings = child(paragraph, "pPr")
            level, scheme = int(attribute(settings, "lvl") or 0), child(settings, "buAutoNum")
            counts = Counter({depth: count for depth, count in counts.items() if depth <= level})
            counts[level] = 0 if scheme is None else counts[level] + 1
            bullet = "" if child(settings, "buChar") is None else "- "
            lines.append((bullet if scheme is None else _number(scheme, counts[level])) + text)
        return "\n".join(lines)

    def _table(self, table: Element) -> str:
        rows: list[list[str]] = []
        merges, limits = MergesByMarks(), self._package.reading.limits
        for row in table.iterchildren("{*}tr"):
            cells = list(row.iterchildren("{*}tc"))
            self._cells += len(cells)
            limits.check_cells(self._cells)
            for column, cell in enumerate(cells):
                if cell.get("vMerge") in _TRUE:
                    merges.continues(len(rows), column)
            rows.append([self._lines(cell) for cell in cells])
        return markdown.grid(merges.filled_down(rows, limits))

    def _shape(self, shape: Element) -> Iterator[str]:
        name = name_of(shape)
        if name == "sp":
            role, text = attribute(_placeholder(shape), "type"), self._lines(shape)
            if text and role not in _AUTOMATIC:
                yield f"## {' '.join(text.split())}" if role in ("title", "ctrTitle") else text
        elif name == "tbl":
            yield self._table(shape)
        elif name != "Fallback":  # a second copy, for older programs
            for inner in shape:
                yield from self._shape(inner)

    def shapes(self, part: str) -> list[Element]:
        return self._package.tree(part).findall("{*}cSld/{*}spTree/*")

    def _on_the_slide(self, part: str) -> Iterator[str]:
        self._covered = covered(self._package, part)
        for shape in self.shapes(part):
            texts = list(self._shape(shape))
            if texts and self._is_off_the_slide(shape):
                self.off_the_slide += 1
            else:
                yield from texts

    def _comments_on(self, part: str) -> Iterator[str]:
        for root in map(self._package.tree, self._package.related(part, "comments")):
            for comment in root.iter("{*}cm", "{*}reply"):
                if text := comment.findtext("{*}text") or self._lines(comment):
                    self._comments += 1
                    author = self._authors.get(comment.get("authorId"))
                    yield f"[^c{self._comments}]: {f'{author}: ' if author else ''}{text}"

    def slide(self, part: str, number: int) -> Iterator[str]:
        package = self._package
        root = package.tree(part)
        yield f"# Slide {number}{'' if root.get('show', '1') in _TRUE else ' (hidden)'}"
        yield from self._on_the_slide(part)
        for diagram in package.related(part, "diagramData"):
            yield from shape_text(package, package.tree(diagram))
        for chart in package.related(part, "chart"):
            yield from chart_text(package, chart, caches=True)
        notes = (shape for page in package.related(part, "notesSlide") for shape in self.shapes(page))
        yield markdown.section("Notes", (text for shape in notes for text in self._shape(shape)))
        yield markdown.section("Comments", self._comments_on(part))
        links = (package.link(part, link) for link in root.iter("{*}hlinkClick"))
        yield markdown.section("Links", dict.fromkeys(links))

    def backgrounds(self, slides: list[str]) -> Iterator[str]:
        """Text that layouts put on the slides. Their placeholders hold only prompts."""
        related = self._package.related
        layouts = dict.fromkeys(layout for slide in slides for layout in related(slide, "slideLayout"))
        masters = dict.fromkeys(master for layout in layouts for master in related(layout, "slideMaster"))
        for part in (*masters, *layouts):
            for shape in self.shapes(part):
                if _placeholder(shape) is None:
                    yield from self._shape(shape)


def read(data: bytes, reading: Reading) -> Extraction:
    package = Package(data, reading)
    listed = package.tree(package.main).findall("{*}sldIdLst/{*}sldId")
    reading.limits.check_pages(len(listed))
    slides = list(dict.fromkeys(package.relations(package.main)[relation_id(slide)].part for slide in listed))
    deck = _Deck(package)
    parts = [text for number, slide in enumerate(slides, 1) for text in deck.slide(slide, number)]
    parts.append(markdown.section("Headers and footers", dict.fromkeys(deck.backgrounds(slides))))
    text = markdown.document(parts)
    return Extraction(
        text, package.unread() + counted(deck.off_the_slide, "off-slide shape") + blacked_out(text)
    )
