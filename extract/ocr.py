"""Tesseract. A picture of a page in, words with their boxes out."""

import os
import shutil
import subprocess
from functools import cache
from io import BytesIO

from PIL.Image import Image

from pii_ingest.extract.errors import ExtractError
from pii_ingest.extract.pdf.page import Word

# At 200 dpi Tesseract reads some Latin words as Cyrillic look-alikes.
DPI = 300
MOST_PIXELS = 80_000_000
_UPRIGHT, _LEGIBLE = 65, 40  # mean confidence, of 100
_TIMEOUT = 300


@cache
def _has_languages(program: str) -> bool:
    listed = subprocess.run([program, "--list-langs"], capture_output=True, check=False).stdout.split()
    return b"rus" in listed and b"eng" in listed


def is_available() -> bool:
    program = shutil.which("tesseract")
    return program is not None and _has_languages(program)


def missing(what: str) -> ExtractError:
    return ExtractError(
        f"{what} can only be read by OCR; install Tesseract with Russian (package tesseract-ocr-rus)"
    )


def _run(image: Image) -> tuple[float, list[Word]]:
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
        raise ExtractError("Tesseract failed or timed out") from None
    words, confidence, line, scale, fresh = [], 0.0, (0.0, 0.0), 72 / DPI, True
    for row in done.stdout.decode().split("\n")[1:-1]:
        level, *_, left, top, width, height, sure, text = row.split("\t")
        if level == "4":  # a line, whose height its words take
            line, fresh = (int(top) * scale, (int(top) + int(height)) * scale), True
        elif text.strip():
            words.append(
                Word(
                    int(left) * scale,
                    line[0],
                    (int(left) + int(width)) * scale,
                    line[1],
                    text.strip(),
                    len(words),
                    fresh,
                )
            )
            confidence, fresh = confidence + float(sure), False
    return confidence / max(len(words), 1), words


def recognise(image: Image) -> list[Word]:
    """No words if nothing on the page is legible, whichever way up."""
    image = image.convert("L")
    best = _run(image)
    for angle in (90, 270, 180):
        if best[0] < _UPRIGHT:
            best = max(best, _run(image.rotate(angle, expand=True)))
    return best[1] if best[0] >= _LEGIBLE else []
