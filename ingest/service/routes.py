"""The routes of the API and of the page."""

import asyncio
import json
import mimetypes
from collections.abc import Awaitable, Callable
from contextlib import nullcontext

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from pii_ingest.jobs.one_file import ReadFile, read_bytes
from pii_ingest.jobs.prepared import Prepared, auditor_of
from pii_ingest.jobs.storage.journal import Journal
from pii_ingest.jobs.workers.pool import Pool

from ..threads import in_thread
from .bodies import Body, field, file_body, json_body
from .choices import Choices
from .health import AuditorHealth
from .operations import Operations, with_password
from .replies import DESTINATION
from .workspace import answer, files
from .workspace.review import Review

# Windows takes these from its registry, where a script is often text/plain, which a browser will not run.
_PAGE_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
}

# Reads an operation's arguments from a request.
_ArgumentReader = Callable[[Request], Awaitable[tuple[object, ...]]]


def _run_to_json(operation: Callable[..., Body], arguments: tuple[object, ...]) -> bytes:
    return json.dumps(operation(*arguments), ensure_ascii=False).encode("utf-8", "backslashreplace")


def _post(
    path: str, read_arguments: _ArgumentReader, operation: Callable[..., Body], journal: Journal | None = None
) -> Route:
    """With a `journal`, a refusal is recorded in it."""

    async def endpoint(request: Request) -> Response:
        with journal.recording_refusal(DESTINATION) if journal else nullcontext():
            content = await in_thread(_run_to_json, operation, await read_arguments(request))
        return Response(content, media_type="application/json")

    return Route(path, endpoint, methods=["POST"])


def api_routes(prepared: Prepared, pool: Pool, floor: bool, max_body_mb: int) -> list[BaseRoute]:
    """With `floor`, a request may hide more than the server's settings do, and never less."""
    choices, journal = Choices(prepared, floor), Journal(prepared)
    operations, review = Operations(prepared, choices), Review(prepared, choices, max_body_mb)
    auditor = AuditorHealth(auditor_of(prepared.options))
    operations.warm_up()
    for suffix, content_type in _PAGE_TYPES.items():
        mimetypes.add_type(content_type, suffix)

    async def fields(request: Request) -> tuple[Body]:
        return (await json_body(request),)

    async def read_file(request: Request) -> tuple[Body, ReadFile]:
        body = await file_body(request)
        name, reading = field(body, "name", str, ""), with_password(prepared.reading, body)
        # Parsers can hang or crash on a bad file, so they run in a worker.
        return body, await asyncio.wrap_future(pool.submit(read_bytes, body["data"], name, reading))

    async def unpacked(request: Request) -> tuple[Body]:
        body = await file_body(request)
        return (await asyncio.wrap_future(pool.submit(files.unpack, body["data"], prepared.reading)),)

    async def health(_: Request) -> Response:
        return JSONResponse({"status": "ok", "auditor": await auditor.available()})

    return [
        Route("/health/live", health),
        _post("/mask", fields, operations.mask, journal),
        _post("/mask/file", read_file, operations.mask_file, journal),
        _post("/unmask", fields, operations.unmask),
        _post("/unmask/file", read_file, operations.unmask_file),
        _post("/page/settings", fields, review.settings),
        _post("/page/read", read_file, files.read),
        _post("/page/unpack", unpacked, lambda reply: reply),  # the worker has done it all
        _post("/page/review", fields, review.review, journal),
        _post("/page/copy", read_file, review.copy, journal),
        _post("/page/answer", fields, answer.formatted),
    ]
