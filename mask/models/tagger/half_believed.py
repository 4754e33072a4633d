"""What the network half believes. It stays in clear, as a doubt."""

import re
from collections.abc import Iterator

from ...find.goods import is_explained
from ...records import Finding, Strength
from ...russian.letters import OPENING_QUOTES
from ...text.numbers import AMOUNT_AFTER, is_ordinary_number, only_digits
from ...text.passage import Passage
from .additions import Run, runs_above, whole_span, with_rest_of_quote
from .needed_chance import LINE_REFERENCE, NEVER, OTHER_DATES, TWO_LETTERS
from .opinion import NAMES, RULE, Opinion

# The chance that every word of a doubt needs: in most, and in one that is spelt like a name.
_POSSIBLE, _FAINT = 0.015, 0.002
# The chance that one word of it needs.
_LIKE_A_NAME, _WORDS, _FIGURES, _PLAIN_PROSE = 0.002, 0.03, 0.06, 0.45
_PIECE_OF_HASH = re.compile(r"[\dA-F-]{8,}|[\da-f-]{8,}")


def _is_like_a_name(passage: Passage, start: int, end: int) -> bool:
    tokens = passage.tokens_in(start, end)
    if not tokens or not all(token.capital and not token.word.term for token in tokens):
        return False
    first = passage.token_range(start, end)[0]
    if tokens[0].word.latin and not passage.capital_is_telling(first) and passage.text.startswith(" ", end):
        return False  # English opens every sentence with a word that our dictionary lacks
    is_unknown = any(not token.word.common and not token.word.place for token in tokens)
    return is_unknown or passage.text.endswith(OPENING_QUOTES, 0, start)


def _needed_for_words(passage: Passage, run: Run, start: int, end: int) -> float:
    text = passage.text[start:end]
    if is_explained(passage, start, end):
        return _PLAIN_PROSE
    if run.type in ("PERSON", "ORG") and _is_like_a_name(passage, start, end):
        return _LIKE_A_NAME
    is_prose = text.islower() and not text.isascii() and not passage.is_typed_small(start)
    return _PLAIN_PROSE if is_prose and not only_digits(text) else _WORDS


def _needed(passage: Passage, run: Run, start: int, end: int) -> float:
    text = passage.text[start:end]
    is_amount = text[-1].isdigit() and AMOUNT_AFTER.match(passage.folded, end)
    if is_amount or LINE_REFERENCE.match(text) or (_PIECE_OF_HASH.fullmatch(text) and not text.isdigit()):
        return NEVER
    if run.type in (*NAMES, "TG", "URL", "SECRET", "PASSPORT") and TWO_LETTERS.search(text):
        return _needed_for_words(passage, run, start, end)
    if run.type == "BIRTHDATE" and len(only_digits(text)) > 4:
        return NEVER if OTHER_DATES.search(passage.header_at(start)) else _POSSIBLE
    is_number = len(only_digits(text)) >= (1 if run.type == "ADDRESS" else 4)
    return _FIGURES if is_number and not is_ordinary_number(passage, start, end) else NEVER


def half_believed(passage: Passage, found: list[Finding], opinion: Opinion) -> Iterator[Finding]:
    owners = opinion.units.owners(found)
    possible = runs_above(_POSSIBLE, passage.text, owners, opinion, with_found=False)
    faint = runs_above(_FAINT, passage.text, owners, opinion, with_found=False)
    for run in [*possible, *(run for run in faint if run.chance <= _POSSIBLE and run.type in NAMES)]:
        if run.type not in opinion.wanted:
            continue
        start, end = whole_span(run, owners, opinion)
        if run.chance >= _needed(passage, run, start, end):
            doubt = Finding(start, end, run.type, RULE, Strength.DOUBT, chance=run.chance)
            yield with_rest_of_quote(passage.text, doubt)
