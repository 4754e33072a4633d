"""The one address that masked requests go to."""

import re
from collections.abc import Sequence
from urllib.parse import parse_qsl, urlsplit

import httpx

from pii_ingest.jobs.prepared import is_loopback
from pii_ingest.jobs.version import VERSION
from pii_ingest.mask.errors import SettingsError

from ..errors import RequestError

_TIMEOUT = httpx.Timeout(600, connect=15)
_HEADERS = {"content-type": "application/json", "user-agent": f"pii-ingest/{VERSION}"}
_ROUTE = re.compile(r"/(?:chat/completions|messages|responses|embeddings)$")
_HEADER = re.compile(r"(?P<name>[\w-]+)(?::[ \t]*(?P<value>[!-~][ -~]*))?", re.ASCII)
_TRANSPORT_HEADERS = ("host", "content-length", "transfer-encoding", "connection")


def _base_url(given: str) -> str:
    try:
        address = urlsplit(given)
        query = dict(parse_qsl(address.query, keep_blank_values=True))
        extras = bool(query.keys() - {"api-version"} or address.fragment or "@" in address.netloc)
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
    path = _ROUTE.sub("", address.path.rstrip("/")) if address.path.strip("/") else "/v1"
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


def _headers(given: Sequence[str]) -> dict[str, str | None]:
    """None stands for a header that has a name alone."""
    headers = {}
    for line in given:
        header = _HEADER.fullmatch(line.strip())
        if not header or header["name"].lower() in _TRANSPORT_HEADERS:
            raise SettingsError(
                "--upstream-header must be 'NAME: VALUE' or NAME, in ASCII, and not one of {names}",
                code="bad-upstream-header",
                names=", ".join(_TRANSPORT_HEADERS),
            )
        headers[header["name"].lower()] = header["value"]
    return headers


def _proxy(given: str) -> httpx.Proxy:
    try:
        proxy = httpx.Proxy(given)
        if proxy.url.scheme in ("http", "https") and proxy.url.host:
            return proxy
    except (ValueError, httpx.InvalidURL):
        pass
    raise SettingsError("--upstream-proxy must be a URL such as http://proxy:3128", code="bad-proxy")


class Upstream:
    """Sends on a bare transport: no redirect, no retry, no cookie kept, and no proxy but the one named."""

    def __init__(self, base_url: str, headers: Sequence[str] = (), proxy: str | None = None) -> None:
        """A header is "NAME: VALUE" to add one, or a name alone to pass a client's on."""
        self._base_url = _base_url(base_url)
        address, named = urlsplit(base_url), _headers(headers)
        self._query = dict(parse_qsl(address.query))
        self._headers = {name: value for name, value in named.items() if value}
        self._transport = httpx.AsyncHTTPTransport(
            limits=httpx.Limits(max_connections=None), proxy=_proxy(proxy) if proxy else None
        )
        self.passed_headers = tuple(name for name, value in named.items() if not value)
        self.origin = f"{address.scheme}://{address.netloc}"

    def _url(self, route: str) -> str:
        if not route.startswith("/openai/"):
            return f"{self._base_url}/{route}"
        # Azure's own client writes the whole path, with the deployment's name in it.
        path = f"{self._base_url.removeprefix(self.origin).removesuffix('/v1')}/"
        return self.origin + path.partition("/openai/")[0].rstrip("/") + route

    async def send(
        self, route: str, headers: dict[str, str], body: bytes = b"", query: dict[str, str] | None = None
    ) -> httpx.Response:
        """A POST, or a GET if there is no body. The caller reads the response, and closes it."""
        request = httpx.Request(
            "POST" if body else "GET",
            self._url(route),
            params=(query or {}) | self._query or None,
            content=body,
            headers=_HEADERS | headers | self._headers,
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
