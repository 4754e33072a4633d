"""A redacted picture. It is saved from bare pixels, so it has no EXIF, profile or comment."""

from collections.abc import Iterator
from io import BytesIO

from PIL import Image, TiffImagePlugin

from ...errors import ExtractError
from ...readers.image import frames
from ...readers.pdf.places import Places
from ...records import Extraction, Reading
from .painting import paint
from .records import Redacted, Replacements
from .scanned_page import cleaned_scan
from .scanned_words import scanned_words
from .verdicts import Verdicts

_USUAL_DPI = (96, 96)


def _saved(pages: Iterator[Image.Image], count: int, suffix: str) -> bytes:
    file, kind = BytesIO(), Image.registered_extensions()[suffix]
    if kind == "TIFF":
        with TiffImagePlugin.AppendingTiffWriter(file) as tiff:  # `save_all` would hold every page at once
            for page in pages:
                page.save(tiff, kind, compression="tiff_adobe_deflate", dpi=page.info.get("dpi", _USUAL_DPI))
                tiff.newFrame()
    elif count > 1:
        raise ExtractError(
            "a picture of several frames can have a redacted copy only as TIFF; save it as TIFF or PDF",
            code="several-frames",
        )
    else:
        [page] = pages
        page.save(file, kind, quality=80, dpi=page.info.get("dpi", _USUAL_DPI))
    return file.getvalue()


def redact(
    data: bytes,
    reading: Reading,
    read: Extraction,
    replacements: Replacements,
    keep_pictures: bool,
    suffix: str,
) -> Redacted:
    """As for a PDF. `suffix` gives the copy's format."""
    places = Places()
    located = frames.read(data, reading, getattr(read, "scans", None), places).text
    verdicts, redacted = Verdicts(read.text, located, places.pages, replacements), Redacted(len(places.pages))

    def pages() -> Iterator[Image.Image]:
        for number, frame in enumerate(frames.frames_of(data, reading.limits)):
            placed = places.pages[number]
            assert placed.scan
            words = scanned_words(placed.scan, placed, verdicts.of(placed.text), [], frame.size)
            verdicts.settle(mark.verdict for mark in words.marks)
            page, _ = cleaned_scan(frame, words, words.marks, keep_pictures, redacted.tally)
            paint(page, verdicts.labelled(words.marks))
            redacted.scanned[number] = round(placed.scan.degrees / 90)
            dpi = tuple(map(float, frame.info.get("dpi", ())))
            page.info = {"dpi": dpi} if dpi and all(1 <= side <= 10_000 for side in dpi) else {}
            yield page

    redacted.content = _saved(pages(), len(places.pages), suffix)
    verdicts.check_all_settled(read.text)
    return redacted
