"""What a user's own preset adds: patterns, and whole columns."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...records import Finding, Strength
from ...russian.letters import fold
from ...settings import Pattern, Settings
from ...text.passage import Passage
from ...text.tables import Field
from ..identifiers.rule import Rule

COLUMN_RULE = "own-column"


@lru_cache(32)
def _own_rules(patterns: tuple[Pattern, ...]) -> list[Rule]:
    return [
        Rule(
            own.type,
            "own-pattern",
            own.regex,
            "|".join(re.escape(fold(word)) for word in own.context),
            strength=Strength.SURE,
        )
        for own in patterns
    ]


def cells_under(passage: Passage, headers: Iterable[str]) -> Iterator[Field]:
    wanted = {" ".join(fold(header).split()) for header in headers}
    for name, fields in passage.fields_by_name.items() if wanted else ():
        if " ".join(name.split()) in wanted:
            yield from (field for field in fields if field.column)


def find_own(passage: Passage, settings: Settings) -> Iterator[Finding]:
    for rule in _own_rules(settings.patterns):
        if rule.type in settings.types:
            yield from rule.find(passage)
    for header, type_ in settings.mask_columns:
        for cell in cells_under(passage, [header]):
            yield Finding(cell.start, cell.end, type_, COLUMN_RULE, Strength.SURE)
