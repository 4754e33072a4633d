"""Lays a record of XML or JSON out as rows of named cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .headers import PAPER, header_of, known_header
from .records import Value
from .words import words_of

# Some records name their own value: <Поле><Тип>Улица</Тип><Значение>Лесная</Значение></Поле>.
_LABELS = frozenset("наименование имя тип идентификатор код label field поле".split())
_LABELLED = frozenset({"значение", "текст"})
_NAME_PARTS = frozenset({"фамилия", "имя", "отчество"})
_PROPERTY = ("свойство",)
_WIDEST_ROW = 40
_LONGEST_LABEL = 60


class Cell(NamedTuple):
    header: str
    value: Value
    is_known: bool  # whether the header is one that our rules look for


def _is_named(value: Value, names: frozenset[str]) -> bool:
    return bool(value.path) and not names.isdisjoint(words_of(value.path[-1])[:1])


def _label(value: Value, text: str) -> str:
    start, end, _ = value.stretches[0]
    return text[start : min(end, start + _LONGEST_LABEL)]


def _with_kind_of_paper(record: list[Value], text: str) -> list[Value]:
    """In <Документ Вид="Паспорт" Серия="…"/>, the kind tells what the other values are."""
    labels = (_label(value, text) for value in record if _is_named(value, _LABELS))
    kind = next((label for label in labels if re.match(PAPER, " ".join(words_of(label)))), "")
    return [Value((kind, *value.path), value.stretches) for value in record] if kind else record


def _with_own_label(record: list[Value], text: str) -> list[Value]:
    labels = [value for value in record if _is_named(value, _LABELS)]
    # The text of <Поле Имя="ИНН">…</Поле> has a shorter path than its attributes.
    own_text = [
        value for value in record[-1:] if labels and value.path == labels[0].path[:-1][-len(value.path) :]
    ]
    held = [value for value in record if _is_named(value, _LABELLED)] or own_text
    if len(held) != 1 or len(record) > 5:
        return record
    for label in labels:
        path = (*label.path[:-1], _label(label, text))
        if known_header(path):
            renamed = {id(label): _PROPERTY, id(held[0]): path}
            break
    else:
        # «Имя» beside «Значение» is a property's name, and not a person's.
        is_property = _is_named(held[0], frozenset({"значение"}))
        renamed = {id(one): _PROPERTY for one in labels if is_property and header_of(one.path) == "имя"}
    return [Value(renamed.get(id(value), value.path), value.stretches) for value in record]


def rows_of(record: list[Value], text: str) -> Iterator[list[Cell]]:
    """The parts of a name in one row are one person's, so a second surname starts another row."""
    row: list[Cell] = []
    for value in _with_kind_of_paper(_with_own_label(record, text), text):
        header = header_of(value.path)
        if len(row) == _WIDEST_ROW or (header in _NAME_PARTS and any(cell.header == header for cell in row)):
            yield row
            row = []
        row.append(Cell(header, value, bool(known_header(value.path))))
    yield row
