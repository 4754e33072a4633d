"""The gateway's routes, and what of a client's headers and query goes upstream."""

import os
import re
from collections.abc import Awaitable, Callable

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from ..errors import RequestError
from ..gateway.dialects import CHAT, DIALECTS, MESSAGES
from ..gateway.dialects.base import Dialect
from ..gateway.memory import digest_of
from ..gateway.relay import Call, Gateway
from .bodies import json_body

_UPSTREAM_KEY_VARIABLE = "PII_INGEST_UPSTREAM_KEY"
_KEY_HEADERS = ("authorization", "x-api-key", "api-key")
# Azure's own client goes to /openai/.
GATEWAY_PREFIXES = ("/v1/", "/openai/")
_PATH = re.compile(
    r"/v1/(?P<route>.*?)/?|/openai/(?:v1/|deployments/\w[\w.-]*/)?(?P<azure_route>.*)", re.ASCII
)
# Yandex logs every request that lacks x-data-logging-enabled.
_PROVIDER_HEADERS = ("x-data-logging-enabled", "x-folder-id")
_QUERY = {"api-version": re.compile(r"[a-z\d-]{1,30}", re.ASCII), "beta": re.compile("true|false")}
_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]


def dialect_of(path: str, headers: Headers) -> Dialect:
    """The dialect in which a client expects an error, on any route."""
    return MESSAGES if path.startswith("/v1/messages") or "anthropic-version" in headers else CHAT


def unknown_route() -> RequestError:
    return RequestError(
        "no such route; the gateway has GET /v1/models, and POST {routes}",
        404,
        code="unknown-route",
        routes=", ".join(f"/v1/{route}" for route in DIALECTS),
    )


def _headers(given: Headers, dialect: Dialect, also_passed: tuple[str, ...], token: str) -> dict[str, str]:
    names = (*_KEY_HEADERS, *_PROVIDER_HEADERS, *dialect.headers, *also_passed)
    headers = {name: ",".join(given.getlist(name)) for name in names if given.get(name)}
    if not all(map(str.isascii, headers.values())):
        raise RequestError("a header for the upstream must be in ASCII", code="header-not-ascii")
    if key := os.environ.get(_UPSTREAM_KEY_VARIABLE, "").strip():
        for name in {"authorization", dialect.key_header, *headers.keys() & _KEY_HEADERS}:
            headers[name] = f"Bearer {key}" if name == "authorization" else key
    # Our own token goes no further.
    return {name: value for name, value in headers.items() if not token or token not in value}


def _call(request: Request, route: str, dialect: Dialect, gateway: Gateway, token: str) -> Call:
    given = request.query_params
    return Call(
        dialect,
        route,
        _headers(request.headers, dialect, gateway.upstream.passed_headers, token),
        {name: given[name] for name, form in _QUERY.items() if form.fullmatch(given.get(name, ""))},
        caller=digest_of(*(request.headers.get(name, "") for name in _KEY_HEADERS)),
    )


def _endpoint(gateway: Gateway | None, token: str) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        if gateway is None:
            raise RequestError(
                "the gateway is off; start the server with --upstream URL", 404, code="gateway-off"
            )
        if not (path := _PATH.fullmatch(request.scope["path"])):
            raise unknown_route()
        name = path["route"] or path["azure_route"]
        route = path["route"] or path[0]
        if (request.method, name) == ("GET", "models"):
            return await gateway.models(
                _call(request, route, dialect_of(path[0], request.headers), gateway, token)
            )
        if request.method != "POST" or name not in DIALECTS:
            raise unknown_route()
        call = _call(request, route, DIALECTS[name], gateway, token)
        return await gateway.forward(json_body(request), call)

    return endpoint


def gateway_routes(gateway: Gateway | None, token: str) -> list[BaseRoute]:
    return [
        Route(prefix + "{rest:path}", _endpoint(gateway, token), methods=_METHODS)
        for prefix in GATEWAY_PREFIXES
    ]
