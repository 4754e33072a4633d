"""Word, Excel and PowerPoint files since 2007."""

from ...records import Extraction, Reading
from ..recognition import Format, Sample


def _has_folder(file: Sample, folder: str) -> bool:
    """An ordinary archive may have a folder called Word too, but it has no relationships."""
    return "_rels/.rels" in file.parts and any(part.startswith(folder) for part in file.parts)


def _read_word(data: bytes, reading: Reading) -> Extraction:
    from . import word

    return word.read(data, reading)


def _read_workbook(data: bytes, reading: Reading) -> Extraction:
    from . import workbook

    return workbook.read(data, reading)


def _read_slides(data: bytes, reading: Reading) -> Extraction:
    from . import slides

    return slides.read(data, reading)


DOCX = Format("docx", (".docx", ".docm"), _read_word, lambda file: _has_folder(file, "word/"))
XLSX = Format("xlsx", (".xlsx", ".xlsm"), _read_workbook, lambda file: _has_folder(file, "xl/"))
PPTX = Format("pptx", (".pptx", ".pptm", ".ppsx"), _read_slides, lambda file: _has_folder(file, "ppt/"))
