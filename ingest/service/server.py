"""The routes, and starting them under uvicorn."""

import asyncio
import gc
import json
import os
import socket
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles

from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.one_file import Draft
from pii_ingest.jobs.pool import Pool, default_jobs
from pii_ingest.jobs.prepared import Prepared, auditor_of, is_loopback
from pii_ingest.mask.errors import SettingsError
from pii_ingest.service.bodies import Body, field, file_body, json_body
from pii_ingest.service.errors import RequestError
from pii_ingest.service.gateway import Gateway
from pii_ingest.service.guards import Guards
from pii_ingest.service.health import AuditorWatch
from pii_ingest.service.masking import Masking
from pii_ingest.service.turns import in_turn
from pii_ingest.service.upstream import Upstream

TOKEN_VARIABLE = "PII_INGEST_TOKEN"
UPSTREAM_KEY_VARIABLE = "PII_INGEST_UPSTREAM_KEY"
_SHORTEST_TOKEN = 16
_FILE_SECONDS = 300
_PASSED_ON = ("authorization", "api-key", "openai-organization", "openai-project")


async def _answer(route: Callable[..., Body], *arguments: object) -> Response:
    def work() -> bytes:
        return json.dumps(route(*arguments), ensure_ascii=False).encode("utf-8", "backslashreplace")

    return Response(await in_turn(work), media_type="application/json")


def _add_api(app: FastAPI, prepared: Prepared, pool: Pool) -> None:
    masking, auditor = Masking(prepared), AuditorWatch(auditor_of(prepared.options))
    masking.warm_up()
    gc.freeze()  # or a collection walks the models now and then, in the middle of a request

    async def with_file(request: Request) -> tuple[Body, Draft]:
        body = await file_body(request)
        # Parsers can hang or crash on a bad file, so they run in a worker.
        reading = pool.submit("draft_of", body["data"], field(body, "name", str, ""), prepared.reading)
        return body, await asyncio.wrap_future(reading)

    @app.get("/health/live")
    async def health() -> dict[str, Any]:
        return {"status": "ok", "auditor": await auditor.available()}

    @app.post("/mask")
    async def mask(request: Request) -> Response:
        return await _answer(masking.mask, await json_body(request))

    @app.post("/unmask")
    async def unmask(request: Request) -> Response:
        return await _answer(masking.unmask, await json_body(request))

    @app.post("/mask/file")
    async def mask_file(request: Request) -> Response:
        return await _answer(masking.mask_file, *await with_file(request))

    @app.post("/unmask/file")
    async def unmask_file(request: Request) -> Response:
        return await _answer(masking.unmask_file, *await with_file(request))


def _upstream_headers(request: Request, token: str) -> dict[str, str]:
    headers = {name: request.headers[name] for name in _PASSED_ON if name in request.headers}
    if key := os.environ.get(UPSTREAM_KEY_VARIABLE, "").strip():
        headers["authorization"] = f"Bearer {key}"
    # Our own token goes no further.
    return {name: value for name, value in headers.items() if not token or token not in value}


def _add_gateway(app: FastAPI, gateway: Gateway | None, token: str) -> None:
    def started() -> Gateway:
        if gateway is None:
            raise RequestError("the gateway is off; start the server with --upstream URL", 404)
        return gateway

    @app.get("/v1/models")
    async def models(request: Request) -> Response:
        return await started().models(_upstream_headers(request, token))

    @app.post("/v1/chat/completions")
    async def complete(request: Request) -> Response:
        return await started().complete(await json_body(request), _upstream_headers(request, token))


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OverflowError:
        raise SettingsError("--port must be from 0 to 65535") from None
    except OSError as error:
        raise JobError(f"cannot listen on {host}:{port}: {error.strerror}") from None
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
    if not is_loopback(host) and len(token) < _SHORTEST_TOKEN:
        raise SettingsError(
            f"listening beyond this machine needs a bearer token of {_SHORTEST_TOKEN} characters or more "
            f"in {TOKEN_VARIABLE}"
        )
    gateway = Gateway(Upstream(upstream), prepared) if upstream else None
    with closing(Pool(default_jobs(), _FILE_SECONDS)) as pool, _listen(host, port) as listener:
        app = FastAPI(openapi_url=None)
        _add_api(app, prepared, pool)
        _add_gateway(app, gateway, token)
        app.mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
        app.add_middleware(Guards, frozenset(name.lower() for name in names), token, max_body_mb, say)
        # A thread that masks then yields sooner, which keeps health checks and streams quick.
        sys.setswitchinterval(0.001)
        shown_host = f"[{host}]" if ":" in host else host
        say(f"serving on http://{shown_host}:{listener.getsockname()[1]}")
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
