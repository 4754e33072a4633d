"""A source text as the stages read it, and the way from what they find back to the source."""

from collections.abc import Callable, Iterable

from .abandon import stop_if_abandoned
from .find.own.lists import lists_for
from .labels.syntax import blank_labels
from .models import named_entities
from .records import Finding, Span
from .settings import Settings
from .text.markup import TableView
from .text.passage import Passage, passages
from .text.shadow import Shadow
from .text.titles import outside_titles

# Passages of a text up to this long are kept between the readings of it.
_KEPT_IN_MEMORY = 1_000_000


class SourceReading:
    """`text` is the source's shadow. It is read a passage at a time."""

    def __init__(self, source: str, settings: Settings) -> None:
        self._view = TableView(source, [*settings.keep_columns, *(name for name, _ in settings.mask_columns)])
        self._has_markup = self._view.text != source
        self._shadow = Shadow(blank_labels(self._view.text))
        self.text = self._shadow.text
        self._settings = settings
        self._values: dict[str, str] = {}
        self._ner = named_entities if settings.ner else None
        self._kept = list(passages(self.text, self._ner)) if len(source) < _KEPT_IN_MEMORY else None

    def collect(self, finder: Callable[[Passage], Iterable[Finding]]) -> list[Finding]:
        lists = lists_for(self._settings)
        found: list[Finding] = []
        for passage in self._kept or passages(self.text, self._ner):
            stop_if_abandoned()
            wanted = lists.without_kept(passage, outside_titles(passage.text, list(finder(passage))))
            found += [finding.moved(passage.offset) for finding in wanted] if passage.offset else wanted
        # The headers that stand for XML's and JSON's names have no place in the source.
        return [one for one in found if self._places(one.start, one.end)] if self._has_markup else found

    def _places(self, start: int, end: int) -> list[Span]:
        span = self._shadow.in_source(start, end)
        return self._view.in_source(*span) if self._has_markup else [span]

    def typed(self, start: int, end: int) -> str:
        """Always the same string for the same value, since several indexes of a long register keep it."""
        value = self.text[start:end]
        return self._values.setdefault(value, value)

    def in_source(self, findings: list[Finding]) -> list[Finding]:
        return sorted(
            Finding(*span, type_, rule, strength, value or self.typed(start, end), chance)
            for start, end, type_, rule, strength, value, chance in findings
            for span in self._places(start, end)
        )
