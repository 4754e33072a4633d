"""What lies beside a PDF's pages: form values, annotations and attachments. Read by pypdf."""

import logging
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from pypdf import PdfReader

from pii_ingest.extract import markdown
from pii_ingest.extract.attachments import with_attachments
from pii_ingest.extract.pdf.page import Word
from pii_ingest.extract.records import Extraction, Reading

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
        return str(
            value.get_data().decode("utf-16" if value.get_data()[:2] == b"\xfe\xff" else "utf-8", "replace")
        )
    return (
        value.removeprefix("/").replace("\r", "\n").strip()
        if isinstance(value, str) and value != "/Off"
        else ""
    )


def _label(widget: Any, words: list[Word]) -> str:
    """The words printed just left of a field, or else its own name."""
    left, low, _, high = (float(edge) for edge in _get(widget, "/Rect") or (0, 0, 0, 0))
    label: list[str] = []
    for word in sorted(
        (w for w in words if min(low, high) <= -w.y <= max(low, high) and w.x < left), key=lambda w: -w.left
    ):
        if len(label) == _LABEL_WORDS or (label and left - word.right > word.height):
            break
        label.insert(0, word.text)
        left = word.left
    return " ".join(label).rstrip(": _") or _value(_inherited(widget, "/TU") or _inherited(widget, "/T"))


def _annotations(reader: PdfReader) -> Iterator[tuple[int, Any]]:
    for number, page in enumerate(reader.pages):
        for reference in _get(page, "/Annots") or ():
            if isinstance(annotation := reference.get_object(), dict):
                yield number, annotation


def with_extras(
    body: Extraction, data: bytes, password: str, words: dict[int, list[Word]], reading: Reading
) -> Extraction:
    reader = PdfReader(BytesIO(data))
    if reader.is_encrypted:
        reader.decrypt(password)
    fields, notes, links, placed = [], [], [], set()
    files = [(name, content) for name, contents in reader.attachments.items() for content in contents]
    for number, annotation in _annotations(reader):
        kind = _get(annotation, "/Subtype")
        if (
            kind == "/Widget"
            and (value := _value(_inherited(annotation, "/V")))
            and _get(annotation, "/AS") != "/Off"
        ):
            fields.append(f"{_label(annotation, words.get(number, []))}: {value}")
            placed.add(value)
        elif kind == "/FileAttachment" and (embedded := _get(_get(_get(annotation, "/FS"), "/EF"), "/F")):
            files.append(
                (_value(_get(annotation["/FS"], "/UF") or _get(annotation["/FS"], "/F")), embedded.get_data())
            )
        if link := _value(_get(_get(annotation, "/A"), "/URI")).removeprefix("mailto:"):
            links += [link] * (link not in body.text)
        if kind != "/Widget" and (note := _value(_get(annotation, "/Contents"))):
            author = _value(_get(annotation, "/T"))
            notes.append(f"{author}: {note}" if author else note)
    for name, field in (reader.get_fields() or {}).items():
        if (value := _value(_get(field, "/V"))) and value not in placed:
            fields.append(f"{name}: {value}")
    sections = {"Form fields": fields, "Comments": notes, "Links": list(dict.fromkeys(links))}
    text = markdown.document(
        [body.text.rstrip("\n"), *(markdown.section(*section) for section in sections.items())]
    )
    xfa = ("an XFA form",) if _get(_get(reader.root_object, "/AcroForm"), "/XFA") else ()
    return with_attachments(Extraction(text, body.unread + xfa, body.ocr), dict.fromkeys(files), reading)
