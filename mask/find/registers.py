"""Rows of a register, as against a form or two parties' requisites that are laid out in a table."""

import re

from ..records import Span
from ..text.passage import Passage
from ..text.tables import FIELD_NAME, Field

# What stands in a column of parties and is not one.
NOT_A_PARTY = re.compile(
    r"договор|основн|итог|всего|сальдо|оборот|без |нет\b|не |физ|населени|розни|самовывоз|индивидуальн"
    r"|бухгалтери|он же|тот же|пополнени|снятие|перевод|оплат|зачислени|комисси|авансов|ремонт|обслуживани"
    r"|аренда|вывоз|поступлени|реализаци|списани|суточн|недел|месяц|частное лицо|прочие|остаток|в том числе"
)
# Up to four words, and perhaps a note in brackets.
_ENTRY = re.compile(r"([А-ЯЁA-Z][^\W\d]+(?:[ -][^\W\d]+){0,3})(?: \([^()|]{1,40}\))?")
_FIGURE = re.compile(r"(?:^|[|;\t]) ?-?\d[\d ,./-]{0,20}(?:[|;\t]|$)")


def plain_entry(passage: Passage, cell: Field) -> Span | None:
    """A few words that fill a cell, in a row where another cell holds a figure."""
    entry = _ENTRY.fullmatch(passage.text, cell.start, cell.end)
    if not entry or not cell.column or NOT_A_PARTY.match(passage.folded, cell.start):
        return None
    if any(FIELD_NAME.fullmatch(token.word.text) for token in passage.tokens_in(*entry.span(1))[:2]):
        return None
    row = passage.text[max(cell.row, cell.start - 500) : cell.end + 500]
    return entry.span(1) if _FIGURE.search(row.partition("\n")[0]) else None
