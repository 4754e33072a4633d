"""Values that only the network sees, and the rest of those that a rule found in part."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...records import Finding, Strength
from ...text.passage import Passage
from .opinion import NAMES, RULE, Opinion
from .plausible import is_plausible

_NUMBERS = ("BIRTHDATE", "DOCUMENT", "PASSPORT", "INN", "SNILS", "OGRN", "CARD", "ACCOUNT", "PHONE")
# One word of a value must have the first chance, and the others the second. Sums and codes must survive.
TO_ADD = dict.fromkeys(NAMES, 0.4) | dict.fromkeys(_NUMBERS, 0.85)
_TO_GO_ON = 0.35
_IN_NAME = re.compile(r"[ _&/'-]{0,3}|\.[ -]?| ?[\n\v][ >]{0,4}")
_IN_ADDRESS = re.compile(r"[ ,.:/№«»-]{0,4}(?:[\n\v][ >]{0,4})?")
_IN_NUMBER = re.compile(r"[ .:/№_-]{0,3}|\n")
_GAPS = {"PERSON": _IN_NAME, "ORG": _IN_NAME, "ADDRESS": _IN_ADDRESS}
_SUM = re.compile(r"\d{1,12}(?: \d{3}){0,3}[,.]\d\d(?![.\d])")
_LONGEST_GLUED = 12  # units


@dataclass
class _Run:
    """Units side by side that may be one value."""

    type: str
    first: int
    last: int
    # It may take in one finding, but never joins two.
    finding: Finding | None = None
    chance: float = 0  # of its likeliest unit that no finding holds


def _goes_on(run: _Run, unit: int, type_: str, owner: Finding | None, opinion: Opinion) -> bool:
    if run.last != unit - 1 or run.type != type_:
        return False
    if owner and run.finding:
        return owner is run.finding
    gap = _GAPS.get(type_, _IN_NUMBER)
    return bool(gap.fullmatch(opinion.units.gaps[unit])) and not opinion.opens_value[unit]


def _runs(text: str, owners: dict[int, Finding], opinion: Opinion) -> list[_Run]:
    chances = enumerate(opinion.chance_of_value)
    likely = {unit for unit, chance in chances if chance > _TO_GO_ON and unit not in owners}
    beside = {owners.get(unit + step) for unit in likely for step in (-1, 1)}
    found = (opinion.units.within(one.start, one.end) for one in beside if one and not one.value)
    runs: list[_Run] = []
    for unit in sorted(likely.union(*found)):
        owner = owners.get(unit)
        if not owner and _SUM.match(text, opinion.units.starts[unit]):
            continue
        type_ = owner.type if owner else opinion.type_of(unit)
        if not runs or not _goes_on(runs[-1], unit, type_, owner, opinion):
            runs.append(_Run(type_, unit, unit))
        run = runs[-1]
        run.last, run.finding = unit, owner or run.finding
        run.chance = max(run.chance, 0 if owner else opinion.chance_of_value[unit])
    return runs


def _with_glued(run: _Run, edge: int, step: int, owners: dict[int, Finding], opinion: Opinion) -> int:
    """Half a code is as bad as a whole one."""
    glue, units = ("",) if run.type in NAMES else ("", "-", "/"), opinion.units
    for unit in range(edge + step, edge + step * _LONGEST_GLUED, step):
        if unit in owners or units.gaps[max(unit, edge)] not in glue:
            break
        edge = unit
    return edge


def additions(passage: Passage, found: list[Finding], opinion: Opinion) -> Iterator[Finding]:
    units = opinion.units
    owners: dict[int, Finding] = {}
    for finding in sorted(found, key=lambda one: one.end - one.start):
        owners.update(dict.fromkeys(units.within(finding.start, finding.end), finding))
    for run in _runs(passage.text, owners, opinion):
        if run.chance < TO_ADD.get(run.type, 2) or run.type not in opinion.wanted:
            continue
        start = units.starts[_with_glued(run, run.first, -1, owners, opinion)]
        end = units.end_with_dot(_with_glued(run, run.last, 1, owners, opinion))
        new = Finding(start, end, run.type, RULE, Strength.GUESS)
        if not run.finding and is_plausible(passage, new, run.chance):
            yield new
        elif run.finding and run.type != "BIRTHDATE":  # a rule has the whole date, and «года рождения» stays
            yield run.finding._replace(start=min(start, run.finding.start), end=max(end, run.finding.end))
