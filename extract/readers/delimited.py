"""CSV and TSV, as tables."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO

from .. import markdown
from ..errors import ExtractError
from ..records import Extraction, Reading
from .recognition import Format
from .text import decode

_SEPARATORS = "\t;|,"
_ANY_LENGTH = 2**31 - 1
_LONGEST_UNCLOSED = 128 * 1024
_DECLARED = re.compile(r"\"?sep=(.)\"?\r?\n")


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _separator(sample: str) -> str:
    # csv.Sniffer is misled by a title above the header and by decimal commas.
    def agreeing_rows(separator: str) -> int:
        widths = Counter(len(row) for row in _rows(sample, separator) if len(row) > 1)
        return max(widths.values(), default=0)

    return max(_SEPARATORS, key=agreeing_rows)


def _is_unclosed(cell: str, text: str) -> bool:
    """An open quotation mark takes all the rest of the file for one cell."""
    typed = '"' + cell.replace('"', '""')
    return len(cell) > _LONGEST_UNCLOSED and text.endswith(typed)


def read(data: bytes, reading: Reading) -> Extraction:
    text = decode(data).lstrip("\ufeff")
    declared = _DECLARED.match(text)
    separator = declared[1] if declared else _separator(text[:50_000])
    csv.field_size_limit(_ANY_LENGTH)
    rows, cells = [], 0
    for row in _rows(text[declared.end() if declared else 0 :], separator):
        cells += len(row)
        reading.limits.check_cells(cells)
        rows.append(markdown.filled(row))
    if rows and any(_is_unclosed(cell, text) for cell in rows[-1].values()):
        raise ExtractError("a quotation mark is not closed", code="unclosed-quote")
    return Extraction(markdown.document([markdown.sheet(rows)]))


# Some programs name their CSV .xls, so that Excel opens it.
FORMAT = Format("csv", (".csv", ".tsv"), read, by_suffix=(".csv", ".tsv", ".xls"))
