"""What lies beside a PDF's pages: form values, annotations and attachments. Read by pypdf."""

import logging
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any

from pypdf import PdfReader

from ... import markdown
from ...geometry import Box
from ...legibility import is_garbled
from ...located import cut, join
from ...messages import Notice
from ...page import PageWord
from ...records import Extraction, Reading, counted
from ..attachments import with_attachments
from .places import Places
from .ticks import EMPTY, TICKED

# Its warnings quote the file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)
_LABEL_WORDS = 6
_PUSH_BUTTON = 1 << 16  # among a field's flags
_PLAIN_YES = ("yes", "on", "1", "да")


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


def _box(annotation: Any) -> Box:
    x0, y0, x1, y1 = (float(edge) for edge in _get(annotation, "/Rect") or (0, 0, 0, 0))
    return Box.around([(x0, -y0), (x1, -y1)])


def _phrase(words: list[PageWord]) -> list[PageWord]:
    """The first of these words, and those that follow it with no wide gap."""
    phrase = words[:1]
    for word in words[1:_LABEL_WORDS]:
        if -(word.box & phrase[-1].box).width > word.height:
            break
        phrase.append(word)
    return phrase


def _label(widget: Any, words: list[PageWord], is_tick_box: bool) -> str:
    """The words just left of a field, or just right of a tick box, or else the field's own name."""
    box = _box(widget)
    level = sorted(word for word in words if box.top <= word.y <= box.bottom)
    left = _phrase([word for word in reversed(level) if word.x < box.left])[::-1]
    right = _phrase([word for word in level if word.x > box.right]) if is_tick_box else []
    gaps = [-(word.box & box).width for word in (*right[:1], *left[-1:])]
    is_right_nearer = right and gaps[0] <= min(gaps[-1] + box.width / 2, 3 * box.width)
    label = " ".join(word.text for word in (right if is_right_nearer else left))
    return label.rstrip(": _") or _value(_inherited(widget, "/TU") or _inherited(widget, "/T"))


def _is_tick_box(widget: Any) -> bool:
    return _inherited(widget, "/FT") == "/Btn" and not int(_inherited(widget, "/Ff") or 0) & _PUSH_BUTTON


def _annotations(reader: PdfReader) -> Iterator[tuple[int, Any]]:
    for number, page in enumerate(reader.pages):
        for reference in _get(page, "/Annots") or ():
            annotation = reference.get_object()
            if isinstance(annotation, dict):
                yield number, annotation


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


class Extras:
    def __init__(
        self, data: bytes, password: str, words: dict[int, list[PageWord]], places: Places | None
    ) -> None:
        """`words` are those of each page that has form fields, for their labels."""
        self._reader, self._words, self._places = PdfReader(BytesIO(data)), words, places
        if self._reader.is_encrypted:
            self._reader.decrypt(password)
        self._garbled = 0

    def _printed(self, text: str, number: int, annotation: Any) -> str:
        return self._places.add_field(number, _box(annotation), text) if self._places else text

    def _fields(self) -> Iterator[str]:
        shown = set()
        for number, widget in _annotations(self._reader):
            if _get(widget, "/Subtype") != "/Widget":
                continue
            value, is_tick_box = _value(_inherited(widget, "/V")), _is_tick_box(widget)
            label = _label(widget, self._words.get(number, []), is_tick_box)
            if is_tick_box and (not value or _get(widget, "/AS") == "/Off"):
                yield f"{EMPTY} {label}"
                continue
            shown.add(value)
            if is_tick_box:
                choice = "" if value.lower() in (*_PLAIN_YES, label.lower()) else f": {value}"
                yield join("", [self._printed(TICKED, number, widget), f" {label}{choice}"])
            elif value:
                yield join(": ", [label, self._printed(value, number, widget)])
        for name, field in (self._reader.get_fields() or {}).items():
            value = _value(_get(field, "/V"))
            if value and value not in shown:
                yield f"{name}: {value}"

    def _comments(self) -> Iterator[str]:
        for number, annotation in _annotations(self._reader):
            note, author = _value(_get(annotation, "/Contents")), _value(_get(annotation, "/T"))
            if note and _get(annotation, "/Subtype") == "/FreeText":
                note = self._printed(note, number, annotation)
            if note and _get(annotation, "/Subtype") != "/Widget":
                yield join(": ", [author, note]) if author else note

    def _section(self, title: str, entries: Iterable[str]) -> str:
        entries = list(entries)
        legible = [entry for entry in entries if not any(map(is_garbled, entry.split("\n")))]
        self._garbled += len(entries) - len(legible)
        return markdown.section(title, legible)

    def added_to(self, body: Extraction) -> Extraction:
        parts = [
            cut(body.text, 0, len(body.text.rstrip("\n"))),
            self._section("Form fields", self._fields()),
            self._section("Comments", self._comments()),
            self._section("Links", _links(self._reader, body.text)),
        ]
        unread = body.unread + counted(self._garbled, "garbled annotation")
        if _get(_get(self._reader.root_object, "/AcroForm"), "/XFA"):
            unread += (Notice("an XFA form", code="xfa-form"),)
        return Extraction(markdown.document(parts), unread, body.ocr)

    def with_attachments(self, body: Extraction, reading: Reading) -> Extraction:
        return with_attachments(body, dict.fromkeys(_files(self._reader)), reading)
