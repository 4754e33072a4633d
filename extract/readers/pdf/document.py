"""Opens a PDF and decides, page by page, who reads it: PDFium, pdfminer.six or OCR."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import pypdfium2

from ...errors import ExtractError
from ...ocr.scan import DPI, Scan, ScannedExtraction
from ...page import SCAN_SHARE, Page, PageWord
from ...records import Extraction, Reading, counted
from . import pdfium
from .combs import join_combs
from .flow import to_markdown
from .legibility import is_scan, may_be_stamped_scan, trusted_words, without_noise
from .losses import Losses, page_list
from .merging import adds_words, merged
from .objects import LOCK, open_document
from .places import Places
from .raised import with_raised_digits
from .struck import mark_struck_words, may_have_struck_words
from .ticks import add_drawn_boxes

if TYPE_CHECKING:
    from .miner import Miner


class Document:
    """Good for one reading.

    For a redacted copy it is read again, with the `scans` of the first reading and `places` to fill.
    The text is then `Located`, and has no attachments.
    """

    def __init__(
        self,
        data: bytes,
        reading: Reading,
        scans: Mapping[int, Scan] | None = None,
        places: Places | None = None,
    ) -> None:
        self._data, self._reading, self._places = data, reading, places
        self._scans = dict(scans or {})
        self._count = self._pictures = 0
        self._used_ocr = False
        self._losses = Losses()
        self._annotated: dict[int, list[PageWord]] = {}

    @cached_property
    def _miner(self) -> "Miner":
        from .miner import Miner  # slow to import, and seldom needed

        return Miner(self._data, self._password)

    def _by_engine(self, number: int, with_origins: bool) -> Page:
        try:
            page = None if self._pdfium is None else pdfium.read_page(self._pdfium, number, with_origins)
        except pypdfium2.PdfiumError:
            page = None
        if page is None:
            return self._miner.read_page(number, with_origins)
        # Only PDFium can tell which characters do not show.
        has_unseen = page.hidden or page.is_cropped or page.is_clipped or page.has_shadows
        if self._reading.pdf_engine == "pdfium" or has_unseen:
            return page
        mined = self._miner.read_page(number, with_origins)
        return replace(mined, frame=page.frame, has_ocr_layer=page.has_ocr_layer)

    def _text_layer(self, number: int, with_origins: bool) -> Page:
        """In the file's own axes."""
        page = self._by_engine(number, with_origins)
        page.drop_fake_bold()
        page.drop_cropped()
        add_drawn_boxes(page, with_origins)
        return page

    def _upright(self, number: int, page: Page) -> Page:
        """Turned, and with the marks for what the look of its words says."""
        quarters = page.quarters_to_upright()
        page.turn(quarters)
        if not page.has_ocr_layer and may_have_struck_words(page):
            page = self._text_layer(number, with_origins=True)
            page.turn(quarters)
            mark_struck_words(page, quarters)
        if not page.has_ocr_layer:
            page.words = with_raised_digits(page.words)
        join_combs(page)
        return page

    def _needs_ocr(self, number: int) -> bool:
        page = self._text_layer(number, with_origins=False)
        return is_scan(page) or len(trusted_words(page)) < len(page.words)

    def _recognise(self, number: int) -> Scan:
        from ...ocr import tesseract

        if not self._scans and not tesseract.is_available():
            raise tesseract.missing(page_list(list(filter(self._needs_ocr, range(number, self._count)))))
        source = self._pdfium[number]
        try:
            scale = min(DPI / 72, math.sqrt(tesseract.MOST_PIXELS / math.prod(source.get_size())))
            return tesseract.recognise(source.render(scale=scale, grayscale=True).to_pil())
        finally:
            source.close()

    def _with_ocr(self, number: int, layer: Page, trusted: list[PageWord]) -> Page:
        if layer.frame is None:
            raise ExtractError(
                "{page} needs OCR, but the file is too damaged to be drawn",
                code="undrawable-page",
                page=page_list([number]),
            )
        if number not in self._scans:
            self._scans[number] = self._recognise(number)
        scan = self._scans[number]
        page = replace(scan.page(), hidden=layer.hidden, has_shadows=layer.has_shadows)
        if not page.words:
            page.has_ocr_layer = layer.has_ocr_layer
        elif layer.has_ocr_layer:
            trusted = []
        return merged(page, scan, with_raised_digits(trusted), layer.frame)

    def _may_try_ocr(self, number: int, layer: Page) -> bool:
        """A page that has plenty of text is read without Tesseract too, and its picture is told of."""
        if not may_be_stamped_scan(layer):
            return False
        from ...ocr import tesseract

        return number in self._scans or tesseract.is_available()

    def _page(self, number: int) -> tuple[Page, Scan | None]:
        layer = self._text_layer(number, with_origins=self._places is not None)
        self._losses.note_unseen(number, layer)
        trusted = trusted_words(layer)
        if layer.annotated:
            self._annotated[number] = trusted if self._has_form else []
        is_garbled = len(trusted) < len(layer.words)
        if is_garbled or is_scan(layer) or self._may_try_ocr(number, layer):
            page, scan = self._with_ocr(number, layer, trusted), self._scans[number]
            if is_garbled or not trusted or layer.has_ocr_layer or adds_words(page):
                self._used_ocr = True
                self._pictures += layer.pictures if layer.picture_share <= SCAN_SHARE and trusted else 0
                if not any(word.recognised for word in page.words):
                    self._losses.illegible_pages.append(number)
                return page, scan
        self._pictures += layer.pictures
        return self._upright(number, layer), None

    def _each_page(self) -> Iterator[Page]:
        for page, scan in map(self._page, range(self._count)):
            yield self._places.add_page(page, scan) if self._places else page

    @cached_property
    def _has_form(self) -> bool:
        return self._pdfium is None or bool(self._pdfium.get_formtype())

    def _read_pages(self) -> Extraction:
        # PDFium rebuilds what it can of a cut-off file, and the lost pages would go unnoticed.
        if b"%%EOF" not in self._data.rstrip(b"\0 \r\n")[-4096:]:
            raise ExtractError("truncated PDF: its end is missing", code="truncated-pdf")
        count = self._count = len(self._miner.pages if self._pdfium is None else self._pdfium)
        if not count:
            raise ExtractError("damaged PDF: it has no pages", code="no-pages")
        self._reading.limits.check_pages(count)
        text = to_markdown(self._each_page(), self._reading.pdf_mode)
        text, noise = without_noise(text) if self._used_ocr else (text, ())
        unread = counted(self._pictures, "picture") + self._losses.notices() + noise
        return Extraction(text, unread, self._used_ocr)

    def read(self) -> Extraction:
        with LOCK:
            self._pdfium, self._password = open_document(self._data, self._reading.passwords)
            try:
                read = self._read_pages()
                has_extras = self._annotated or self._has_form or self._pdfium.count_attachments()
            finally:
                if self._pdfium is not None:
                    self._pdfium.close()
        if has_extras:
            from .extras import Extras  # pypdf is slow, and most files have none

            extras = Extras(self._data, self._password, self._annotated, self._places)
            read = extras.added_to(read)
            if not self._places:
                read = extras.with_attachments(read, self._reading)
        return ScannedExtraction(read.text, read.unread, read.ocr, self._scans) if self._scans else read
