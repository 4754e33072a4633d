"""Mentions become entities. One value has one entity, and two people never share one."""

from collections import defaultdict

from ..records import PART_RULE, Entry, Finding
from ..russian.company_declension import in_nominative
from ..russian.letters import fold
from ..russian.names import Name
from .entity import Entity, name_of
from .gender import names_in
from .normal_forms import key_of
from .register import Register, quality

_QUOTES = ("«", '"', "„", "“")


class Linker:
    """Remembers every entity of a mapping, so that it keeps its label from text to text."""

    def __init__(self, entries: dict[str, Entry]) -> None:
        """`entries` are by their label."""
        self._by_key: defaultdict[str, dict[str, Entity]] = defaultdict(dict)  # by type, then key
        self._people: Register | None = None
        for label, entry in entries.items():
            entity = Entity(entry, label, settled=True)
            if entry.type == "PERSON" and not entry.extra.get("part"):
                self._people = self._people or Register()
                self._people.note_spelling(name := name_of(entry))
                self._people.file(entity, name)
            elif entry.type != "PERSON":
                self._by_key[entry.type].setdefault(key_of(entry.type, entry.original), entity)
            self._by_key[entry.type].setdefault(entry.key, entity)

    def link(self, findings: list[Finding], text: str) -> list[Entity]:
        """An entity for each finding. Findings are in `text`'s offsets and carry their value."""
        names = iter(names_in(text, list(filter(_is_whole_name, findings))))
        linked: list[Entity | Name] = []
        for finding in findings:
            if _is_whole_name(finding) and (name := next(names)).pieces:
                linked.append(name)
            else:
                linked.append(self._plain(finding, text))
        people = self._link_people(list(dict.fromkeys(one for one in linked if isinstance(one, Name))))
        return [people[one] if isinstance(one, Name) else one for one in linked]

    def _link_people(self, names: list[Name]) -> dict[Name, Entity]:
        """A text's people are first told apart by that text alone, so masking it again changes nothing."""
        here = Register()
        # The fullest names go first, so that shorter ones have something to join.
        names.sort(key=quality, reverse=True)
        for name in names:
            here.note_spelling(name)
        people = {name: here.person(name) for name in names}
        if self._people is None:
            self._people = here
            return people
        same_as: dict[Entity, Entity] = {}
        present: set[Entity] = set()
        for name in names:
            self._people.note_spelling(name)
        for name, person in people.items():
            if person not in same_as:
                same_as[person] = self._people.find(name, present) or Entity(Entry("PERSON", "", name.key, 0))
                present.add(same_as[person])
            self._people.add_mention(same_as[person], name)
        return {name: same_as[person] for name, person in people.items()}

    def _plain(self, finding: Finding, text: str) -> Entity:
        value, extra = " ".join(finding.value.split()), {}
        if finding.rule == PART_RULE:
            value, extra = " ".join(text[finding.start : finding.end].split()), {"part": True}
            key = f"{fold(value)} / {fold(finding.value)}"
        else:
            key = key_of(finding.type, value)
        known = self._by_key[finding.type]
        if key not in known:
            # Most values are their own original and key, and a register then keeps one string for three.
            original = finding.value if finding.type == "SECRET" or value == finding.value else value
            known[key] = Entity(Entry(finding.type, original, original if key == original else key, 0, extra))
        entity = known[key]
        if finding.type == "ORG" and finding.rule == "legal-form" and not entity.settled:
            # Beside its legal form a name is in the nominative; the first such spelling is kept.
            entity.entry.original, entity.settled = value, True
        elif finding.type == "ORG" and not entity.settled and not text.endswith(_QUOTES, 0, finding.start):
            entity.entry.original = in_nominative(entity.entry.original)
        return entity


def _is_whole_name(finding: Finding) -> bool:
    return finding.type == "PERSON" and finding.rule != PART_RULE
