"""The routes, and starting them under uvicorn."""

import asyncio
import json
import os
import socket
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.concurrency import run_in_threadpool

from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.pool import Pool, default_jobs
from pii_ingest.jobs.prepared import Prepared, auditor_of, is_loopback
from pii_ingest.mask.audit import is_available
from pii_ingest.mask.errors import SettingsError
from pii_ingest.service.errors import RequestError
from pii_ingest.service.gateway import Gateway
from pii_ingest.service.guards import TOKEN_HEADER, Guards
from pii_ingest.service.masking import Body, Masking
from pii_ingest.service.upstream import Upstream

TOKEN_VARIABLE = "PII_INGEST_TOKEN"
UPSTREAM_KEY_VARIABLE = "PII_INGEST_UPSTREAM_KEY"
_FILE_SECONDS = 300
_PROBE_SECONDS = 5
_PASSED_HEADERS = ("authorization", "api-key", "openai-organization", "openai-project")


async def _json(request: Request) -> Body:
    try:
        body = json.loads(await request.body())
    except (ValueError, RecursionError):
        raise RequestError("the body is not valid JSON") from None
    if not isinstance(body, dict):
        raise RequestError("the body must be a JSON object", 422)
    return body


async def _answer(route: Callable[[Body], Body], body: Body) -> Response:
    def work() -> bytes:
        return json.dumps(route(body), ensure_ascii=False).encode("utf-8", "backslashreplace")

    return Response(await run_in_threadpool(work), media_type="application/json")


class _AuditorWatch:
    """Whether Ollama answers, looked up in the background so that a health check never waits."""

    def __init__(self, prepared: Prepared) -> None:
        self._auditor = auditor_of(prepared.options)
        self._probes = ThreadPoolExecutor(1)
        self._asked = float("-inf")
        self._latest: Future[bool] | None = None
        self._known = False

    async def available(self) -> bool:
        if self._latest is None or (self._latest.done() and time.monotonic() - self._asked > _PROBE_SECONDS):
            self._asked, self._latest = time.monotonic(), self._probes.submit(is_available, self._auditor)
            await asyncio.wait([asyncio.wrap_future(self._latest)], timeout=0.2)
        self._known = self._latest.result() if self._latest.done() else self._known
        return self._known


def _upstream_headers(request: Request, token: str) -> dict[str, str]:
    headers = {name: request.headers[name] for name in _PASSED_HEADERS if name in request.headers}
    if token and TOKEN_HEADER not in request.headers:
        del headers["authorization"]  # it is our own token, and goes no further
    if key := os.environ.get(UPSTREAM_KEY_VARIABLE):
        headers["authorization"] = f"Bearer {key}"
    return headers


def _routes(prepared: Prepared, masking: Masking, gateway: Gateway | None, token: str) -> FastAPI:
    app, auditor = FastAPI(openapi_url=None), _AuditorWatch(prepared)

    @app.get("/health/live")
    async def health() -> dict[str, Any]:
        return {"status": "ok", "auditor": await auditor.available()}

    @app.post("/mask")
    async def mask(request: Request) -> Response:
        return await _answer(masking.mask, await _json(request))

    @app.post("/mask/file")
    async def mask_file(request: Request) -> Response:
        kind = request.headers.get("content-type", "")
        if kind.startswith("multipart/"):
            raise RequestError("send the file itself as the body (curl --data-binary), or JSON", 415)
        body = (
            await _json(request)
            if kind.startswith("application/json")
            else {**request.query_params, "data": await request.body()}
        )
        return await _answer(masking.mask_file, body)

    @app.post("/unmask")
    async def unmask(request: Request) -> Response:
        return await _answer(masking.unmask, await _json(request))

    @app.post("/v1/chat/completions")
    async def complete(request: Request) -> Response:
        if gateway is None:
            raise RequestError("the gateway is off; start the server with --upstream URL", 404)
        return await gateway.complete(await _json(request), _upstream_headers(request, token))

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
    return app


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise JobError(
            f"cannot listen on {host}:{port}: {getattr(error, 'strerror', None) or 'no such port'}"
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    prepared: Prepared,
    host: str,
    port: int,
    names: list[str],
    upstream: str | None,
    max_body_mb: int,
    say: Callable[[str], None],
) -> None:
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    if not is_loopback(host) and len(token) < 16:
        raise SettingsError(
            f"listening beyond this machine needs a bearer token of 16 characters or more in {TOKEN_VARIABLE}"
        )
    gateway = Gateway(Upstream(upstream), prepared) if upstream else None
    with closing(Pool(default_jobs(), _FILE_SECONDS)) as pool, _listen(host, port) as listener:
        masking = Masking(prepared, pool)
        masking.warm_up()
        app = _routes(prepared, masking, gateway, token)
        app.add_middleware(Guards, frozenset(name.lower() for name in names), token, max_body_mb, say)
        say(f"serving on http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        config = uvicorn.Config(
            app,
            access_log=False,
            log_level="critical",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=5,
        )
        uvicorn.Server(config).run([listener])
