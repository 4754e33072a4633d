"""Masks many texts as one document, so that a name in any of them is hidden, under one label, in all."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from pii_ingest.mask.masker import Masked
from pii_ingest.mask.records import Replacement, apply

from ..errors import RequestError
from . import json_text

# No keyword reaches across this to the next text.
_SEPARATOR = "\n\n|\n\n"
# JSON may spell a name as \u0418\u0432…, and a log or a cut-off result may quote such JSON.
_ESCAPED_LETTER = re.compile(r"\\+u(04[0-5][0-9a-f]|00[ab]b|2116)", re.IGNORECASE)
_ESCAPED_WORD = re.compile(r"(?:\\+u04[0-5][0-9a-f]){2}", re.IGNORECASE)
# A data URL, or the first bytes of a PDF, ZIP, PNG, JPEG, GIF, WebP or old Office file in base64.
_EMBEDDED = re.compile(
    r"data:[\w/+.;=-]{1,100};base64,[A-Za-z0-9+/]{4}"
    r"|(?:JVBERi0|UEsDB|iVBORw0K|/9j/4|R0lGOD|UklGR|0M8R4K)[A-Za-z0-9+/]{50}"
)


class Piece(NamedTuple):
    """A text of a request. It may be JSON."""

    cue: str  # the key that says what it is, such as "inn", or ""
    text: str


class Edited(NamedTuple):
    """A text, and where its labels go."""

    source: str
    replacements: list[Replacement]


@dataclass(frozen=True, repr=False)
class MaskedPieces:
    texts: dict[Piece, str]
    edited: list[Edited]  # each piece that has a label, and each such value inside a JSON piece
    counts: Counter[str]
    doubts: int
    hidden_characters: int


class _Unescaped:
    """A text with its escaped letters spelt out."""

    def __init__(self, source: str) -> None:
        escapes = list(_ESCAPED_LETTER.finditer(source)) if _ESCAPED_WORD.search(source) else []
        self.text = apply(source, [Replacement(*one.span(), chr(int(one[1], 16))) for one in escapes])
        self._shifts = list(accumulate((len(one[0]) - 1 for one in escapes), initial=0))
        self._letters = [one.start() - shift for one, shift in zip(escapes, self._shifts, strict=False)]

    def in_source(self, offset: int) -> int:
        return offset + self._shifts[bisect_left(self._letters, offset)]


def _values(pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces, each once. A JSON piece is replaced by its keys, strings and numbers."""
    met: dict[Piece, str] = {}
    for piece in pieces:
        if json_text.is_json(piece.text):
            json_text.changed(piece.text, lambda cue, text: met.setdefault(Piece(cue, text), text))
        else:
            met[piece] = piece.text
    return list(met)


def _inside(found: list[Replacement], start: int, value: _Unescaped) -> list[Replacement]:
    """The replacements in a value which stands at `start` in the document, by offsets into its source."""
    inside, end = [], start + len(value.text)
    index = bisect_right(found, start, key=lambda replacement: replacement.end)
    while start < end and index < len(found) and found[index].start < end:
        first, last, label = found[index]
        first, last = max(first, start) - start, min(last, end) - start
        inside.append(Replacement(value.in_source(first), value.in_source(last), label))
        index += 1
    return inside


def mask_together(pieces: list[Piece], mask: Callable[[str], Masked]) -> MaskedPieces:
    values = {value: _Unescaped(value.text) for value in _values(pieces)}
    parts, starts, position = [], [], 0
    for (key, _), value in values.items():
        cue = f"{key}: " if key else ""
        parts.append(cue + value.text)
        starts.append(position + len(cue))
        position += len(parts[-1]) + len(_SEPARATOR)
    document = _SEPARATOR.join(parts)
    if _EMBEDDED.search(document):
        raise RequestError("only text can be masked; embedded base64 data is refused", code="embedded-data")
    masked = mask(document) if document else Masked("", [], [])
    edited = {
        piece: Edited(piece.text, _inside(masked.replacements, start, value))
        for (piece, value), start in zip(values.items(), starts, strict=True)
    }
    for piece in pieces:
        if piece not in edited:
            found = json_text.replacements(piece.text, lambda *value: apply(*edited[Piece(*value)]))
            edited[piece] = Edited(piece.text, list(found))
    return MaskedPieces(
        {piece: apply(*edited[piece]) for piece in pieces},
        [one for one in edited.values() if one.replacements],
        Counter(finding.type for finding in masked.findings),
        len(masked.doubts),
        sum(finding.end - finding.start for finding in masked.findings),
    )
