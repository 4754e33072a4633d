"""Files inside files."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from .. import formats, markdown
from ..errors import ExtractError, LimitError, UnsupportedError
from ..messages import Notice
from ..records import Extraction, Reading, counted


def read_inner(data: bytes, name: str, reading: Reading) -> Extraction:
    if reading.depth >= reading.limits.depth:
        raise LimitError(
            "more than {limit:,} levels of attachments; raise the limit with Options.max_depth",
            code="too-deep",
            limit=reading.limits.depth,
        )
    return formats.extract(data, name, replace(reading, depth=reading.depth + 1))


def with_attachments(body: Extraction, files: Iterable[tuple[str, bytes]], reading: Reading) -> Extraction:
    """A broken attachment fails the whole file; one of a kind that we do not read is counted."""
    texts, unread = [body.text.rstrip("\n")], list(body.unread)
    ocr, foreign = body.ocr, 0
    for number, (name, data) in enumerate(files, 1):
        texts.append(f"## Attachment: {' '.join(name.split())}")
        suffix = PurePath(name).suffix.lower()
        try:
            if data and suffix and suffix not in formats.SUFFIXES:
                raise UnsupportedError
            inner = read_inner(data, name, reading) if data else Extraction("")
        except UnsupportedError:
            foreign += 1
            continue
        except ExtractError as error:
            raise ExtractError(
                "attachment {number}: {cause}", code="in-attachment", number=number, cause=error
            ) from None
        texts.append(inner.text.strip("\r\n\ufeff"))
        unread += [
            Notice("{part} in attachment {number}", code="unread-in-attachment", part=part, number=number)
            for part in inner.unread
        ]
        ocr |= inner.ocr
    unread += counted(foreign, "unsupported attachment")
    return Extraction(markdown.document(texts), tuple(unread), ocr)
