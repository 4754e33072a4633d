"""Builds Markdown. Tables are pipe tables with one row a line; only `|` is escaped."""

import re
from collections.abc import Iterable, Sequence

from pii_ingest.extract.located import join, strip, substitute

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


def _cell(text: str) -> str:
    text = strip(text)
    if "|" in text or "\n" in text or "\r" in text:
        return substitute(_UNSAFE, lambda unsafe: "\\|" if unsafe[0] == "|" else "<br>", text)
    return text


def _line(cells: Iterable[str]) -> str:
    return join("", ["| ", join(" | ", map(_cell, cells)), " |"])


def _table(rows: Sequence[Row]) -> str:
    columns = sorted(set().union(*rows))
    lines = [_line([row.get(column, "") for column in columns]) for row in rows]
    return join("\n", [*lines[:1], "|" + "---|" * len(columns), *lines[1:]])


def filled(cells: Iterable[str]) -> Row:
    return {column: text for column, text in enumerate(cells) if text.strip()}


def table(rows: Iterable[Sequence[str]]) -> str:
    """Empty rows and columns are left out."""
    kept = [row for row in map(filled, rows) if row]
    return _table(kept) if kept else ""


def _runs(rows: Iterable[Row]) -> list[tuple[set[int], list[Row]]]:
    """Groups rows that use the same columns. A print form is many small tables on one wide grid."""
    runs: list[tuple[set[int], list[Row]]] = []
    for row in rows:
        columns, group = runs[-1] if runs else (set(), [])
        if len(columns) > 1 and 2 * len(columns & row.keys()) > len(row):
            columns.update(row)
            group.append(row)
        else:
            runs.append((set(row), [row]))
    joined: list[tuple[set[int], list[Row]]] = []
    for columns, group in runs:
        # The upper rows of a header fill other columns than the lower ones, but all are the body's.
        while (
            joined
            and len(joined[-1][1]) <= 3
            and len(above := joined[-1][0]) > 1
            and len(above & columns) >= 0.7 * len(above)
        ):
            if any(text.rstrip().endswith(":") for row in joined[-1][1] for text in row.values()):
                break
            columns, group = columns | above, joined.pop()[1] + group
        joined.append((columns, group))
    return joined


def sheet(rows: Iterable[Row]) -> str:
    """Titles come out as lines of their own, and a header stays above its table."""
    kept = [row for row in rows if row]
    if len(kept) > 1 and len(set().union(*kept)) == 1:
        return _table(kept)
    return blocks(
        _table(group) if len(columns) > 1 else strip(next(iter(group[0].values())))
        for columns, group in _runs(kept)
    )
