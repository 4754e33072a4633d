"""Found once, hidden everywhere: the values met so far, and their other mentions in a text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from ..records import Entry, Finding
from ..text.passage import Passage
from ..text.shadow import Shadow
from .entity import found_as
from .firms import aliases_of
from .known_firms import KnownFirms
from .known_people import KnownPeople
from .known_streets import KnownStreets
from .known_values import KnownValues

_NOT_PLAIN = re.compile(r"[^\w .-]")


class Known:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        """Whatever a mapping's `entries` hold is hidden, whether or not its type is still looked for."""
        self._seen: defaultdict[str, set[str]] = defaultdict(set)  # values by type
        self._people, self._firms = KnownPeople(), KnownFirms()
        self._streets, self._values = KnownStreets(), KnownValues()
        for entry in entries:
            self.learn(found_as(entry), entry.original)
            if entry.type == "ORG":
                for alias in aliases_of(entry):
                    self.learn("ORG", alias)
            elif entry.type == "PERSON":
                # Катя, or a name in Latin letters, may be in no original.
                for spelling in entry.extra.get("mentions", {}).values():
                    self.learn("PERSON", Shadow(spelling).text if _NOT_PLAIN.search(spelling) else spelling)

    def learn(self, type_: str, value: str) -> None:
        if value in self._seen[type_]:
            return
        self._seen[type_].add(value)
        if type_ == "PERSON":
            self._people.learn(value)
        elif type_ in ("ORG", "LOC"):
            self._firms.learn(type_, value)
        else:
            self._values.learn(type_, value)
        if type_ == "ADDRESS":
            self._streets.learn(value)

    def mentions(self, passage: Passage, only_distinctive: bool = False) -> Iterator[Finding]:
        """A distinctive value is one that no ordinary text holds, so it may not survive anywhere."""
        yield from self._values.mentions(passage, only_distinctive)
        yield from self._firms.mentions(passage, only_distinctive)
        yield from self._people.mentions(passage, only_distinctive)
        if not only_distinctive:
            yield from self._streets.mentions(passage)
