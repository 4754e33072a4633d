"""Lays a record of XML or JSON out as rows of named cells."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...russian.letters import fold
from .headers import PAPER, header_of, known_header
from .records import Value
from .words import words_of

# Some records have a caption for their own value: <Поле><Тип>Улица</Тип><Значение>Лесная</Значение></Поле>.
_CAPTIONS = frozenset("наименование имя тип идентификатор код label field поле".split())
_CAPTIONED = frozenset({"значение", "текст"})
_NAME_PARTS = frozenset({"фамилия", "имя", "отчество"})
_BARE_NAMES = (("name",), ("Name",), ("NAME",))
_PROPERTY = ("свойство",)
_PROSE = re.compile(
    r"(?:текст|сообщение|комментарий|описание|message|comment|description|content|body|caption)$"
)
_LONGEST_CELL = 200
_WIDEST_ROW = 40
_LONGEST_CAPTION = 60


class Cell(NamedTuple):
    header: str
    value: Value
    is_prose: bool  # then it is read as a paragraph, where names are found better than in a cell


def _is_named(value: Value, names: frozenset[str]) -> bool:
    return bool(value.path) and not names.isdisjoint(words_of(value.path[-1])[:1])


def _caption(value: Value, text: str) -> str:
    start, end, _ = value.stretches[0]
    return text[start : min(end, start + _LONGEST_CAPTION)]


def _with_kind_of_paper(record: list[Value], text: str) -> list[Value]:
    """In <Документ Вид="Паспорт" Серия="…"/>, the kind tells what the other values are."""
    captions = (_caption(value, text) for value in record if _is_named(value, _CAPTIONS))
    kind = next((caption for caption in captions if re.match(PAPER, " ".join(words_of(caption)))), "")
    return [Value((kind, *value.path), value.stretches) for value in record] if kind else record


def _with_own_caption(record: list[Value], text: str) -> list[Value]:
    captions = [value for value in record if _is_named(value, _CAPTIONS)]
    # The text of <Поле Имя="ИНН">…</Поле> has a shorter path than its attributes.
    own_text = [
        value for value in record[-1:] if captions and value.path == captions[0].path[:-1][-len(value.path) :]
    ]
    held = [value for value in record if _is_named(value, _CAPTIONED)] or own_text
    if len(held) != 1 or len(record) > 5:
        return record
    for caption in captions:
        path = (*caption.path[:-1], _caption(caption, text))
        if known_header(path):
            renamed = {id(caption): _PROPERTY, id(held[0]): path}
            break
    else:
        # «Имя» beside «Значение» is a property's name, and not a person's.
        is_property = _is_named(held[0], frozenset({"значение"}))
        renamed = {id(one): _PROPERTY for one in captions if is_property and header_of(one.path) == "имя"}
    return [Value(renamed.get(id(value), value.path), value.stretches) for value in record]


def _with_first_name(record: list[Value]) -> list[Value]:
    """Beside a surname, a bare `name` is the first name."""
    if not any(header_of(value.path) == "фамилия" for value in record):
        return record
    return [
        Value((*value.path[:-1], "имя"), value.stretches) if value.path[-1:] in _BARE_NAMES else value
        for value in record
    ]


def _cell(value: Value, own_headers: frozenset[str]) -> Cell:
    if own_headers and value.path and (name := fold(value.path[-1].rpartition(":")[2])) in own_headers:
        return Cell(name, value, is_prose=False)
    header = header_of(value.path)
    is_long = value.stretches[-1].end - value.stretches[0].start > _LONGEST_CELL
    is_free_text = not known_header(value.path) and header not in own_headers
    return Cell(header, value, is_free_text and (is_long or bool(_PROSE.search(header))))


def rows_of(record: list[Value], text: str, own_headers: frozenset[str]) -> Iterator[list[Cell]]:
    """The parts of a name in one row are one person's, so a second surname starts another row."""
    row: list[Cell] = []
    for value in _with_first_name(_with_kind_of_paper(_with_own_caption(record, text), text)):
        cell = _cell(value, own_headers)
        is_second = cell.header in _NAME_PARTS and any(other.header == cell.header for other in row)
        if is_second or len(row) == _WIDEST_ROW:
            yield row
            row = []
        row.append(cell)
    yield row
