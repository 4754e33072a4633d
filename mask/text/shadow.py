"""A plainly spelt shadow of the text, which keeps offsets into the original."""

import re
import unicodedata
from bisect import bisect_right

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
    "＠": "@",
    "İ": "I",  # the one letter whose lower case is longer than itself
}
_ODD = re.compile(f"[{''.join(_PLAIN)}]")
_MIXED_PAIR = re.compile(r"[A-Za-zëË](?:(?=[А-яЁё])|(?<=[А-яЁё].))")
_LETTERS = re.compile(r"[A-Za-zëËА-яЁё]+")
_CYRILLIC = re.compile(r"[А-яЁё]+")
_EDITS = re.compile(
    r"""(?=[-\r<\\*\xad\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff])
    (?:(?P<wrap>(?<=[^\W_])[-\xad][ ]{0,2}(?:\r\n?|\n|<br>)[ \t]{0,80}(?=[^\W_]))
      |(?P<line>\r\n?)
      |(?P<cell><br\s?/?>)
      |(?P<mark>[\u0300-\u036f])
      |(?P<escape>\\[nrt](?=\\|[А-яЁё]))
      |\\(?=[_@.-])
      |(?<![*\d])\*\*(?![* ]?\*)
      |[^-<\\*])""",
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
        if word.isascii() or _CYRILLIC.fullmatch(word):
            return word
        if _CYRILLIC.fullmatch(cyrillic := word.translate(TO_CYRILLIC)):
            return cyrillic
        return latin if (latin := word.translate(TO_LATIN)).isascii() else word

    return _LETTERS.sub(heal, text)


def _hyphen_only_wraps(text: str, wrap: re.Match[str]) -> bool:
    """Констан-/тинова is one word, while Римская-/Заречная and 555-/01 keep their hyphen."""
    if wrap[0][0] == "\xad":
        return True
    head = _WORD_END.search(text, max(0, wrap.start() - 30), wrap.start())
    tail = _CYRILLIC.match(text, wrap.end())
    if not head or not tail or tail[0].istitle():
        return False
    return is_known(head[0] + tail[0]) or not (is_known(head[0]) and is_known(tail[0]))


def _unwrapped(text: str, wrap: re.Match[str]) -> str:
    """What stands for a hyphen at a line's end and the break after it."""
    if _CODE_END.search(text, max(0, wrap.start() - 4), wrap.start()) and _WORD_START.match(text, wrap.end()):
        return "-\n"  # one column's code ends the line, and another's name starts the next
    return "" if _hyphen_only_wraps(text, wrap) else "-"


class Shadow:
    def __init__(self, source: str) -> None:
        plain = _ODD.sub(lambda odd: _PLAIN[odd[0]], source)
        pieces: list[str] = []
        # From each of `_starts` on, the shadow runs level with the source from `_origins`.
        self._starts, self._origins = [0], [0]
        self._widened: dict[int, int] = {}  # end of a composed letter -> its end in the source
        position = length = 0
        for edit in _EDITS.finditer(plain):
            piece = plain[position : edit.start()]
            if edit.lastgroup == "mark":
                piece = piece[:-1] + unicodedata.normalize("NFC", piece[-1:] + edit[0])[: len(piece[-1:])]
                self._widened[length + len(piece)] = edit.end()
            elif edit.lastgroup == "wrap":
                piece += _unwrapped(plain, edit)
            elif edit.lastgroup:
                piece += "\n" if edit.lastgroup == "line" else CELL_BREAK
            pieces.append(piece)
            position, length = edit.end(), length + len(piece)
            self._starts.append(length)
            self._origins.append(position)
        self.text = _heal_look_alikes("".join([*pieces, plain[position:]]))

    def _origin(self, offset: int) -> int:
        index = bisect_right(self._starts, offset) - 1
        return self._origins[index] + offset - self._starts[index]

    def in_source(self, start: int, end: int) -> Span:
        return self._origin(start), self._widened.get(end) or self._origin(end - 1) + 1
