"""E-mail as the Internet carries it: headers, bodies and attachments in MIME."""

import codecs
import mimetypes
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import CloseBoundaryNotFoundDefect
from email.message import Message

from ... import markdown
from ...errors import ExtractError
from ...records import Extraction, Reading, counted
from ..attachments import with_attachments
from ..text import decode
from ..web import from_html

_HEADERS = ("From", "To", "Cc", "Bcc", "Reply-To", "Date", "Subject")


def _leaves(part: Message) -> Iterator[Message]:
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in part.get_payload():
            assert isinstance(child, Message)
            yield from _leaves(child)
    else:
        yield part


def _content(part: Message) -> bytes:
    if part.is_multipart():  # a forwarded message
        inner = part.get_payload(0)
        assert isinstance(inner, Message)
        return inner.as_bytes()
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _body(part: Message, reading: Reading) -> str:
    text = decode(_content(part), part.get_content_charset("ascii"))
    if part.get_content_subtype() == "html":
        text = from_html(text, reading).text
    return text.replace("\r\n", "\n").strip()


def _headers(message: Message) -> Iterator[str]:
    for name in _HEADERS:
        for key, raw in message.raw_items():
            if key.lower() == name.lower():
                # Some mailers write headers as bare bytes, in any encoding.
                text = raw if raw.isascii() else decode(raw.encode("ascii", "surrogateescape"))
                yield f"{name}: {policy.default.header_fetch_parse('Subject', text)}"


def _file_name(part: Message) -> str:
    name, kind = part.get_filename() or "unnamed", part.get_content_type()
    if kind == "message/rfc822":  # named after its subject, which may hold a dot
        return f"{name.removesuffix('.eml')}.eml"
    if "." in name:
        return name
    return name + (mimetypes.guess_extension(kind) or ".bin")


def _is_picture_in_body(part: Message) -> bool:
    shown = "Content-ID" in part and part.get_content_disposition() != "attachment"
    return shown and part.get_content_maintype() == "image"


def read(data: bytes, reading: Reading) -> Extraction:
    message = message_from_bytes(data.removeprefix(codecs.BOM_UTF8), policy=policy.default)
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise ExtractError("truncated e-mail: its last part has no end", code="truncated-mail")
    bodies: dict[str, str] = {}
    files, pictures = [], 0
    for part in _leaves(message):
        is_text = (
            part.get_content_type() in ("text/plain", "text/html")
            or part.get_content_maintype() == "multipart"
        )
        if is_text and not part.get_filename():
            # The plain and HTML bodies usually say the same, but need not.
            text = _body(part, reading)
            bodies.setdefault("".join(filter(str.isalnum, text)), text)
        elif _is_picture_in_body(part):
            pictures += 1
        else:
            files.append((_file_name(part), _content(part)))
    text = markdown.document(["\n".join(_headers(message)), *bodies.values()])
    return with_attachments(Extraction(text, counted(pictures, "picture")), files, reading)
