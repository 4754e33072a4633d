"""Whether Ollama answers, looked up in the background so that a health check never waits for long."""

import asyncio
import time

from pii_ingest.mask.settings import Auditor
from pii_ingest.mask.verify.audit import is_available

_FRESH_SECONDS = 5
_WAIT_SECONDS = 0.2


class AuditorHealth:
    def __init__(self, auditor: Auditor) -> None:
        self._auditor = auditor
        self._probe: asyncio.Task[None] | None = None
        self._available: bool | None = None
        self._probed = float("-inf")

    async def _look(self) -> None:
        self._available = await asyncio.to_thread(is_available, self._auditor)
        self._probe, self._probed = None, time.monotonic()

    async def available(self) -> bool:
        if self._probe is None and time.monotonic() - self._probed > _FRESH_SECONDS:
            self._probe = asyncio.create_task(self._look())
            # The first answer has no earlier one to fall back on.
            await asyncio.wait([self._probe], timeout=None if self._available is None else _WAIT_SECONDS)
        return bool(self._available)
