"""Spellings that count as one: letter case, ё, and Latin letters that look like Cyrillic ones."""

import re

TO_CYRILLIC = str.maketrans("AaBCcEeHKkMOoPpTXxYyëË", "АаВСсЕеНКкМОоРрТХхУуёЁ")
TO_LATIN = str.maketrans("АаВСсЕеНКкМОоРрТХхУу", "AaBCcEeHKkMOoPpTXxYy")
OPENING_QUOTES = ("«", '"', "„", "“", "‘")
LETTERS_AND_DIGITS = re.compile(r"[^\W_]+")


def fold(text: str) -> str:
    """Lower case without ё. A shadow keeps its length."""
    return text.lower().replace("ё", "е")


def squeeze(value: str) -> str:
    """Folded, and with only its letters and digits."""
    return "".join(LETTERS_AND_DIGITS.findall(fold(value)))
