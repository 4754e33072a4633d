"""Masks many texts as one document, so that a name in any of them is hidden, under one label, in all."""

import re
from bisect import bisect_right

from pii_ingest.jobs.masking import Masking
from pii_ingest.mask.records import Replacement, apply

# The key that a text stands under in a user's JSON, or "", and the text.
Keyed = tuple[str, str]
# No keyword reaches across this to the next text.
_BETWEEN = "\n\n|\n\n"
# JSON may spell a name as \u0418\u0432…, and a log or a cut-off result may quote such JSON.
_ESCAPED_LETTER = re.compile(r"\\+u(04[0-5][0-9a-f]|00[ab]b|2116)", re.IGNORECASE)
_ESCAPED_WORD = re.compile(r"(?:\\+u04[0-5][0-9a-f]){2}", re.IGNORECASE)


def _unescaped(text: str) -> str:
    if not _ESCAPED_WORD.search(text):
        return text
    return _ESCAPED_LETTER.sub(lambda letter: chr(int(letter[1], 16)), text)


def _part(document: str, start: int, end: int, found: list[Replacement]) -> str:
    inside = []
    index = bisect_right(found, start, key=lambda replacement: replacement.end)
    while start < end and index < len(found) and found[index].start < end:
        first, last, label = found[index]
        inside.append(Replacement(max(first, start) - start, min(last, end) - start, label))
        index += 1
    return apply(document[start:end], inside)


def mask_together(texts: list[Keyed], masking: Masking) -> dict[Keyed, str]:
    pieces, places, position = [], [], 0
    for key, text in texts:
        cue, plain = f"{key}: " if key else "", _unescaped(text)
        pieces.append(cue + plain)
        places.append((position + len(cue), position + len(pieces[-1])))
        position += len(pieces[-1]) + len(_BETWEEN)
    document = _BETWEEN.join(pieces)
    found = masking.mask(document).masked.replacements
    return {keyed: _part(document, *place, found) for keyed, place in zip(texts, places, strict=True)}
