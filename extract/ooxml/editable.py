"""A DOCX or XLSX opened for rewriting. It takes offsets and new strings, whatever they mean."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO

from lxml import etree

from pii_ingest.extract.archive import Element, name_of
from pii_ingest.extract.formats import detect, explained
from pii_ingest.extract.located import write_back
from pii_ingest.extract.ooxml import word, workbook
from pii_ingest.extract.ooxml.cells import SPACE
from pii_ingest.extract.ooxml.package import Package
from pii_ingest.extract.ooxml.references import Names
from pii_ingest.extract.ooxml.scrub import scrub
from pii_ingest.extract.records import Reading

_BREAKS = {"\n": "br", "\t": "tab"}
# Attributes whose values are the format's own vocabulary, or the names of fonts.
_VOCABULARY = frozenset(
    (
        "Type ContentType PartName uri typeface ascii hAnsi cs eastAsia panose uniqueId Ignorable style path"
    ).split()
)
_MEASURE = re.compile(r"-?[\dA-F]{1,9}|-?\d*\.\d+(?:E-?\d+)?|[A-Z$]+\d+(?::[A-Z$]+\d+)?|\{?[\dA-F-]{36}\}")


def _mend_runs(root: Element) -> None:
    """Word ignores a line break or a tab inside a run's text, and trims spaces unless told not to."""
    for text in [t for t in root.iter("{*}t") if "wordprocessingml" in str(t.tag)]:
        first, *rest = re.split(r"([\n\t])", text.text or "")
        text.text = first
        text.set(SPACE, "preserve")
        for piece in filter(None, reversed(rest)):
            sibling = text.makeelement(word.sibling_tag(text, _BREAKS.get(piece, "t")))
            if piece not in _BREAKS:
                sibling.text = piece
                sibling.set(SPACE, "preserve")
            text.addnext(sibling)


class Editable:
    def __init__(self, data: bytes, reading: Reading) -> None:
        self.format = detect(data, "")
        with explained(self.format):
            self._package = Package(data, reading, editing=True)
            self._text = (workbook if self.format == "xlsx" else word).walk(self._package).text
        self.text = self._text[:]  # the same as `extract` gives

    def rewritten(self, replacements: Iterable[tuple[int, int, str]], clean: bool) -> bytes:
        """With `clean`, everything that is not in `text` is removed too. Call it once."""
        package, output = self._package, BytesIO()
        with explained(self.format), zipfile.ZipFile(output, "w") as archive:
            names = Names(package) if self.format == "xlsx" else None
            written = write_back(self._text, replacements)
            if names:
                names.follow(written)
            kept = scrub(package, is_workbook=bool(names)) if clean else package.archive.members.keys()
            for part in sorted(kept, key=lambda part: (part[0] != "[", part)):
                if (root := package.trees.get(part)) is not None:
                    _mend_runs(root)
                    content = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
                else:
                    content = package.archive.read(part)
                # A fresh entry has a fixed date, so the same input gives the same bytes.
                archive.writestr(
                    zipfile.ZipInfo(package.archive.members[part].filename), content, zipfile.ZIP_DEFLATED
                )
        return output.getvalue()

    def hidden_text(self) -> str:
        """Every string in every part that `text` does not show, for a last look before the file leaves."""
        with explained(self.format):
            return "\n\n".join(
                dict.fromkeys(
                    string for part in self._package.archive.members for string in self._strings(part)
                )
            )

    def _strings(self, part: str) -> Iterator[str]:
        package = self._package
        yield part
        root = package.tree(part)
        used = (
            {
                v.text
                for tree in package.trees.values()
                for v in tree.iterfind("{*}sheetData/{*}row/{*}c[@t='s']/{*}v")
            }
            if name_of(root) == "sst"
            else None
        )
        if used is not None:
            yield from ("".join(item.itertext()) for index, item in enumerate(root) if str(index) not in used)
            return
        cells = {
            inner
            for cell in root.iterfind("{*}sheetData/{*}row/{*}c")
            for inner in cell.iter("{*}c", "{*}v", "{*}t")
        }
        styling = name_of(root) in (
            "styles",
            "fonts",
            "theme",
            "styleSheet",
            "layoutDef",
            "styleDef",
            "colorsDef",
        )
        for element in root.iter():
            if element in cells:
                continue
            values = [
                str(value)
                for key, value in element.attrib.items()
                if str(key).rpartition("}")[2] not in _VOCABULARY
            ]
            if element not in package.shown or name_of(element) in workbook.FORMULA_TAGS:
                values.append(element.text or "")
            yield from (
                v
                for v in values
                if v.strip() and not _MEASURE.fullmatch(v) and not (styling and v.isascii() and v.isalnum())
            )
