"""Values that only the network sees, and the rest of those that a rule found in part."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...find.identifiers.technical import is_english_or_code
from ...records import Finding, Span, Strength
from ...text.passage import Passage
from .needed_chance import ADDED_TYPES, FAIR, GOOD, needed_chance
from .opinion import NAMES, RULE, Opinion

# The chance that every word of a value needs: in a likely one, and in one that is only possible.
_LIKELY, _POSSIBLE = 0.35, 0.08
_IN_NAME = re.compile(r"[ _&/'-]{0,3}|\.[ -]?| ?[\n\v][ >]{0,4}")
_IN_ADDRESS = re.compile(r"[ ,.:/№«»-]{0,4}(?:[\n\v][ >]{0,4})?")
_IN_NUMBER = re.compile(r"[ .:/№_-]{0,3}|\n")
_GAPS = {"PERSON": _IN_NAME, "ORG": _IN_NAME, "ADDRESS": _IN_ADDRESS, "PASSPORT": _IN_ADDRESS}
_GLUE = dict.fromkeys(NAMES, ("",)) | dict.fromkeys(("TG", "URL", "SECRET"), ("", *"-_.#/!$@"))
_SUM = re.compile(r"\d{1,12}(?: \d{3}){0,3}[,.]\d\d(?![.\d])")
_START_OF_QUOTE = re.compile(r"(?<!\w)[«\"„“‘]((?:[А-ЯЁA-Z][\w-]*[ -](?:[\w-]+ )?)?)$")
_END_OF_QUOTE = re.compile(r"(?:[ -][\w-]+){0,2}(?=[»\"”“’](?!\w))")
_SERIES_AND_NUMBER = re.compile(r"\d{4} \d{4,7}(?![\d,.])")  # a series alone is half a value
_LONGEST_GLUED = 12  # units


@dataclass
class Run:
    """Units side by side that may be one value."""

    type: str
    first: int
    last: int
    # It may take in one finding, but never joins two.
    finding: Finding | None = None
    chance: float = 0  # of its likeliest unit that no finding holds


def _goes_on(run: Run, unit: int, type_: str, owner: Finding | None, opinion: Opinion) -> bool:
    if run.last != unit - 1 or run.type != type_:
        return False
    if owner and run.finding:
        return owner is run.finding
    gap = _GAPS.get(type_, _IN_NUMBER)
    return bool(gap.fullmatch(opinion.units.gaps[unit])) and not opinion.opens_value[unit]


def runs_above(
    least: float, text: str, owners: dict[int, Finding], opinion: Opinion, with_found: bool
) -> list[Run]:
    """Of the units that no finding holds. `with_found` lets a run take in a finding beside it."""
    likely = set(opinion.units_above(least)).difference(owners)
    beside = {owners.get(unit + step) for unit in likely for step in (-1, 1) if with_found}
    found = (opinion.units.within(one.start, one.end) for one in beside if one and not one.value)
    runs: list[Run] = []
    for unit in sorted(likely.union(*found)):
        owner = owners.get(unit)
        if not owner and _SUM.match(text, opinion.units.starts[unit]):
            continue
        type_ = owner.type if owner else opinion.type_of(unit)
        if not runs or not _goes_on(runs[-1], unit, type_, owner, opinion):
            runs.append(Run(type_, unit, unit))
        run = runs[-1]
        run.last, run.finding = unit, owner or run.finding
        run.chance = max(run.chance, 0 if owner else opinion.chance_of_value[unit])
    return runs


def _with_glued(run: Run, edge: int, step: int, owners: dict[int, Finding], opinion: Opinion) -> int:
    """Half a code is as bad as a whole one."""
    glue, units = _GLUE.get(run.type, ("", "-", "/")), opinion.units
    for unit in range(edge + step, edge + step * _LONGEST_GLUED, step):
        if unit in owners or units.gaps[max(unit, edge)] not in glue:
            break
        edge = unit
    return edge


def whole_span(run: Run, owners: dict[int, Finding], opinion: Opinion) -> Span:
    first = _with_glued(run, run.first, -1, owners, opinion)
    last = _with_glued(run, run.last, 1, owners, opinion)
    return opinion.units.starts[first], opinion.units.end_with_dot(last)


def with_rest_of_quote(text: str, finding: Finding) -> Finding:
    """A short name in quotes goes whole: «Вязьма Онлайн»."""
    before = _START_OF_QUOTE.search(text, max(0, finding.start - 42), finding.start)
    after = _END_OF_QUOTE.match(text, finding.end)
    return finding._replace(start=before.start(1), end=after.end()) if before and after else finding


def _new_value(passage: Passage, run: Run, owners: dict[int, Finding], opinion: Opinion) -> Iterator[Finding]:
    finding = Finding(*whole_span(run, owners, opinion), run.type, RULE, Strength.GUESS)
    if run.type == "DOCUMENT" and (number := _SERIES_AND_NUMBER.match(passage.text, finding.start)):
        finding = finding._replace(end=max(finding.end, number.end()))
    if run.chance >= needed_chance(passage, finding):
        yield with_rest_of_quote(passage.text, finding) if run.type == "ORG" else finding


def additions(passage: Passage, found: list[Finding], opinion: Opinion) -> Iterator[Finding]:
    owners, types = opinion.units.owners(found), ADDED_TYPES.intersection(opinion.wanted)
    likely = runs_above(_LIKELY, passage.text, owners, opinion, with_found=True)
    possible = runs_above(_POSSIBLE, passage.text, owners, opinion, with_found=False)
    for run in [*likely, *(run for run in possible if run.chance <= _LIKELY)]:
        if run.type not in types:
            continue
        if not run.finding:
            yield from _new_value(passage, run, owners, opinion)
        # A rule has the whole of a birth date, and «года рождения» stays.
        elif run.chance >= (FAIR if run.type in NAMES else GOOD) and run.type != "BIRTHDATE":
            start, end = whole_span(run, owners, opinion)
            # In a document a link may wrap, but in a script the next line is another command.
            if run.type == "URL" and "\n" in passage.text[start:end] and is_english_or_code(passage, start):
                continue
            yield run.finding._replace(start=min(start, run.finding.start), end=max(end, run.finding.end))
