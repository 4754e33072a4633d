"""One request through the gateway: mask, record, pass on, restore."""

import json
import secrets
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from dataclasses import dataclass

import httpx
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from pii_ingest.extract.messages import Notice
from pii_ingest.jobs.errors import describe
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.jobs.storage.journal import Journal
from pii_ingest.jobs.workers.pool import Pool
from pii_ingest.mask.abandon import stop_if_abandoned

from ..errors import MALFORMED, ReplyError
from ..threads import in_thread
from . import events
from .attachments import Attachments
from .dialects.base import Dialect, Json, Stream
from .history import Memories
from .outgoing import MaskedRequest, mask_request
from .upstream import Upstream, content_of

# Location is not among them, or the client would repeat its unmasked request at that address.
_PASSED_BACK = (
    "retry-after",
    "x-should-retry",
    "request-id",
    "x-request-id",
    "x-ratelimit-",
    "anthropic-ratelimit-",
)


@dataclass(frozen=True, repr=False)
class Call:
    """What goes upstream besides the body."""

    dialect: Dialect
    route: str
    headers: dict[str, str]
    query: dict[str, str]
    caller: str  # a digest of the client's credentials


def _passed_back(response: httpx.Response) -> dict[str, str]:
    return {name: value for name, value in response.headers.items() if name.startswith(_PASSED_BACK)}


async def _as_it_came(response: httpx.Response) -> Response:
    kind = "application/json" if "json" in response.headers.get("content-type", "") else "text/plain"
    return Response(await content_of(response), response.status_code, _passed_back(response), kind)


def _restored(content: bytes, call: Call, request: MaskedRequest) -> str:
    try:
        reply = json.loads(content)
        # OpenRouter tells of an error with status 200, and a count of tokens has no text.
        if reply.keys() & {call.dialect.reply_key, "error", "input_tokens"}:
            return json.dumps(call.dialect.restore(reply, request.restorer))
    except MALFORMED:
        pass
    raise ReplyError


class _StreamedReply(StreamingResponse):
    def __init__(
        self, response: httpx.Response, stream: Stream, dialect: Dialect, request: MaskedRequest
    ) -> None:
        super().__init__(self._events(), 200, _passed_back(response), events.MEDIA_TYPE)
        self._response, self._stream, self._dialect = response, stream, dialect
        self._keep = request.keep

    def _keep_once(self) -> None:
        keep, self._keep = self._keep, lambda: None
        keep()

    async def _events(self) -> AsyncIterator[str]:
        stream = self._stream
        with suppress(httpx.HTTPError, *MALFORMED):
            # It is read to its end even when it is over, so that the connection can be used again.
            async for event in events.events_of(self._response):
                if stream.is_over:
                    continue
                restored = "".join(stream.restore(event)) if event else events.KEEP_ALIVE
                if stream.is_over:
                    self._keep_once()  # the client may send its next turn at once
                yield restored
        if not stream.is_over:
            cause = Notice("the upstream's stream broke off", code="stream-broke-off")
            yield "".join(stream.break_off(self._dialect.error_body(cause, 502)))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            # This also ends the upstream's work if the client has left.
            self._keep_once()
            await self._response.aclose()


class Gateway:
    def __init__(self, upstream: Upstream, prepared: Prepared, pool: Pool) -> None:
        self.upstream, self.memories = upstream, Memories()
        self._prepared, self._journal = prepared, Journal(prepared)
        self._attachments = Attachments(pool, prepared.reading, self.memories.file_texts)

    async def models(self, call: Call) -> Response:
        """Chat programs ask for this list before their first message."""
        return await _as_it_came(await self.upstream.send(call.route, call.headers, query=call.query))

    def _mask_and_record(self, body: Json, call: Call, request_id: str) -> MaskedRequest:
        request = mask_request(body, self._prepared, call.dialect, self.memories, call.caller)
        stop_if_abandoned()
        self._journal.given(
            request.content,
            self.upstream.origin,
            counts=request.counts,
            doubts=request.doubts,
            input_id=request_id,
        )
        return request

    async def _masked(self, reading_body: Awaitable[Json], call: Call) -> MaskedRequest:
        request_id = secrets.token_hex(6)
        try:
            body = await reading_body
            await self._attachments.replace_in(body, call.dialect, call.caller)
            return await in_thread(self._mask_and_record, body, call, request_id)
        except Exception as error:
            code = describe(error).code
            await in_thread(lambda: self._journal.refused(code, self.upstream.origin, input_id=request_id))
            raise

    async def forward(self, reading_body: Awaitable[Json], call: Call) -> Response:
        request = await self._masked(reading_body, call)
        response = await self.upstream.send(call.route, call.headers, request.content, call.query)
        if response.status_code != 200:
            request.keep()
            return await _as_it_came(response)
        if call.dialect.stream and response.headers.get("content-type", "").startswith(events.MEDIA_TYPE):
            return _StreamedReply(response, call.dialect.stream(request.restorer), call.dialect, request)
        reply = await in_thread(_restored, await content_of(response), call, request)
        request.keep()
        return Response(reply, 200, _passed_back(response), "application/json")
