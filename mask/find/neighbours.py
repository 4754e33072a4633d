"""What most of a column, or of a register's capitals, turned out to be, the rest is too."""

from collections import Counter
from collections.abc import Iterator

from ..records import Finding, Span, Strength
from ..russian.legal_forms import LEGAL_FORM
from ..text.passage import Passage
from ..text.tables import Field
from .companies.names import is_company_name, is_defined_term, is_plain_phrase, name_at
from .companies.organisations import NOT_A_PARTY
from .people.fields import name_in_field
from .people.surnames import could_be_name

_LONG_REGISTER = 20


def _company_in(passage: Passage, cell: Field) -> Span | None:
    span = name_at(passage, cell.start, limit=cell.end, whole=True)
    if not span or NOT_A_PARTY.match(passage.folded, cell.start) or is_plain_phrase(passage, span):
        return None
    return span if is_company_name(passage, span, ordinary_words=True) else None


def find_like_neighbours(passage: Passage, found: list[Finding]) -> Iterator[Finding]:
    starts = {finding.start: finding.type for finding in found if finding.type in ("PERSON", "ORG")}
    for fields in passage.fields_by_name.values():
        cells = [field for field in fields if field.column]
        kinds = [
            starts.get(cell.start)
            or starts.get(cell.start + 1)
            or ("ORG" if LEGAL_FORM.match(passage.folded, cell.start) else "")
            for cell in cells
        ]
        for type_, count in Counter(filter(None, kinds)).most_common(1):
            if count < max(2, 0.4 * len(cells)):
                continue
            for cell in (cell for cell, kind in zip(cells, kinds, strict=True) if not kind):
                span = (
                    _company_in(passage, cell)
                    if type_ == "ORG"
                    else name_in_field(passage, cell, sure=False, part=False)
                )
                if span:
                    yield Finding(*span, type_, "like-its-column", Strength.GUESS)


def find_among_capitals(passage: Passage, found: list[Finding]) -> Iterator[Finding]:
    """A register that lost its rows scatters the parts of names, but they are its only words in capitals."""
    people = [finding for finding in found if finding.type == "PERSON"]
    if len(people) < _LONG_REGISTER:
        return
    named = {index for finding in people for index in passage.token_range(finding.start, finding.end)}
    capitals = [i for i, token in enumerate(passage.tokens) if len(token.text) > 2 and token.text.isupper()]
    rest = [index for index in capitals if index not in named]
    if len(capitals) > _LONG_REGISTER and len(rest) < 0.5 * len(capitals):
        for index in rest:
            follows_name = index - 1 in named and passage.gap(index) == " "
            token = passage.tokens[index]
            plausible = follows_name or (len(token.text) > 3 and not is_defined_term(token))
            if not token.word.latin and (token.word.name or (plausible and could_be_name(token))):
                yield Finding(token.start, token.end, "PERSON", "like-other-capitals", Strength.GUESS)
