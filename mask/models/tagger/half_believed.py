"""What the network half believes. It stays in clear, as a doubt."""

import re
from collections.abc import Iterator

from ...records import Finding, Strength
from ...russian.letters import OPENING_QUOTES
from ...text.numbers import AMOUNT_AFTER, is_ordinary_number, only_digits
from ...text.passage import Passage
from .additions import Run, runs_above, whole_span
from .needed_chance import LINE_REFERENCE
from .opinion import NAMES, RULE, Opinion

_TO_DOUBT = 0.015  # one word of a doubt must have this chance
_TO_GO_ON = 0.01
_FOR_PLAIN_PROSE = 0.4
_LETTERS = re.compile(r"[^\W\d]{2}")
_PIECE_OF_HASH = re.compile(r"[\dA-F-]{8,}|[\da-f-]{8,}")
_REST_OF_QUOTE = re.compile(r"[^«»\"“”|\n]{0,40}(?=[»\"”](?!\w))")


def _is_plain_prose(passage: Passage, start: int, end: int) -> bool:
    """Ordinary words with no figure, from a writer who does use capitals."""
    is_ordinary = all(token.word.common and not token.word.name for token in passage.tokens_in(start, end))
    return is_ordinary and not only_digits(passage.text[start:end]) and not passage.is_typed_small(start)


def _could_identify(passage: Passage, run: Run, start: int, end: int) -> bool:
    text = passage.text[start:end]
    if text[-1].isdigit() and AMOUNT_AFTER.match(passage.folded, end):
        return False
    if _PIECE_OF_HASH.fullmatch(text) and not text.isdigit():
        return False
    if text.islower() and _is_plain_prose(passage, start, end):
        return run.chance > _FOR_PLAIN_PROSE
    if run.type == "ADDRESS":
        return (text.isdigit() or len(text) > 2) and not LINE_REFERENCE.match(text)
    if run.type in (*NAMES, "TG", "URL", "SECRET", "PASSPORT") and _LETTERS.search(text):
        return True
    return len(only_digits(text)) >= 4 and not is_ordinary_number(passage, start, end)


def half_believed(passage: Passage, found: list[Finding], opinion: Opinion) -> Iterator[Finding]:
    owners = opinion.units.owners(found)
    for run in runs_above(_TO_GO_ON, passage.text, owners, opinion, with_found=False):
        if run.chance < _TO_DOUBT or run.type not in opinion.wanted:
            continue
        start, end = whole_span(run, owners, opinion)
        if passage.text.endswith(OPENING_QUOTES, 0, start) and (
            rest := _REST_OF_QUOTE.match(passage.text, end)
        ):
            end = rest.end()
        if _could_identify(passage, run, start, end):
            yield Finding(start, end, run.type, RULE, Strength.DOUBT, chance=run.chance)
