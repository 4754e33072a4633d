"""The name of a company in the nominative, and in the other cases."""

import re
from itertools import product, takewhile

from .declension import Part, decline
from .letters import fold
from .lexicon import words
from .morphology import CASES, dictionary_forms, parses
from .names import typed_like

_MOST_WORDS = 4
_INFLECTED = re.compile(r"(?i)(.{3,}[бвгджзклмнпрстфхцчшщ])(?:а|у|ом|е)")


def in_nominative(company: str) -> str:
    """Сбербанк for «в Сбербанке». Only where that is certain: an unknown Веста may not be from Вест."""
    match = _INFLECTED.fullmatch(company)
    if not match or fold(company) in words("companies"):
        return company
    stem = fold(match[1])
    return match[1] if stem in words("companies") or re.fullmatch(r"\S+банк", stem) else company


def is_declinable(company: str) -> bool:
    """Not ВТБ, Ozon or Авито, which read the same in any sentence."""
    if " " in company:
        return not company.isascii()
    is_abbreviation = company.isupper() and len(company) < 6
    return not is_abbreviation and not re.search(r"(?i)[a-z\dоеэиую]$", company)


def _word_in_case(word: str, case: int) -> str:
    """Empty where the form is not sure."""
    folded = fold(word)
    known = [parse.tags for parse in parses(folded)]
    if not folded.isalpha() or folded.isascii() or (known and not any({"nomn", "sing"} <= t for t in known)):
        return ""
    gender = "f" if folded.endswith(("а", "я")) else "m"
    if gender == "m" and CASES[case] == "accs":
        return word  # as any thing
    is_adjective = any("ADJF" in tags for tags in known)
    form = decline(folded, Part.SURNAME if is_adjective else Part.FIRST, gender, case)
    if form == folded or (known and form not in dictionary_forms(folded)):
        return ""
    return typed_like(word, form)


def in_case(company: str, case: int) -> str:
    """For one word, adjectives and their noun, or a noun and whose it is. Empty for any other name."""
    found = company.split(" ")
    adjectives = len(list(takewhile(lambda word: fold(word).endswith(("ый", "ий", "ой", "ая")), found[:-1])))
    head, rest = found[: adjectives + 1], found[adjectives + 1 :]
    if rest and not any("gent" in parse.tags for parse in parses(fold(rest[0]))):
        return ""
    forms = [_word_in_case(word, case) for word in head]
    return " ".join(forms + rest) if all(forms) else ""


def _nominatives(word: str) -> set[str]:
    forms = dictionary_forms(fold(word))
    return {typed_like(word, one) for one in forms if any("nomn" in parse.tags for parse in parses(one))}


def in_dictionary_nominative(company: str) -> str:
    """Красная Заря for «у Красной Зари». A name that may be in the nominative already stays as it is."""
    found = company.split(" ")
    if len(found) > _MOST_WORDS or any("nomn" in parse.tags for parse in parses(fold(found[0]))):
        return company
    fitting = [
        name
        for name in map(" ".join, product(*(_nominatives(word) | {word} for word in found)))
        if name != company
        and any(fold(in_case(name, case)) == fold(company) for case in range(1, len(CASES)))
    ]
    return fitting[0] if len(fitting) == 1 else company
