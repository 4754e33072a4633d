"""Each frame of a picture is a scanned page."""

import warnings
from collections.abc import Iterator, Mapping
from io import BytesIO

from PIL import Image, ImageOps

from ...errors import ExtractError
from ...ocr import tesseract
from ...ocr.preparing import enlarged
from ...ocr.scan import Scan, ScannedExtraction
from ...records import Limits, Reading, counted
from ..pdf.flow import to_markdown
from ..pdf.legibility import without_noise
from ..pdf.places import Places


def _too_large() -> ExtractError:
    return ExtractError(
        "a picture of more than {limit:,} pixels; scan it at 300 dpi",
        code="too-many-pixels",
        limit=tesseract.MOST_PIXELS,
    )


def _on_white(frame: Image.Image) -> Image.Image:
    if frame.width * frame.height > tesseract.MOST_PIXELS:
        raise _too_large()
    frame = ImageOps.exif_transpose(frame)
    if frame.mode.startswith("I"):  # 16 bits, which a plain conversion would clip to white
        frame = frame.convert("I").point(lambda level: level / 256)
    if not frame.has_transparency_data:
        return frame
    return Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame.convert("RGBA"))


def frames_of(data: bytes, limits: Limits) -> Iterator[Image.Image]:
    """As a viewer shows them. The further frames of a phone's JPEG are previews of the first."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            count = 1 if image.format == "MPO" else getattr(image, "n_frames", 1)
            limits.check_pages(count)
            for number in range(count):
                image.seek(number)
                yield _on_white(image)
    except Image.DecompressionBombError:
        raise _too_large() from None


def read(
    data: bytes, reading: Reading, scans: Mapping[int, Scan] | None = None, places: Places | None = None
) -> ScannedExtraction:
    """`scans` and `places` are for a second reading, as of a PDF."""
    if not scans:
        if not tesseract.is_available():
            raise tesseract.missing("a picture")
        scans = dict(enumerate(map(tesseract.recognise, map(enlarged, frames_of(data, reading.limits)))))
    pages = (places.add_page(scan.page(), scan) if places else scan.page() for scan in scans.values())
    text, noise = without_noise(to_markdown(pages, reading.pdf_mode))
    illegible = counted(sum(not scan.table for scan in scans.values()), "illegible picture")
    return ScannedExtraction(text, illegible + noise, True, dict(scans))
