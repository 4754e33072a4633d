"""The numbers that labels have taken. One that was given once is never given again."""

import re
from collections.abc import Iterable
from pathlib import Path

from pii_ingest.mask.labels.syntax import KEYED_DIGITS, LABEL

from ..records import Counters

# A higher number was in the source already, and going on from it would make labels too long.
_HIGHEST_NUMBER = 999_999


def highest(*several: Counters) -> Counters:
    merged: Counters = {}
    for counters in several:
        for type_, number in counters.items():
            merged[type_] = max(number, merged.get(type_, 0))
    return merged


def numbered_labels(text: str) -> dict[str, tuple[str, int]]:
    """The type and number of each label and fake in a masked text. Keyed labels have no number."""
    found = {}
    for label in set(LABEL.findall(text)):
        if not label.startswith("{"):
            type_, digits = "EMAIL" if "@" in label else "PHONE", re.sub(r"^\+7|\D", "", label)
        else:
            type_, _, digits = label.strip("{}").rpartition("_")
        if digits.isdecimal() and len(digits) < KEYED_DIGITS:
            found[label] = type_, int(digits)
    return found


def numbers_in(masked_texts: Iterable[Path], types: Iterable[str]) -> Counters:
    """What these files show to have been given, though a kill or a lost ledger left no other record."""
    given: list[tuple[str, int]] = []
    for path in filter(Path.is_file, masked_texts):
        given += numbered_labels(path.read_text("utf-8", "replace")).values()
    wanted = set(types)
    return {type_: number for type_, number in sorted(given) if type_ in wanted and number <= _HIGHEST_NUMBER}
