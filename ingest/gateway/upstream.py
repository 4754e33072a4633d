"""The one address that masked requests go to."""

from urllib.parse import urlsplit

import httpx

from pii_ingest.jobs.prepared import is_loopback
from pii_ingest.jobs.version import VERSION
from pii_ingest.mask.errors import SettingsError

from ..errors import RequestError

_TIMEOUT = httpx.Timeout(600, connect=15)
_HEADERS = {"content-type": "application/json", "user-agent": f"pii-ingest/{VERSION}"}


def _base_url(given: str) -> str:
    try:
        address = urlsplit(given)
        extras = address.query or address.fragment or address.username
        valid = address.scheme in ("http", "https") and address.hostname and address.port != 0 and not extras
        httpx.URL(given)
    except (ValueError, httpx.InvalidURL):
        valid = False
    if not valid:
        raise SettingsError(
            "--upstream must be a base URL such as https://api.example.com/v1", code="bad-upstream"
        )
    if address.scheme == "http" and not is_loopback(address.hostname):
        raise SettingsError(
            "--upstream must use https, unless it is on this machine", code="upstream-not-https"
        )
    path = address.path.rstrip("/").removesuffix("/chat/completions") if address.path.strip("/") else "/v1"
    return f"{address.scheme}://{address.netloc}{path}"


def _unreachable(error: httpx.HTTPError) -> RequestError:
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return RequestError(
            "the upstream's certificate is not trusted; name its issuer in SSL_CERT_FILE",
            502,
            code="untrusted-upstream",
        )
    status = 504 if isinstance(error, httpx.TimeoutException) else 502
    return RequestError(
        "cannot reach the upstream ({kind})", status, code="no-upstream", kind=type(error).__name__
    )


class Upstream:
    """Sends on a bare transport: no proxy, no redirect, no retry, and no cookie kept for the next caller."""

    def __init__(self, base_url: str) -> None:
        self._base_url = _base_url(base_url)
        self._transport = httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=None))

    async def send(
        self, method: str, route: str, headers: dict[str, str], body: bytes = b""
    ) -> httpx.Response:
        """The caller reads the response, and closes it."""
        request = httpx.Request(
            method,
            f"{self._base_url}/{route}",
            content=body,
            headers=headers | _HEADERS,
            extensions={"timeout": _TIMEOUT.as_dict()},
        )
        try:
            return await self._transport.handle_async_request(request)
        except httpx.HTTPError as error:
            raise _unreachable(error) from None

    async def close(self) -> None:
        await self._transport.aclose()


async def content_of(response: httpx.Response) -> bytes:
    try:
        return await response.aread()
    except httpx.HTTPError as error:
        raise _unreachable(error) from None
    finally:
        await response.aclose()
