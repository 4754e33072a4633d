"""Recognizing a text is slow and the server stores nothing, so the page keeps the result, sealed.

The seal's signature ties it to one text, one set of settings and one running server. A changed seal is
worthless, so it is no way around the settings.
"""

import hmac
import json
import secrets

from pii_ingest.mask.masker import recognize
from pii_ingest.mask.records import Finding, Strength
from pii_ingest.mask.settings import Settings


class Seals:
    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)

    def _sealed(self, findings: str, text: str, settings: Settings) -> str:
        signed = "\0".join((findings, repr(settings), text)).encode("utf-8", "surrogatepass")
        return f"{hmac.digest(self._key, signed, 'sha256').hex()} {findings}"

    def recognized(self, text: str, settings: Settings, seal: str) -> tuple[list[Finding], str]:
        """The findings from `seal` if it fits, or else new ones; and the seal to send next time."""
        stored = seal.partition(" ")[2]
        if seal.isascii() and hmac.compare_digest(seal, self._sealed(stored, text, settings)):
            findings = [Finding(*fields) for fields in json.loads(stored)]
            return [one._replace(strength=Strength(one.strength)) for one in findings], seal
        findings = recognize(text, settings)
        return findings, self._sealed(json.dumps(findings, separators=(",", ":")), text, settings)
