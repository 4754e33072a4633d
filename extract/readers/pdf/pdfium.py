"""The fast engine."""

import re
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from typing import Any

import pypdfium2.raw as raw

from ...geometry import Box, Point
from ...page import Page, PageWord, line_angle
from .drawings import add_drawings
from .hidden import find_unseen
from .objects import Drawn, frame_of, objects_of
from .raised import is_shifted
from .shadows import has_overprinted_words, without_shadows
from .ticks import MAYBE_TICK, tick_in_font

# PDFium writes these for a hyphen at a line's end, and leaves the line break out.
_HYPHENS = "\ufffe\x02"
# It also misses the narrow gap between two full cells, so a word is cut where its script changes.
_WORD = re.compile(
    rf"(?:\d+(?=[А-ЯЁ])|[А-яЁё]+(?=[\da-f])|[^\s{_HYPHENS}]+)[{_HYPHENS}]?|[{_HYPHENS}]",
)
_TO_HYPHEN = str.maketrans(_HYPHENS + "\0", "--\ufffd")
# The first and last characters do not tell whether such a digit is raised: «54¹,» or «H₂O».
_DIGIT_INSIDE = re.compile(r"\d(?:[,.;:)»]+(?!\S)|(?<=[A-ZА-я]\d)[A-ZА-я/]|(?<=\d\d)[.–-]\d{1,3}(?![\w.-]))")
_OFF_THE_LINE = 0.15
_NO_WORD = PageWord(0, 0, 0, 0, "", 0, starts_line=True, angle=-1)
_Edges = tuple[float, float, float, float]


def characters(textpage: Any) -> str:
    """One character for each of PDFium's indexes."""
    text: str = textpage.get_text_range(errors="replace")
    if len(text) != (count := textpage.count_chars()):
        text = "".join(chr(min(raw.FPDFText_GetUnicode(textpage, index), 0x10FFFF)) for index in range(count))
    return text


def plain_text(textpage: Any) -> str:
    return re.sub(f"[{_HYPHENS}]", "-\n", characters(textpage)).replace("\r\n", "\n")


def origin(textpage: Any, index: int) -> Point:
    x, y = c_double(), c_double()
    raw.FPDFText_GetCharOrigin(textpage, index, x, y)
    return x.value, -y.value


def direction(textpage: Any, index: int) -> Point:
    """Of the character's line, in the PDF's own axes. PDFium's own angle takes italics for a slant."""
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(textpage, index, matrix)
    return matrix.a, matrix.b


def font_name(textpage: Any, index: int) -> str:
    name = create_string_buffer(200)
    raw.FPDFText_GetFontInfo(textpage, index, name, len(name), None)
    return name.value.decode("latin-1")


def _spelt_out(text: str) -> str:
    return text.translate(_TO_HYPHEN).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _squeezed(edges: _Edges, whole: Box, shown: Box) -> _Edges:
    """Where a piece of a text would stand if all of that text fitted into the part that shows."""
    left, top, right, bottom = edges
    if whole.width > whole.height:
        left, right = (shown.left + (x - whole.left) * shown.width / whole.width for x in (left, right))
    else:
        top, bottom = (shown.top + (y - whole.top) * shown.height / whole.height for y in (top, bottom))
    return left, top, right, bottom


class _TextLayer:
    def __init__(self, handle: Any, text: str, overflowing: dict[int, tuple[Box, Box]]) -> None:
        self._handle, self._overflowing, self._matrix = handle, overflowing, raw.FS_MATRIX()
        self._text = MAYBE_TICK.sub(lambda sign: tick_in_font(sign[0], font_name(handle, sign.start())), text)

    def _angle(self, index: int) -> int:
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        return line_angle(matrix.a, matrix.b) if matrix.b or matrix.a < 0 else 0

    def _is_of_one_piece(self, start: int, end: int, step: float) -> bool:
        """Not if PDFium has run two lines or two cells together, or if a digit may be raised.

        `step` is how far the last character's box is from the level of the first, in heights.
        """
        if self._overflowing.get(start) != self._overflowing.get(end - 1):
            return False
        if step > _OFF_THE_LINE:
            is_split = step > 0.6 or self._text[start].isdigit() or self._text[end - 1].isdigit()
        else:
            may_hold_one = bool(_DIGIT_INSIDE.search(self._text, start, end))
            is_split = may_hold_one and raw.FPDFText_CountRects(self._handle, start, end - start) > 1
        return not is_split or bool(self._angle(start))

    def _pieces(self) -> Iterator[tuple[int, int, _Edges]]:
        """The start, end and box of each run of characters that is a word or a part of one.

        This and `words` are a quarter of the time of reading, so a plain word passes with few calls.
        """
        handle, box, loose_box = self._handle, raw.FS_RECTF(), raw.FPDFText_GetLooseCharBox
        digits = (digit.start() for digit in _DIGIT_INSIDE.finditer(self._text))
        next_digit, is_clipped = -1, bool(self._overflowing)
        for match in _WORD.finditer(self._text):
            start, end = match.span()
            loose_box(handle, start, box)
            left, top, right, bottom = box.left, box.top, box.right, box.bottom
            loose_box(handle, end - 1, box)
            last_top, last_bottom = box.top, box.bottom
            step = (abs(last_top - top) + abs(last_bottom - bottom)) / (2 * (top - bottom) or 1)
            while next_digit < start:
                next_digit = next(digits, len(self._text))
            is_plain = step <= _OFF_THE_LINE and next_digit >= end and not is_clipped
            if is_plain or self._is_of_one_piece(start, end, step):
                left, right = (left, box.right) if left < box.left else (box.left, right)
                top = top if top > last_top else last_top
                yield start, end, (left, -top, right, -bottom if bottom < last_bottom else -last_bottom)
                continue
            for index in range(start, end):
                loose_box(handle, index, box)
                yield index, index + 1, (box.left, -box.top, box.right, -box.bottom)

    def _origins(self, start: int, end: int) -> tuple[Point, ...]:
        """A pair of surrogates is spelt as one character."""
        pairs = re.finditer("[\ud800-\udbff][\udc00-\udfff]|.", self._text[start:end], re.DOTALL)
        return tuple(origin(self._handle, start + one.start()) for one in pairs)

    def words(self, with_origins: bool) -> list[PageWord]:
        text, overflowing = self._text, self._overflowing
        words: list[PageWord] = []
        head, previous_end, angle = _NO_WORD, 0, 0
        for start, end, edges in self._pieces():
            left, top, right, bottom = (
                _squeezed(edges, *overflowing[start]) if start in overflowing else edges
            )
            between, previous_end = text[previous_end:start], end
            hair = 0.08 * (head.bottom - head.top)
            is_level = -3 * hair < bottom - head.bottom < 3 * hair
            if angle or not is_level or not -4 * hair < top - head.top < 4 * hair:
                angle = self._angle(start)
            breaks = angle != head.angle or text[start - 1] in _HYPHENS
            starts_line = breaks or "\n" in between or (not angle and top > head.bottom - 1)
            origins = self._origins(start, end) if with_origins else ()
            spelling, spaced = text[start:end], text.startswith(" ", end)
            if not spelling.isprintable():
                spelling = _spelt_out(spelling)
            word = PageWord._make(
                (left, top, right, bottom, spelling, len(words), starts_line, spaced, angle, origins, None)
            )
            touches = not between if angle else is_level and -4 * hair < left - head.right < hair
            if touches and not breaks and self._goes_on(head, word, start - len(between), between):
                head = words[-1] = head.followed_by(word)
            else:
                words.append(head := word)
        return words

    def _goes_on(self, head: PageWord, word: PageWord, after_head: int, between: str) -> bool:
        """PDFium guesses spaces and line breaks, and sees them between letters that are placed one by one."""
        if between and not raw.FPDFText_IsGenerated(self._handle, after_head):
            return False
        return word.bottom == head.bottom or not (is_shifted(word, head) or is_shifted(head, word))


def _text_page(source: Any, quarters: int) -> Any:
    """PDFium orders the text as it looks when the page is turned by so many quarters clockwise."""
    own = source.get_rotation()
    if own == 90 * quarters:
        return source.get_textpage()
    source.set_rotation(90 * quarters)
    try:
        return source.get_textpage()
    finally:
        source.set_rotation(own)


def _read_objects(source: Any, objects: list[Drawn], quarters: int, with_origins: bool) -> Page:
    frame, textpage = frame_of(source), _text_page(source, quarters)
    page = Page([], frame=frame)
    unseen = find_unseen(source, frame, textpage.raw, objects, add_drawings(page, source, objects))
    text = characters(textpage)
    if left_out := unseen.covered | unseen.cut_off:
        text = "".join(" " if index in left_out else char for index, char in enumerate(text))
    page.words = _TextLayer(textpage.raw, text, unseen.overflowing).words(with_origins)
    page.hidden = [origin(textpage.raw, index) for index in sorted(unseen.covered)]
    page.is_cropped, page.is_clipped = bool(unseen.cut_off), bool(unseen.overflowing)
    return page


def read_page(document: Any, number: int, with_origins: bool) -> Page:
    source = document[number]
    try:
        objects, quarters = objects_of(source), source.get_rotation() // 90
        page = _read_objects(source, objects, quarters, with_origins)
        # The lines of a page that lies on its side may have come from the last to the first.
        if page.words and (upright := page.quarters_to_upright()) != quarters:
            page, quarters = _read_objects(source, objects, upright, with_origins), upright
        if has_overprinted_words(page.words) and len(upper := without_shadows(objects)) < len(objects):
            page = _read_objects(source, upper, quarters, with_origins)
            page.has_shadows = True
        if page.has_ocr_layer:
            from .painted import drop_painted_over  # NumPy is slow to import

            drop_painted_over(page, source)
        return page
    finally:
        source.close()
