"""Puts the real values back: unchanged lines as they were spelt, other lines by grammar."""

from collections import Counter
from dataclasses import dataclass

from ..labels.mapping import Mapping, Spellings, digest
from ..labels.syntax import LABEL, Sighting, sightings
from ..link.entity import name_of
from ..records import Entry, Replacement, apply
from ..russian.cases.government import required_case
from ..russian.legal_forms import FORM_BEFORE, without_legal_form
from ..settings import OTHER, TYPES

UNKNOWN = "[unknown value]"


@dataclass(frozen=True, repr=False)
class Restored:
    text: str
    unknown: int  # labels that the mapping does not hold
    replacements: list[Replacement]


def _remembered(text: str, digests: list[str], mapping: Mapping) -> dict[str, list[Spellings]]:
    """Spellings by line. The masked text most like this one has the last word."""
    if exact := mapping.texts.get(digest(text)):
        return exact
    wanted = set(digests)
    shared = [{line: lines[line] for line in wanted & lines.keys()} for lines in mapping.texts.values()]
    return {line: spellings for lines in sorted(shared, key=len) for line, spellings in lines.items()}


def _value(entry: Entry, before: str, after: str, inflect: bool) -> str:
    if entry.type == "ORG" and (FORM_BEFORE.search(before[-60:]) or before.endswith("«")):
        return without_legal_form(entry.original)
    if entry.type != "PERSON":
        return entry.original
    name = name_of(entry)
    case = required_case(before, after) if inflect else 0
    return entry.original if case == name.case else name.in_case(case)


def _is_ours(sighting: Sighting, mapping: Mapping) -> bool:
    """Whether an unknown label is one that a model made up, and not a template's own."""
    known_type = sighting.type in (*TYPES, OTHER) or sighting.type in mapping.counters
    return sighting.braced and known_type and sighting.label not in mapping.verbatim


def restore_line(line: str, mapping: Mapping, inflect: bool = True) -> list[Replacement]:
    replacements = []
    for sighting in sightings(line):
        start, end = sighting.start, sighting.end
        if entry := mapping.labels.get(sighting.label):
            before = line[max(0, start - 250) : start]
            value = _value(entry, before, line[end : end + 120], inflect)
            # The dot of an initial also ends its sentence.
            shares_dot = entry.type == "PERSON" and line.startswith(".", end)
            replacements.append(Replacement(start, end, value.removesuffix(".") if shares_dot else value))
        elif _is_ours(sighting, mapping):
            replacements.append(Replacement(start, end, UNKNOWN))
    return replacements


def restore(text: str, mapping: Mapping, inflect: bool = True) -> Restored:
    lines = text.split("\n")
    digests = [digest(line.rstrip("\r")) for line in lines]
    remembered = _remembered(text, digests, mapping)
    seen: Counter[str] = Counter()
    replacements: list[Replacement] = []
    offset = 0
    for line, line_digest in zip(lines, digests, strict=True):
        found: list[Replacement] | Spellings
        if occurrences := remembered.get(line_digest):
            found = occurrences[min(seen[line_digest], len(occurrences) - 1)]
            found = [
                (start, end, spelling) for start, end, spelling in found if LABEL.fullmatch(line, start, end)
            ]
            seen[line_digest] += 1
        else:
            found = restore_line(line, mapping, inflect)
        replacements += [Replacement(start + offset, end + offset, value) for start, end, value in found]
        offset += len(line) + 1
    unknown = sum(replacement.text == UNKNOWN for replacement in replacements)
    return Restored(apply(text, replacements), unknown, replacements)
