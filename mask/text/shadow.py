"""A plainly spelt shadow of the text, which keeps offsets into the original.

Rules read only the shadow, so none of them needs to know of escapes, look-alike letters or wrapped words.
"""

import html
import re
import unicodedata
from array import array
from bisect import bisect_right
from collections.abc import Callable
from urllib.parse import unquote

from ..records import Span
from ..russian.letters import TO_CYRILLIC, TO_LATIN
from ..russian.morphology import is_known

# Stands for <br>, or \n as a log writes it: a line break that does not end a table row.
CELL_BREAK = "\v"
# Stands where a label was, so that no recognizer reads one.
BLANK = "\0"

_PLAIN = {
    **dict.fromkeys("‐‑‒–−﹣－", "-"),
    **dict.fromkeys("\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " "),
    **dict.fromkeys("\x0c\x85\u2028\u2029", "\n"),
    **dict.fromkeys("’ʼ", "'"),
    **{chr(0xFF10 + digit): str(digit) for digit in range(10)},
    # A footnote's mark is no part of a word.
    **dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ₀₁₂₃₄₅₆₇₈₉", "^"),
    "＠": "@",
    "İ": "I",  # the one letter whose lower case is longer than itself
}
_ODD = re.compile(f"[{''.join(_PLAIN)}]")
_MIXED_PAIR = re.compile(r"[A-Za-zëË](?:(?=[А-яЁё])|(?<=[А-яЁё].))")
_WITH_LATIN = re.compile(r"(?<![A-Za-zëËА-яЁё])[А-яЁё]*+[A-Za-zëË][A-Za-zëËА-яЁё]*")
_CYRILLIC = re.compile(r"[А-яЁё]+")
# OCR reads 3, 0 and 1 as letters: 64З1002218.
_AS_DIGITS = {"З": "3", "О": "0", "O": "0", "l": "1"}
_MISREAD_DIGIT = re.compile(r"[ЗОOl](?:(?<=\d.)(?=\d)|(?=\d{7})(?<![^\W\d].)|(?<=\d{7}.)(?![^\W\d]))")
# What takes fewer characters in the shadow than in the source. `_REPLACEMENTS` has what stands for each.
_EDITS = re.compile(
    r"""[-\r<\\*%&_~+N \x0e-\x1b\xad\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]
    (?<![^ ][ ](?![А-яЁё]\b))                                  # a plain space between words: fail early
    (?:(?<=[ ])(?:
        (?P<second_space>(?<=[^\s|-][ ]{2})(?=[^\s\d|])|(?<=[^\s\d|-][ ]{2})(?=\d))
        |(?P<spaced>(?<=\b[А-яЁё][ ])(?=[А-яЁё]\b)(?:       # К а р п о в: four letters or more
            (?=(?:[А-яЁё][ ]){2}[А-яЁё]\b)
            |(?<=\b[А-яЁё][ ][А-яЁё][ ])(?=[А-яЁё][ ][А-яЁё]\b)
            |(?<=\b[А-яЁё][ ][А-яЁё][ ][А-яЁё][ ]))
            (?!(?<=[а-яё][ ])[А-ЯЁ])))
      |(?P<wrap>(?<=[^\W_][-\xad])[ ]{0,2}(?:\r\n?|\n|<br>)[ \t]{0,80}(?=[^\W_]))
      |(?P<line>(?<=\r)\n?)
      |(?P<cell>(?<=<)br\s?/?>|(?<=\\)[nrt](?=\\|[А-яЁё]))
      |(?P<mark>(?<=[\u0300-\u036f]))
      |(?P<json>(?<=\\)\\{0,3}u(?:04[0-5][\da-fA-F]|00[aAbB][bB0]|2116))
      |(?P<percent>(?<=%)(?:[dD][01]%[89abAB][\da-fA-F]|40(?=[A-Za-z])|20(?=%[dD])|(?<=%[89abAB].%)20))
      |(?P<space>(?<=%[89abAB].\+)|(?<=[\w.)]~)(?=[\w(])|(?<=\\),)  # in a query, and in TeX
      |(?<=\x1b)\[[\d;]{0,20}m                                  # a terminal's colour
      |(?P<entity>(?<=&)(?:\#\d{2,4}|\#x[\da-fA-F]{2,3}|quot|laquo|raquo|nbsp|amp|apos);)
      |(?P<number_sign>(?<=\bN)[oº°]?\.?(?=[ ]?\d)(?<!N(?=\d)))
      |(?P<blank>(?<=_)(?<!__)(?:                              # a value typed onto a form's line
            (?<=[А-яЁё\d.»]_)_+|_+(?=[А-яЁё\d«])|(?<=\s_)(?=[А-яЁё\d])|(?<=[А-яЁё\d]_)(?=[\s,])))
      |(?<=\\)(?=[_@.-])
      |(?<=\*)(?<![*\d].)\*(?![* ]?\*)
      |(?<=[\x0e-\x1b\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]))""",
    re.VERBOSE,
)
_CODE_END = re.compile(r"[\da-f]{4}")
_WORD_START = re.compile(r"[А-ЯЁ][А-яЁё]{2}")
_WORD_END = re.compile(r"[А-яЁё]+$")


def _heal_look_alikes(text: str) -> str:
    if not _MIXED_PAIR.search(text):
        return text

    def heal(match: re.Match[str]) -> str:
        word = match[0]
        if word.isascii():
            return word
        if _CYRILLIC.fullmatch(cyrillic := word.translate(TO_CYRILLIC)):
            return cyrillic
        return latin if (latin := word.translate(TO_LATIN)).isascii() else word

    return _WITH_LATIN.sub(heal, text)


def _hyphen_only_wraps(text: str, wrap: re.Match[str]) -> bool:
    """Констан-/тинова is one word, while Римская-/Заречная and 555-/01 keep their hyphen."""
    if wrap[0][0] == "\xad":
        return True
    head = _WORD_END.search(text, max(0, wrap.start() - 30), wrap.start())
    tail = _CYRILLIC.match(text, wrap.end())
    if not head or not tail or tail[0].istitle():
        return False
    return is_known(head[0] + tail[0]) or not (is_known(head[0]) and is_known(tail[0]))


def _unwrapped(wrap: re.Match[str]) -> str:
    """What stands for a hyphen at a line's end and the break after it."""
    text = wrap.string
    if _CODE_END.search(text, max(0, wrap.start() - 4), wrap.start()) and _WORD_START.match(text, wrap.end()):
        return "-\n"  # one column's code ends the line, and another's name starts the next
    return "" if _hyphen_only_wraps(text, wrap) else "-"


def _between_words(blank: re.Match[str]) -> str:
    sides = blank.string[blank.start() - 1 : blank.start()] + blank.string[blank.end() : blank.end() + 1]
    return "" if len(sides) < 2 or any(side in " \n," for side in sides) else " "


def _plain(text: str) -> str:
    return _ODD.sub(lambda odd: _PLAIN[odd[0]], text)


# By the name of a group in `_EDITS`. Any other edit is dropped.
_REPLACEMENTS: dict[str | None, Callable[[re.Match[str]], str]] = {
    "wrap": _unwrapped,
    "space": lambda _: " ",
    "line": lambda _: "\n",
    "cell": lambda _: CELL_BREAK,
    "json": lambda escape: _plain(chr(int(escape[0][-4:], 16))),
    "percent": lambda escape: unquote(escape[0]),
    "entity": lambda escape: _plain(html.unescape(escape[0])),
    "number_sign": lambda _: "№",
    "blank": _between_words,
}
_STANDS_FOR_A_LETTER = ("mark", "json", "percent", "entity")


def blanked(text: str, spans: list[Span]) -> str:
    """The text with BLANK over these stretches, so that offsets stay."""
    pieces, position = [], 0
    for start, end in sorted(spans):
        if end > position:
            pieces += [text[position:start], BLANK * (end - max(start, position))]
            position = end
    return "".join([*pieces, text[position:]])


class Shadow:
    def __init__(self, source: str) -> None:
        plain = _plain(source)
        pieces: list[str] = []
        # From each of `_starts` on, the shadow runs level with the source from `_origins`.
        self._starts, self._origins = array("q", [0]), array("q", [0])
        self._widened: dict[int, int] = {}  # end of a composed or escaped letter -> its end in the source
        position = length = 0
        for edit in _EDITS.finditer(plain):
            piece = plain[position : edit.start()]
            if edit.lastgroup == "mark":
                piece = piece[:-1] + unicodedata.normalize("NFC", piece[-1:] + edit[0])[: len(piece[-1:])]
            elif replacement := _REPLACEMENTS.get(edit.lastgroup):
                piece += replacement(edit)
            pieces.append(piece)
            position, length = edit.end(), length + len(piece)
            if edit.lastgroup in _STANDS_FOR_A_LETTER:
                self._widened[length] = position
            self._starts.append(length)
            self._origins.append(position)
        text = "".join([*pieces, plain[position:]])
        self.text = _heal_look_alikes(_MISREAD_DIGIT.sub(lambda letter: _AS_DIGITS[letter[0]], text))

    def _origin(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        return self._origins[index] + offset - self._starts[index]

    def in_source(self, start: int, end: int) -> Span:
        return self._origin(start), self._widened.get(end) or self._origin(end - 1) + 1
