"""The files that a user drops on the page, as text or as the files of a ZIP."""

from dataclasses import replace

from pii_ingest.extract import Reading
from pii_ingest.extract.formats import explained
from pii_ingest.extract.readers import archive
from pii_ingest.extract.records import UnzippedSize
from pii_ingest.extract.rewrite import COPY_KINDS
from pii_ingest.jobs.one_file import ReadFile

from ..bodies import Body
from ..replies import in_base64, notice_body


def read(_: Body, file: ReadFile) -> Body:
    extraction = file.extraction
    return {
        "text": extraction.text,
        "format": file.format,
        "has_copy": file.format in COPY_KINDS,
        "unread": list(map(notice_body, extraction.unread)),
        "ocr": extraction.ocr,
    }


def unpack(data: bytes, reading: Reading) -> Body:
    """Runs in a worker. All the files go into one reply, so together they may be only as large as one."""
    limits = replace(reading.limits, unzipped_mb=min(reading.limits.unzipped_mb, reading.limits.file_mb))
    with explained("zip"):
        members = archive.members(data, replace(reading, limits=limits, unzipped=UnzippedSize()))
        return {"files": [{"name": name, "data": in_base64(content)} for name, content in members]}
