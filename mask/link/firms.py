"""The firms of a mapping, and which of them a firm of a text is."""

from collections import defaultdict

from ..records import Entry, Finding
from ..russian.company_declension import in_nominative
from ..russian.latin import firm_outline
from ..russian.legal_forms import without_legal_form
from ..russian.letters import OPENING_QUOTES, fold
from .entity import Entity, one_line
from .facts import facts_of
from .firm_names import SHORTEST_OUTLINE, has_form, is_abbreviation, is_declined, roots
from .namesakes import ByKey, Party, the_same
from .normal_forms import key_of


def _is_quoted(text: str, mention: Finding) -> bool:
    return text.endswith(OPENING_QUOTES, 0, mention.start)


def _ordinary_spelling(name: str, text: str, mentions: list[Finding]) -> str:
    """Северный ветер, if the text has it, for a bank statement's СЕВЕРНЫЙ ВЕТЕР."""
    typed = (one_line(text[one.start : one.end]) for one in mentions if name.isupper())
    return next(
        (one for one in typed if fold(one) == fold(name) and one[0].isupper() and not one.isupper()), name
    )


def _new_entry(text: str, mentions: list[Finding]) -> Entry:
    """The full name stands for the firm. Beside a legal form or in quotes it is in the nominative."""
    best = max(
        mentions,
        key=lambda one: (not is_abbreviation(one.value), has_form(text, one), not one.value.isascii()),
    )
    name = one_line(best.value)
    if not has_form(text, best) and not _is_quoted(text, best):
        name = in_nominative(name)
    return Entry("ORG", _ordinary_spelling(name, text, mentions), key_of("ORG", best.value), 0)


def aliases_of(entry: Entry) -> list[str]:
    """The firm's other names."""
    aliases: list[str] = entry.extra.get("aliases", [])
    return aliases


def _beginning(name: str) -> str:
    return firm_outline(name[:4])[:2]


class Firms:
    """Making a key is slow, so an entry gets more only when a text may need them."""

    def __init__(self) -> None:
        self._by_key = ByKey()
        self._unread: defaultdict[str, list[tuple[str, Entity]]] = defaultdict(list)  # by a name's beginning

    def add(self, entity: Entity) -> None:
        self._by_key.add(entity.entry.key, entity)
        for name in (without_legal_form(entity.entry.original), *aliases_of(entity.entry)):
            self._unread[_beginning(name)].append((name, entity))

    def _candidates(self, name: str, party: Party) -> tuple[Entity, ...]:
        key, outline = key_of("ORG", name), firm_outline(name)
        if not self._by_key.get(key, party.facts):
            for known, entity in self._unread.pop(_beginning(without_legal_form(name)), ()):
                self._by_key.add(key_of("ORG", known), entity)
                self._by_key.add(f"~{firm_outline(known)}", entity)
                self._by_key.add(f"={roots(known)}", entity)
        spelt_alike = self._by_key.get(f"~{outline}", party.facts) if len(outline) >= SHORTEST_OUTLINE else ()
        same_roots = () if party.facts else self._by_key.get(f"={roots(name)}", {})
        declined = tuple(one for one in same_roots if is_declined(name, one.entry.original))
        return self._by_key.get(key, party.facts) or spelt_alike or declined

    def link(self, text: str, parties: list[tuple[list[Finding], Party]]) -> list[Entity]:
        """An entity for each party of one text, given with its mentions."""
        entities, changed = [], []
        for mentions, party in parties:
            new = _new_entry(text, mentions)
            entity = the_same(party, self._candidates(new.original, party)) or Entity(new)
            entry, known_aliases = entity.entry, aliases_of(entity.entry)
            entry.original = _ordinary_spelling(entry.original, text, mentions)
            entry.extra |= party.facts | facts_of(entry)
            if any(_is_quoted(text, one) for one in mentions):
                entry.extra["quoted"] = True
            typed = dict.fromkeys(one_line(text[one.start : one.end]) for one in mentions)
            names = {roots(name): name for name in (*typed, *known_aliases, entry.original)}
            if aliases := [name for name in names.values() if name != entry.original]:
                entry.extra["aliases"] = aliases
            if entry is new or aliases != known_aliases:
                changed.append(entity)
            entities.append(entity)
        for entity in changed:
            self.add(entity)
        return entities
