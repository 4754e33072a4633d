"""Stage 4: mentions become entities. One value has one entity, and two people never share one."""

from dataclasses import dataclass, field

from pii_ingest.mask.find.people_fields import PART_RULE
from pii_ingest.mask.keys import key_of
from pii_ingest.mask.lexicon import full_names
from pii_ingest.mask.mapping import Entry, Mapping
from pii_ingest.mask.names.declension import Part
from pii_ingest.mask.names.government import required_case
from pii_ingest.mask.names.latin import CyrillicWords, cyrillic_first_name
from pii_ingest.mask.names.name import Name, parse_name
from pii_ingest.mask.normalise import Shadow, fold
from pii_ingest.mask.records import Finding

# With more namesakes than this a partial name is ambiguous anyway, and linking stays linear.
_MOST_NAMESAKES = 40
Parts = dict[Part, frozenset[str]]


@dataclass(slots=True, eq=False)
class Entity:
    entry: Entry
    label: str = ""
    name: Name | None = None
    parts: Parts = field(default_factory=dict)


def name_of(entry: Entry) -> Name:
    return parse_name(
        Shadow(entry.original[:200]).text, entry.extra.get("case"), entry.extra.get("gender", "mf")
    )


def _quality(name: Name) -> tuple[int, ...]:
    """The best mention stands for the person: the fullest, Cyrillic, of a sure gender, nominative."""
    return name.fullness, not name.text.isascii(), -len(name.genders), name.case == 0, not name.text.isupper()


def _is_initial(spellings: frozenset[str]) -> bool:
    return len(next(iter(spellings))) == 1


def _agree(ours: frozenset[str], theirs: frozenset[str]) -> bool:
    if _is_initial(ours) or _is_initial(theirs):
        return not {word[0] for word in ours}.isdisjoint(word[0] for word in theirs)
    return not ours.isdisjoint(theirs)


def _filing_keys(parts: Parts) -> list[list[tuple[str, ...]]]:
    """Where such a name is filed, from the most particular drawer to the least."""
    full = {part: words for part, words in parts.items() if not _is_initial(words)}
    drawers: list[list[tuple[str, ...]]] = [
        [(part, word) for word in full[part]] for part in Part if part in full
    ]
    if Part.SURNAME in full and Part.FIRST in parts:
        drawers.insert(
            0, [(surname, first[0]) for surname in full[Part.SURNAME] for first in parts[Part.FIRST]]
        )
    if Part.FIRST in parts and Part.PATRONYMIC in parts:
        drawers.append(
            [
                (f"{first[0]}.", f"{patronymic[0]}.")
                for first in parts[Part.FIRST]
                for patronymic in parts[Part.PATRONYMIC]
            ]
        )
    return drawers


class Linker:
    """Remembers every entity of a mapping, so that it keeps its label from text to text."""

    def __init__(self, mapping: Mapping) -> None:
        self._by_key: dict[tuple[str, str], Entity] = {}
        self._drawers: dict[tuple[str, ...], list[Entity]] = {}
        self._words = CyrillicWords()
        for label, entry in mapping.labels.items():
            entity = Entity(entry, label)
            self._by_key.setdefault((entry.type, entry.key), entity)
            if entry.type != "PERSON":
                self._by_key.setdefault((entry.type, key_of(entry.type, entry.original)), entity)
            elif not entry.extra.get("part"):
                self._note_spelling(name := name_of(entry))
                self._file(entity, name)

    def link(self, findings: list[Finding], text: str) -> list[Entity]:
        """An entity for each finding. Findings are in `text`'s offsets and carry their value."""
        linked: dict[int, Entity] = {}
        people = []
        for index, finding in enumerate(findings):
            if (
                finding.type == "PERSON"
                and finding.rule != PART_RULE
                and (name := _name_in(text, finding)).pieces
            ):
                people.append((index, name))
            else:
                linked[index] = self._plain(finding, text[finding.start : finding.end])
        # The fullest names go first, so that shorter ones have something to join.
        people.sort(key=lambda person: _quality(person[1]), reverse=True)
        for _, name in people:
            self._note_spelling(name)
        present: set[Entity] = set()
        for index, name in people:
            linked[index] = self._person(name, present)
            present.add(linked[index])
        return [linked[index] for index in range(len(findings))]

    def _plain(self, finding: Finding, spelling: str) -> Entity:
        value, extra = " ".join(finding.value.split()), {}
        if finding.rule == PART_RULE:
            value, extra = " ".join(spelling.split()), {"part": True}
            key = f"{fold(value)} / {fold(finding.value)}"
        else:
            key = key_of(finding.type, value)
        if (finding.type, key) not in self._by_key:
            original = finding.value if finding.type == "SECRET" else value
            self._by_key[finding.type, key] = Entity(Entry(finding.type, original, key, 0, extra))
        entity = self._by_key[finding.type, key]
        if finding.type == "ORG" and finding.rule == "legal-form" and not entity.label and not entity.parts:
            # Beside its legal form a name is in the nominative; the first such spelling is kept.
            entity.entry.original, entity.parts = value, {Part.SURNAME: frozenset({key})}
        return entity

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
            parts[piece.part] = frozenset(words)
        return parts

    def _file(self, entity: Entity, name: Name) -> None:
        if entity.name is None or _quality(name) > _quality(entity.name):
            entity.name = name
        for part, words in self._parts(name).items():
            if part not in entity.parts or (_is_initial(entity.parts[part]) and not _is_initial(words)):
                entity.parts[part] = words
        self._by_key.setdefault(("PERSON", name.key), entity)
        for drawer in _filing_keys(entity.parts):
            for key in drawer:
                filed = self._drawers.setdefault(key, [])
                if len(filed) <= _MOST_NAMESAKES and entity not in filed:
                    filed.append(entity)

    def _note_spelling(self, name: Name) -> None:
        for piece in name.pieces:
            for word in piece.nominatives[:2]:
                self._words.add(word)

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

    def _person(self, name: Name, present: set[Entity]) -> Entity:
        entity = self._by_key.get(("PERSON", name.key))
        if entity and entity.name and set(name.genders).isdisjoint(entity.name.genders):
            entity = None
        entity = entity or self._only_fit(name, present) or self._as_other_part(name, present)
        if entity is None:
            entity = Entity(Entry("PERSON", "", name.key, 0))
        elif entity.name is None or self._parts_known(name, entity):
            return entity
        self._file(entity, name)
        if entity.name is name:
            entity.entry.original = " ".join(name.text.split())
            entity.entry.extra |= {"gender": name.genders, "case": name.case}
        return entity

    def _parts_known(self, name: Name, entity: Entity) -> bool:
        assert entity.name
        adds = len(name.pieces) > 1 and any(piece.part not in entity.parts for piece in name.pieces)
        return _quality(name) <= _quality(entity.name) and not adds

    def _as_other_part(self, name: Name, present: set[Entity]) -> Entity | None:
        """A lone word may be a surname that looks like a first name, or the other way round."""
        if len(name.pieces) != 1:
            return None
        others = [parse_name(name.text, order=(part,)) for part in Part if part is not name.pieces[0].part]
        return next(filter(None, (self._only_fit(other, present) for other in others)), None)


def _name_in(text: str, finding: Finding) -> Name:
    name = parse_name(finding.value)
    # Two initials tell two people apart better than any guess at the case.
    if not name.hers_or_his or sum(piece.initial for piece in name.pieces) > 1:
        return name
    before, after = text[max(0, finding.start - 100) : finding.start], text[finding.end : finding.end + 60]
    return parse_name(finding.value, genders="m" if required_case(before, after) else "f")
