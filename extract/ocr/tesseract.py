"""Tesseract. A picture of a page in, words with their boxes out."""

import subprocess
from dataclasses import replace
from functools import cache
from io import BytesIO

from PIL import Image

from .. import programs
from ..errors import ExtractError
from .preparing import evenly_lit, skew_of, without_lines
from .scan import DPI, POINTS, Scan

MOST_PIXELS = 80_000_000
_UPRIGHT, _LEGIBLE = 65, 40  # mean confidence, of 100
_TIMEOUT = 300


def _run(program: str, arguments: list[str], picture: bytes = b"") -> bytes:
    try:
        return programs.run([program, *arguments], _TIMEOUT, picture, OMP_THREAD_LIMIT="1")
    except subprocess.SubprocessError:
        raise ExtractError("Tesseract failed or timed out", code="tesseract-failed") from None


@cache
def _has_languages(program: str) -> bool:
    try:
        return {b"rus", b"eng"} <= set(_run(program, ["--list-langs"]).split())
    except ExtractError:
        return False


def is_available() -> bool:
    program = programs.TESSERACT.path()
    return program is not None and _has_languages(program)


def missing(what: str) -> ExtractError:
    return ExtractError(
        "{what} can only be read by OCR; {install}",
        code="needs-tesseract",
        what=what,
        install=programs.TESSERACT.how_to_install(),
    )


def read_turned(image: Image.Image, quarters: int) -> Scan:
    """Reads a picture that is upright after so many quarter turns anticlockwise, or nearly so."""
    turned = evenly_lit(image.convert("L")).rotate(90 * quarters, expand=True)
    skew = skew_of(turned)
    turned = turned.rotate(skew, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    cleared, horizontals, verticals = without_lines(turned, POINTS)
    picture = BytesIO()
    cleared.save(picture, "PPM")
    arguments = ["-", "-", "-l", "rus+eng", "--dpi", str(DPI), "tsv"]
    table = _run(programs.TESSERACT.path() or "", arguments, picture.getvalue())
    return Scan(table, horizontals, verticals, 90 * quarters + skew, image.size, turned.size)


def recognise(image: Image.Image) -> Scan:
    """It has no words if nothing is legible, whichever way up."""
    best = read_turned(image, 0)
    for quarters in (1, 3, 2):
        if best.confidence() >= _UPRIGHT:
            break
        best = max(best, read_turned(image, quarters), key=Scan.confidence)
    return best if best.confidence() >= _LEGIBLE else replace(best, table=b"")
