"""What becomes of a file with garbled Russian. A few stray words are left out; with more, the file fails."""

from dataclasses import replace

from .errors import ExtractError
from .legibility import garbled_words, is_garbled
from .readers.encoded import LEFT_OUT
from .records import Extraction, counted

_MOST_WORDS, _LARGEST_SHARE = 20, 0.05
_SENTENCE = 6  # words; a line that has lost so many, and most of its own, has lost its sense


def _refusal(line: int) -> ExtractError:
    return ExtractError(
        "garbled Russian in line {line} of its text, where no name can be found; "
        "get the file again, or save it as UTF-8 from a program that shows it right",
        code="garbled-text",
        line=line,
    )


def check(text: str) -> None:
    """For a text from which nothing can be left out."""
    for number, line in enumerate(text.split("\n"), 1):
        if is_garbled(line):
            raise _refusal(number)


def without_stray_words(extraction: Extraction) -> Extraction:
    """Such as a cell that was pasted into a register years ago: getting the file again would not help."""
    lines, count, first = extraction.text.split("\n"), 0, 0
    for index, line in enumerate(lines):
        if not is_garbled(line):
            continue
        places, first = garbled_words(line), first or index + 1
        count += len(places)
        if count > _MOST_WORDS or len(places) >= max(_SENTENCE, len(line.split()) / 2):
            raise _refusal(first)
        for start, end in reversed(places):
            lines[index] = lines[index][:start] + LEFT_OUT + lines[index][end:]
        if is_garbled(lines[index]):
            raise _refusal(first)
    if not count:
        return extraction
    if count > _LARGEST_SHARE * len(extraction.text.split()):
        raise _refusal(first)
    return replace(
        extraction, text="\n".join(lines), unread=extraction.unread + counted(count, "garbled word")
    )
