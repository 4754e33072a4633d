"""The one address that masked requests go to."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx

from pii_ingest.jobs.prepared import is_loopback
from pii_ingest.mask.errors import SettingsError

_TIMEOUT = httpx.Timeout(600, connect=15)


@dataclass(frozen=True)
class Upstream:
    base_url: str

    def __post_init__(self) -> None:
        try:
            address = urlsplit(self.base_url)
            valid = address.hostname and address.port != 0 and not address.query and not address.username
        except ValueError:
            valid = False
        if not valid or address.scheme not in ("http", "https"):
            raise SettingsError("--upstream must be a base URL such as https://api.example.com/v1")
        if address.scheme == "http" and not is_loopback(address.hostname):
            raise SettingsError("--upstream must use https, unless it is on this machine")

    @property
    def url(self) -> str:
        base = self.base_url.rstrip("/").removesuffix("/chat/completions")
        return f"{base}{'' if urlsplit(base).path else '/v1'}/chat/completions"

    @property
    def client_settings(self) -> dict[str, Any]:
        # A proxy or a redirect would be a second address. SSL_CERT_FILE is still honoured.
        verify = self.url.startswith("https") and httpx.create_ssl_context()
        return {"timeout": _TIMEOUT, "follow_redirects": False, "trust_env": False, "verify": verify}
