"""ZIP containers and the XML in them. Entities are never expanded and nothing is fetched."""

import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from ..errors import ExtractError, LimitError, declares_entities, protected
from ..records import MEGABYTE, Limits, Reading

if TYPE_CHECKING:
    from lxml.etree import _Element

    Element = _Element
else:
    Element = object  # lxml loads only when a part is parsed

# A parsed tree takes some 150 bytes an element.
_MOST_ELEMENTS = Limits().cells
_ENCRYPTED = 0x1
_OPENING_TAG = re.compile(rb"<(?!/)")


@lru_cache(4096)
def local_name(tag: str) -> str:
    """A tag or an attribute without its namespace, which differs between strict and transitional files."""
    return tag.rpartition("}")[2]


def name_of(element: Element) -> str:
    return local_name(str(element.tag))


def attribute_key(element: Element, name: str) -> str | None:
    for key in element.keys():  # noqa: SIM118 (an element iterates over its children)
        if local_name(key) == name:
            return key
    return None


def attribute(element: Element | None, name: str) -> str:
    if element is None:
        return ""
    key = attribute_key(element, name)
    return element.get(key, "") if key else ""


def child(element: Element | None, name: str) -> Element | None:
    """Several times faster than `find`."""
    return None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _refuse_doctype(element: Element) -> None:
    if element.getroottree().docinfo.doctype:
        raise declares_entities()


def parse_xml(content: bytes) -> Element:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(content, parser)
    _refuse_doctype(root)
    return root


def _refuse_unless_plainly_packed(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & _ENCRYPTED:
        raise protected()
    # Other methods unpack without a bound, whatever size the member declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ExtractError(
            "packed by a method that is not read; unpack it, or pack it as an ordinary ZIP",
            code="unsupported-packing",
        )


class Container:
    def __init__(self, data: bytes, reading: Reading) -> None:
        self._limits = reading.limits
        self._zip = zipfile.ZipFile(BytesIO(data))
        self.files = [member for member in self._zip.infolist() if not member.is_dir()]
        for member in self.files:
            _refuse_unless_plainly_packed(member)
        # zipfile never gives more than a member's declared size, so the sum can be trusted.
        reading.count_unzipped(sum(member.file_size for member in self.files))
        # 1C writes xl/SharedStrings.xml and refers to it in lower case.
        self.members = {member.filename.replace("\\", "/").lower(): member for member in self.files}

    def unpacked(self, member: zipfile.ZipInfo) -> bytes:
        self._limits.check_size(member.file_size)
        with self._zip.open(member) as file:
            return file.read(member.file_size + 1)  # a bare read() unpacks a gigabyte before it cuts

    def read(self, name: str) -> bytes:
        return self.unpacked(self.members[name.lower()])

    def size(self, name: str) -> int:
        return self.members[name.lower()].file_size

    def count(self, name: str, pattern: re.Pattern[bytes], enough: int) -> int:
        """Roughly how often a part matches, at the speed of unzipping. It stops beyond `enough`."""
        total = 0
        with self._zip.open(self.members[name.lower()]) as file:
            while total <= enough and (chunk := file.read(MEGABYTE)):
                total += len(pattern.findall(chunk))
        return total

    def parse(self, name: str, leave_out: re.Pattern[bytes] | None = None) -> Element:
        most = max(_MOST_ELEMENTS, self._limits.cells)
        if self.size(name) > len("<a/>") * most and self.count(name, _OPENING_TAG, most) > most:
            raise LimitError(
                "more than {limit:,} XML elements in one part; raise the limit with Options.max_cells",
                code="too-many-elements",
                limit=most,
            )
        content = self.read(name)
        return parse_xml(leave_out.sub(b"", content) if leave_out else content)

    def stream(self, name: str, *tags: str) -> Iterator[Element]:
        """Each such element, emptied once the next is asked for."""
        from lxml import etree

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
