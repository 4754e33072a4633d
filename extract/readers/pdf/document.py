"""Opens a PDF and decides, page by page, who reads it: PDFium, pdfminer.six or OCR."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pypdfium2

from ...errors import ExtractError
from ...messages import Notice
from ...page import Page, Word
from ...records import Extraction, Reading, counted
from . import pdfium
from .flow import to_markdown
from .legibility import needs_ocr

if TYPE_CHECKING:
    from .miner import Miner


def _pages(numbers: list[int]) -> str:
    shown = [str(number + 1) for number in numbers[:20]]
    if len(numbers) > len(shown):
        shown.append("…")
    return f"{'page' if len(numbers) == 1 else 'pages'} {', '.join(shown)}"


class Document:
    def __init__(self, data: bytes, reading: Reading) -> None:
        self._data, self._reading = data, reading
        self._password = ""
        self._pdfium = self._open()
        self._pictures = 0
        self._scanned: list[int] = []
        self._illegible: list[int] = []
        self._annotated: dict[int, list[Word]] = {}

    def _open(self) -> Any:
        """None if PDFium cannot, and pdfminer.six should try."""
        for password in ("", *self._reading.passwords):
            try:
                document = pypdfium2.PdfDocument(self._data, password=password or None)
            except pypdfium2.PdfiumError as error:
                if error.err_code != pypdfium2.raw.FPDF_ERR_PASSWORD:
                    return None
            else:
                self._password = password
                return document
        if self._reading.passwords:
            raise ExtractError(
                "protected by a password; none in Options.password_file fits", code="wrong-password"
            )
        raise ExtractError(
            "protected by a password; give it with Options.password_file", code="needs-password"
        )

    def _illegible_pages(self) -> tuple[Notice, ...]:
        if not self._illegible:
            return ()
        return (Notice("{pages} (nothing legible)", code="illegible-pages", pages=_pages(self._illegible)),)

    @cached_property
    def _miner(self) -> "Miner":
        from .miner import Miner  # slow to import, and seldom needed

        return Miner(self._data, self._password)

    def _by_engine(self, number: int) -> Page:
        if self._pdfium is not None and self._reading.pdf_engine == "pdfium":
            try:
                return pdfium.read_page(self._pdfium, number)
            except pypdfium2.PdfiumError:
                pass
        return self._miner.read_page(number)

    def _by_ocr(self, number: int, count: int, page: Page) -> Page:
        from ...ocr import tesseract

        if not self._scanned and not tesseract.is_available():
            scans = [later for later in range(number, count) if needs_ocr(self._by_engine(later))]
            raise tesseract.missing(_pages(scans or [number]))
        if self._pdfium is None:
            raise ExtractError(
                "{page} needs OCR, but the file is too damaged to be drawn",
                code="undrawable-page",
                page=_pages([number]),
            )
        source = self._pdfium[number]
        scale = min(tesseract.DPI / 72, math.sqrt(tesseract.MOST_PIXELS / math.prod(source.get_size())))
        recognised = tesseract.recognise(source.render(scale=scale, grayscale=True).to_pil())
        source.close()
        self._scanned.append(number)
        if recognised.words:
            return recognised
        self._illegible.append(number)
        is_nonsense = needs_ocr(Page(page.words))
        return Page([] if is_nonsense else page.words)

    def _each_page(self, count: int) -> Iterator[Page]:
        for number in range(count):
            page = self._by_engine(number)
            page.drop_fake_bold()
            if page.annotated:
                self._annotated[number] = page.words if self._has_form else []
            if needs_ocr(page):
                page = self._by_ocr(number, count, page)
            self._pictures += page.pictures
            yield page

    @cached_property
    def _has_form(self) -> bool:
        return self._pdfium is None or bool(self._pdfium.get_formtype())

    def read(self) -> Extraction:
        try:
            # PDFium rebuilds what it can of a cut-off file, and the lost pages would go unnoticed.
            if b"%%EOF" not in self._data.rstrip(b"\0 \r\n")[-4096:]:
                raise ExtractError("truncated PDF: its end is missing", code="truncated-pdf")
            count = len(self._miner.pages if self._pdfium is None else self._pdfium)
            if not count:
                raise ExtractError("damaged PDF: it has no pages", code="no-pages")
            self._reading.limits.check_pages(count)
            text = to_markdown(self._each_page(count), self._reading.pdf_mode)
            illegible = self._illegible_pages()
            body = Extraction(text, counted(self._pictures, "picture") + illegible, bool(self._scanned))
            if not self._annotated and not self._has_form and not self._pdfium.count_attachments():
                return body
        finally:
            if self._pdfium is not None:
                self._pdfium.close()
        from .extras import with_extras  # pypdf is slow, and most files have none

        return with_extras(body, self._data, self._password, self._annotated, self._reading)
