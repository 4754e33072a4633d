"""Checks the rules' guesses at names. A number and whatever a rule is sure of are never dropped."""

from collections.abc import Iterator
from itertools import groupby

from ...records import Finding, Strength
from ...russian.endings import PLAIN_SURNAME
from ...text.passage import Passage
from .opinion import NAMES, RULE, Opinion

# A word with a smaller chance than this is let go.
_TO_KEEP = {"PERSON": 0.2, "ORG": 0.3, "ADDRESS": 0.2}
_TO_KEEP_BACKED = 0.015  # a person with initials, or whom NER sees too, or whose surname is plainly one
_TO_RETYPE = 0.8


def _retyped(finding: Finding, units: list[int], opinion: Opinion) -> Finding:
    type_ = opinion.type_of(units[0])
    if type_ == finding.type or type_ not in NAMES or type_ not in opinion.wanted:
        return finding
    is_sure = all(
        opinion.type_of(unit) == type_ and opinion.chance_of_its_type(unit) > _TO_RETYPE for unit in units
    )
    return finding._replace(type=type_, rule=RULE) if is_sure else finding


def _least_chance(passage: Passage, finding: Finding) -> float:
    if finding.type != "PERSON":
        return _TO_KEEP[finding.type]
    indexes = passage.token_range(finding.start, finding.end)
    by_ner = all(passage.entity_kinds.get(index) == "PER" for index in indexes)
    words = (passage.tokens[index].word for index in indexes)
    has_initial = any(len(passage.tokens[index].text) == 1 for index in indexes)
    is_backed = (
        by_ner or has_initial or any(word.surname and PLAIN_SURNAME.search(word.text) for word in words)
    )
    return _TO_KEEP_BACKED if is_backed else _TO_KEEP[finding.type]


def checked(passage: Passage, finding: Finding, opinion: Opinion) -> Iterator[Finding]:
    """What is left of a finding, less the words that are surely no name."""
    units = opinion.units
    inside = units.within(finding.start, finding.end)
    if not inside or finding.type not in NAMES or finding.strength is Strength.SURE or finding.value:
        yield finding
        return
    least = _least_chance(passage, finding)
    groups = groupby(inside, lambda unit: opinion.chance_of_value[unit] > least)
    pieces = [list(group) for is_likely, group in groups if is_likely]
    if finding.type == "ADDRESS":  # it goes whole or not at all
        yield from [finding] if pieces else []
        return
    for piece in pieces:
        start = finding.start if piece[0] == inside[0] else units.starts[piece[0]]
        end = finding.end if piece[-1] == inside[-1] else units.end_with_dot(piece[-1])
        yield _retyped(finding._replace(start=start, end=end), piece, opinion)
