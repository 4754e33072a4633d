"""Outlook's messages. [MS-OXMSG] describes the file, and [MS-OXPROPS] numbers the properties."""

import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import partial
from io import BytesIO
from typing import Any

import compressed_rtf
import olefile

from ... import markdown
from ...errors import ExtractError
from ...records import Extraction, Reading, counted
from .. import rtf
from ..attachments import Content, with_attachments
from ..text import decode, encoding_of_code_page
from ..web import from_html

_CLASS, _SUBJECT, _REPLY_TO, _SENT, _DELIVERED = 0x001A, 0x0037, 0x0050, 0x0039, 0x0E06
_SENDER_NAME, _SENDER_ADDRESSES = (0x0042, 0x0C1A), (0x5D02, 0x5D01, 0x0065, 0x0C1F)
_DISPLAY_NAME, _RECIPIENT_ADDRESSES, _RECIPIENT_TYPE = 0x3001, (0x39FE, 0x3003), 0x0C15
# A recipient's type -> its header, and the property that lists only the names.
_RECIPIENT_HEADERS = {1: ("To", 0x0E04), 2: ("Cc", 0x0E03), 3: ("Bcc", 0x0E02)}
_PLAIN_BODY, _RTF_BODY, _HTML_BODY = 0x1000, 0x1009, 0x1013
_DATA, _FILE_NAMES, _MIME_TYPE, _CONTENT_ID = 0x3701, (0x3707, 0x3704), 0x370E, 0x3712
_HTML_CODE_PAGE, _LOCALE, _CODE_PAGE = 0x3FDE, 0x3FF1, 0x3FFD
_INNER_MESSAGE = "__substg1.0_3701000d"
# Windows' numbers of the languages that it writes in Windows-1251.
_CYRILLIC_LANGUAGES = frozenset({0x02, 0x19, 0x22, 0x23, 0x28, 0x2F, 0x3F, 0x40, 0x44, 0x50})
# The list of numbers starts with a header, whose size depends on what the list describes.
_TOP_HEADER, _INNER_HEADER, _PART_HEADER = 32, 24, 8


class _Properties:
    """One storage: a message, a recipient or an attachment."""

    def __init__(self, file: Any, entry: Any, path: list[str], header: int, encoding: str) -> None:
        self._file, self._path = file, path
        self._entries = {kid.name.lower(): kid for kid in entry.kids}
        listed = self._stream("__properties_version1.0")[header:]
        fields = struct.iter_unpack("<HHIQ", listed[: len(listed) // 16 * 16])
        self._numbers = {key: value if kind == 0x40 else value & 0xFFFFFFFF for kind, key, _, value in fields}
        self._encoding = self._own_encoding() or encoding

    def _own_encoding(self) -> str:
        if page := self.number(_CODE_PAGE):
            return encoding_of_code_page(page)
        language = self.number(_LOCALE) & 0x3FF
        return "cp1251" if language in _CYRILLIC_LANGUAGES else "cp1252" if language else ""

    def _stream(self, name: str) -> bytes:
        if name not in self._entries:
            return b""
        data: bytes = self._file.openstream([*self._path, name]).read()
        if len(data) < self._entries[name].size:
            raise ExtractError("truncated e-mail: its last part has no end", code="truncated-mail")
        return data

    def number(self, key: int) -> int:
        return int(self._numbers.get(key, 0))

    def binary(self, key: int) -> bytes:
        return self._stream(f"__substg1.0_{key:04x}0102")

    def text(self, *keys: int) -> str:
        """The first of these that is filled."""
        for key in keys:
            wide, narrow = (self._stream(f"__substg1.0_{key:04x}{kind}") for kind in ("001f", "001e"))
            text = (
                decode(narrow.rstrip(b"\0"), self._encoding)
                if narrow
                else wide.decode("utf-16-le", "replace")
            )
            if text := text.rstrip("\0").strip():
                return text
        return ""

    def storages(self, prefix: str, header: int = _PART_HEADER) -> list["_Properties"]:
        return [
            _Properties(self._file, entry, [*self._path, name], header, self._encoding)
            for name, entry in sorted(self._entries.items())
            if name.startswith(prefix)
        ]


def _mailbox(name: str, owner: _Properties, address_keys: tuple[int, ...]) -> str:
    """Exchange also keeps an address of its own, /O=…/CN=…, which says nothing to a reader."""
    address = next((text for text in map(owner.text, address_keys) if "@" in text), "")
    return f"{name} <{address}>" if name and address and name.strip("'") != address else address or name


def _headers(message: _Properties) -> dict[str, str]:
    headers = {"From": _mailbox(message.text(*_SENDER_NAME), message, _SENDER_ADDRESSES)}
    recipients = message.storages("__recip_")
    for kind, (header, names) in _RECIPIENT_HEADERS.items():
        listed = (one for one in recipients if (one.number(_RECIPIENT_TYPE) & 3 or 1) == kind)
        mailboxes = (_mailbox(one.text(_DISPLAY_NAME), one, _RECIPIENT_ADDRESSES) for one in listed)
        headers[header] = ", ".join(mailboxes) or message.text(names)
    headers["Reply-To"] = message.text(_REPLY_TO)
    if ticks := message.number(_SENT) or message.number(_DELIVERED):
        headers["Date"] = format_datetime(
            datetime(1601, 1, 1, tzinfo=UTC) + timedelta(seconds=ticks // 10**7)
        )
    return headers | {"Subject": message.text(_SUBJECT)}


def _bodies(message: _Properties, reading: Reading) -> Iterator[Extraction]:
    """The richest first, since the plain one has no tables and no struck text."""
    if html := message.binary(_HTML_BODY).rstrip(b"\0"):
        yield from_html(decode(html, encoding_of_code_page(message.number(_HTML_CODE_PAGE))), reading)
    if text := message.text(_HTML_BODY):
        yield from_html(text, reading)
    if packed := message.binary(_RTF_BODY):
        yield rtf.FORMAT.read(compressed_rtf.decompress(packed), reading)
    yield Extraction(message.text(_PLAIN_BODY).replace("\r\n", "\n"))


def _file(attachment: _Properties) -> tuple[str, Content] | None:
    """None for an embedded object, or for a link to a file that is kept elsewhere."""
    name = attachment.text(*_FILE_NAMES, _DISPLAY_NAME) or "unnamed"
    for inner in attachment.storages(_INNER_MESSAGE, _INNER_HEADER):
        is_message = inner.text(_CLASS, _SUBJECT, _PLAIN_BODY)
        return (f"{name.removesuffix('.msg')}.msg", partial(_message, inner)) if is_message else None
    if attachment.text(_MIME_TYPE) == "multipart/signed":  # the whole of a signed message is in here
        name += ".eml"
    data = attachment.binary(_DATA)
    return (name, data) if data else None


def _is_picture_in_body(attachment: _Properties) -> bool:
    return bool(attachment.text(_CONTENT_ID)) and attachment.text(_MIME_TYPE).startswith("image/")


def _message(message: _Properties, reading: Reading) -> Extraction:
    headers = "\n".join(f"{name}: {value}" for name, value in _headers(message).items() if value)
    body = next((body for body in _bodies(message, reading) if body.text.strip()), Extraction(""))
    attachments = message.storages("__attach_")
    files = [_file(attachment) for attachment in attachments if not _is_picture_in_body(attachment)]
    is_letter = message.text(_CLASS).upper().startswith(("IPM.NOTE", "REPORT")) or not message.text(_CLASS)
    unread = (
        *(body.unread or counted(len(attachments) - len(files), "picture")),
        *counted(files.count(None), "embedded object"),
        *counted(not is_letter, "Outlook form"),  # the fields of a contact or a meeting
    )
    text = markdown.document([headers, body.text.strip()])
    return with_attachments(Extraction(text, unread), filter(None, files), reading)


def read(data: bytes, reading: Reading) -> Extraction:
    with olefile.OleFileIO(BytesIO(data)) as file:
        # Streams that share their sectors could make a small file into a huge one.
        reading.count_unzipped(sum(entry.size for entry in file.direntries if entry))
        return _message(_Properties(file, file.root, [], _TOP_HEADER, ""), reading)
