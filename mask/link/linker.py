"""Mentions become entities. One value has one entity, and two people or firms never share one.

A text's parties are first told apart by that text alone, and only then looked up in the mapping. So
masking a text again changes nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import partial

from ..records import PART_RULE, Entry, Finding
from .entity import Entity, found_as, value_entry
from .facts import Facts
from .facts_in_text import facts_in
from .firm_names import by_firm
from .firms import Firms
from .gender import names_in
from .namesakes import Party, tell_apart
from .normal_forms import key_of
from .people import People
from .register import best_of, by_bearer
from .relations import RELATION, relation_of
from .split_names import with_whole_names


class Linker:
    """Remembers every entity of a mapping, so that it keeps its label from text to text."""

    def __init__(self, entries: dict[str, Entry]) -> None:
        """`entries` are by their label."""
        self._people, self._firms = People(), Firms()
        self._values: defaultdict[str, dict[str, Entity]] = defaultdict(dict)  # by type, then key
        # Another tool's keys are not ours. We make ours for a type when a text first needs them.
        self._unkeyed: defaultdict[str, list[Entity]] = defaultdict(list)
        for label, entry in entries.items():
            entity = Entity(entry, label)
            if entry.type == "ORG":
                self._firms.add(entity)
            elif entry.type != "PERSON":
                self._values[found_as(entry)].setdefault(entry.key, entity)
                self._unkeyed[found_as(entry)].append(entity)
            elif not entry.extra.get("part"):  # an older mapping's label for one cell of a name
                self._people.add(entity)

    def link(self, findings: list[Finding], text: str) -> list[Entity]:
        """An entity for each finding. Findings are in `text`'s offsets and carry their value."""
        findings = with_whole_names(text, findings)
        facts = facts_in(text, findings)
        linked: list[Entity | None] = [None] * len(findings)
        for link in (self._link_people, self._link_firms):
            for party, entity in link(text, findings, facts):
                for index in party.mentions:
                    linked[index] = entity
        return [entity or self._value(finding) for entity, finding in zip(linked, findings, strict=True)]

    def _link_people(
        self, text: str, findings: list[Finding], facts: dict[int, Facts]
    ) -> Iterator[tuple[Party, Entity]]:
        names = names_in(text, findings)
        parties = _parties(by_bearer(names), text, findings, facts, lambda index: names[index].key)
        best = [(best_of([names[index] for index in party.mentions]), party) for party in parties]
        for party, entity in zip(parties, self._people.link(best), strict=True):
            if any(findings[index].rule == PART_RULE for index in party.mentions):
                entity.entry.extra["split"] = True
            for index in party.mentions:
                if relation := relation_of(names[index], text, findings[index].start):
                    entity.entry.extra[RELATION] = relation
            yield party, entity

    def _link_firms(
        self, text: str, findings: list[Finding], facts: dict[int, Facts]
    ) -> Iterator[tuple[Party, Entity]]:
        groups = by_firm(text, {index: one for index, one in enumerate(findings) if one.type == "ORG"})
        parties = _parties(groups, text, findings, facts, lambda index: key_of("ORG", findings[index].value))
        mentioned = [([findings[index] for index in party.mentions], party) for party in parties]
        return zip(parties, self._firms.link(text, mentioned), strict=True)

    def _value(self, finding: Finding) -> Entity:
        entry, known = value_entry(finding.type, finding.value), self._values[finding.type]
        if entry.key not in known:
            for entity in self._unkeyed.pop(finding.type, ()):
                known.setdefault(key_of(finding.type, entity.entry.original), entity)
        return known.setdefault(entry.key, Entity(entry))


def _in_one_line(text: str, findings: list[Finding], left: int, right: int) -> bool:
    """The cells of a split name count as one line, wherever they stand."""
    one, other = findings[left], findings[right]
    is_one_name = one.rule == other.rule == PART_RULE and one.value is other.value
    return is_one_name or text.find("\n", one.end, other.start) < 0


def _parties(
    groups: list[list[int]],
    text: str,
    findings: list[Finding],
    facts: dict[int, Facts],
    spelling: Callable[[int], Hashable],
) -> list[Party]:
    in_one_line = partial(_in_one_line, text, findings)
    return [party for group in groups for party in tell_apart(group, facts, spelling, in_one_line)]
