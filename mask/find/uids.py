"""Contract identifiers, whole or broken over lines, cells and pages."""

import re
from collections.abc import Iterator

from pii_ingest.mask.normalise import TO_LATIN
from pii_ingest.mask.passage import Passage
from pii_ingest.mask.records import Finding, Strength

_HEX = "[0-9a-fA-FасеАВСЕ]"  # with the Cyrillic look-alikes that OCR and typists produce
_RUN = re.compile(rf"(?<![\w.,/])-?{_HEX}+(?:-{_HEX}+){{0,12}}-?(?![\w/]|[.,]\d)")
_ANY_HEAD = re.compile(rf"-{_HEX}{{4}}|{_HEX}{{8}}")
_SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx-x"
_WHOLE = len(_SHAPE) - 2
_TO_SHAPE = str.maketrans(dict.fromkeys("0123456789abcdefABCDEFасеАВСЕ", "x"))
# Far enough to pass a page's footer and the next one's header.
_REACH = 600
_TAIL = re.compile(r"(?:(?:x{1,4}-)?(?:xxxx-){0,2})x{12}(?:-x)?")
_MIDDLE = re.compile(r"(?:xxxx-){1,3}")
_CUE = re.compile(r"уид|uid")


def _shape(text: str) -> str:
    return text.translate(_TO_SHAPE)


def _has_both(text: str) -> bool:
    return any(map(str.isdigit, text)) and any(map(str.isalpha, text))


def _complete(runs: list[re.Match[str]], first: int, used: set[int]) -> list[int]:
    """The runs that continue a head, each being the next one that fits the shape exactly."""
    chain, shape = [first], _shape(runs[first][0])
    for index in range(first + 1, min(first + 60, len(runs))):
        run, last = runs[index], runs[chain[-1]]
        if len(shape) >= _WHOLE and not shape.endswith("-") and not run[0].startswith("-"):
            break
        if run.start() - last.end() > _REACH:
            break
        longer = shape + _shape(run[0])
        beside = run.string[last.end() : run.start()].isspace()
        # A break falls after a hyphen unless the column is too narrow; a short number is too easily a row's own.
        telling = run[0].endswith("-") or len(longer) in (_WHOLE, len(_SHAPE)) or _has_both(run[0])
        check_apart = (
            len(shape) > _WHOLE
            and not beside
            and run[0].isdigit()
            and run.string[run.start() - 1] == "\n"
            and run.string[run.end() : run.end() + 1] == " "
        )
        if index not in used and _SHAPE.startswith(longer) and (beside or telling) and not check_apart:
            if len(run[0]) > 2 or beside or len(shape) > _WHOLE - 3:
                chain.append(index)
                shape = longer
    return chain


def find_uids(passage: Passage) -> Iterator[Finding]:
    if not _ANY_HEAD.search(passage.text):
        return
    runs = list(_RUN.finditer(passage.text))
    used: set[int] = set()
    any_found = False
    for index, run in enumerate(runs):
        shape = _shape(run[0])
        if index in used or len(shape) < 9:
            continue
        if shape in ("x" * 32, "x" * 33, "x" * 32 + "-x") and _has_both(run[0]):
            yield Finding(*run.span(), "UID", "uid-solid")
        elif shape.startswith(_SHAPE[:_WHOLE]) and not _SHAPE.startswith(shape):
            yield Finding(*run.span(), "UID", "uid", Strength.SURE)
        elif _SHAPE.startswith(shape):
            chain = _complete(runs, index, used)
            value = "".join(runs[link][0] for link in chain)
            cued = _CUE.search(passage.before(run.start(), 30) + passage.header_at(run.start()))
            if len(value) >= 19 or (len(value) >= 13 and (_has_both(value) or cued)):
                used.update(chain)
                any_found = True
                whole = value.translate(TO_LATIN).rstrip("-")
                for link in chain:
                    yield Finding(*runs[link].span(), "UID", "uid", Strength.SURE, whole)
    for index, run in enumerate(runs):
        if index not in used and len(run[0]) > 4 and _is_fragment(run[0], any_found):
            yield Finding(*run.span(), "UID", "uid-fragment", Strength.GUESS)


def _is_fragment(text: str, among_uids: bool) -> bool:
    shape = _shape(text).lstrip("-")
    if _TAIL.fullmatch(shape):
        return (
            shape.count("-") > 1
            or (_has_both(text) and (among_uids or "-" in shape))
            or (among_uids and "-" in shape)
        )
    return among_uids and bool(
        _MIDDLE.fullmatch(shape) or (shape in _SHAPE and _has_both(text) and len(shape) > 7)
    )
