"""Contract identifiers, whole or broken over lines, cells and pages.

A run is a stretch of hex digits and hyphens. Its shape has an x for each digit.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from ...records import Finding, Strength
from ...russian.letters import TO_LATIN
from ...text.passage import Passage

_DIGITS = "0123456789abcdefABCDEFасеАВСЕ"  # with the Cyrillic look-alikes that OCR and typists produce
_HEX = f"[{_DIGITS}]"
# After a hyphen at a line's end, the shadow goes straight on with the next line's first word.
_RUN = re.compile(
    rf"(?<![\w.,/])-?{_HEX}++(?:-{_HEX}++){{0,12}}(?:-(?!{_HEX}++(?![\w/]|[.,]\d))|(?![\w/]|[.,]\d))"
)
_ANY_HEAD = re.compile(rf"-{_HEX}{{4}}|{_HEX}{{8}}")
_SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx-x"
_FIRST_GROUP = 8
_BARE_LENGTH = len(_SHAPE) - 2  # without the check character
_UNHYPHENATED = ("x" * 32, "x" * 33, "x" * 32 + "-x")
_TO_SHAPE = str.maketrans(dict.fromkeys(_DIGITS, "x"))
# Far enough to pass a page's footer and the next one's header.
_REACH, _MOST_RUNS = 600, 60
_TAIL = re.compile(r"(?:(?:x{1,4}-)?(?:xxxx-){0,2})x{12}(?:-x?)?")
_MIDDLE = re.compile(r"(?:xxxx-){1,3}|xxxxxxxx-(?:xxxx-)?")
# OCR reads 0 as O or @, 1 as l or i and 5 as S, and may add or drop a character.
_MISREAD = re.compile(
    r"(?<![\w@-])(?=[\w@]{0,9}\d)[\w@]{7,10}(?: ?- ?[\w@]{3,5}){3} ?- ?[\w@]{10,14}(?:-\w)?(?![\w@])"
)
_MIDDLE_GROUPS = re.compile(r"-(?: ?[\w@]{3,5} ?-){3}")  # of a misread one, and far quicker to look for
_ROW_NUMBER = re.compile(r"(?<=-)\d{1,5}$")
_CUE = re.compile(r"уид|uid")


class _Run(NamedTuple):
    start: int
    end: int
    text: str
    shape: str

    @property
    def is_mixed(self) -> bool:
        return _has_letters_and_digits(self.text)


def _has_letters_and_digits(text: str) -> bool:
    return any(map(str.isdigit, text)) and any(map(str.isalpha, text))


def _run(match: re.Match[str]) -> _Run:
    text, shape = match[0], match[0].translate(_TO_SHAPE)
    if "-" in shape and shape not in _SHAPE and not shape.startswith(_SHAPE[:_BARE_LENGTH]):
        # A fragment ended its line, and the next line starts with a row's number.
        shorter = _ROW_NUMBER.sub("", text)
        if len(shorter) > 4 and f"-{shape[: len(shorter)]}" in f"-{_SHAPE}":
            text, shape = shorter, shape[: len(shorter)]
    return _Run(match.start(), match.start() + len(text), text, shape)


def _continues(text: str, shape: str, last: _Run, run: _Run) -> bool:
    """Whether a run is the next piece of a UID that has this shape so far, and ends in `last`."""
    if not _SHAPE.startswith(shape + run.shape):
        return False
    if text[last.end : run.start].isspace():
        return True
    if len(shape) <= _FIRST_GROUP:
        return run.text.startswith("-")
    if len(shape) > _BARE_LENGTH:  # the check character, unless it is the next row's number
        return not (run.text.isdigit() and text[run.start - 1] == "\n" and text.startswith(" ", run.end))
    if len(run.text) <= 2 and len(shape) <= _BARE_LENGTH - 3:
        return False
    # A break falls after a hyphen unless the column is too narrow. A bare number may be another cell.
    return run.text.endswith("-") or len(shape + run.shape) in (_BARE_LENGTH, len(_SHAPE)) or run.is_mixed


def _chain(text: str, runs: list[_Run], first: int, used: set[_Run]) -> list[_Run]:
    """A head, and the runs that continue it."""
    chain, shape = [runs[first]], runs[first].shape
    for run in runs[first + 1 : first + _MOST_RUNS]:
        ended = len(shape) >= _BARE_LENGTH and not shape.endswith("-") and not run.text.startswith("-")
        if ended or run.start - chain[-1].end > _REACH:
            break
        if run not in used and _continues(text, shape, chain[-1], run):
            chain.append(run)
            shape += run.shape
        elif len(shape) < _FIRST_GROUP:
            break
    return chain


def _is_long_enough(passage: Passage, head: _Run, value: str) -> bool:
    if len(head.text) <= _FIRST_GROUP:
        return len(value) >= _BARE_LENGTH
    if len(value) < 13:
        return False
    context = passage.before(head.start, 30) + passage.header_at(head.start)
    return len(value) >= 19 or _has_letters_and_digits(value) or bool(_CUE.search(context))


def _is_fragment(run: _Run, among_uids: bool) -> bool:
    shape = run.shape.lstrip("-")
    if _TAIL.fullmatch(shape):
        hyphens = shape.rstrip("-").count("-")
        return (
            hyphens > 1 or sum([hyphens > 0, run.is_mixed, among_uids]) > 1 or (among_uids and "-" in shape)
        )
    if not among_uids:
        return False
    return bool(_MIDDLE.fullmatch(shape)) or (shape in _SHAPE and len(shape) > 7 and run.is_mixed)


def _misread(text: str) -> Iterator[re.Match[str]]:
    for match in _MISREAD.finditer(text) if _MIDDLE_GROUPS.search(text) else ():
        shape = match[0].translate(_TO_SHAPE)
        exact = _SHAPE.startswith(shape.replace(" ", ""))
        if not exact and shape.count("x") >= 25 and _has_letters_and_digits(match[0]):
            yield match


def find_uids(passage: Passage) -> Iterator[Finding]:
    if not _ANY_HEAD.search(passage.text):
        return
    runs = [_run(match) for match in _RUN.finditer(passage.text)]
    starts = [run.start for run in runs]
    used: set[_Run] = set()
    for match in _misread(passage.text):
        used.update(runs[bisect_left(starts, match.start()) : bisect_left(starts, match.end())])
        yield Finding(*match.span(), "UID", "uid-misread", Strength.SURE)
    for index, run in enumerate(runs):
        if len(run.text) < 4 or run in used:
            continue
        if run.shape in _UNHYPHENATED and run.is_mixed:
            yield Finding(run.start, run.end, "UID", "uid-solid")
        elif _SHAPE.startswith(run.shape):
            chain = _chain(passage.text, runs, index, used)
            value = "".join([link.text for link in chain])
            if _is_long_enough(passage, run, value):
                used.update(chain)
                whole = value.translate(TO_LATIN).rstrip("-")
                for link in chain:
                    yield Finding(link.start, link.end, "UID", "uid", Strength.SURE, whole)
        elif run.shape.startswith(_SHAPE[:_BARE_LENGTH]):
            yield Finding(run.start, run.end, "UID", "uid", Strength.SURE)
    for run in runs:
        if len(run.text) > 4 and run not in used and _is_fragment(run, among_uids=bool(used)):
            yield Finding(run.start, run.end, "UID", "uid-fragment", Strength.GUESS)
