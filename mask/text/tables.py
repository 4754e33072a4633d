"""Named values: table cells under their headers, and `name: value` pairs."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..records import Span
from ..russian.letters import fold
from .name_headers import NAME_LABEL

_LINE = re.compile(r"[^\n]+")
_CELL = {
    "|": re.compile(r"(?:^|(?<=\|))(?:\\\||[^|])*"),
    ";": re.compile(r'(?:^|(?<=;))(?:"[^"]{0,500}"(?=;|$)|[^;]*)'),
    "\t": re.compile(r"(?:^|(?<=\t))[^\t]*"),
}
_RULE = re.compile(r"[ |:-]*")
_PAIR = re.compile(r"[-*•# ]{0,6}\"?([^\W\d][^:=|\n]{0,59}?)\"?[ \t]{0,40}[:=][ \t]{0,80}(?=\S)")
# As JSON and Python write them.
_QUOTED_PAIR = re.compile(r"""(["'])([\w -]{2,40})\1: ?\1((?:(?!\1).){1,200})\1""")
# The usual names of fields. They mark a header row, and are never values themselves.
FIELD_NAME = re.compile(
    r"(?:ф\.? ?и\.? ?о\.?|фамилия|имя|отчество|инн|кпп|огрн|огрнип|снилс|паспорт|телефон|адрес|e-?mail|дата"
    r"|сумма|должность|наименование|контрагент|сотрудник|работник|номер|№|количество|кол-во|цена|пол|место"
    r"|подпись|гражданство|образование|артикул|итого|всего|счет|бик|банк|период|серия|город|статус|почта|код"
    r"|оклад|тема|товар|номенклатура)(?!\w)"
)
# These too stand in the lower rows of a table's head.
_HEAD_WORD = re.compile(rf"{FIELD_NAME.pattern}|(?:дебет|кредит|контрагенты|сотрудники|работники|договоры)$")
# A long number, a legal form with a name, or a patronymic.
_VALUE_OF_A_FORM = re.compile(r'\d{5}|^\w{2,4} [«"]| \w+(?:[ое]вич|[ое]вна|ьич|ична)\b')
_NOT_IN_HEADER = re.compile(r"\d{5}|:")


class Field(NamedTuple):
    start: int
    end: int
    name: str  # folded
    row: int  # where its line starts
    column: bool  # named by a header above it, and not by the words before it


def _cells(line: str, separator: str, offset: int) -> list[Span]:
    """Without the spaces around them. `offset` is where the line starts."""
    spans = []
    is_plain = ("\\" if separator == "|" else '"') not in line
    for cell in line.split(separator) if is_plain else _CELL[separator].findall(line):
        value = cell.strip()
        start = offset + cell.find(value)
        spans.append((start, start + len(value)))
        offset += len(cell) + 1
    return spans[1:] if separator == "|" and line.lstrip().startswith("|") else spans


def _separator(line: str) -> str:
    return "|" if "|" in line else "\t" if "\t" in line.strip() else ";" if ";" in line else ""


def _is_header(names: list[str]) -> bool:
    if any(map(_NOT_IN_HEADER.search, names)):
        return False
    filled = [name for name in names if name]
    known = sum(len(name) < 60 and bool(_HEAD_WORD.match(name)) for name in filled)
    return known >= max(2, len(filled) / 4)


def _numbers_the_columns(values: list[str]) -> bool:
    filled = [value for value in values if value]
    return len(filled) > 2 and filled == [str(number) for number in range(1, len(filled) + 1)]


def _is_label_and_value(values: list[str]) -> bool:
    """Such a row opens a form, and heads no column."""
    filled = [value for value in values if value]
    return len(filled) == 2 and bool(_VALUE_OF_A_FORM.search(filled[1]))


class Tables:
    """Reads a text's lines in order, remembering the header that governs them."""

    def __init__(self) -> None:
        self._separator = ""
        self._header: list[list[str]] = []  # each column's names, from the head's top row down
        self._in_head = False

    def fields(self, text: str, start: int) -> Iterator[Field]:
        previous_end = start - 1
        for line in _LINE.finditer(text, start):
            separator = _separator(line[0])
            if separator != self._separator or (separator == "|" and line.start() > previous_end + 1):
                self._separator, self._header = separator, []
            previous_end = line.end()
            if separator and not _RULE.fullmatch(line[0]):
                yield from self._row(line)
            if ":" in line[0] and (quoted := list(_QUOTED_PAIR.finditer(text, *line.span()))):
                yield from (Field(*pair.span(3), fold(pair[2]), line.start(), False) for pair in quoted)
            elif separator != "|":
                yield from _pairs(text, line.start(), line.end(), line.start())

    def _is_in_head(self, values: list[str]) -> bool:
        if not self._header and (self._separator == "|" or len(values) > 2):
            return True
        filled = [value for value in values if value]
        goes_on = self._in_head and bool(filled) and all(map(_HEAD_WORD.fullmatch, filled))
        return goes_on or _is_header(values)

    def _add_to_head(self, values: list[str]) -> None:
        # A title above the head fills one cell, and names no column.
        is_under_names = (
            self._in_head and len(self._header) == len(values) and sum(map(bool, self._header)) > 1
        )
        if not is_under_names:
            self._header = [[] for _ in values]
        if not _is_label_and_value(values):
            for names, value in zip(self._header, values, strict=True):
                if value and not value.endswith(":") and value not in names:
                    names[:] = [*names[-2:], value[:200]]

    def _row(self, line: re.Match[str]) -> Iterator[Field]:
        row, text = line.start(), line.string
        cells = _cells(line[0], self._separator, row)
        folded = fold(line[0])
        values = [folded[start - row : end - row].strip('"') for start, end in cells]
        if self._in_head and self._header and _numbers_the_columns(values):
            return
        is_header = self._is_in_head(values)
        if is_header:
            self._add_to_head(values)
        self._in_head = is_header
        filled = [index for index, value in enumerate(values) if value]
        for place, index in enumerate(filled):
            start, end = cells[index]
            if not is_header and index < len(self._header):
                for name in self._header[index] or ("",):
                    yield Field(start, end, name, row, True)
            label = values[filled[place - 1]] if place else ""
            if (
                label
                and len(label) < 60
                and not values[index].endswith(":")
                and (
                    label.endswith(":")
                    or NAME_LABEL.fullmatch(label)
                    or (len(filled) <= 3 and place == len(filled) - 1)
                )
            ):
                yield Field(start, end, label.rstrip(": "), row, False)
            if ":" in values[index]:
                yield from _pairs(text, start, end, row)


def _pairs(text: str, start: int, end: int, row: int) -> Iterator[Field]:
    for line in text[start:end].split("\v"):
        if pair := _PAIR.match(line):
            yield Field(start + pair.end(), start + len(line.rstrip()), fold(pair[1]), row, False)
        start += len(line) + 1


class PassageFields:
    """The fields of a text's overlapping passages. They are read on demand, as most searches need none."""

    def __init__(self, text: str, spans: list[Span]) -> None:
        self._text, self._spans = text, spans
        self._unread: Iterator[list[Field]] = iter(())
        self._next = len(spans)  # the index of the passage that `_unread` gives next

    def of(self, index: int) -> list[Field]:
        """A table's header may be in any earlier passage, so those are read first."""
        if index < self._next:
            self._unread, self._next = _fields_in_order(self._text, self._spans), 0
        skipped, self._next = index - self._next, index + 1
        return next(islice(self._unread, skipped, None))


def _fields_in_order(text: str, spans: list[Span]) -> Iterator[list[Field]]:
    tables, earlier_start, earlier_end = Tables(), 0, 0
    fields: list[Field] = []
    for start, end in spans:
        moved = start - earlier_start
        fields = [
            Field(a - moved, b - moved, name, row - moved, column)
            for a, b, name, row, column in fields
            if a >= moved
        ]
        fields += tables.fields(text[start:end], earlier_end - start)
        yield fields
        earlier_start, earlier_end = start, end
