"""Whether a page's text layer can be trusted, or the page must go to OCR."""

import re

from pii_ingest.extract.pdf.page import Page

_LETTER = re.compile(r"[^\W\d_]")
_NONSENSE = re.compile(
    r"[\ufffd\ue000-\uefff\x00-\x1f]|\(cid:"  # glyphs with no meaning
    r"|[À-ÿ]{3}"  # Windows-1251 read as Latin-1
    r"|[ɐ-ʯĀ-ɏ]{3}"  # glyph numbers read as code points
    r"|[A-Za-z][\[\]\\^`][A-Za-z\[\]\\^`_]|[a-z][A-Z][a-z]?[A-Z]"  # Cyrillic shifted into ASCII
    r"|(?:[РС][°-¿ђ-џ‚-›]){2}"  # UTF-8 read as Windows-1251
    r"|[а-я][А-Я]{3}"  # KOI8-R read as Windows-1251
)
_FEW_WORDS = 60
_OUTLINED_TEXT = 1500


def needs_ocr(page: Page) -> bool:
    if not page.words:
        return bool(page.pictures or page.curves)
    # A scan may carry a little real text, such as a signature stamp or a page number.
    if len(page.words) < _FEW_WORDS and (page.picture_share > 0.4 or page.curves > _OUTLINED_TEXT):
        return True
    odd = sum(len(word.text) for word in page.words if _NONSENSE.search(word.text))
    lettered = sum(len(word.text) for word in page.words if _LETTER.search(word.text))
    symbols = sum(len(word.text) for word in page.words if re.search(r"[!#$%&*?@]{2}", word.text))
    return odd > max(10, 0.2 * lettered) or symbols > max(40, lettered)
