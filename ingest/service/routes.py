"""The routes of the API, which the page uses too."""

import asyncio
import json
from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from pii_ingest.jobs.one_file import ReadFile, read_bytes
from pii_ingest.jobs.prepared import Prepared, auditor_of
from pii_ingest.jobs.workers.pool import Pool

from ..turns import in_turn
from .bodies import Body, field, file_body, json_body
from .health import AuditorWatch
from .operations import Operations


async def _answer(route: Callable[..., Body], *arguments: object) -> Response:
    def work() -> bytes:
        return json.dumps(route(*arguments), ensure_ascii=False).encode("utf-8", "backslashreplace")

    return Response(await in_turn(work), media_type="application/json")


def api_routes(prepared: Prepared, pool: Pool, floor: bool) -> list[BaseRoute]:
    """With `floor`, a request may hide more than the server's settings do, and never less."""
    operations, auditor = Operations(prepared), AuditorWatch(auditor_of(prepared.options))
    operations.warm_up()

    async def with_file(request: Request) -> tuple[Body, ReadFile]:
        body = await file_body(request)
        # Parsers can hang or crash on a bad file, so they run in a worker.
        reading = pool.submit(read_bytes, body["data"], field(body, "name", str, ""), prepared.reading)
        return body, await asyncio.wrap_future(reading)

    async def health(_: Request) -> Response:
        return JSONResponse({"status": "ok", "auditor": await auditor.available()})

    async def mask(request: Request) -> Response:
        return await _answer(operations.mask, await json_body(request))

    async def unmask(request: Request) -> Response:
        return await _answer(operations.unmask, await json_body(request))

    async def mask_file(request: Request) -> Response:
        return await _answer(operations.mask_file, *await with_file(request))

    async def unmask_file(request: Request) -> Response:
        return await _answer(operations.unmask_file, *await with_file(request))

    return [
        Route("/health/live", health),
        Route("/mask", mask, methods=["POST"]),
        Route("/unmask", unmask, methods=["POST"]),
        Route("/mask/file", mask_file, methods=["POST"]),
        Route("/unmask/file", unmask_file, methods=["POST"]),
    ]
