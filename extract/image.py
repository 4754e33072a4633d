"""PNG, JPEG and TIFF: each frame is a scanned page."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps, ImageSequence

from pii_ingest.extract import ocr
from pii_ingest.extract.errors import ExtractError
from pii_ingest.extract.pdf.flow import to_markdown
from pii_ingest.extract.pdf.page import Page
from pii_ingest.extract.records import Extraction, Reading, counted

_TOO_LARGE = f"a picture of more than {ocr.MOST_PIXELS:,} pixels; scan it at 300 dpi"


def _on_white(frame: Image.Image) -> Image.Image:
    if frame.width * frame.height > ocr.MOST_PIXELS:
        raise ExtractError(_TOO_LARGE)
    frame = ImageOps.exif_transpose(frame)
    return (
        Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame.convert("RGBA"))
        if frame.has_transparency_data
        else frame
    )


def read(data: bytes, reading: Reading) -> Extraction:
    if not ocr.is_available():
        raise ocr.missing("a picture")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            reading.limits.check_pages(getattr(image, "n_frames", 1))
            pages = [Page(ocr.recognise(_on_white(frame))) for frame in ImageSequence.Iterator(image)]
    except Image.DecompressionBombError:
        raise ExtractError(_TOO_LARGE) from None
    illegible = counted(sum(not page.words for page in pages), "illegible picture")
    return Extraction(to_markdown(pages, reading.pdf_mode), illegible, ocr=True)
