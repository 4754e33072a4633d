"""Runs the stages in the order of their folders: text, find, models, link, labels, verify."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from .errors import LeakError
from .find import find
from .find.file_names import find_in_headings
from .find.overlaps import resolve
from .find.own.lists import lists_for
from .find.own.rules import find_own
from .find.registers import settle_columns, without_hidden_cells
from .labels.labeller import Labeller
from .labels.mapping import Mapping
from .labels.syntax import is_keyed
from .link.join import join_names
from .link.known import Known
from .link.linker import Linker
from .reading import SourceReading
from .records import PART_RULE, Doubt, Entry, Finding, Replacement, Strength, apply
from .settings import Settings
from .text.markup import spelt_for_their_places
from .text.passage import Passage
from .text.shadow import Shadow
from .verify.doubts import distinct_doubts, find_doubts, still_open

_GATE_ROUNDS = 3


@dataclass(frozen=True, repr=False)
class Masked:
    text: str
    # One of each for every mention, in order, by offsets into the source.
    findings: list[Finding]
    replacements: list[Replacement]
    doubts: tuple[Doubt, ...] = ()  # the likeliest first


def _recognize(reading: SourceReading, settings: Settings) -> list[Finding]:
    lists = lists_for(settings)

    def findings(passage: Passage) -> list[Finding]:
        settled, rest = settle_columns(passage, settings)
        found = [*find_own(passage, settings), *find(rest, settings)]
        if settings.ner:
            from .models.tagger import reviewed  # loads NumPy and the weights

            found = reviewed(rest, found, settings)
        found += [*settled, *find_in_headings(passage), *lists.find(passage)]
        return [*found, *find_doubts(rest, found, settings)]

    sure, doubts = _apart(reading.collect(findings))
    return resolve(sure, reading.text) + doubts


def _apart(recognized: list[Finding]) -> tuple[list[Finding], list[Finding]]:
    """What is hidden, and the doubts."""
    doubts = [finding for finding in recognized if finding.strength is Strength.DOUBT]
    return [finding for finding in recognized if finding.strength], doubts


def recognize(text: str, settings: Settings) -> list[Finding]:
    """The costly part, which needs no mapping: findings, and then doubts. `Masker.mask` takes its result."""
    return _recognize(SourceReading(text, settings), settings)


class Masker:
    """Masks any number of texts under one mapping, which it continues in place."""

    def __init__(
        self, settings: Settings, mapping: Mapping | None = None, label_key: bytes | None = None
    ) -> None:
        self.settings = settings
        self.mapping = Mapping() if mapping is None else mapping
        # A numbered label still restores, but a key promises the same label in every file.
        labels = self.mapping.labels.items()
        self._linker = Linker({label: entry for label, entry in labels if not label_key or is_keyed(label)})
        self._labeller = Labeller(self.mapping, label_key)
        self._known = Known(filter(self._stays_hidden, self.mapping.labels.values()))

    def _stays_hidden(self, entry: Entry) -> bool:
        """Whether a value of the mapping is hidden in every later text. A user's corrections may say no."""
        return True

    def learn(self, text: str, recognized: list[Finding] | None = None) -> list[Finding]:
        """Looks at a text ahead of masking, so that its values are hidden in earlier texts too."""
        self._labeller.reserve(text)
        reading = SourceReading(text, self.settings)
        if recognized is None:
            recognized = _recognize(reading, self.settings)
        self._learn(_apart(recognized)[0], reading)
        return recognized

    def _learn(self, findings: list[Finding], reading: SourceReading) -> None:
        for finding in findings:
            typed = reading.typed(finding.start, finding.end)
            self._known.learn(finding.type, typed if finding.rule == PART_RULE else finding.value or typed)

    def _with_other_mentions(self, reading: SourceReading, findings: list[Finding]) -> list[Finding]:
        """Takes and gives resolved findings."""
        self._learn(findings, reading)
        starts = [finding.start for finding in findings]

        def other_mentions(passage: Passage) -> Iterator[Finding]:
            inside = (bisect_left(starts, passage.offset + at) for at in (0, len(passage.text)))
            for mention in self._known.mentions(without_hidden_cells(passage, findings[slice(*inside)])):
                start, end = mention.start + passage.offset, mention.end + passage.offset
                found = findings[bisect_right(starts, start) - 1]
                if not found.start <= start < end <= found.end:
                    yield mention
                elif (found.start, found.end) == (start, end) and mention.strength > found.strength:
                    yield mention._replace(rule=found.rule) if mention.type == found.type else mention

        others = reading.collect(other_mentions if findings else self._known.mentions)
        return join_names(resolve(findings + others, reading.text), reading.text)

    def _mentions(self, text: str, recognized: list[Finding] | None) -> tuple[list[Finding], list[Finding]]:
        """What to hide, and the doubts that stay."""
        reading = SourceReading(text, self.settings)
        findings, doubts = _apart(_recognize(reading, self.settings) if recognized is None else recognized)
        findings = self._with_other_mentions(reading, findings)
        doubts = still_open(doubts, findings, reading.text)
        if doubts and self.settings.cautious:
            findings, doubts = self._with_other_mentions(reading, sorted(findings + doubts)), []
        return reading.in_source(findings), reading.in_source(doubts)

    def mask(self, text: str, recognized: list[Finding] | None = None) -> Masked:
        self._labeller.reserve(text)
        findings, doubts = self._mentions(text, recognized)
        masked = self._replace(text, findings)
        if self.settings.auditor:
            masked = self._add(text, masked, self._audit(masked.text))
        for _ in range(_GATE_ROUNDS):
            if not (survivors := self.survivors(masked.text)):
                self._labeller.record_spellings(text, masked.text, masked.replacements)
                return replace(masked, doubts=distinct_doubts(still_open(doubts, masked.findings, text)))
            masked = self._add(text, masked, survivors)
        raise _leak_error(masked.text, survivors)

    def survivors(self, masked: str) -> list[Finding]:
        """The leak gate: known values that a finished text still shows, by offsets into it."""
        reading = SourceReading(masked, self.settings)
        found = reading.collect(lambda passage: self._known.mentions(passage, only_distinctive=True))
        return [f._replace(rule="leak-gate") for f in reading.in_source(resolve(found, reading.text))]

    def _audit(self, masked: str) -> list[Finding]:
        from .verify.audit import audit  # only an audited run pays for an HTTP client

        assert self.settings.auditor
        reading = SourceReading(masked, self.settings)
        proposed = audit(masked, self.settings.auditor)
        found = resolve(reading.collect(lambda passage: _literally(passage, proposed)), reading.text)
        return reading.in_source(self._with_other_mentions(reading, found))

    def _replace(self, text: str, findings: list[Finding]) -> Masked:
        replacements = self._labeller.replacements(text, findings, self._linker.link(findings, text))
        replacements = spelt_for_their_places(text, replacements)
        return Masked(apply(text, replacements), findings, replacements)

    def _add(self, text: str, masked: Masked, late: list[Finding]) -> Masked:
        """Masks again with more findings, which come by offsets into the masked text."""
        shifts = list(accumulate((len(r.text) - (r.end - r.start) for r in masked.replacements), initial=0))
        label_ends = [r.end + shift for r, shift in zip(masked.replacements, shifts[1:], strict=True)]
        moved = []
        for finding in late:
            shift = shifts[bisect_right(label_ends, finding.start)]
            moved.append(finding.moved(-shift))
        return self._replace(text, sorted(masked.findings + moved)) if moved else masked


def _literally(passage: Passage, proposed: dict[str, str]) -> Iterator[Finding]:
    for value, type_ in proposed.items():
        for match in re.finditer(rf"(?<![^\W_]){re.escape(Shadow(value).text)}(?![^\W_])", passage.text):
            yield Finding(*match.span(), type_, "audit")


def _leak_error(text: str, survivors: list[Finding]) -> LeakError:
    line = text.count("\n", 0, survivors[0].start) + 1
    return LeakError(
        "the leak gate found a {type} value that is still in clear (line {line})",
        code="leak-in-text",
        type=survivors[0].type,
        line=line,
    )
