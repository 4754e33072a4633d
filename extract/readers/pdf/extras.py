"""What lies beside a PDF's pages: form values, annotations and attachments. Read by pypdf."""

import logging
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from pypdf import PdfReader

from ... import markdown
from ...messages import Notice
from ...page import Word
from ...records import Extraction, Reading
from ..attachments import with_attachments

# Its warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)
_LABEL_WORDS = 6


def _get(node: Any, key: str) -> Any:
    return node[key] if node is not None and key in node else None


def _inherited(node: Any, key: str) -> Any:
    for _ in range(20):
        if node is None or key in node:
            break
        node = _get(node, "/Parent")
    return _get(node, key)


def _value(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(_value(item.get_object()) for item in value)
    if hasattr(value, "get_data"):
        data: bytes = value.get_data()
        return data.decode("utf-16" if data.startswith(b"\xfe\xff") else "utf-8", "replace")
    if not isinstance(value, str) or value == "/Off":
        return ""
    return value.removeprefix("/").replace("\r\n", "\n").replace("\r", "\n").strip()


def _label(widget: Any, words: list[Word]) -> str:
    """The words printed just left of a field, or else its own name."""
    x0, y0, x1, y1 = (float(edge) for edge in _get(widget, "/Rect") or (0, 0, 0, 0))
    left = min(x0, x1)
    beside = [word for word in words if min(y0, y1) <= -word.y <= max(y0, y1) and word.x < left]
    label: list[str] = []
    for word in sorted(beside, reverse=True)[:_LABEL_WORDS]:
        if label and left - word.right > word.height:
            break
        label.insert(0, word.text)
        left = word.left
    return " ".join(label).rstrip(": _") or _value(_inherited(widget, "/TU") or _inherited(widget, "/T"))


def _annotations(reader: PdfReader) -> Iterator[tuple[int, Any]]:
    for number, page in enumerate(reader.pages):
        for reference in _get(page, "/Annots") or ():
            annotation = reference.get_object()
            if isinstance(annotation, dict):
                yield number, annotation


def _fields(reader: PdfReader, words: dict[int, list[Word]]) -> Iterator[str]:
    placed = set()
    for number, widget in _annotations(reader):
        if _get(widget, "/Subtype") == "/Widget" and _get(widget, "/AS") != "/Off":
            value = _value(_inherited(widget, "/V"))
            placed.add(value)
            if value:
                yield f"{_label(widget, words.get(number, []))}: {value}"
    for name, field in (reader.get_fields() or {}).items():
        value = _value(_get(field, "/V"))
        if value and value not in placed:
            yield f"{name}: {value}"


def _comments(reader: PdfReader) -> Iterator[str]:
    for _, annotation in _annotations(reader):
        note, author = _value(_get(annotation, "/Contents")), _value(_get(annotation, "/T"))
        if note and _get(annotation, "/Subtype") != "/Widget":
            yield f"{author}: {note}" if author else note


def _links(reader: PdfReader, text: str) -> list[str]:
    """Those that the pages do not spell out."""
    targets = (_value(_get(_get(annotation, "/A"), "/URI")) for _, annotation in _annotations(reader))
    links = dict.fromkeys(target.removeprefix("mailto:") for target in targets)
    return [link for link in links if link not in text]


def _files(reader: PdfReader) -> Iterator[tuple[str, bytes]]:
    for name, contents in reader.attachments.items():
        for content in contents:
            yield name, content
    for _, annotation in _annotations(reader):
        file = _get(annotation, "/FS")
        embedded = _get(_get(file, "/EF"), "/F")
        if embedded is not None:
            yield _value(_get(file, "/UF") or _get(file, "/F")), embedded.get_data()


def with_extras(
    body: Extraction, data: bytes, password: str, words: dict[int, list[Word]], reading: Reading
) -> Extraction:
    """`words` are those of each page that has form fields, for their labels."""
    reader = PdfReader(BytesIO(data))
    if reader.is_encrypted:
        reader.decrypt(password)
    parts = [
        body.text.rstrip("\n"),
        markdown.section("Form fields", _fields(reader, words)),
        markdown.section("Comments", _comments(reader)),
        markdown.section("Links", _links(reader, body.text)),
    ]
    xfa = (
        (Notice("an XFA form", code="xfa-form"),)
        if _get(_get(reader.root_object, "/AcroForm"), "/XFA")
        else ()
    )
    whole = Extraction(markdown.document(parts), body.unread + xfa, body.ocr)
    return with_attachments(whole, dict.fromkeys(_files(reader)), reading)
