"""PNG, JPEG and TIFF: each frame is a scanned page."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps, ImageSequence

from pii_ingest.extract import ocr
from pii_ingest.extract.errors import ExtractError
from pii_ingest.extract.pdf.flow import to_markdown
from pii_ingest.extract.records import Extraction, Reading, counted

_TOO_LARGE = f"a picture of more than {ocr.MOST_PIXELS:,} pixels; scan it at 300 dpi"


def _on_white(frame: Image.Image) -> Image.Image:
    if frame.width * frame.height > ocr.MOST_PIXELS:
        raise ExtractError(_TOO_LARGE)
    frame = ImageOps.exif_transpose(frame)
    if frame.mode.startswith("I"):  # 16 bits, which a plain conversion would clip to white
        frame = frame.convert("I").point(lambda level: level / 256)
    if not frame.has_transparency_data:
        return frame
    return Image.alpha_composite(Image.new("RGBA", frame.size, "white"), frame.convert("RGBA"))


def read(data: bytes, reading: Reading) -> Extraction:
    if not ocr.is_available():
        raise ocr.missing("a picture")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data)) as image:
            reading.limits.check_pages(getattr(image, "n_frames", 1))
            pages = [ocr.recognise(_on_white(frame)) for frame in ImageSequence.Iterator(image)]
    except Image.DecompressionBombError:
        raise ExtractError(_TOO_LARGE) from None
    illegible = counted(sum(not page.words for page in pages), "illegible picture")
    return Extraction(to_markdown(pages, reading.pdf_mode), illegible, ocr=True)
