"""Puts the routes together, and starts them under uvicorn."""

import gc
import os
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.prepared import Prepared, is_loopback
from pii_ingest.jobs.storage.journal import Journal
from pii_ingest.jobs.workers.pool import Pool, default_jobs
from pii_ingest.mask.errors import SettingsError

from ..gateway.history import Memories
from ..gateway.relay import Gateway
from ..gateway.upstream import Upstream
from .disconnect import StopOnDisconnect
from .gateway_routes import gateway_routes, unknown_route
from .guards import Guards
from .routes import api_routes

_TOKEN_VARIABLE = "PII_INGEST_TOKEN"
_SHORTEST_TOKEN = 16
_FILE_SECONDS = 300
_FORGETTING_SECONDS = 60


def _on_http_error(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    # The page's files answer any unknown POST with 405, as when a client's base URL lacks /v1.
    if (error.status_code, request.method) == (405, "POST"):
        raise unknown_route()
    return JSONResponse({"detail": error.detail}, error.status_code, error.headers)


def _keep_forgetting(memories: Memories) -> None:
    """Without this, an idle server would hold its last conversations for ever."""
    while True:
        time.sleep(_FORGETTING_SECONDS)
        memories.forget_old()


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except OverflowError:
        raise SettingsError("--port must be from 0 to 65535", code="bad-port") from None
    except OSError as error:
        raise JobError(
            "cannot listen on {host}:{port}: {reason}",
            code="cannot-listen",
            host=host,
            port=port,
            reason=error.strerror,
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    prepared: Prepared,
    host: str,
    port: int,
    names: list[str],
    upstream: Upstream | None,
    max_body_mb: int,
    floor: bool,
    say: Callable[[str], None],
    announce: Callable[[str], None] | None = None,
) -> None:
    """`announce` hears the page's address once it can be opened."""
    token = os.environ.get(_TOKEN_VARIABLE, "").strip()
    if not is_loopback(host) and len(token) < _SHORTEST_TOKEN:
        raise SettingsError(
            "listening beyond this machine needs a bearer token of {length} characters or more in "
            "{token_variable}",
            code="needs-server-token",
            length=_SHORTEST_TOKEN,
            token_variable=_TOKEN_VARIABLE,
        )
    Journal(prepared).check()
    with closing(Pool(default_jobs(), _FILE_SECONDS)) as pool, _listen(host, port) as listener:
        gateway = Gateway(upstream, prepared, pool) if upstream else None
        if gateway:
            threading.Thread(target=_keep_forgetting, args=(gateway.memories,), daemon=True).start()
        page = Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True))
        app = Starlette(
            routes=[*api_routes(prepared, pool, floor, max_body_mb), *gateway_routes(gateway, token), page],
            middleware=[
                Middleware(Guards, frozenset(map(str.lower, names)), token, max_body_mb, say),
                Middleware(StopOnDisconnect),
            ],
            exception_handlers={HTTPException: _on_http_error},
        )
        gc.freeze()  # or a collection walks the models now and then, in the middle of a request
        # A thread that masks then yields sooner, which keeps health checks and streams quick.
        sys.setswitchinterval(0.001)
        shown_host = f"[{host}]" if ":" in host else host
        address = f"http://{shown_host}:{listener.getsockname()[1]}"
        say(f"serving on {address}")
        if announce:
            announce(address)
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
