"""People, filed by the parts of their names, so that a mention finds the only one that it fits."""

from functools import lru_cache
from itertools import chain

from ..records import Entry
from ..russian.declension import Part
from ..russian.latin import CyrillicWords, cyrillic_first_name
from ..russian.lexicon import full_names
from ..russian.morphology import CACHED_WORDS
from ..russian.names import Name, parse_name
from .entity import Entity, Parts

# With more namesakes than this a partial name is ambiguous anyway, and linking stays linear.
_MOST_NAMESAKES = 40
_PARTS = tuple(Part)


def quality(name: Name) -> tuple[int, ...]:
    """The best mention stands for the person: the fullest, Cyrillic, of a sure gender, nominative."""
    return name.fullness, not name.text.isascii(), -len(name.genders), name.case == 0, not name.text.isupper()


@lru_cache(CACHED_WORDS)
def _shared(spellings: frozenset[str]) -> frozenset[str]:
    """A register has a thousand Иваны, and one set serves them all."""
    return spellings


def _is_initial(spellings: frozenset[str]) -> bool:
    return len(next(iter(spellings))) == 1


def _agree(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    if _is_initial(ours) or _is_initial(theirs):
        return not {word[0] for word in ours}.isdisjoint(word[0] for word in theirs)
    return not ours.isdisjoint(theirs)


def _filing_keys(parts: Parts) -> list[list[str]]:
    """Where such a name is filed, from the most particular drawer to the least."""
    full = {part: words for part, words in parts.items() if not _is_initial(words)}
    initials = {part: {word[0] for word in parts.get(part, ())} for part in (Part.FIRST, Part.PATRONYMIC)}
    drawers = [
        [f"{surname}/{first}" for surname in full.get(Part.SURNAME, ()) for first in initials[Part.FIRST]],
        *([f"{part.value}:{word}" for word in full.get(part, ())] for part in _PARTS),
        [f"{first}.{father}." for first in initials[Part.FIRST] for father in initials[Part.PATRONYMIC]],
    ]
    return list(filter(None, drawers))


class Register:
    def __init__(self) -> None:
        # By a whole name's key, and by the drawers of its parts.
        self._drawers: dict[str, tuple[Entity, ...]] = {}
        self._words = CyrillicWords()

    def note_spelling(self, name: Name) -> None:
        """Lets a Latin spelling of these words, met earlier or later, be read as them."""
        for piece in name.pieces:
            for word in piece.nominatives[:2]:
                self._words.add(word)

    def _parts(self, name: Name) -> Parts:
        parts: Parts = {}
        for piece in name.pieces:
            words = set(piece.nominatives)
            if piece.nominatives[0].isascii() and not piece.initial:
                word = piece.nominatives[0]
                words.add(self._words.in_cyrillic(word) or cyrillic_first_name(word) or word)
            if piece.part is Part.FIRST:
                words = words.union(*(full_names().get(word, ()) for word in words))
            if piece.part in parts:  # a maiden name, or a long foreign one
                if piece.initial or _is_initial(parts[piece.part]):
                    continue
                words |= parts[piece.part]
            parts[piece.part] = _shared(frozenset(words))
        return parts

    def file(self, entity: Entity, name: Name) -> None:
        """Files a person under one more mention, which may tell more of the name."""
        if entity.name is None or quality(name) > quality(entity.name):
            entity.name = name
        for part, words in self._parts(name).items():
            if part not in entity.parts or (_is_initial(entity.parts[part]) and not _is_initial(words)):
                entity.parts[part] = words
        for key in chain((entity.entry.key, name.key), *_filing_keys(entity.parts)):
            filed = self._drawers.get(key, ())
            if len(filed) <= _MOST_NAMESAKES and entity not in filed:
                self._drawers[key] = (*filed, entity)

    def _fits(self, name: Name, parts: Parts, entity: Entity) -> bool:
        assert entity.name
        if set(name.genders).isdisjoint(entity.name.genders):
            return False
        # A fuller name joins an earlier, shorter one only if that had a surname and more.
        if name.fullness > entity.name.fullness and (
            len(entity.parts) < 2 or Part.SURNAME not in entity.parts
        ):
            return False
        return all(_agree(words, entity.parts[part]) for part, words in parts.items() if part in entity.parts)

    def _only_fit(self, name: Name, present: set[Entity]) -> Entity | None:
        parts = self._parts(name)
        drawers = _filing_keys(parts)
        # Антон Юрьевич may be Кривошеин А.Ю., whom only the initials' drawer holds.
        for drawer in drawers[:1] + drawers[-1:] * (Part.SURNAME not in parts and len(drawers) == 3):
            filed = {entity for key in drawer for entity in self._drawers.get(key, ())}
            if len(filed) > _MOST_NAMESAKES:
                return None
            fits = [entity for entity in filed if self._fits(name, parts, entity)]
            # One that has every part of the mention beats one that merely does not contradict it.
            fits = [entity for entity in fits if parts.keys() <= entity.parts.keys()] or fits
            fits = [entity for entity in fits if entity in present] or fits
            if fits:
                return fits[0] if len(fits) == 1 else None
        return None

    def _as_other_part(self, name: Name, present: set[Entity]) -> Entity | None:
        """A lone word may be a surname that looks like a first name, or the other way round."""
        if len(name.pieces) != 1:
            return None
        others = [parse_name(name.text, order=(part,)) for part in Part if part is not name.pieces[0].part]
        return next(filter(None, (self._only_fit(other, present) for other in others)), None)

    def find(self, name: Name, present: set[Entity]) -> Entity | None:
        """Where several people fit, one who is `present` in this text is preferred."""
        for entity in self._drawers.get(name.key, ()):
            if entity.name and not set(name.genders).isdisjoint(entity.name.genders):
                return entity
        return self._only_fit(name, present) or self._as_other_part(name, present)

    def add_mention(self, entity: Entity, name: Name) -> None:
        """The best mention so far becomes the person's original."""
        tells_more = len(name.pieces) > 1 and any(piece.part not in entity.parts for piece in name.pieces)
        if entity.name is None or tells_more or quality(name) > quality(entity.name):
            self.file(entity, name)
            if entity.name is name:
                entity.entry.original = " ".join(name.text.split())
                entity.entry.extra |= {"gender": name.genders, "case": name.case}

    def person(self, name: Name) -> Entity:
        """The one who fits, or a new one."""
        entity = self.find(name, set()) or Entity(Entry("PERSON", "", name.key, 0))
        self.add_mention(entity, name)
        return entity
