"""What every request passes first: Host, Origin, token and size. It also keeps tracebacks out of logs."""

import hmac
import ipaddress
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pii_ingest.extract import ExtractError
from pii_ingest.extract.records import MEGABYTE
from pii_ingest.jobs.errors import JobError, describe
from pii_ingest.jobs.prepared import is_loopback
from pii_ingest.mask.errors import AuditError, MaskError

from ..errors import RequestError
from .gateway_routes import GATEWAY_PREFIXES, dialect_of

_TOKEN_HEADER = "x-pii-ingest-token"
_CONTENT_POLICY = (
    b"default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"content-security-policy", _CONTENT_POLICY),
    (b"referrer-policy", b"no-referrer"),
    (b"x-content-type-options", b"nosniff"),
]


def _status(error: Exception) -> int:
    if isinstance(error, RequestError):
        return error.status
    if isinstance(error, AuditError) or describe(error).code == "unwritable-journal":
        return 503
    return 422 if isinstance(error, MaskError | ExtractError | JobError | RecursionError) else 500


def _is_address(host: str) -> bool:
    try:
        return bool(ipaddress.ip_address(host))
    except ValueError:
        return False


@dataclass(frozen=True)
class Guards:
    app: ASGIApp
    host_names: frozenset[str]  # those that are ours, besides loopback
    token: str
    max_body_mb: int
    log: Callable[[str], None]

    def _is_our_host(self, header: str) -> bool:
        try:
            host = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        # A page on another site can make its own name point here, but cannot use a bare address.
        return is_loopback(host) or host in self.host_names or (bool(self.token) and _is_address(host))

    def _has_token(self, headers: Headers) -> bool:
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        # Anthropic's and Azure's clients send their key in a header of their own.
        given = [headers.get(name, "") for name in (_TOKEN_HEADER, "x-api-key", "api-key")]
        given.append(bearer.strip() if scheme.lower() == "bearer" else "")
        return any(hmac.compare_digest(one.encode(), self.token.encode()) for one in given)

    def _check(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        if not self._is_our_host(headers.get("host", "")):
            raise RequestError(
                "a foreign Host; if it is this server's name, start it with --allow-host",
                403,
                code="foreign-host",
            )
        if "origin" in headers and headers["origin"].partition("://")[2] != headers["host"]:
            raise RequestError("a foreign Origin", 403, code="foreign-origin")
        # The page and the health check hold no data, and a browser cannot send a token to load them.
        is_open = scope["method"] in ("GET", "HEAD") and not scope["path"].startswith(GATEWAY_PREFIXES)
        if self.token and not is_open and not self._has_token(headers):
            raise RequestError("a bearer token is needed", 401, code="needs-token")
        self._check_size(int(headers.get("content-length", 0)))

    def _check_size(self, size: int) -> None:
        if size > self.max_body_mb * MEGABYTE:
            raise RequestError(
                "the body is over {max_body_mb} MB", 413, code="body-too-large", max_body_mb=self.max_body_mb
            )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received, started = 0, False

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            self._check_size(received)
            return message

        async def send_with_safety_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, message["headers"] = True, [*message["headers"], *_HEADERS]
            await send(message)

        try:
            self._check(scope)
            await self.app(scope, receive_within_limit, send_with_safety_headers)
        except ClientDisconnect:
            pass  # nobody is left to answer
        except Exception as error:
            status, cause = _status(error), describe(error)
            if status == 500:
                self.log(f"a request failed: {cause}")
            if not started:
                challenge = {"www-authenticate": "Bearer"} if status == 401 else None
                body = dialect_of(scope["path"], Headers(scope=scope)).error_body(cause, status)
                await JSONResponse(body, status, challenge)(scope, receive, send_with_safety_headers)
