"""What the model wrote, found by the restored text that a client sends back in its history.

Masking that text again would not always give the model's own words: it may have misspelt a label, or made
up a name. A provider rejects signed thinking that differs by one letter.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.labels.syntax import sightings

from .memory import Memory, digest_of


class Written(NamedTuple):
    text: str
    meaning: str  # a digest of the values that its labels stood for


def _meaning(text: str, mapping: Mapping) -> str:
    entries = (mapping.labels.get(seen.label) for seen in sightings(text))
    return digest_of(*(entry.key if entry else "" for entry in entries))


@dataclass(frozen=True)
class ModelWords:
    memory: Memory[Written]
    answered: str  # a digest of the caller, and of the turn that the model answered

    def _key(self, restored: str) -> str:
        # A client may trim a text, and lay JSON out in its own way.
        if (restored := restored.strip()).startswith(("{", "[")):
            with suppress(ValueError):
                restored = json.dumps(json.loads(restored), sort_keys=True)
        return digest_of(self.answered, restored)

    def remember(self, written: str, restored: str, mapping: Mapping) -> None:
        self.memory.put(self._key(restored), Written(written, _meaning(written, mapping)), 2 * len(written))

    def recall(self, restored: str, mapping: Mapping) -> str | None:
        """None also if its labels mean something else now, as when the client has cut the history."""
        found = self.memory.get(self._key(restored))
        return found.text if found and found.meaning == _meaning(found.text, mapping) else None
