"""PNG, JPEG and TIFF: each frame is a scanned page."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps, ImageSequence

from ..errors import ExtractError
from ..ocr import tesseract
from ..records import Extraction, Reading, counted
from .pdf.flow import to_markdown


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


def read(data: bytes, reading: Reading) -> Extraction:
    if not tesseract.is_available():
        raise tesseract.missing("a picture")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            reading.limits.check_pages(getattr(image, "n_frames", 1))
            pages = [tesseract.recognise(_on_white(frame)) for frame in ImageSequence.Iterator(image)]
    except Image.DecompressionBombError:
        raise _too_large() from None
    illegible = counted(sum(not page.words for page in pages), "illegible picture")
    return Extraction(to_markdown(pages, reading.pdf_mode), illegible, ocr=True)
