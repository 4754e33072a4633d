"""How labels and fakes are written, and the ways in which models rewrite them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..russian.letters import TO_LATIN
from ..text.shadow import BLANK

LABEL = re.compile(r"\{\{[A-Z][A-Z_]*_[0-9a-f]+\}\}|\+7 000 \d{3}-\d\d-\d\d|user\d+@example\.com")
KEYED_DIGITS = 12

_MARKS = r"[*`]{0,3}"
_LETTERS = "A-Za-zАВСЕНКМОРТХасеорх"
_TYPE = rf"[{_LETTERS}]{{2,20}}(?:\\?_[{_LETTERS}]{{2,20}}){{0,3}}?"
_INSIDE = (
    rf"{_MARKS}(?P<type>{_TYPE}){_MARKS}(?P<joint>\\{{0,2}}_|[ -])?"
    rf"{_MARKS}(?P<number>[0-9a-fA-F]{{12}}|\d{{1,7}}){_MARKS}"
)
_OPEN = r"(?P<open>(?:\\?\{[ \xa0]?){1,2}|\[\[?)?"
_CLOSE = r"(?P<close>(?:[ \xa0]?\\?\}){1,2}|\]\]?)?"
_GAP = r"[\s.()‐‑‒–—−-]{0,3}"
# A fake that is written just as we wrote it is one even if a digit follows.
_PHONE = (
    rf"(?:\+ ?7|(?<![\d+])[78]){_GAP}000{_GAP}"
    rf"(?P<phone>\d{{3}}{_GAP}\d\d{_GAP}\d\d)(?:(?!\d)|(?<=\+7 000 \d{{3}}-\d\d-\d\d))"
)
# Only Latin letters and digits can make it part of a longer address. The n of \n does not.
_EMAIL = (
    r"(?:(?<![A-Za-z\d])(?<![A-Za-z\d]\.)|(?<=\\[nrt]))(?i:user)(?P<user>\d{1,7})\\?@(?i:example\\?\.com)"
    r"(?![A-Za-z\d]|\.[a-z]{2,3}\b|-[a-z\d-]{1,40}\.[a-z])"
)
# An address goes first, since user1 looks like a label too.
_MANGLED = re.compile(rf"{_EMAIL}|{_PHONE}|{_OPEN}(?<![^\W_]){_INSIDE}(?![^\W_]|\\?@){_CLOSE}")
_LIKE_A_NUMBER = re.compile(r"[\d\s.]+")
_DIGIT_BEFORE = re.compile(r"(?<=\d[\s.,-])")
_KOPECKS = re.compile(r"[.,]\d\d?(?![\d,;])")


class Sighting(NamedTuple):
    """Something in a text that is, or may be, a label."""

    start: int
    end: int
    label: str
    type: str
    # Written so that it is a label even if no mapping knows it.
    braced: bool


def numbered(type_: str, number: int) -> str:
    if type_ == "PHONE":
        digits = f"{number:07}"
        return f"+7 000 {digits[:3]}-{digits[3:5]}-{digits[5:]}"
    return f"user{number}@example.com" if type_ == "EMAIL" else f"{{{{{type_}_{number}}}}}"


def is_keyed(label: str) -> bool:
    return len(label.rpartition("_")[2]) == KEYED_DIGITS + len("}}") and label.endswith("}}")


@lru_cache(64)
def _blank(length: int) -> str:
    """One string serves all the labels of a long register."""
    return BLANK * length


def blank_labels(text: str) -> str:
    return LABEL.sub(lambda label: _blank(len(label[0])), text)


def _written(match: re.Match[str]) -> Sighting | None:
    opening, closing = match["open"] or "", match["close"] or ""
    braces = "{" in opening or "}" in closing
    typed = match["type"].replace("\\", "").translate(TO_LATIN)
    joined = "_" in (match["joint"] or "")
    if not ("{" in opening and "}" in closing) and not (joined and (braces or typed.isupper())):
        return None
    start, end = match.span()
    if not braces and not (opening and closing and not match.string.startswith("(", end)):
        start, end = match.start("type"), match.end("number")
    elif braces:
        # A bracket beside a brace is the text's own, and so is a lone closing brace after JSON.
        start, end = start + len(opening) * ("[" in opening), end - len(closing) * ("]" in closing)
        if (
            opening.count("{") == 1
            and closing.count("}") == 2
            and "{" in match.string[max(0, start - 200) : start].rpartition("}")[2]
        ):
            end -= 1
    label = f"{{{{{typed.upper()}_{match['number'].lower()}}}}}"
    return Sighting(start, end, label, typed.upper(), braces and joined and typed.isupper())


def _is_piece_of_number(phone: re.Match[str]) -> bool:
    """1 8 000 000 00 01 may be a sum. With a plus, brackets or hyphens it is a phone wherever it stands."""
    if not _LIKE_A_NUMBER.fullmatch(phone[0]):
        return False
    follows_digit = not phone[0].isdigit() and _DIGIT_BEFORE.match(phone.string, phone.start())
    return bool(follows_digit or _KOPECKS.match(phone.string, phone.end()))


def sightings(text: str) -> Iterator[Sighting]:
    for match in _MANGLED.finditer(text):
        if match["user"]:
            yield Sighting(*match.span(), numbered("EMAIL", int(match["user"])), "EMAIL", True)
        elif match["phone"]:
            number = int(re.sub(r"\D", "", match["phone"]))
            if number and not _is_piece_of_number(match):
                yield Sighting(*match.span(), numbered("PHONE", number), "PHONE", match[0][0] == "+")
        elif sighting := _written(match):
            yield sighting
