"""Which of a page's words can be trusted, and whether the page must go to OCR."""

import re
from functools import reduce
from itertools import chain, filterfalse
from operator import attrgetter, or_

from ...legibility import is_garbled
from ...located import cut, join
from ...messages import Notice
from ...page import SCAN_SHARE, Page, PageWord, stream_lines
from ...records import counted
from .blocks import spelt

_LETTER = re.compile(r"[^\W\d_]")
# A character that does not say what its glyph shows.
_MEANINGLESS = r"[\ufffd\ue000-\uefff\x00-\x1f]|\(cid:"
_SHIFTED = r"[A-Za-z][\[\]\\^`][A-Za-z\[\]\\^`_]"  # Cyrillic shifted into ASCII: «Lj_[h\Zgby»
_NONSENSE = re.compile(
    rf"{_MEANINGLESS}|{_SHIFTED}|[a-z][A-Z][a-z]?[A-Z][a-z]"
    r"|[À-ÿ]{3}"  # Windows-1251 read as Latin-1
    r"|[ɐ-ʯĀ-ɏ]{3}"  # glyph numbers read as code points
    r"|(?:[РС][°-¿ђ-џ‚-›]){2}"  # UTF-8 read as Windows-1251
    r"|[а-я][А-Я]{3}"  # KOI8-R read as Windows-1251
)
# Signs of a wrong font table that are sure enough to condemn one line.
_WRONG_GLYPHS = re.compile(
    r"[\ufffd\ue000-\uf8ff\x00-\x1f]{4}|(?:\(cid:\d+\)){4}|[ɐ-ʯ]{4}|[Ā-ɏ]{5}"
    r"|(?<!\S)(?=\S*[\[\]\\^`]\S* \S*[\[\]\\^`])[:-Z][Z-y]{3,}[.,]? [:-Z]?[Z-y]{4,}(?![^\s.,])"
)
_PLAIN_WORD = re.compile(r"[«(]?(?:[А-ЯЁ]?[а-яё]+|[\d.,/-]+|[\da-f-]{9,})[»).,:;-]*")
_TEXT = attrgetter("text")
_SYMBOLS = re.compile(r"[!#$%&*?@]{2}")
_FEW_WORDS = 60
_OUTLINED_TEXT = 1500
_PAGE_PICTURE, _SPARSE = 0.6, 0.1  # shares of a page


def _is_nonsense(texts: list[str]) -> bool:
    odd, lettered, symbols = (
        sum(len(text) for text in texts if pattern.search(text)) for pattern in (_NONSENSE, _LETTER, _SYMBOLS)
    )
    return odd > max(10, 0.2 * lettered) or symbols > max(40, lettered)


def _is_legible(text: str) -> bool:
    return not is_garbled(text) and not _WRONG_GLYPHS.search(text)


def trusted_words(page: Page) -> list[PageWord]:
    """The words of the lines that are not garbled, or none if most of the page is."""
    texts = [word.text for word in page.words]
    unusual = set(filterfalse(_PLAIN_WORD.fullmatch, set(texts)))  # most lines have none, and need no check
    together = " ".join(unusual)
    if (_NONSENSE.search(together) or _SYMBOLS.search(together)) and _is_nonsense(texts):
        return []
    if page.has_ocr_layer and is_garbled(" ".join(texts)):  # a form's lines are too short to be judged alone
        return []
    lines = stream_lines(page.words) if unusual else []
    legible = [line for line in lines if unusual.isdisjoint(map(_TEXT, line)) or _is_legible(spelt(line))]
    if len(legible) == len(lines):
        return page.words
    if page.has_ocr_layer or sum(map(len, legible)) < 0.7 * len(texts):
        return []
    # The check misses some lines in a bad font, so the rest must bear a closer look.
    return [word for line in legible if not _NONSENSE.search(spelt(line)) for word in line]


def without_noise(text: str) -> tuple[str, tuple[Notice, ...]]:
    """OCR may make Latin look-alikes of a faint line. Such lines are left out, and counted."""
    noise = [line.span() for line in re.finditer(".+\n?", text) if is_garbled(line[0].rstrip("\n"))]
    edges = [0, *chain.from_iterable(noise), len(text)]
    kept = (cut(text, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return join("", kept), counted(len(noise), "illegible line")


def is_scan(page: Page) -> bool:
    """A scan may carry a little real text, such as a page number."""
    if not page.words:
        return bool(page.pictures or page.curves) and not page.hidden
    return len(page.words) < _FEW_WORDS and (page.picture_share > SCAN_SHARE or page.curves > _OUTLINED_TEXT)


def may_be_stamped_scan(page: Page) -> bool:
    """Words that leave much of a page-sized picture free: a scan with a long stamp, or only a background."""
    if page.has_ocr_layer or page.picture_share < _PAGE_PICTURE or not page.frame or not page.words:
        return False
    shown, boxes = page.frame.box, [word.box for word in page.words]
    is_sparse = sum(box.area for box in boxes) < _SPARSE * shown.area
    return is_sparse or reduce(or_, boxes).area < shown.area / 2
