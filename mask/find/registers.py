"""Registers: tables with a row for each party, as against forms that are laid out in a table.

In a long one a column is judged once, by its header, and the other rules read only the cells that remain.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..records import Finding, Span, Strength
from ..settings import Settings
from ..text.passage import Passage
from ..text.tables import FIELD_NAME, Field
from .identifiers.cells import type_named_by

# What stands in a column of parties and is not one.
NOT_A_PARTY = re.compile(
    r"договор|основн|итог|всего|сальдо|оборот|без |нет\b|не |физ|населени|розни|самовывоз|индивидуальн"
    r"|бухгалтери|он же|тот же|пополнени|снятие|перевод|оплат|зачислени|комисси|авансов|ремонт|обслуживани"
    r"|аренда|вывоз|поступлени|реализаци|списани|суточн|недел|месяц|частное лицо|прочие|остаток|в том числе"
)
# Up to four words, and perhaps a note in brackets.
_ENTRY = re.compile(r"([А-ЯЁA-Z][^\W\d]+(?:[ -][^\W\d]+){0,3})(?: \([^()|]{1,40}\))?")
_FIGURE = re.compile(r"(?:^|[|;\t]) ?-?\d[\d ,./-]{0,20}(?:[|;\t]|$)")
_SETTLED = "register-column"
_LONG = 1500  # cells in a passage
_DATE = r"[0-3]\d\.[01]\d\.(?:19|20)\d\d|(?:19|20)\d\d-[01]\d-[0-3]\d"
# What a cell usually is under a header that names its type.
_USUAL = {
    "PERSON": r"(?:[А-ЯЁ][А-яЁё]{2,30} ){2}[А-ЯЁ][А-яЁё]{1,20}(?i:вич|ьич|вна|чна)",
    "PHONE": r"(?:\+7|[78]) ?\(?\d{3}\)? ?\d{3}[ -]?\d\d[ -]?\d\d",
    "INN": r"\d{10}|\d{12}",
    "KPP": r"\d{9}",
    "OGRN": r"\d{13}|\d{15}",
    "SNILS": r"\d{3}-\d{3}-\d{3} \d\d",
    "ACCOUNT": r"\d{20}",
    "BIRTHDATE": _DATE,
}
# Headers under which a figure is nobody's.
_OF_FIGURES = re.compile(r"№(?: п/п)?|дата|(?:сумма|цена|стоимость|кол-во|количество|оклад|остаток)\b.*")
_EARLY_YEAR = re.compile(r"(?<!\d)(?:19\d|200|\d\d\.\d\d\.[5-9])\d(?!\d)")
# An earlier date may be of birth, so the rules must see it.
_PLAIN_FIGURE = (
    r"[0-3]\d\.[01]\d\.20[1-9]\d|20[1-9]\d-[01]\d-[0-3]\d|-?\d{1,9}(?: \d{3}){0,3}(?:[.,]\d{1,4})?"
)


def plain_entry(passage: Passage, cell: Field) -> Span | None:
    """A few words that fill a cell, in a row where another cell holds a figure."""
    entry = _ENTRY.fullmatch(passage.text, cell.start, cell.end)
    if not entry or not cell.column or NOT_A_PARTY.match(passage.folded, cell.start):
        return None
    if any(FIELD_NAME.fullmatch(token.word.text) for token in passage.tokens_in(*entry.span(1))[:2]):
        return None
    row = passage.text[max(cell.row, cell.start - 500) : cell.end + 500]
    return entry.span(1) if _FIGURE.search(row.partition("\n")[0]) else None


@lru_cache(256)
def _usual_cell(header: str) -> tuple[str, re.Pattern[str]] | None:
    """The type of a column's cells, which is empty for plain figures, and their usual shape."""
    if _OF_FIGURES.fullmatch(header):
        return "", re.compile(_PLAIN_FIGURE)
    type_ = type_named_by(header)
    return (type_, re.compile(_USUAL[type_])) if type_ in _USUAL else None


def _usual_cells(passage: Passage, settings: Settings) -> Iterator[tuple[Field, str]]:
    """Each with its type."""
    for header, cells in passage.fields_by_name.items():
        if (usual := _usual_cell(header)) and usual[0] in ("", *settings.types):
            type_, shape = usual
            yield from (
                (c, type_) for c in cells if c.column and shape.fullmatch(passage.text, c.start, c.end)
            )


def _rows_with_early_years(passage: Passage, usual: list[tuple[Field, str]]) -> set[int]:
    """Only the name beside it makes such a year one of birth, so the rules must see the whole row."""
    explained = {cell.start for cell, _ in usual}
    others = (cell for cell in passage.fields if cell.start not in explained)
    return {cell.row for cell in others if _EARLY_YEAR.search(passage.text, cell.start, cell.end)}


def settle_columns(passage: Passage, settings: Settings) -> tuple[list[Finding], Passage]:
    """A long register's usual cells as findings, and the passage with those cells blank."""
    if len(passage.fields) <= _LONG:
        return [], passage
    usual = list(_usual_cells(passage, settings))
    left_whole = _rows_with_early_years(passage, usual)
    usual = [(cell, type_) for cell, type_ in usual if cell.row not in left_whole]
    found = [Finding(cell.start, cell.end, type_, _SETTLED, Strength.SURE) for cell, type_ in usual if type_]
    return found, passage.without([cell[:2] for cell, _ in usual]) if found else passage


def without_hidden_cells(passage: Passage, findings: list[Finding]) -> Passage:
    """Nothing more can be found in a settled cell. `findings` come by offsets into the whole text."""
    at, end = passage.offset, passage.offset + len(passage.text)
    spans = [(f.start - at, f.end - at) for f in findings if f.rule == _SETTLED and f.end <= end]
    return passage.without(spans) if spans else passage
