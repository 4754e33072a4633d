"""A stretch of the shadow, with all that recognizers ask of it. Long texts go in several, to bound memory."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property, partial

from ..records import Span
from ..russian.letters import fold
from .cues import CueIndex
from .shadow import CELL_BREAK, blanked
from .squeezed import Squeezed
from .tables import Field, PassageFields
from .tokens import Token, tokenize

SIZE = 100_000
# Each passage starts this far inside the one before, so that no value is cut in both.
OVERLAP = 4_000
_MARGIN = 200  # characters; no value reaches further from what its rule needs
_SPACE = re.compile(r"\s")
_BEFORE_NAMES = ("гр", "тов", "исп", "отв")  # their dots end no sentence
_SENTENCE_BREAK = re.compile(r"[.!?…:|;•—*#>«\"„“(\t\v]|\d\)|^ ?- $")
_SYNTAX = re.compile(r"[A-Za-z_]\(|[=!]=| = |[{};:]\n|=>|::|\n *(?:def|class|import|return|const|function) ")
_RUSSIAN_WORD = re.compile(r"[А-яЁё]+")
# Its start, its end, and its kind: PER, ORG or LOC.
NamedEntity = tuple[int, int, str]
Ner = Callable[["Passage"], list[NamedEntity]]


def _stretches_near(needle: re.Pattern[str], folded: str) -> list[Span]:
    stretches: list[Span] = []
    end = 0
    while end < len(folded) and (match := needle.search(folded, max(0, end - _MARGIN))):
        start = max(0, match.start() - _MARGIN)
        if stretches and start <= end:
            start = stretches.pop()[0]
        space = _SPACE.search(folded, match.end() + 2 * _MARGIN)
        end = space.start() if space else len(folded)
        stretches.append((start, end))
    return stretches


class Passage:
    def __init__(
        self, text: str, offset: int = 0, fields: Callable[[], list[Field]] = list, ner: Ner | None = None
    ) -> None:
        self.text = text
        self.offset = offset
        self.folded = fold(text)
        self._read_fields = fields
        self._ner = ner
        self._matches: dict[str, list[re.Match[str]]] = {}
        self._stretches: dict[str, list[Span]] = {}

    @cached_property
    def fields(self) -> list[Field]:
        return self._read_fields()

    @cached_property
    def squeezed(self) -> Squeezed:
        return Squeezed(self.folded)

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.text)

    @cached_property
    def _token_starts(self) -> list[int]:
        return [token.start for token in self.tokens]

    def token_range(self, start: int, end: int) -> range:
        """The indexes of the tokens that start within these offsets."""
        return range(bisect_left(self._token_starts, start), bisect_left(self._token_starts, end))

    def tokens_in(self, start: int, end: int) -> list[Token]:
        starts = self._token_starts
        return self.tokens[bisect_left(starts, start) : bisect_left(starts, end)]

    def gap(self, index: int) -> str:
        """What stands between a token and the one before it. The text's edges count as blank lines."""
        if not 0 < index < len(self.tokens):
            return "\n\n"
        return self.text[self.tokens[index - 1].end : self.tokens[index].start]

    @cached_property
    def _cues(self) -> CueIndex:
        return CueIndex(self.folded.replace("\n", " ").replace(CELL_BREAK, " "))

    def word_matches(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        """In the folded text, across line breaks. Several rules share a cue, so each is looked for once."""
        if pattern.pattern not in self._matches:
            self._matches[pattern.pattern] = self._cues.matches(pattern)
        return self._matches[pattern.pattern]

    def around(self, pattern: str) -> list[Span]:
        """The stretches of text near its matches in the folded text. None ends inside a word or a link."""
        if pattern not in self._stretches:
            self._stretches[pattern] = _stretches_near(re.compile(pattern), self.folded)
        return self._stretches[pattern]

    def without(self, spans: list[Span]) -> "Passage":
        return Passage(blanked(self.text, spans), self.offset, lambda: self.fields, self._ner)

    def before(self, offset: int, reach: int = 60) -> str:
        return self.folded[max(0, offset - reach) : offset]

    def capital_is_telling(self, index: int) -> bool:
        """Whether the token has a capital that neither a sentence's start nor ALL CAPS explains."""
        token, gap = self.tokens[index], self.gap(index)
        if gap == ". " and self.tokens[index - 1].text in _BEFORE_NAMES:
            gap = " "
        if not token.capital or _SENTENCE_BREAK.search(gap) or "\n" in gap:
            return False
        return not token.text.isupper() or not self.tokens[index - 1].text.isupper()

    def is_typed_small(self, offset: int) -> bool:
        """Whether this line, after any speaker's tag, has no capitals at all. A list's item needs none."""
        start = offset - len(re.split(r"\n|: ", self.before(offset, 100))[-1])
        line = self.text[start : offset + 60].partition("\n")[0]
        return line.islower() and not line.startswith(("-", "•"))

    def is_code(self, offset: int) -> bool:
        """Whether this is in a program's source, and outside its strings."""
        near = self.text[max(0, offset - _MARGIN) : offset + _MARGIN]
        is_quoted = self.text.endswith(('"', "'"), 0, offset)
        return not is_quoted and len(_SYNTAX.findall(near)) > 2 + len(_RUSSIAN_WORD.findall(near))

    @cached_property
    def entities(self) -> list[NamedEntity]:
        """What NER finds, if it is on."""
        return self._ner(self) if self._ner else []

    @cached_property
    def entity_kinds(self) -> dict[int, str]:
        """A token's index -> the kind of entity that NER puts it in."""
        return {index: kind for start, end, kind in self.entities for index in self.token_range(start, end)}

    @cached_property
    def fields_by_name(self) -> dict[str, list[Field]]:
        named: dict[str, list[Field]] = {}
        for field in self.fields:
            named.setdefault(field.name, []).append(field)
        return named

    def fields_named(self, pattern: re.Pattern[str]) -> Iterator[Field]:
        for name, fields in self.fields_by_name.items():
            if pattern.search(name):
                yield from fields

    @cached_property
    def _cells(self) -> tuple[list[int], list[Field]]:
        cells = [field for field in self.fields if field.column]
        return [cell.start for cell in cells], cells

    def header_at(self, offset: int) -> str:
        starts, cells = self._cells
        index = bisect_right(starts, offset) - 1
        return cells[index].name if index >= 0 and offset < cells[index].end else ""


def _boundary(text: str, near: int) -> int:
    """The last start of a line, or else of a word, shortly before an offset."""
    return (
        max(text.rfind("\n", near - OVERLAP, near) + 1, 0)
        or text.rfind(" ", near - OVERLAP, near) + 1
        or near
    )


def _passage_spans(text: str) -> Iterator[Span]:
    start = end = 0
    while end < len(text):
        end = len(text) if len(text) - end < 1.2 * SIZE else _boundary(text, end + SIZE)
        yield start, end
        start = _boundary(text, max(OVERLAP, end - OVERLAP))


def passages(text: str, ner: Ner | None = None) -> Iterator[Passage]:
    spans = list(_passage_spans(text))
    fields = PassageFields(text, spans)
    for index, (start, end) in enumerate(spans):
        yield Passage(text[start:end], start, partial(fields.of, index), ner)
