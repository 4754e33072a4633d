"""/v1/chat/completions: mask, pass on, restore."""

import json
from collections.abc import AsyncIterator
from typing import Any

import httpx
from starlette.responses import Response, StreamingResponse

from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.labels.mapping import Mapping

from ..errors import MALFORMED, ReplyError, error_body
from ..turns import in_turn
from .incoming import Stream, restore_reply
from .outgoing import mask_request
from .upstream import Upstream, content_of

_EVENTS = "text/event-stream"
# Location is not among them, or the client would repeat its unmasked request at that address.
_PASSED_BACK = ("retry-after", "x-request-id", "x-ratelimit-")


def _event(data: object) -> str:
    return f"data: {json.dumps(data)}\n\n"


def _passed_back(response: httpx.Response) -> dict[str, str]:
    return {name: value for name, value in response.headers.items() if name.startswith(_PASSED_BACK)}


async def _lines(response: httpx.Response) -> AsyncIterator[bytes]:
    # httpx's own splitter also breaks at U+2028, which JSON may hold unescaped.
    rest = b""
    async for piece in response.aiter_bytes():
        *lines, rest = (rest + piece).split(b"\n")
        for line in lines:
            yield line
    yield rest


async def _events(response: httpx.Response, mapping: Mapping) -> AsyncIterator[str]:
    stream = Stream(mapping)
    try:
        async for line in _lines(response):
            field, _, data = line.partition(b":")
            if field == b"data" and data.strip() not in (b"", b"[DONE]"):
                yield _event(stream.restore(json.loads(data)))
            elif not field and data:
                yield ":\n\n"  # a comment keeps the connection alive while the model thinks
        if rest := stream.rest():
            yield _event(rest)
        yield "data: [DONE]\n\n"
    except (httpx.HTTPError, *MALFORMED):
        yield _event(error_body("the upstream's stream broke off"))
    finally:
        await response.aclose()


async def _as_it_came(response: httpx.Response) -> Response:
    kind = "application/json" if "json" in response.headers.get("content-type", "") else "text/plain"
    return Response(await content_of(response), response.status_code, _passed_back(response), kind)


def _restored(content: bytes, mapping: Mapping) -> str:
    try:
        return json.dumps(restore_reply(json.loads(content), mapping))
    except MALFORMED:
        raise ReplyError from None


class Gateway:
    def __init__(self, upstream: Upstream, prepared: Prepared) -> None:
        self._upstream, self._prepared = upstream, prepared

    async def models(self, headers: dict[str, str]) -> Response:
        """Chat programs ask for this list before their first message."""
        return await _as_it_came(await self._upstream.send("GET", "models", headers))

    async def complete(self, body: dict[str, Any], headers: dict[str, str]) -> Response:
        masked = await in_turn(mask_request, body, self._prepared)
        response = await self._upstream.send("POST", "chat/completions", headers, masked.content)
        if response.status_code != 200:
            return await _as_it_came(response)
        if response.headers.get("content-type", "").startswith(_EVENTS):
            return StreamingResponse(_events(response, masked.mapping), 200, _passed_back(response), _EVENTS)
        reply = await in_turn(_restored, await content_of(response), masked.mapping)
        return Response(reply, 200, _passed_back(response), "application/json")
