"""Raised and lowered digits, which a PDF only draws smaller and off the line: 54¹ is not 541."""

from ...page import NOWHERE, PageWord
from ...styles import lowered, raised

_LONGEST = 5


def _rise(small: PageWord, base: PageWord) -> int:
    """1 if raised beside `base`, -1 if lowered, and otherwise 0. The shares are of the base's height."""
    if not base.height or small.angle or base.angle or len(small.text) > _LONGEST:
        return 0
    lift, size = (base.bottom - small.bottom) / base.height, small.height / base.height
    if not 0.35 < size < 0.9:
        return 0
    return 1 if 0.25 < lift < 0.8 else -1 if -0.4 < lift < -0.02 else 0


def is_shifted(small: PageWord, base: PageWord) -> bool:
    """An engine keeps such a piece apart from the word that it touches, for `with_raised_digits`."""
    return bool(_rise(small, base)) and any(map(str.isdigit, small.text))


def _adjoins(head: PageWord, word: PageWord) -> bool:
    height = head.bottom - head.top
    return -0.3 * height < word.left - head.right < 0.15 * height


def _marked(small: PageWord, base: PageWord) -> PageWord:
    text = (raised if _rise(small, base) > 0 else lowered)(small.text)
    origins = small.origins
    if origins and len(text) != len(origins):  # written as ^(1.2)
        origins = (NOWHERE, NOWHERE, *origins, NOWHERE)
    return small._replace(top=base.top, bottom=base.bottom, text=text, origins=origins)


def with_raised_digits(words: list[PageWord]) -> list[PageWord]:
    joined = words[:1]
    follows_digit = False
    for word in words[1:]:
        head = joined[-1]
        # After a raised digit the line goes on, though the engine saw its level change.
        goes_on = follows_digit and abs(word.bottom - head.bottom) < 0.2 * head.height
        adjoins, follows_digit = not head.spaced and _adjoins(head, word), False
        if adjoins and is_shifted(word, head):
            joined[-1], follows_digit = head.followed_by(_marked(word, head)), True
        elif adjoins and goes_on:
            joined[-1] = head.followed_by(word)
        elif adjoins and is_shifted(head, word):
            joined[-1] = _marked(head, word).followed_by(word)
        else:
            joined.append(word._replace(starts_line=False) if goes_on else word)
    return joined
