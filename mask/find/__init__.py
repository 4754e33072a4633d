"""Rules that find values, one family a folder. Findings may overlap; `overlaps.py` settles that."""

from collections.abc import Iterator

from ..records import Finding, Strength
from ..settings import Settings
from ..text.passage import Passage
from .addresses.whole_addresses import find_addresses, find_places
from .companies.organisations import find_organisations
from .file_names import find_in_mentioned_files
from .goods import is_software
from .identifiers import birthdates, cells, contacts, credentials, papers, passports, requisites
from .identifiers.dictated import find_dictated
from .identifiers.uids import find_uids
from .people.full_names import find_people

_FAMILIES = (contacts, requisites, passports, papers, birthdates, credentials)
RULES = tuple(rule for family in _FAMILIES for rule in family.RULES)


def _findings(passage: Passage, settings: Settings) -> Iterator[Finding]:
    rules = [rule for rule in RULES if rule.type in settings.types]
    numbers = [finding for rule in rules for finding in rule.find(passage)]
    yield from numbers
    yield from cells.find_under_headers(passage, numbers)
    yield from cells.find_in_boxes(passage)
    yield from find_dictated(passage, RULES)
    yield from passports.find_issuers(passage, numbers)
    yield from passports.find_in_series_rows(passage)
    yield from find_uids(passage)
    yield from find_addresses(passage)
    if "ORG" in settings.types:
        yield from find_organisations(passage)
    if "PERSON" in settings.types or "BIRTHDATE" in settings.types:
        people = list(find_people(passage))
        yield from people
        yield from find_in_mentioned_files(passage)
        yield from birthdates.find_uncued(
            passage, [*people, *(n for n in numbers if n.rule == "passport-keyword")]
        )
    if "LOC" in settings.types:
        yield from find_places(passage)


def _is_a_program(passage: Passage, finding: Finding) -> bool:
    is_name = finding.type in ("PERSON", "ORG", "ADDRESS") and finding.strength < Strength.SURE
    return is_name and is_software(passage, finding.end)


def find(passage: Passage, settings: Settings) -> list[Finding]:
    return [
        f for f in _findings(passage, settings) if f.type in settings.types and not _is_a_program(passage, f)
    ]
