"""ZIP containers and the XML in them. Entities are never expanded and nothing is fetched."""

import zipfile
from collections.abc import Iterator
from io import BytesIO

from lxml import etree

from pii_ingest.extract.errors import ExtractError, LimitError
from pii_ingest.extract.records import MEGABYTE, Limits

Element = etree._Element


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between strict and transitional files."""
    return str(element.tag).rpartition("}")[2]


def attribute_key(element: Element, name: str) -> str | None:
    return next((key for key in element.attrib if key == name or key.endswith(f"}}{name}")), None)


def attribute(element: Element | None, name: str) -> str:
    key = None if element is None else attribute_key(element, name)
    return element.get(key, "") if element is not None and key else ""


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _refuse_doctype(element: Element) -> None:
    if element.getroottree().docinfo.doctype:
        raise ExtractError("its XML declares a DTD or entities, which office programs do not write")


class Archive:
    def __init__(self, data: bytes, limits: Limits) -> None:
        self._zip = zipfile.ZipFile(BytesIO(data))
        # zipfile never gives more than a member's declared size, so the sum can be trusted.
        if sum(member.file_size for member in self._zip.infolist()) > limits.unzipped_mb * MEGABYTE:
            raise LimitError("MB when unzipped", limits.unzipped_mb, "--max-unzipped-mb")
        # 1C writes xl/SharedStrings.xml and refers to it in lower case.
        self.members = {
            m.filename.replace("\\", "/").lower(): m for m in self._zip.infolist() if not m.is_dir()
        }

    def read(self, name: str) -> bytes:
        return self._zip.read(self.members[name.lower()])

    def parse(self, name: str) -> Element:
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        root = etree.fromstring(self.read(name), parser)
        _refuse_doctype(root)
        return root

    def stream(self, name: str, *tags: str) -> Iterator[Element]:
        """Each such element, emptied once the next is asked for."""
        with self._zip.open(self.members[name.lower()]) as file:
            events = etree.iterparse(
                file,
                tag=[f"{{*}}{tag}" for tag in tags],
                resolve_entities=False,
                no_network=True,
                remove_comments=True,
            )
            for number, (_, element) in enumerate(events):
                if not number:
                    _refuse_doctype(element)
                yield element
                element.clear()
