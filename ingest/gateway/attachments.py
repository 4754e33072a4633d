"""A file in a request goes up as its text, which is then masked like any other."""

import asyncio
import base64
import re
from collections.abc import Iterator
from typing import Any

from pii_ingest.extract import Reading
from pii_ingest.jobs.one_file import read_bytes
from pii_ingest.jobs.workers.pool import Pool

from ..errors import RequestError
from .dialects.base import Attachment, Dialect, Json
from .memory import Memory, digest_of

_DATA_URL = re.compile(r"data:[^,]{0,200},")


def _parts(parts: Any) -> Iterator[tuple[list[Any], int]]:
    """Each turn and each part of one, a tool's result included, as its list and its index."""
    for index, part in enumerate(parts if isinstance(parts, list) else ()):
        if isinstance(part, dict):
            yield parts, index
            yield from _parts(part.get("content") or part.get("output"))


def _decoded(data: str) -> bytes:
    prefix = _DATA_URL.match(data)
    try:
        return base64.b64decode("".join(data[prefix.end() if prefix else 0 :].split()), validate=True)
    except ValueError:
        raise RequestError("a file's data must be base64", code="file-not-base64") from None


class Attachments:
    def __init__(self, pool: Pool, reading: Reading, texts: Memory[str]) -> None:
        """A client sends a file again with every turn, so its text is kept in `texts`."""
        self._pool, self._reading, self._texts = pool, reading, texts

    async def _text(self, file: Attachment, caller: str) -> str:
        data, name = str(file.data), str(file.name or "")
        if (text := self._texts.get(key := digest_of(caller, name, data))) is None:
            # Parsers can hang or crash on a bad file, so they run in a worker.
            reading = self._pool.submit(read_bytes, _decoded(data), name, self._reading)
            extraction = (await asyncio.wrap_future(reading)).extraction
            text = extraction.text
            if extraction.unread:
                text += (
                    f"\n\n[Left out of this file, as it could not be read: {', '.join(extraction.unread)}]"
                )
            self._texts.put(key, text, 2 * len(text))
        return text

    async def replace_in(self, body: Json, dialect: Dialect, caller: str) -> None:
        for parts, index in list(_parts(body.get(dialect.turns_key))):
            if file := dialect.attachment(parts[index]):
                parts[index] = dialect.with_text(parts[index], await self._text(file, caller))
