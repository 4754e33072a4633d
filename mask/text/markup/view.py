"""A text with tables in place of its XML and JSON, and the way from there back to the text."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import compress
from typing import NamedTuple

from ...records import Span
from ...russian.letters import fold
from ...russian.vocabulary import analyse
from .documents import documents_in
from .records import Document, Stretch, Syntax
from .tables import Cell, rows_of
from .words import is_known, words_of

_BREAK_OR_BAR = r"[\r\n]\s*|[|\t]"
_SPECIAL = {
    Syntax.XML_TEXT: re.compile(rf"&#?\w{{1,8}};|{_BREAK_OR_BAR}"),
    Syntax.JSON_STRING: re.compile(rf"\\(?:u[\da-fA-F]{{4}}|r\\n|.)|{_BREAK_OR_BAR}"),
}
_SPECIAL_ANYWHERE = re.compile(_BREAK_OR_BAR)
_JSON_ESCAPES = {"n": "\n", "r": "\n", "t": "\t", "b": " ", "f": " "}
_IN_CELL = {"\n": "<br>", "|": "\\|", "\t": " "}
_NESTED = re.compile(r'\s*(?:<|&lt;|[\[\s]*\{\s*(?:\\?"|&quot;))')
_CAMEL_CASE = re.compile(r"(?=.*[a-zа-я][A-ZА-Я]|.*[A-ZА-Я]{2}[a-zа-я])\w{1,60}")
_DEEPEST_NESTING = 2


class _Piece(NamedTuple):
    """A piece of the view that stands for a piece of the source. An escape is a piece of its own."""

    start: int
    end: int
    source: Stretch
    repeats: tuple[int, ...]  # how far from `source` its other copies are


def _unescaped(special: str) -> str:
    if special[0] == "&":
        return html.unescape(special).replace("\r", "\n")
    if special[0] == "\\":
        letter = chr(int(special[2:], 16)) if special[1:2] == "u" and len(special) == 6 else ""
        return letter or _JSON_ESCAPES.get(special[1], special[1])
    return "\n" if special[0] in "\r\n" else special


def _has_a_surname(name: str) -> bool:
    return any(
        word.surname and not word.common for word in (analyse(w) for w in words_of(name) if len(w) > 4)
    )


class TableView:
    """`text` is what the recognizers read. Without XML or JSON in it, it is the source itself.

    `own_headers` are those that the user has named. A name among them is its own header.
    """

    def __init__(self, source: str, own_headers: Iterable[str] = (), nesting: int = 0) -> None:
        self._own_headers = frozenset(map(fold, own_headers))
        self._source = source
        self._parts: list[str] = []
        self._length = 0
        self._pieces: list[_Piece] = []
        self._has_nested = False
        position = 0
        for document in documents_in(source):
            self._copy(Stretch(position, document.start, Syntax.VERBATIM))
            self._write_document(document)
            position = document.end
        self._copy(Stretch(position, len(source), Syntax.VERBATIM))
        self._starts = [piece.start for piece in self._pieces]
        self.text = "".join(self._parts)
        self._parts.clear()
        # A string may hold another document, as a request's log does.
        self._inner = (
            TableView(self.text, self._own_headers, nesting + 1)
            if self._has_nested and nesting < _DEEPEST_NESTING
            else None
        )
        if self._inner:
            self.text = self._inner.text

    def _write(self, text: str, source: Stretch | None = None, repeats: tuple[int, ...] = ()) -> None:
        if text and source:
            self._pieces.append(_Piece(self._length, self._length + len(text), source, repeats))
        self._parts.append(text)
        self._length += len(text)

    def _copy(self, stretch: Stretch, repeats: tuple[int, ...] = ()) -> None:
        self._write(self._source[stretch.start : stretch.end], stretch, repeats)

    def _write_unescaped(self, stretch: Stretch, in_cell: bool, repeats: tuple[int, ...] = ()) -> None:
        position, end, syntax = stretch
        for special in _SPECIAL.get(syntax, _SPECIAL_ANYWHERE).finditer(self._source, position, end):
            self._copy(Stretch(position, special.start(), syntax), repeats)
            meaning = _unescaped(special[0])
            self._write(
                _IN_CELL.get(meaning, meaning) if in_cell else meaning,
                Stretch(*special.span(), syntax),
                repeats,
            )
            position = special.end()
        self._copy(Stretch(position, end, syntax), repeats)

    def _is_prose(self, cell: Cell) -> bool:
        first = cell.value.stretches[0]
        if _NESTED.match(self._source, first.start, first.end):
            self._has_nested = True
            return True
        return cell.is_prose

    def _write_row(self, row: list[Cell]) -> None:
        prose = [self._is_prose(cell) for cell in row]
        if cells := [cell for cell, is_prose in zip(row, prose, strict=True) if not is_prose]:
            self._write(
                f"\n| {' | '.join(cell.header or '-' for cell in cells)} |\n|{'---|' * len(cells)}\n|"
            )
            for cell in cells:
                self._write(" ")
                for stretch in _trimmed(cell.value.stretches, self._source):
                    self._write_unescaped(stretch, in_cell=True)
                self._write(" |")
            self._write("\n")
        for cell in compress(row, prose):
            self._write("\n")
            for stretch in cell.value.stretches:
                self._write_unescaped(stretch, in_cell=False)
            self._write("\n")

    def _write_document(self, document: Document) -> None:
        for record in filter(None, document.records):
            for row in rows_of(record, self._source, self._own_headers):
                self._write_row(row)
        for name, (first, *others) in document.names.items():
            if not is_known(name):
                self._write_name(name, first, tuple(other.start - first.start for other in others))

    def _write_name(self, name: str, first: Stretch, repeats: tuple[int, ...]) -> None:
        """A key of JSON is often data, so the rules see it. They see a name in XML only if it has a surname.

        In camel case, СумЗаКв would pass for a company, so such a key is shown in lower case.
        """
        self._write("\n")
        if _has_a_surname(name) or (first.syntax is Syntax.JSON_STRING and not _CAMEL_CASE.fullmatch(name)):
            self._write_unescaped(first, False, repeats)
        elif first.syntax is Syntax.JSON_STRING:
            self._write(name.lower(), first, repeats)
        self._write("\n")

    def _spans_one_level_up(self, start: int, end: int) -> Iterator[Span]:
        for index in range(max(0, bisect_right(self._starts, start) - 1), len(self._pieces)):
            piece = self._pieces[index]
            if piece.start >= end:
                return
            if piece.end > start:
                first, last, _ = piece.source
                if last - first == piece.end - piece.start:
                    first, last = first + max(0, start - piece.start), last - max(0, piece.end - end)
                yield from ((first + shift, last + shift) for shift in (0, *piece.repeats))

    def in_source(self, start: int, end: int) -> list[Span]:
        """No span for a header, which we wrote. Several for a repeated key, or a name that tags interrupt."""
        outer = self._inner.in_source(start, end) if self._inner else [(start, end)]
        joined: list[Span] = []
        for first, last in sorted(span for part in outer for span in self._spans_one_level_up(*part)):
            joined.append((joined.pop()[0], last) if joined and joined[-1][1] == first else (first, last))
        return [span for span in joined if len(joined) == 1 or self._source[slice(*span)].strip()]


def _trimmed(stretches: list[Stretch], source: str) -> list[Stretch]:
    if len(stretches) > 1:
        return stretches
    [(start, end, syntax)] = stretches
    value = source[start:end]
    start += len(value) - len(value.lstrip())
    return [Stretch(start, start + len(value.strip()), syntax)]
