"""PDFs and scans with things drawn on them, and a look at their redacted copies."""

import random
from dataclasses import dataclass
from io import BytesIO

import numpy as np
import pypdfium2
from PIL import Image
from pypdf import PdfWriter
from reportlab.graphics.barcode import code128, qr
from reportlab.lib.utils import ImageReader

from pii_ingest import Options
from pii_ingest.extract import extract
from pii_ingest.jobs.copies import make_copy
from pii_ingest.jobs.masking import Masking
from pii_ingest.jobs.prepared import prepare


def changed(data, change):
    writer, output = PdfWriter(clone_from=BytesIO(data)), BytesIO()
    change(writer)
    writer.write(output)
    return output.getvalue()


def rendered(data, number=0, dpi=72):
    document = pypdfium2.PdfDocument(data)
    document.init_forms()
    return document[number].render(scale=dpi / 72).to_pil()


def scan(data, height=120):
    """The top of the first page, at 300 dpi."""
    picture = rendered(data, dpi=300).convert("L")
    return picture.crop((0, 0, picture.width, height * 300 // 72))


def saved_as(kind, picture, **options):
    output = BytesIO()
    picture.save(output, kind, **options)
    return output.getvalue()


def with_a_shadow(canvas, text):
    """As a browser prints it: twice, a few letters at a time."""
    for shift in (1.2, 0):
        for start in range(0, len(text), 3):
            x = 60 + canvas.stringWidth(text[:start])
            canvas.drawString(x + shift, 780 - shift, text[start : start + 3])


def photo(canvas, seed, x=300, y=700):
    pixels = np.random.default_rng(seed).integers(0, 255, (6, 6, 3), np.uint8)
    canvas.drawImage(ImageReader(Image.fromarray(pixels).resize((90, 90))), x, y, 70, 70)


def signature(canvas, seed, x=300, y=700):
    """Of short straight lines, as a tablet records it."""
    chance = random.Random(seed)
    turns, phase = chance.uniform(5, 8), chance.random()
    steps = np.linspace(0, 1, 200)
    across = x + 8 + 70 * steps + 8 * np.sin(steps * turns * 6.3)
    up = y + 20 + 14 * np.cos(steps * turns * 6.3) * (0.6 + 0.4 * np.sin(9 * (steps + phase)))
    canvas.lines(list(zip(across, up, across[1:], up[1:], strict=False)))


def spaced_digits(canvas, seed, x=300, y=700):
    """Small strokes, as a form's digits are when they are written one by one."""
    chance = random.Random(seed)
    for left in range(x, x + 100, 20):
        first, second = chance.uniform(1, 7), chance.uniform(1, 7)
        canvas.lines([(left, y, left + first, y + 10), (left + second, y, left + 8, y + 10)])


def qr_code(canvas, seed, x=300, y=700):
    qr.QrCode(f"ST00012|PersonalAcc={seed:020}", width=70, height=70, qrBorder=0).drawOn(canvas, x, y)


def bar_code(canvas, seed, x=300, y=700):
    code128.Code128(f"{7919 * seed:012}", barHeight=50, barWidth=0.9, quiet=0).drawOn(canvas, x, y)


@dataclass
class Redaction:
    data: bytes
    markdown: str
    notices: dict

    def layers(self):
        pages = pypdfium2.PdfDocument(self.data)
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]

    def picture(self, number=0, dpi=72):
        is_pdf = self.data.startswith(b"%PDF")
        return rendered(self.data, number, dpi) if is_pdf else Image.open(BytesIO(self.data)).convert("RGB")


def redacted(data, name="a.pdf", **options):
    masking = Masking(prepare(Options(keep_format=True, ner=False, **options)))
    extraction = extract(data, name, masking.prepared.reading)
    masked = masking.mask(extraction.text).masked
    copy = make_copy(data, name, extraction, masked, masking)
    return Redaction(copy.content, masked.text, {one.code: one.values.get("count") for one in copy.notices})


def ink(picture, box=None):
    """The share of dark pixels."""
    return float((np.asarray(picture.convert("L").crop(box)) < 190).mean())
