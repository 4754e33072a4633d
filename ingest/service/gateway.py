"""/v1/chat/completions: mask, pass on, restore."""

import json
from collections.abc import AsyncIterator
from typing import Any

import httpx
from fastapi import Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool

from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.mapping import Mapping
from pii_ingest.service.errors import RequestError
from pii_ingest.service.incoming import Stream, restore_reply
from pii_ingest.service.outgoing import mask_request
from pii_ingest.service.upstream import Upstream

_MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


def _event(data: object) -> str:
    return f"data: {json.dumps(data)}\n\n"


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
            if line.startswith(b"data:") and (data := line[5:].strip()) != b"[DONE]":
                yield _event(stream.restore(json.loads(data)))
        if rest := stream.rest():
            yield _event(rest)
        yield "data: [DONE]\n\n"
    except (httpx.HTTPError, *_MALFORMED):
        yield _event({"error": {"message": "the upstream's stream broke off", "type": "pii_ingest_error"}})
    finally:
        await response.aclose()


class Gateway:
    def __init__(self, upstream: Upstream, prepared: Prepared) -> None:
        self._upstream, self._prepared = upstream, prepared
        # A bare transport, since a client would keep one caller's cookies for the next.
        settings = upstream.client_settings
        self._transport = httpx.AsyncHTTPTransport(
            verify=settings["verify"], limits=httpx.Limits(max_connections=None)
        )
        self._timeouts = settings["timeout"].as_dict()

    async def complete(self, body: Any, headers: dict[str, str]) -> Response:
        masked = await run_in_threadpool(mask_request, body, self._prepared)
        request = httpx.Request(
            "POST",
            self._upstream.url,
            content=masked.content,
            headers={**headers, "content-type": "application/json"},
            extensions={"timeout": self._timeouts},
        )
        try:
            response = await self._transport.handle_async_request(request)
            kind = response.headers.get("content-type", "")
            if response.status_code == 200 and kind.startswith("text/event-stream"):
                return StreamingResponse(_events(response, masked.mapping), media_type="text/event-stream")
            content = await response.aread()
        except httpx.HTTPError as error:
            raise RequestError(
                f"cannot reach the upstream ({type(error).__name__})",
                504 if isinstance(error, httpx.TimeoutException) else 502,
            ) from None
        if response.status_code != 200:
            # Location is left out, or the client would repeat its unmasked request at that address.
            passed = {name: response.headers[name] for name in ("retry-after",) if name in response.headers}
            return Response(
                content, response.status_code, passed, "application/json" if "json" in kind else "text/plain"
            )
        try:
            reply = await run_in_threadpool(restore_reply, json.loads(content), masked.mapping)
        except _MALFORMED:
            raise RequestError("the upstream's reply is not a chat completion", 502) from None
        return Response(json.dumps(reply), media_type="application/json")
