"""The people of a mapping. A label that was given out means that person for ever.

So a later, fuller name never completes an earlier one, unless a fact shows that they are one:
Смирнов А.В. of last month's letter need not be today's Смирнов Артём Викторович.
"""

from collections import defaultdict

from ..russian.declension import Part
from ..russian.latin import outlines
from ..russian.names import Name
from .entity import Entity, name_of, person_entry
from .facts import confirm, facts_of
from .namesakes import MOST_NAMESAKES, ByKey, Party, the_same
from .register import Bearer, Register, is_initial, quality

# A first name that so many bear can mean none of them, and they are not read in to see.
_TOO_COMMON = 10 * MOST_NAMESAKES
# Marks an entry from an earlier turn of the conversation that is being masked. Its turns are one text.
SAME_TEXT = "same_text"


def _stems(nominatives: list[str]) -> list[str]:
    """The same for a man's and a woman's surname, in either script."""
    return [outline.rstrip("aeiou") for outline in outlines(nominatives)]


def _may_be_completed(entity: Entity, party: Party) -> bool:
    return bool(entity.entry.extra.get(SAME_TEXT)) or confirm(party.facts, facts_of(entity.entry))


def _key(entity: Entity) -> str:
    """Another tool's entry has no gender, and a key of another form."""
    return entity.entry.key if "gender" in entity.entry.extra else name_of(entity.entry).key


def _is_surer_of_gender(name: Name, earlier: Name) -> bool:
    """An earlier Орлова may be this Орлов, but her label would restore him as a woman."""
    return earlier.hers_or_his and name.genders == earlier.genders[1]


def _tells_more(name: Name, bearer: Bearer) -> bool:
    spelt_out = {piece.part for piece in name.pieces if not piece.initial} if len(name.pieces) > 1 else ()
    return any(part not in bearer.parts or is_initial(bearer.parts[part]) for part in spelt_out)


class People:
    """Taking a name apart is slow, so an entry is read only when a text has one of its words."""

    def __init__(self) -> None:
        self._by_key = ByKey()
        self._unsorted: list[Entity] = []
        self._unread: defaultdict[str, list[Entity]] = defaultdict(list)  # by the stem of each word
        self._bearers: dict[Entity, Bearer] = {}  # of those that have been read
        self._register = Register()
        self._entities: dict[Bearer, Entity] = {}

    def add(self, entity: Entity) -> None:
        self._by_key.add(_key(entity), entity)
        self._unsorted.append(entity)

    def _sort(self) -> None:
        by_word: defaultdict[str, list[Entity]] = defaultdict(list)
        for entity in self._unsorted:
            for word in _key(entity).split():
                by_word[word].append(entity)
        self._unsorted.clear()
        for stem, entities in zip(_stems(list(by_word)), by_word.values(), strict=False):
            self._unread[stem] += entities

    def _read_in(self, name: Name) -> bool:
        """Files those who may be meant. False if they are too many."""
        self._sort()
        self._register.note_spelling(name)
        parts = {
            part: words for part, words in self._register.parts_of(name).items() if not is_initial(words)
        }
        stems = _stems(list(parts.get(Part.SURNAME) or next(iter(parts.values()), ())))
        if Part.SURNAME not in parts and any(len(self._unread.get(stem, ())) > _TOO_COMMON for stem in stems):
            return False
        for entity in (entity for stem in stems for entity in self._unread.pop(stem, ())):
            if entity not in self._bearers:
                bearer = self._bearers[entity] = Bearer(name_of(entity.entry))
                self._entities[bearer] = entity
                self._register.note_spelling(bearer.name)
                self._register.file(bearer, bearer.name)
        return True

    def _candidates(self, name: Name, party: Party) -> list[Entity]:
        same = [(one, one.entry.extra.get("gender", "mf")) for one in self._by_key.get(name.key, party.facts)]
        alike = [entity for entity, genders in same if set(genders) & set(name.genders)]
        if alike or not (self._unsorted or self._unread or self._bearers) or not self._read_in(name):
            return [entity for entity, genders in same if genders == name.genders] or alike
        fitting = [
            self._entities[bearer]
            for bearer in self._register.fitting(name)
            if not _is_surer_of_gender(name, bearer.name)
            and (not _tells_more(name, bearer) or _may_be_completed(self._entities[bearer], party))
        ]
        return fitting or self._met_by_surname(name, party)

    def _met_by_surname(self, name: Name, party: Party) -> list[Entity]:
        """Грач, for a later Грач Олег Ильич, where something says that they are one."""
        return [
            entity
            for surname in name.part(Part.SURNAME)[:1]
            for entity in self._by_key.get(surname, party.facts)
            if _may_be_completed(entity, party)
            and len((known := name_of(entity.entry)).pieces) == 1
            and set(known.genders) & set(name.genders)
        ]

    def _earlier(self, name: Name, party: Party, present: set[Entity]) -> Entity | None:
        candidates = self._candidates(name, party)
        # Of two Иваны, a lone «Иван» is the one whom this text names in full.
        here = [entity for entity in candidates if entity in present]
        return the_same(party, candidates) or (None if party.has_namesakes else the_same(party, here))

    def _complete(self, entity: Entity, name: Name) -> None:
        """The fuller name becomes the original. The key stays, since a label may follow from it."""
        entry = entity.entry
        if quality(name) > quality(name_of(entry)):
            fuller = person_entry(name)
            entry.original, entry.extra = fuller.original, entry.extra | fuller.extra
            self._by_key.add(name.key, entity)
            if entity in self._bearers:
                self._register.file(self._bearers[entity], name)

    def link(self, parties: list[tuple[Name, Party]]) -> list[Entity]:
        """An entity for each party of one text, given with its best mention."""
        entities: list[Entity] = []
        present: set[Entity] = set()
        for name, party in parties:
            if entity := self._earlier(name, party, present):
                present.add(entity)
                if name.key != entity.entry.key and _may_be_completed(entity, party):
                    self._complete(entity, name)
            else:
                entity = Entity(person_entry(name))
            entity.entry.extra |= party.facts | facts_of(entity.entry)
            entities.append(entity)
        for entity in entities:
            if entity not in present:
                self.add(entity)
        return entities
