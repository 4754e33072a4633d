"""Masking with a user's corrections: what to hide, keep or retype, at some places or everywhere."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from .find.overlaps import resolve
from .find.own.lists import ALWAYS_RULE
from .masker import Masker
from .reading import SourceReading
from .records import Entry, Finding, Span, Strength
from .russian.company_declension import in_dictionary_nominative
from .russian.letters import OPENING_QUOTES
from .settings import OTHER, Settings
from .text.shadow import Shadow
from .text.watchlist import Watchlist
from .verify.doubts import still_open

HIDE, KEEP, RETYPE = "hide", "keep", "retype"
HAND_RULE = "by-hand"
# Marks an entry whose value is hidden only while the choice that hid it stands.
REVOCABLE = "revocable"


class Correction(NamedTuple):
    """It applies at its `places` in one text, and if `is_everywhere`, to `value` in any case form."""

    action: str
    value: str
    type: str = OTHER
    places: tuple[Span, ...] = ()
    is_everywhere: bool = False


def _is_inside_any(spans: Sequence[Span]) -> Callable[[Finding], bool]:
    ordered = sorted(spans)
    starts, reach = [start for start, _ in ordered], list(accumulate((end for _, end in ordered), max))
    return lambda one: (index := bisect_right(starts, one.start)) > 0 and reach[index - 1] >= one.end


def _places_of(value: str, reading: SourceReading) -> list[Span]:
    watchlist: Watchlist[None] = Watchlist()
    watchlist.add_typed(value, None)
    hits = reading.collect(
        lambda passage: (Finding(hit.start, hit.end, OTHER, HAND_RULE) for hit in watchlist.search(passage))
    )
    return [(hit.start, hit.end) for hit in reading.in_source(hits)]


def _by_hand(span: Span, type_: str, value: str) -> Finding:
    """With no `value`, the place's own words are the value. A person's case is always read from those."""
    return Finding(*span, type_, HAND_RULE, Strength.GUESS, "" if type_ == "PERSON" else value)


def _with_value(finding: Finding, text: str) -> Finding:
    """A firm that the user selected in «у Лидера» is Лидер. One in quotes is in the nominative already."""
    value = finding.value or Shadow(text[finding.start : finding.end]).text
    is_quoted = text.endswith(OPENING_QUOTES, 0, finding.start)
    if (finding.type, finding.rule) == ("ORG", HAND_RULE) and not is_quoted:
        value = in_dictionary_nominative(value)
    return finding if value == finding.value else finding._replace(value=value)


def _marked_by_hand(finding: Finding) -> Finding:
    """A value from the always-mask list keeps its rule, so that `_after_keeping` leaves it hidden."""
    return finding if finding.rule == ALWAYS_RULE else finding._replace(rule=HAND_RULE)


def _after_hiding(
    findings: list[Finding], correction: Correction, elsewhere: list[Span], text: str
) -> list[Finding]:
    """What is hidden already keeps its type."""
    values = dict.fromkeys(correction.places, "") | dict.fromkeys(elsewhere, correction.value)
    marked = [_marked_by_hand(one) if (one.start, one.end) in values else one for one in findings]
    taken = {(one.start, one.end) for one in findings}
    added = [_by_hand(span, correction.type, value) for span, value in values.items() if span not in taken]
    return resolve(marked + added, text)


def _after_keeping(findings: list[Finding], correction: Correction, elsewhere: list[Span]) -> list[Finding]:
    """Hiding beats keeping: what the user hid comes back only at a place that they pointed at."""
    is_pointed_at, is_elsewhere = _is_inside_any(correction.places), _is_inside_any(elsewhere)
    return [
        one
        for one in findings
        if one.rule == ALWAYS_RULE
        or not (is_pointed_at(one) or (is_elsewhere(one) and one.rule != HAND_RULE))
    ]


def _after_retyping(findings: list[Finding], correction: Correction, elsewhere: list[Span]) -> list[Finding]:
    is_meant = _is_inside_any([*correction.places, *elsewhere])
    return [
        _by_hand((one.start, one.end), correction.type, correction.value)._replace(
            rule=_marked_by_hand(one).rule
        )
        if is_meant(one)
        else one
        for one in findings
    ]


class CorrectedMasker(Masker):
    """Follows `corrections`, in their order. They are set before each text, since places are a text's own."""

    corrections: Sequence[Correction] = ()
    _kept_values: frozenset[str] = frozenset()

    def _stays_hidden(self, entry: Entry) -> bool:
        return not entry.extra.get(REVOCABLE)

    def _mentions(self, text: str, recognized: list[Finding] | None) -> tuple[list[Finding], list[Finding]]:
        for correction in self.corrections:
            if correction.action == HIDE and correction.is_everywhere:
                self._known.learn(correction.type, correction.value)
            elif correction.action == KEEP:
                self._kept_values |= {
                    correction.value,
                    *(text[start:end] for start, end in correction.places),
                }
        findings, doubts = super()._mentions(text, recognized)
        if not self.corrections:
            return findings, doubts
        findings = self._corrected(text, findings)
        return findings, still_open(doubts, findings, text)

    def _corrected(self, text: str, findings: list[Finding]) -> list[Finding]:
        is_searched = any(correction.is_everywhere for correction in self.corrections)
        reading = SourceReading(text if is_searched else "", Settings(ner=False))
        for correction in self.corrections:
            elsewhere = _places_of(correction.value, reading) if correction.is_everywhere else []
            if not correction.places and not elsewhere:
                continue
            if correction.action == HIDE:
                findings = _after_hiding(findings, correction, elsewhere, text)
            elif correction.action == KEEP:
                findings = _after_keeping(findings, correction, elsewhere)
            else:
                findings = _after_retyping(findings, correction, elsewhere)
        return [_with_value(one, text) for one in findings]

    @contextmanager
    def _sparing_kept_values(self) -> Iterator[None]:
        """The checks read a finished text, where a kept value has no known place."""
        settings = self.settings
        self.settings = replace(settings, never_mask=(*settings.never_mask, *sorted(self._kept_values)))
        try:
            yield
        finally:
            self.settings = settings

    def survivors(self, masked: str) -> list[Finding]:
        with self._sparing_kept_values():
            return super().survivors(masked)

    def _audit(self, masked: str) -> list[Finding]:
        with self._sparing_kept_values():
            return super()._audit(masked)
