"""A matter: several texts under one mapping, masked again after each of a user's corrections."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pii_ingest.mask.corrected import HAND_RULE, REVOCABLE, CorrectedMasker, Correction
from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.labels.syntax import sightings
from pii_ingest.mask.records import Finding

from .masking import Masking, Outcome
from .prepared import Choice, Prepared


@dataclass(frozen=True, repr=False)
class Document:
    text: str
    recognized: list[Finding]
    corrections: Sequence[Correction]


class Place(NamedTuple):
    document: int  # its index
    start: int
    end: int


class Reviewing(Masking):
    """Any correction can be taken back, and every label that the mapping came with still restores."""

    _masker_class = CorrectedMasker
    _masker: CorrectedMasker

    def __init__(self, prepared: Prepared, mapping: Mapping, choose: Callable[[str], Choice]) -> None:
        # Earlier merges are undone. `mask_all` makes again those that the user has not taken back.
        for entry in mapping.labels.values():
            entry.extra.pop("same_as", None)
        super().__init__(prepared, mapping, choose)
        self._earlier_labels = set(mapping.labels)

    def mask_all(
        self, documents: Sequence[Document], merges: Sequence[tuple[Place, Place]]
    ) -> list[Outcome | LeakError]:
        """A document that the leak gate stops does not stop the others."""
        for later in documents[1:]:  # so that its values are hidden in the earlier ones too
            self._masker.learn(later.text, later.recognized)
        outcomes = list(map(self._mask_one, documents))
        retired: set[str] = set()
        for places in merges:
            one, other = (self._label_at(place, outcomes[place.document]) for place in places)
            if one and other and self.mapping.labels[one].type == self.mapping.labels[other].type:
                retired |= {one, other} - {self.merge(one, other)}
        return [
            outcome
            if not retired or retired.isdisjoint(self.labels_in(outcome))
            else self._mask_one(document)
            for document, outcome in zip(documents, outcomes, strict=True)
        ]

    def labels_in(self, outcome: Outcome | LeakError) -> list[str]:
        """One for each mention. In JSON or XML a label may be written in quotes, or without its braces."""
        written = [one.text for one in outcome.masked.replacements] if isinstance(outcome, Outcome) else []
        return [text if text in self.mapping.labels else next(sightings(text)).label for text in written]

    def _label_at(self, place: Place, outcome: Outcome | LeakError) -> str | None:
        if isinstance(outcome, LeakError):
            return None
        mentions = zip(outcome.masked.replacements, self.labels_in(outcome), strict=True)
        return next(
            (label for one, label in mentions if one.start < place.end and place.start < one.end), None
        )

    def _mask_one(self, document: Document) -> Outcome | LeakError:
        self._masker.corrections = document.corrections
        try:
            outcome = self.mask(document.text, document.recognized, legend=False)
        except LeakError as error:
            return error
        for finding, label in zip(outcome.masked.findings, self.labels_in(outcome), strict=True):
            is_by_choice = finding.rule == HAND_RULE or outcome.choice.settings.cautious
            if is_by_choice and label not in self._earlier_labels:
                self.mapping.labels[label].extra[REVOCABLE] = True
        return outcome
