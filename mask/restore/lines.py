"""Restores a line that the mapping does not know as it stands: an edited one, or a model's own."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from ..labels.mapping import Mapping
from ..labels.surroundings import Line, has_more_than_labels, likeliest_mention, mentions_of
from ..labels.syntax import Sighting, sightings
from ..link.entity import POSTCODE
from ..records import Entry
from ..settings import OTHER, TYPES
from . import firms, people
from .escaping import Value
from .greetings import greeting
from .prepositions import fitted_preposition

UNKNOWN = "[unknown value]"
# How many characters grammar reads around a name. A stream holds that much back.
REACH_BEFORE, REACH_AFTER = 250, 120
_BETWEEN_CELLS = re.compile(r'[ "]{0,2}[|;,\t][ "]{0,2}')


def _repeats(line: str, found: list[Sighting]) -> Iterator[list[Sighting]]:
    """The labels in runs: one label repeated side by side, or in neighbouring cells."""
    run: list[Sighting] = []
    for sighting in found:
        gap = line[run[-1].end : sighting.start] if run and run[-1].label == sighting.label else ""
        if run and gap != " " and not _BETWEEN_CELLS.fullmatch(gap):
            yield run
            run = []
        run.append(sighting)
    if run:
        yield run


@dataclass(frozen=True)
class LineRestorer:
    mapping: Mapping
    inflect: bool = True
    # A mention keeps its spelling if its surroundings are more like its old ones than this.
    likeness: float = 1.0
    # Whether the text has fields or columns for the parts of a name.
    asks_for_parts: bool = False

    def values(self, line: Line) -> list[Value]:
        values: list[Value] = []
        seen: Counter[str] = Counter()
        for run in _repeats(line.text, list(sightings(line.text))):
            if entry := self.mapping.labels.get(run[0].label):
                values += self._run(entry, line, run, seen[run[0].label])
                seen[run[0].label] += len(run)
            else:
                values += [Value(one.start, one.end, UNKNOWN) for one in run if self._is_made_up(one)]
        return values

    def _is_made_up(self, sighting: Sighting) -> bool:
        """Whether an unknown label is one that a model invented, and not a template's own."""
        known_type = sighting.type in (*TYPES, OTHER, POSTCODE) or sighting.type in self.mapping.counters
        return sighting.braced and known_type and sighting.label not in self.mapping.verbatim

    def _run(self, entry: Entry, line: Line, run: list[Sighting], repeat: int) -> list[Value]:
        kept = [self._kept(entry, line, one, repeat + index) for index, one in enumerate(run)]
        # Each cell of a name that is split over columns has the person's label.
        if len(run) > 1 and entry.extra.get("split") and not all(kept):
            if line.text[run[0].end : run[1].start] == " ":
                return self._written(entry, line, run[0].start, run[-1].end)
            name = people.nominative(entry)
            if len(run) == len(name.pieces) and not self.asks_for_parts:
                parts = zip(run, name.pieces, strict=True)
                return [Value(one.start, one.end, name.spelt(piece.part)) for one, piece in parts]
        return [
            value
            for one, old in zip(run, kept, strict=True)
            for value in ([old] if old else self._written(entry, line, one.start, one.end))
        ]

    def _kept(self, entry: Entry, line: Line, sighting: Sighting, repeat: int) -> Value | None:
        """The mention's own spelling, if this is an edit of the line that it stood in."""
        start, end = sighting.start, sighting.end
        if not mentions_of(entry) or self.likeness >= 1 or not has_more_than_labels(line.text):
            return None
        share, same_case, spelling = likeliest_mention(entry, line.marks(start, end, repeat))
        if share <= self.likeness or (entry.type == "ORG" and not same_case):
            return None
        if entry.type == "PERSON" and not same_case and self.inflect:
            spelling = people.respelt(entry, spelling, *_around(line, start, end))
        return Value(start, end, _before_dot(spelling, line, end), as_in_source=True)

    def _written(self, entry: Entry, line: Line, start: int, end: int) -> list[Value]:
        before, after = _around(line, start, end)
        if entry.type == "ORG":
            firm = firms.in_sentence(entry, before, after, self.inflect)
            return self._with_preposition(line, start, end, firm)
        if entry.type != "PERSON":
            return [Value(start, end, entry.original)]
        if self.asks_for_parts and (part := people.part_asked_for(entry, line, start)):
            return [Value(start, end, part)]
        if self.inflect and (greeted := greeting(people.nominative(entry), line.text, start, end)):
            name = Value(start, end, _before_dot(greeted.name, line, end))
            return [*(Value(*word) for word in greeted.agreed), name]
        above = tuple(text[:REACH_BEFORE] for text in line.above)
        spelt = people.in_sentence(entry, before, after, above, self.inflect)
        return self._with_preposition(line, start, end, _before_dot(spelt, line, end))

    def _with_preposition(self, line: Line, start: int, end: int, name: str) -> list[Value]:
        fitted = fitted_preposition(line.text, start, name) if self.inflect else None
        return [Value(*fitted), Value(start, end, name)] if fitted else [Value(start, end, name)]


def _around(line: Line, start: int, end: int) -> tuple[str, str]:
    return line.text[max(0, start - REACH_BEFORE) : start], line.text[end : end + REACH_AFTER]


def _before_dot(name: str, line: Line, end: int) -> str:
    """The dot of an initial also ends its sentence."""
    return name.removesuffix(".") if line.text.startswith(".", end) else name
