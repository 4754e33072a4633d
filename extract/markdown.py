"""Builds Markdown. Tables are pipe tables with one row a line; only `|` is escaped."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .located import join, strip, substitute

# A sheet's row: its filled cells by column.
Row = dict[int, str]
_UNSAFE = re.compile(r"\||\r\n?|\n")


def blocks(parts: Iterable[str]) -> str:
    return join("\n\n", [part for part in parts if part.strip()])


def document(parts: Iterable[str]) -> str:
    return join("", [blocks(parts), "\n"])


def section(title: str, parts: Iterable[str]) -> str:
    body = blocks(parts)
    return blocks([f"## {title}", body]) if body else ""


def _escaped(unsafe: re.Match[str]) -> str:
    return "\\|" if unsafe[0] == "|" else "<br>"


def _cell(text: str) -> str:
    text = strip(text)
    if "|" in text or "\n" in text or "\r" in text:
        return substitute(_UNSAFE, _escaped, text)
    return text


def _line(row: Row, columns: list[int]) -> str:
    cells = [_cell(row[column]) if column in row else "" for column in columns]
    return join("", ["| ", join(" | ", cells), " |"])


def _table(rows: Sequence[Row]) -> str:
    columns = sorted(set().union(*rows))
    header, *body = (_line(row, columns) for row in rows)
    return join("\n", [header, "|" + "---|" * len(columns), *body])


def filled(cells: Iterable[str]) -> Row:
    return {column: text for column, text in enumerate(cells) if text.strip()}


def grid(rows: Iterable[Row]) -> str:
    """Empty rows and columns are left out."""
    kept = [row for row in rows if row]
    return _table(kept) if kept else ""


def table(rows: Iterable[Sequence[str]]) -> str:
    return grid(map(filled, rows))


@dataclass(slots=True)
class _Run:
    """Rows that use the same columns. A print form is many small tables on one wide grid."""

    columns: set[int]
    rows: list[Row]

    def takes(self, row: Row) -> bool:
        return len(self.columns) > 1 and 2 * len(self.columns & row.keys()) > len(row)

    def heads(self, below: "_Run") -> bool:
        """The upper rows of a header fill other columns than the lower ones, but all are the body's."""
        if len(self.rows) > 3 or len(self.columns) < 2:
            return False
        has_labels = any(text.rstrip().endswith(":") for row in self.rows for text in row.values())
        return not has_labels and len(self.columns & below.columns) >= 0.7 * len(self.columns)

    def text(self) -> str:
        if len(self.columns) > 1:
            return _table(self.rows)
        [[title]] = (row.values() for row in self.rows)
        return strip(title)


def _runs(rows: Iterable[Row]) -> list[_Run]:
    runs: list[_Run] = []
    for row in rows:
        if runs and runs[-1].takes(row):
            runs[-1].columns.update(row)
            runs[-1].rows.append(row)
        else:
            runs.append(_Run(set(row), [row]))
    joined: list[_Run] = []
    for run in runs:
        while joined and joined[-1].heads(run):
            header = joined.pop()
            run.columns |= header.columns
            run.rows[:0] = header.rows
        joined.append(run)
    return joined


def sheet(rows: Iterable[Row]) -> str:
    """Titles come out as lines of their own, and a header stays above its table."""
    kept = [row for row in rows if row]
    if len(kept) > 1 and len(set().union(*kept)) == 1:
        return _table(kept)
    return blocks(run.text() for run in _runs(kept))
