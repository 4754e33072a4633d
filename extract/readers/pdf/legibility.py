"""Whether a page's text layer can be trusted, or the page must go to OCR."""

import re

from ...page import Page

_LETTER = re.compile(r"[^\W\d_]")
_NONSENSE = re.compile(
    r"[\ufffd\ue000-\uefff\x00-\x1f]|\(cid:"  # glyphs with no meaning
    r"|[À-ÿ]{3}"  # Windows-1251 read as Latin-1
    r"|[ɐ-ʯĀ-ɏ]{3}"  # glyph numbers read as code points
    r"|[A-Za-z][\[\]\\^`][A-Za-z\[\]\\^`_]|[a-z][A-Z][a-z]?[A-Z][a-z]"  # Cyrillic shifted into ASCII
    r"|(?:[РС][°-¿ђ-џ‚-›]){2}"  # UTF-8 read as Windows-1251
    r"|[а-я][А-Я]{3}"  # KOI8-R read as Windows-1251
)
_SYMBOLS = re.compile(r"[!#$%&*?@]{2}")
_FEW_WORDS = 60
_OUTLINED_TEXT = 1500


def needs_ocr(page: Page) -> bool:
    if not page.words:
        return bool(page.pictures or page.curves)
    # A scan may carry a little real text, such as a signature stamp or a page number.
    if len(page.words) < _FEW_WORDS and (page.picture_share > 0.4 or page.curves > _OUTLINED_TEXT):
        return True
    texts = [word.text for word in page.words]
    whole = " ".join(texts)
    if not _NONSENSE.search(whole) and not _SYMBOLS.search(whole):
        return False
    odd, lettered, symbols = (
        sum(len(text) for text in texts if pattern.search(text)) for pattern in (_NONSENSE, _LETTER, _SYMBOLS)
    )
    return odd > max(10, 0.2 * lettered) or symbols > max(40, lettered)
