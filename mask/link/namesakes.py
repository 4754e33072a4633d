"""Tells apart those who share a name, by their facts: first in one text, then against the mapping."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field

from .entity import Entity
from .facts import Facts, confirm, conflict, facts_of

# With more namesakes than this a mention is ambiguous anyway, and linking stays linear.
MOST_NAMESAKES = 40


@dataclass(slots=True, eq=False)
class Party:
    """One person or firm of one text."""

    mentions: list[int]  # indexes of findings, in order
    facts: Facts = field(default_factory=dict)
    has_namesakes: bool = False


def _by_facts(mentions: list[int], facts: dict[int, Facts]) -> list[Party]:
    """The parties that facts show. A mention that could be of several is in none."""
    parties: list[Party] = []
    by_fact: dict[tuple[str, str], Party] = {}
    for index in sorted(facts.keys() & mentions, key=lambda index: (-len(facts[index]), index)):
        own = facts[index]
        sharing = [by_fact[fact] for fact in own.items() if fact in by_fact]
        fitting = [party for party in sharing if confirm(own, party.facts)][:1] or [
            party for party in parties[: MOST_NAMESAKES + 1] if not conflict(own, party.facts)
        ]
        if len(fitting) > 1:
            continue
        if not fitting:
            parties.append(Party([]))
        party = (fitting or parties)[-1]
        party.mentions.append(index)
        party.facts = own | party.facts
        by_fact.update(dict.fromkeys(own.items(), party))
    return parties


def tell_apart(
    mentions: list[int],
    facts: dict[int, Facts],
    spelling: Callable[[int], Hashable],
    in_one_line: Callable[[int, int], bool],
) -> list[Party]:
    """Splits the mentions of one name. A mention that could be of either party goes to neither."""
    if len(mentions) == 1:
        return [Party(mentions, facts.get(mentions[0], {}))]
    parties = _by_facts(mentions, facts)
    if len(parties) < 2:
        return [Party(mentions, parties[0].facts if parties else {})]
    party_of = {index: party for party in parties for index in party.mentions}
    spelt_so: dict[Hashable, set[Party]] = {}
    for index, party in party_of.items():
        spelt_so.setdefault(spelling(index), set()).add(party)
    doubtful: dict[frozenset[tuple[str, str]], Party] = {}
    in_line: set[Party] = set()
    for previous, index in zip([None, *mentions], mentions, strict=False):
        if previous is not None and not in_one_line(previous, index):
            in_line = set()
        if index not in party_of:
            own, alike = facts.get(index, {}), spelt_so.get(spelling(index), set())
            # Смирнов Артём is the one who was called so, or else the only one that the paragraph is about.
            likely = next((one for one in (alike, in_line) if len(one) == 1), ())
            fitting = [party for party in likely if not conflict(own, party.facts)]
            party = fitting[0] if fitting else doubtful.setdefault(frozenset(own.items()), Party([], own))
            party.mentions.append(index)
            party_of[index] = party
        in_line.add(party_of[index])
    return [Party(sorted(party.mentions), party.facts, True) for party in (*parties, *doubtful.values())]


class ByKey:
    """The entities of a mapping by a key of their name. Past MOST_NAMESAKES, a fact is needed to find one."""

    def __init__(self) -> None:
        self._entities: dict[str, tuple[Entity, ...]] = {}

    def add(self, key: str, entity: Entity) -> None:
        filed = self._entities.get(key, ())
        if len(filed) > MOST_NAMESAKES:
            for fact in facts_of(entity.entry).values() or [""]:
                self._entities.setdefault(f"{key}\0{fact}", (entity,))
        elif entity not in filed:
            self._entities[key] = (*filed, entity)

    def get(self, key: str, facts: Facts) -> tuple[Entity, ...]:
        filed = self._entities.get(key, ())
        if len(filed) > MOST_NAMESAKES:
            for fact in facts.values() or [""]:
                filed = self._entities.get(f"{key}\0{fact}", ()) + filed
        return filed


def the_same(party: Party, candidates: Iterable[Entity]) -> Entity | None:
    """Which of the mapping's entities of this name the party is, if that is plain."""
    possible: dict[object, tuple[Entity, Facts]] = {}
    for entity in candidates:
        theirs = facts_of(entity.entry)
        if confirm(party.facts, theirs):
            return entity
        if not conflict(party.facts, theirs):
            # Two that a user has merged count once.
            possible.setdefault(entity.entry.extra.get("same_as") or entity.label or entity, (entity, theirs))
    if len(possible) == 1 and not party.has_namesakes:
        return next(iter(possible.values()))[0]
    equal = [entity for entity, theirs in possible.values() if theirs == party.facts]
    alike = equal or [entity for entity, theirs in possible.values() if theirs.items() & party.facts.items()]
    return alike[0] if len(alike) == 1 else None
