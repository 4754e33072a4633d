"""Text that remembers where in a file it came from, so that a masked copy can be written."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

# Takes the piece of a slot that goes and the text that comes, and spells that text as the slot needs it.
Escape = Callable[[str, str], str]
# A slot's changes: where each starts -> where it ends, and its new text.
_Edits = dict[int, tuple[int, str]]
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(eq=False, slots=True)
class Slot:
    """One place in a file that holds text."""

    text: str
    write: Callable[[str], None]
    escape: Escape | None


class Located(str):
    # Start and end in this text, the slot, and the offset in the slot at which they start.
    spans: list[tuple[int, int, Slot, int]]


def _with_spans(text: str, spans: list[tuple[int, int, Slot, int]]) -> str:
    if not spans:
        return text
    result = Located(text)
    result.spans = spans
    return result


def located(text: str, write: Callable[[str], None], escape: Escape | None = None) -> str:
    return _with_spans(text, [(0, len(text), Slot(text, write, escape), 0)] if text else [])


def join(separator: str, parts: Iterable[str]) -> str:
    parts = list(parts)
    text = separator.join(parts)
    if Located not in map(type, parts):
        return text
    spans, position = [], 0
    for part in parts:
        if isinstance(part, Located):
            spans += [(start + position, end + position, slot, at) for start, end, slot, at in part.spans]
        position += len(part) + len(separator)
    return _with_spans(text, spans)


def cut(text: str, first: int, last: int) -> str:
    spans = [
        (max(start, first) - first, min(end, last) - first, slot, at + max(0, first - start))
        for start, end, slot, at in getattr(text, "spans", ())
        if start < last and end > first
    ]
    return _with_spans(text[first:last], spans)


def strip(text: str) -> str:
    stripped = text.strip()
    if not isinstance(text, Located):
        return stripped
    start = len(text) - len(text.lstrip())
    return cut(text, start, start + len(stripped))


def retyped(text: str, new: str) -> str:
    """`new` has a character for each of `text`, and each stands for the same place."""
    return _with_spans(new, getattr(text, "spans", []))


def substitute(pattern: re.Pattern[str], new: Callable[[re.Match[str]], str], text: str) -> str:
    """Like re.sub. The new text's first character stands for the first that it replaces."""
    if not isinstance(text, Located):
        return pattern.sub(new, text)
    parts, position = [], 0
    for match in pattern.finditer(text):
        old = cut(text, match.start(), match.start() + 1)
        parts += [cut(text, position, match.start()), _with_spans(new(match), getattr(old, "spans", []))]
        position = match.end()
    return join("", [*parts, cut(text, position, len(text))])


def as_one(copies: list[str]) -> str:
    """Equal texts, each from one slot, shown once: a replacement goes to them all."""
    places = [copy.spans[0] for copy in copies if isinstance(copy, Located)]
    return _with_spans(str(copies[0]), places)


def _edits(text: str, replacements: Iterable[tuple[int, int, str]]) -> dict[Slot, _Edits]:
    spans = getattr(text, "spans", [])
    edits: dict[Slot, _Edits] = {}
    first = 0
    for start, end, new in replacements:
        while first < len(spans) and spans[first][1] <= start:
            first += 1
        index, previous, begun = first, None, 0
        while index < len(spans) and spans[index][0] < end:
            low, high, slot, at = spans[index]
            changes, stop = edits.setdefault(slot, {}), at + min(end, high) - low
            leads = low == spans[first][0]  # several may: see `as_one`
            if slot is previous and not leads:
                # What `substitute` left out between two spans, such as half of an escape, goes too.
                changes[begun] = (stop, changes[begun][1])
            else:
                begun = at + max(start, low) - low
                changes[begun] = (stop, new if leads else "")
            index, previous = index + 1, slot
    return edits


def _edited(slot: Slot, changes: _Edits) -> str:
    pieces, position = [], 0
    for start, (end, new) in sorted(changes.items()):
        plain = NOT_IN_XML.sub(" ", new).replace("<br>", "\n").replace("\\|", "|")
        pieces.append(slot.text[position:start])
        pieces.append(slot.escape(slot.text[start:end], plain) if slot.escape else plain)
        position = end
    return "".join(pieces) + slot.text[position:]


def write_back(text: str, replacements: Iterable[tuple[int, int, str]]) -> dict[str, str]:
    """Makes replacements in the file, and gives each changed slot's old text with its new one.

    A replacement that covers several slots goes into the first and empties the rest.
    """
    written = {}
    for slot, changes in _edits(text, replacements).items():
        written[slot.text] = _edited(slot, changes)
        slot.write(written[slot.text])
    return written
