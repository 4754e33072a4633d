"""A redacted PDF, built a page at a time."""

import gc
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from ...errors import ExtractError
from ...formats import explained
from ...readers.pdf.document import Document
from ...readers.pdf.objects import LOCK, annotations_of, open_document
from ...readers.pdf.places import Places
from ...records import Extraction, Reading
from .compression import as_photo, in_few_colours
from .pdf_page import RedactedPage
from .pdf_writer import PdfWriter
from .records import Redacted, Replacements
from .verdicts import Verdicts

_ICONS = (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_FILEATTACHMENT, raw.FPDF_ANNOT_LINK)


def _undrawable() -> ExtractError:
    return ExtractError(
        "too damaged to be drawn, so it can have no redacted copy; mask it without Options.keep_format",
        code="undrawable-copy",
    )


def _flattened(document: Any, number: int) -> Any:
    """The page, with its form values and annotations made part of it, to be judged like all the rest."""
    source = document[number]
    if not raw.FPDFPage_GetAnnotCount(source):
        return source
    for kind, annotation, _ in annotations_of(source):
        if kind in _ICONS:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
    source.render(scale=8 / min(source.get_size())).close()  # gives a look to annotations that have none
    # Flattening forgets boxes that the page inherits.
    box = source.get_bbox()
    source.set_mediabox(*box)
    source.set_cropbox(*box)
    raw.FPDFPage_Flatten(source, raw.FLAT_NORMALDISPLAY)
    source.close()
    return document[number]


def _write(document: Any, places: Places, verdicts: Verdicts, keep_pictures: bool) -> Redacted:
    if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
        document.init_forms()
    writer, redacted = PdfWriter(), Redacted(len(places.pages), lacks_extras=verdicts.has_unprinted_text)
    for number, placed in enumerate(places.pages):
        source = _flattened(document, number)
        page = RedactedPage(source, placed, verdicts, keep_pictures, redacted.tally)
        source.close()
        picture = (as_photo if page.has_pictures else in_few_colours)(page.picture)
        writer.add_page(page.points, page.picture.size, picture, page.text_layer())
        if page.scan:
            redacted.scanned[number] = round(page.scan.degrees / 90)
        del page  # or two pictures would be held at once
        gc.collect(0)  # PDFium's wrappers hold one another, and a worker seldom collects by itself
    redacted.content = writer.finish()
    return redacted


def redact(
    data: bytes, reading: Reading, read: Extraction, replacements: Replacements, keep_pictures: bool
) -> Redacted:
    """`read` is what `extract` gave for `data`, and `replacements` go by offsets into its text."""
    places = Places()
    with explained("pdf"):
        located = Document(data, reading, getattr(read, "scans", None), places).read().text
    verdicts = Verdicts(read.text, located, places.pages, replacements)
    del located  # its spans take more memory than all that is needed from here on
    with LOCK:
        document, _ = open_document(data, reading.passwords)
        if document is None:
            raise _undrawable()
        try:
            redacted = _write(document, places, verdicts, keep_pictures)
        except pypdfium2.PdfiumError:
            raise _undrawable() from None
        finally:
            document.close()
    verdicts.check_all_settled(read.text)
    return redacted
