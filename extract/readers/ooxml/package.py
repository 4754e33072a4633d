"""An Office package: its parts, the relationships between them, and places that hold text."""

import posixpath
import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from lxml import etree

from ...located import located
from ...records import Reading, counted
from ..container import Container, Element, attribute, attribute_key

# Fonts and borders are most of a Word file, and the tree is built twice as fast without them.
# Only lists of empty elements match, so no text can go with them.
# A look that may have a meaning stays, for `word_looks`.
_MEANINGFUL = (
    rb'd?strike|vertAlign|position w:val="(?!-?[0-3]")|rStyle|highlight'
    rb'|shd[^<>]*"000000"|rFonts[^<>]*"(?:Wingdings|Symbol)'
)
_LOOKS = re.compile(rb"<w:(rPr|tcBorders|tcMar)>(?:<w:(?!%b)\w++[^<>]*+(?<=/)>)*+</w:\1>" % _MEANINGFUL)
_UNREAD_KINDS = {
    "image": "picture",
    "oleObject": "embedded object",
    "package": "embedded object",
    "vbaProject": "macro project",
    "video": "recording",
    "audio": "recording",
    "control": "embedded object",
}


@dataclass(frozen=True)
class Relation:
    kind: str  # the last word of its type: "worksheet", "image"
    part: str  # empty if the target is outside the package
    element: Element


def relations_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def relation_id(element: Element) -> str:
    return next(
        (str(value) for key, value in element.attrib.items() if str(key).endswith("relationships}id")), ""
    )


def _relation(part: str, element: Element) -> Relation:
    kind = element.get("Type", "").rpartition("/")[2]
    if element.get("TargetMode") == "External":
        return Relation(kind, "", element)
    target = unquote(element.get("Target", "")).replace("\\", "/")
    path = posixpath.normpath(posixpath.join("/", posixpath.dirname(part), target))
    return Relation(kind, path.lstrip("/").lower(), element)


class Package:
    """With `editing`, trees are kept and the text that a walk gives can be written back."""

    def __init__(self, data: bytes, reading: Reading, editing: bool = False, plain: bool = False) -> None:
        self.archive = Container(data, reading)
        self.reading = reading
        self.editing = editing
        # Reads as earlier releases did, with no marks for looks, equations, currencies or merged cells.
        # A mapping remembers spellings by their lines, so the copies that those wrote need that reading.
        self.plain = plain
        self.trees: dict[str, Element] = {}
        # Elements whose text the walk has shown, and so the masker has seen.
        self.shown: set[Element] = set()
        self._relations: dict[str, dict[str, Relation]] = {}
        self.main = self.related("", "officeDocument")[0]

    def tree(self, part: str) -> Element:
        if part not in self.trees and part.endswith(".vml"):
            # Excel writes HTML's <br> into these, which is not XML.
            parser = etree.XMLParser(
                recover=True, resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
            )
            self.trees[part] = etree.fromstring(self.archive.read(part).replace(b"<br>", b"<br/>"), parser)
        elif part not in self.trees:
            self.trees[part] = self.archive.parse(part, None if self.editing else _LOOKS)
        return self.trees[part]

    def relations(self, part: str) -> dict[str, Relation]:
        if part not in self._relations:
            listing = relations_part(part)
            elements = list(self.tree(listing)) if listing in self.archive.members else []
            self._relations[part] = {element.get("Id", ""): _relation(part, element) for element in elements}
        return self._relations[part]

    def related(self, part: str, *kinds: str) -> list[str]:
        return [
            r.part
            for r in self.relations(part).values()
            if r.kind in kinds and r.part in self.archive.members
        ]

    def text(self, element: Element) -> str:
        if not self.editing:
            return element.text or ""
        self.shown.add(element)
        return located(element.text or "", lambda new: setattr(element, "text", new))

    def value(self, element: Element, name: str) -> str:
        key = attribute_key(element, name)
        if not self.editing or key is None:
            return attribute(element, name)
        return located(attribute(element, name), lambda new: element.set(key, new))

    def link(self, part: str, element: Element) -> str:
        relation = self.relations(part).get(relation_id(element))
        if relation is None or relation.part:
            return ""
        self.shown.add(relation.element)
        target = unquote(relation.element.get("Target", ""))
        if not self.editing:
            return target
        return located(target, lambda new: relation.element.set("Target", quote(new, safe=":/?#@&=+,;~")))

    def unread(self) -> tuple[str, ...]:
        found: dict[str, set[str]] = {}
        for name in self.archive.members:
            folder, file = posixpath.split(name)
            if file.endswith(".rels") and "charts" not in folder and file != ".rels":
                for relation in self.relations(posixpath.join(posixpath.dirname(folder), file[:-5])).values():
                    if relation.kind in _UNREAD_KINDS:
                        found.setdefault(_UNREAD_KINDS[relation.kind], set()).add(relation.part)
        return tuple(note for thing, parts in sorted(found.items()) for note in counted(len(parts), thing))
