"""Excel 97-2003."""

from ...records import Extraction, Reading
from ..recognition import Format


def _read(data: bytes, reading: Reading) -> Extraction:
    from . import workbook

    return workbook.read(data, reading)


FORMAT = Format(
    "xls",
    (".xls",),
    _read,
    lambda file: not file.parts.isdisjoint(("workbook", "book")) and file.is_old_office,
)
