"""E-mail with its attachments."""

import mimetypes
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import Message

from pii_ingest.extract import markdown
from pii_ingest.extract.attachments import with_attachments
from pii_ingest.extract.records import Extraction, Reading, counted
from pii_ingest.extract.text import decode
from pii_ingest.extract.web import from_html

_HEADERS = ("From", "To", "Cc", "Bcc", "Reply-To", "Date", "Subject")


def _leaves(part: Message) -> Iterator[Message]:
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        for child in part.get_payload():
            assert isinstance(child, Message)
            yield from _leaves(child)
    else:
        yield part


def _content(part: Message) -> bytes:
    content = part.get_payload(0) if part.is_multipart() else part.get_payload(decode=True)
    return (
        content.as_bytes() if isinstance(content, Message) else content if isinstance(content, bytes) else b""
    )


def read(data: bytes, reading: Reading) -> Extraction:
    message = message_from_bytes(data, policy=policy.default)
    texts = ["\n".join(f"{name}: {value}" for name in _HEADERS for value in message.get_all(name, ()))]
    files, pictures, seen = [], 0, set()
    for part in _leaves(message):
        kind, name, content = part.get_content_type(), part.get_filename(), _content(part)
        if kind in ("text/plain", "text/html") and not name:
            charset = part.get_content_charset()
            text = content.decode(charset, "replace") if charset else decode(content)
            text = from_html(text, reading).text if kind == "text/html" else text.replace("\r\n", "\n")
            # The plain and HTML bodies usually say the same, but need not.
            if (letters := "".join(filter(str.isalnum, text))) not in seen:
                seen.add(letters)
                texts.append(text.strip())
        elif (
            kind.startswith("image/")
            and part["Content-ID"]
            and part.get_content_disposition() != "attachment"
        ):
            pictures += 1
        else:
            suffix = ".eml" if kind == "message/rfc822" else mimetypes.guess_extension(kind) or ".bin"
            files.append((name if name and "." in name else f"{name or 'unnamed'}{suffix}", content))
    return with_attachments(
        Extraction(markdown.document(texts), counted(pictures, "picture")), files, reading
    )
