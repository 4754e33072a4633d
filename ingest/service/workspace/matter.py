"""A matter is the documents that a user masks together, and their corrections. All of it is checked here."""

from collections.abc import Collection
from typing import Any

from pii_ingest.jobs.reviewing import Place
from pii_ingest.mask.corrected import HIDE, KEEP, RETYPE, Correction
from pii_ingest.mask.settings import OTHER

from ...errors import MALFORMED, RequestError
from ..bodies import Body, field
from .offsets import Offsets

_MERGE = "merge"


class Matter:
    def __init__(self, body: Body, types: Collection[str]) -> None:
        """`types` are those that a correction may give."""
        self._types = types
        self._corrections: list[tuple[Correction, list[Place]]] = []
        self.merges: list[tuple[Place, Place]] = []
        try:
            self.ids = [document["id"] for document in body["documents"]]
            self.texts: list[str] = [field(document, "text", str) for document in body["documents"]]
            self.seals: list[str] = [field(document, "seal", str, "") for document in body["documents"]]
            self.offsets = list(map(Offsets, self.texts))
            for correction in body.get("corrections", ()):
                self._add(correction)
        except MALFORMED:
            raise RequestError("the matter is damaged", 422, code="damaged-matter") from None

    def _place(self, sent: Any) -> Place:
        index = self.ids.index(sent["document"])
        start, end = (self.offsets[index].in_python(sent[edge]) for edge in ("start", "end"))
        if not (type(start) is type(end) is int and 0 <= start < end <= len(self.texts[index])):
            raise ValueError
        return Place(index, start, end)

    def _add(self, sent: Any) -> None:
        action, places = sent["action"], list(map(self._place, sent.get("places", ())))
        if action == _MERGE:
            one, other = places
            self.merges.append((one, other))
            return
        value, type_ = field(sent, "value", str), field(sent, "type", str, OTHER)
        if action not in (HIDE, KEEP, RETYPE) or type_ not in self._types or not any(map(str.isalnum, value)):
            raise ValueError
        if type_ in ("PERSON", "ORG") and not any(map(str.isalpha, value)):
            type_ = OTHER  # a number has no case forms to restore
        is_everywhere = field(sent, "everywhere", bool, False)
        self._corrections.append((Correction(action, value, type_, (), is_everywhere), places))

    @property
    def keeps_any(self) -> bool:
        return any(correction.action == KEEP for correction, _ in self._corrections)

    def corrections_of(self, index: int) -> list[Correction]:
        """All the corrections, each with only those of its places that are in this text."""
        return [
            correction._replace(places=tuple((one.start, one.end) for one in places if one.document == index))
            for correction, places in self._corrections
        ]
