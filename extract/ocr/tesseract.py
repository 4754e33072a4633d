"""Tesseract. A picture of a page in, words with their boxes out."""

import os
import shutil
import subprocess
from functools import cache
from io import BytesIO
from statistics import fmean, median
from typing import NamedTuple

from PIL.Image import Image

from ..errors import ExtractError
from ..page import Page, Word
from .scan import straightened, without_lines

# At 200 dpi Tesseract reads some Latin words as Cyrillic look-alikes.
DPI = 300
MOST_PIXELS = 80_000_000
_UPRIGHT, _LEGIBLE = 65, 40  # mean confidence, of 100
_TIMEOUT = 300
_POINTS = 72 / DPI  # in a pixel


class _Row(NamedTuple):
    """A row of Tesseract's table: a word, a line, or a block with no text."""

    is_line: bool
    text: str
    confidence: float
    left: float
    top: float
    width: float
    height: float


@cache
def _has_languages(program: str) -> bool:
    listed = subprocess.run([program, "--list-langs"], capture_output=True, check=False).stdout.split()
    return b"rus" in listed and b"eng" in listed


def is_available() -> bool:
    program = shutil.which("tesseract")
    return program is not None and _has_languages(program)


def missing(what: str) -> ExtractError:
    return ExtractError(
        "{what} can only be read by OCR; install Tesseract with Russian (package tesseract-ocr-rus)",
        code="needs-tesseract",
        what=what,
    )


def _tesseract(image: Image) -> list[_Row]:
    picture = BytesIO()
    image.save(picture, "PPM")
    command = ["tesseract", "-", "-", "-l", "rus+eng", "--dpi", str(DPI), "tsv"]
    try:
        done = subprocess.run(
            command,
            input=picture.getvalue(),
            capture_output=True,
            timeout=_TIMEOUT,
            check=True,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )
    except subprocess.SubprocessError:
        raise ExtractError("Tesseract failed or timed out", code="tesseract-failed") from None
    rows = []
    for line in done.stdout.decode().splitlines()[1:]:
        level, *_, left, top, width, height, confidence, text = line.split("\t")
        box = (int(pixels) * _POINTS for pixels in (left, top, width, height))
        rows.append(_Row(level == "4", text.strip(), float(confidence), *box))
    return rows


def _words(rows: list[_Row]) -> list[Word]:
    """Each takes its line's height. That is evened out, since it varies with the letters in the line."""
    usual = median(row.height for row in rows if row.is_line)
    words: list[Word] = []
    top, height, starts_line = 0.0, 0.0, True
    for row in rows:
        if row.is_line:
            top, height, starts_line = row.top, row.height, True
            if 0.7 < height / usual < 1.4:
                height = usual
        elif row.text:
            words.append(
                Word(row.left, top, row.left + row.width, top + height, row.text, len(words), starts_line)
            )
            starts_line = False
    return words


def _read(image: Image) -> tuple[float, Page]:
    """The mean confidence, and the page."""
    image, horizontals, verticals = without_lines(straightened(image), _POINTS)
    rows = _tesseract(image)
    confidences = [row.confidence for row in rows if row.text]
    if not confidences:
        return 0, Page([])
    return fmean(confidences), Page(_words(rows), horizontals, verticals)


def recognise(image: Image) -> Page:
    """It has no words if nothing is legible, whichever way up."""
    image = image.convert("L")
    confidence, page = _read(image)
    for angle in (90, 270, 180):
        if confidence >= _UPRIGHT:
            break
        turned = _read(image.rotate(angle, expand=True))
        if turned[0] > confidence:
            confidence, page = turned
    return page if confidence >= _LEGIBLE else Page([])
