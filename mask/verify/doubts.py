"""Doubts: what stays in clear, though we cannot vouch for it. The tagger adds those that it half believes."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from ..find.file_names import DOCUMENTS_SUFFIX
from ..find.goods import is_explained
from ..find.overlaps import resolve
from ..find.registers import NOT_A_PARTY
from ..records import Doubt, Finding, Span, Strength
from ..russian.idioms import AT_PLACE
from ..russian.letters import LETTERS_AND_DIGITS, fold
from ..russian.lexicon import words
from ..russian.vocabulary import root_of
from ..settings import Settings
from ..text.numbers import is_ordinary_number, only_digits
from ..text.passage import Passage
from ..text.shadow import BLANK, blanked

# Each kind's chance of being personal, about as the labelled documents show it.
_CHANCES = {
    "like-a-link": 0.2,
    "long-number": 0.15,
    "open-cell": 0.2,
    "beside-a-street": 0.25,
    "unknown-word": 0.05,
}
_CODE = re.compile(r"[\dA-Z](?<![\w.,/-].)[A-Z]{0,3}[\d/-]{7,40}(?<=\d)[A-Z]{0,3}(?![\w/]|[.,]\d)")
_DATE_OR_ROUND = re.compile(r"\d{4}[-/]\d\d[-/]\d\d|\d\d?[-/]\d\d?[-/]\d{4}|\d{4}[-/]\d{4}|\d+0000")
_FEWEST_DIGITS = 8
_AFTER_STREET = re.compile(
    r"[ ,.\n\v|]{1,6}(\d{1,4}[а-яА-Я]?(?: ?[/-] ?\d{1,4}){0,2})(?=[,;\n\v]| \||\.\s|$)"
)
# A technical link, a site with an ending that no list has, or a profile with no site: kedron.beauty, vk/id15.
_LIKE_A_LINK = re.compile(
    r"[A-Za-z](?<![\w./-].)[\w-]{1,60}(?:://|\.[a-z]{2,12}|/[a-z]+[\d_-])[\w/.%=&?#-]{0,200}(?<=\w)(?![\w(@])"
)
_RUSSIAN = re.compile("[а-я]{3}")
_FILE_OR_LIBRARY = re.compile(r"\.(?:js|ts|py|md|txt|xml|json|csv|png|html|exe)$")
_WORD = re.compile(r"[^\W_]")
_LONGEST_CELL = 60
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


def _doubt(span: Span, type_: str, rule: str) -> Finding:
    return Finding(*span, type_, rule, Strength.DOUBT, chance=_CHANCES[rule])


def _long_numbers(passage: Passage, left: str) -> Iterator[Finding]:
    for code in _CODE.finditer(left):
        is_long = len(only_digits(code[0])) >= _FEWEST_DIGITS and not _DATE_OR_ROUND.fullmatch(code[0])
        if is_long and not is_ordinary_number(passage, *code.span()):
            yield _doubt(code.span(), "DOCUMENT", "long-number")


def _open_cells(passage: Passage, found: list[Finding], left: str) -> Iterator[Finding]:
    """In a column where most cells are hidden whole."""
    types = {finding.start: finding.type for finding in found} if passage.fields else {}
    for name, fields in passage.fields_by_name.items():
        cells = [cell for cell in fields if cell.column and name]
        hidden = [
            cell for cell in cells if cell.start in types and not _WORD.search(left, cell.start, cell.end)
        ]
        if len(hidden) < max(3, len(cells) / 2):
            continue
        for cell in cells:
            text = left[cell.start : cell.end]
            is_open = 1 < len(text) < _LONGEST_CELL and BLANK not in text
            if is_open and not NOT_A_PARTY.match(passage.folded, cell.start):
                yield _doubt((cell.start, cell.end), types[hidden[0].start], "open-cell")


def _numbers_beside_streets(found: list[Finding], left: str) -> Iterator[Finding]:
    for address in found:
        number = _AFTER_STREET.match(left, address.end) if address.type == "ADDRESS" else None
        if number and not {"|", "\n"} & set(number[0]):
            yield _doubt(number.span(1), "ADDRESS", "beside-a-street")


def _unknown_words(passage: Passage, left: str) -> Iterator[Finding]:
    for token in passage.tokens:
        word = token.word
        if word.common or not token.capital or word.latin or word.place or left[token.start] == BLANK:
            continue
        if len(token.text) < 4 or token.is_acronym or word.role:
            continue
        is_at_place = AT_PLACE.search(passage.before(token.start, 12))
        if not is_at_place and not is_explained(passage, token.start, token.end):
            yield _doubt((token.start, token.end), "PERSON" if word.name else "ORG", "unknown-word")


def _likely_links(passage: Passage, left: str) -> Iterator[Finding]:
    """English and code are full of such words, so only a text with Russian in it raises them."""
    for link in _LIKE_A_LINK.finditer(left) if _RUSSIAN.search(left) else ():
        is_a_file = DOCUMENTS_SUFFIX.search(link[0]) or _FILE_OR_LIBRARY.search(link[0])
        is_a_thing = bool(is_a_file) or link[0].lower() in words("dotted_terms")
        if "/" in link[0] or not (is_a_thing or passage.is_code(link.start())):
            yield _doubt(link.span(), "URL", "like-a-link")


def find_doubts(passage: Passage, found: list[Finding], settings: Settings) -> list[Finding]:
    hidden = [finding for finding in found if finding.strength]
    left = blanked(passage.text, [finding[:2] for finding in hidden])
    doubts = [
        *_long_numbers(passage, left),
        *_likely_links(passage, left),
        *_open_cells(passage, hidden, left),
        *_numbers_beside_streets(hidden, left),
        *_unknown_words(passage, left),
    ]
    return [doubt for doubt in doubts if doubt.type in settings.types]


def _outside(doubt: Finding, findings: list[Finding], ends: list[int], text: str) -> Iterator[Finding]:
    start = doubt.start
    for index in range(bisect_right(ends, start), len(findings)):
        if findings[index].start >= doubt.end:
            break
        if core := _CORE.search(text, start, findings[index].start):
            yield doubt._replace(start=core.start(), end=core.end(), value="")
        start = findings[index].end
    if start == doubt.start:
        yield doubt
    elif core := _CORE.search(text, start, doubt.end):
        yield doubt._replace(start=core.start(), end=core.end(), value="")


def still_open(doubts: list[Finding], findings: list[Finding], text: str) -> list[Finding]:
    """The parts of the doubts that no finding covers. The findings are resolved, and so is the result."""
    ends = [finding.end for finding in findings] if doubts else []
    likeliest_first = sorted(doubts, key=lambda doubt: -doubt.chance)
    return resolve([part for one in likeliest_first for part in _outside(one, findings, ends, text)], text)


def distinct_doubts(doubts: list[Finding]) -> tuple[Doubt, ...]:
    """All case forms of a value are one doubt. The likeliest come first."""
    mentions: dict[tuple[str, ...], list[Finding]] = {}
    for doubt in doubts:
        key = tuple(map(root_of, LETTERS_AND_DIGITS.findall(fold(doubt.value))))
        mentions.setdefault(key or (str(doubt.start),), []).append(doubt)
    distinct = []
    for same in mentions.values():
        likeliest = max(same, key=lambda doubt: doubt.chance)
        distinct.append(Doubt(likeliest.type, likeliest.chance, tuple((one.start, one.end) for one in same)))
    return tuple(sorted(distinct, key=lambda doubt: -doubt.chance))
