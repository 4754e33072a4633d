"""Server-sent events, in which every dialect streams its replies."""

import json
from collections.abc import AsyncIterator
from typing import NamedTuple

import httpx

MEDIA_TYPE = "text/event-stream"
KEEP_ALIVE = ":\n\n"


class Event(NamedTuple):
    name: str
    data: bytes


def as_event(data: object, name: str = "") -> str:
    return (f"event: {name}\n" if name else "") + f"data: {json.dumps(data)}\n\n"


async def _lines(response: httpx.Response) -> AsyncIterator[bytes]:
    # httpx's own splitter also breaks at U+2028, which JSON may hold unescaped.
    line = bytearray()
    async for piece in response.aiter_bytes():
        *ended, rest = piece.split(b"\n")
        for ending in ended:
            yield bytes(line + ending).removesuffix(b"\r")
            line.clear()
        line += rest
    yield bytes(line)
    yield b""  # some servers end their last event with no blank line


async def events_of(response: httpx.Response) -> AsyncIterator[Event | None]:
    """None stands for a comment, which keeps the connection alive while the model thinks."""
    name, data = "", list[bytes]()
    async for line in _lines(response):
        field, _, value = line.partition(b":")
        if not line:
            if any(data):
                yield Event(name, b"\n".join(data))
            name, data = "", []
        elif not field:
            yield None
        elif field == b"data":
            data.append(value.strip())
        elif field == b"event":
            name = value.strip().decode()
