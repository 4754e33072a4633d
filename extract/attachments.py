"""Files inside files."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from pii_ingest.extract import markdown
from pii_ingest.extract.errors import ExtractError, LimitError, UnsupportedError
from pii_ingest.extract.formats import SUFFIXES, extract
from pii_ingest.extract.records import Extraction, Reading, counted


def read_inner(data: bytes, name: str, reading: Reading) -> Extraction:
    if reading.depth >= reading.limits.depth:
        raise LimitError("levels of attachments", reading.limits.depth, "--max-depth")
    return extract(data, name, replace(reading, depth=reading.depth + 1))


def with_attachments(body: Extraction, files: Iterable[tuple[str, bytes]], reading: Reading) -> Extraction:
    """A broken attachment fails the whole file; one of a kind that we do not read is counted."""
    texts, unread = [body.text.rstrip("\n")], list(body.unread)
    ocr, foreign = body.ocr, 0
    for number, (name, data) in enumerate(files, 1):
        texts.append(f"## Attachment: {' '.join(name.split())}")
        suffix = PurePath(name).suffix.lower()
        try:
            if data and suffix and suffix not in SUFFIXES:
                raise UnsupportedError
            inner = read_inner(data, name, reading) if data else Extraction("")
        except UnsupportedError:
            foreign += 1
            continue
        except ExtractError as error:
            raise ExtractError(f"attachment {number}: {error}") from None
        texts.append(inner.text.strip("\r\n\ufeff"))
        unread += [f"{part} in attachment {number}" for part in inner.unread]
        ocr |= inner.ocr
    unread += counted(foreign, "unsupported attachment")
    return Extraction(markdown.document(texts), tuple(unread), ocr)
