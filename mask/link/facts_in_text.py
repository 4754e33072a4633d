"""Whose each INN, birth date and legal form in a text is."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ..records import PART_RULE, Finding
from ..russian.letters import fold, squeeze
from .facts import BORN, LEGAL_FORM_FACT, Facts

# A number's type and length say whose it can be.
_OWNERS = {
    ("INN", 10): ("ORG", "inn"),
    ("INN", 12): ("PERSON", "inn"),
    ("OGRN", 13): ("ORG", "ogrn"),
    ("SNILS", 11): ("PERSON", "snils"),
}
_MONTHS = "янв фев мар апр ма июн июл авг сен окт ноя дек".split()
_DATE = re.compile(r"(?P<day>\d\d?)\W{1,3}(?P<month>\d\d?|[а-я]+)\W{1,2}(?:\d\d)?(?P<year>\d\d)\b")
_ISO_DATE = re.compile(r"\d\d(?P<year>\d\d)(?:-(?P<month>\d\d)-(?P<day>\d\d)|\D*$)")

_ONLY_SHORT = "ТОО МУП ГУП ФГУП СНТ ТСЖ КФХ СПК ОДО ТСН ЖСК ГСК КПК ГБУ МБУ ФГБУ".split()
_JOINT_STOCK = r"акционерн\w+\s+обществ\w+"
_SPELT_OUT = {
    "ООО": r"ooo|обществ\w+\s+с\s+ограниченной\s+ответственностью",
    "ПАО": rf"публичн\w+\s+{_JOINT_STOCK}",
    "ОАО": rf"открыт\w+\s+{_JOINT_STOCK}",
    "ЗАО": rf"закрыт\w+\s+{_JOINT_STOCK}",
    "АО": rf"нао|(?:непубличн\w+\s+)?{_JOINT_STOCK}",
    "АНО": r"автономн\w+\s+некоммерческ\w+\s+организаци\w+",
} | {form: form.lower() for form in _ONLY_SHORT}
_FORM = "|".join(f"(?P<{form}>{form.lower()}|{words})" for form, words in _SPELT_OUT.items())
# An abbreviation that is no legal form may stand between: ООО ТД «Вега», ООО «ТД Вега».
_FORM_BEFORE = re.compile(rf"(?<!\w)(?:{_FORM})\s{{0,2}}(?:[«\"„“]?(?!ип)[а-я]{{2,3}} )??[«\"„“]?$")
_FORM_AFTER = re.compile(rf"[»\"”]?,? \(?(?:{_FORM})(?! ?[«\"„“\w])")

_IN_ROW = re.compile(r"[|\t;]")
_SENTENCE_END = re.compile(r"(?:[а-я]{4}|[\d»)])[.!?] [А-ЯЁ][а-яё]")
_RELATIVE = re.compile(r"(?i)\b(?:реб[её]нка|детей|сына|дочери|супруг[аи])\b")
_CAPTION = re.compile(r"(?i)инн|огрн|снилс|рожд|родил")
_FURTHEST_IN_PROSE, _FURTHEST_BELOW = 150, 400  # characters


def _birth_date(value: str) -> str:
    """YY-MM-DD, or the year alone."""
    date = _ISO_DATE.match(value) or _DATE.search(fold(value))
    if not date or not date["month"]:
        return date["year"] if date else ""
    named = (number for number, month in enumerate(_MONTHS, 1) if date["month"].startswith(month))
    month = int(date["month"]) if date["month"].isdecimal() else next(named, 0)
    return f"{date['year']}-{month:02}-{int(date['day']):02}" if month else ""


def _as_fact(finding: Finding) -> tuple[str, str, str] | None:
    """The type of its owner, its kind and its value."""
    if finding.type == "BIRTHDATE":
        born = _birth_date(finding.value)
        return ("PERSON", BORN, born) if born else None
    if finding.type not in ("INN", "OGRN", "SNILS"):
        return None
    digits = finding.value if finding.value.isdigit() else squeeze(finding.value)
    owner = _OWNERS.get((finding.type, len(digits)))
    return owner and (*owner, digits)


def _legal_form(text: str, firm: Finding) -> str:
    before = text[max(0, firm.start - 60) : firm.start].lower()
    form = _FORM_BEFORE.search(before) or _FORM_AFTER.match(text[firm.end : firm.end + 50].lower())
    return form.lastgroup or "" if form else ""


def _lines(text: str, findings: list[Finding]) -> Iterator[range]:
    """The indexes of each line's findings."""
    first = 0
    for index in range(1, len(findings) + 1):
        if index == len(findings) or text.find("\n", findings[index - 1].end, findings[index].start) >= 0:
            yield range(first, index)
            first = index


class _Owners:
    """Gives each value to the one party that it plainly belongs to, or to none."""

    def __init__(self, text: str, findings: list[Finding], type_: str) -> None:
        self._text, self._findings, self._type = text, findings, type_
        self._above: int | None = None  # the last party, if it was alone in its line
        self._unowned_end = -_FURTHEST_BELOW  # of the last value that nobody got

    def _gap(self, left: int, right: int) -> str:
        start = self._findings[left].end
        return self._text[start : min(self._findings[right].start, start + 2 * _FURTHEST_BELOW)]

    def _parties(self, line: range) -> list[int]:
        parties = [index for index in line if self._findings[index].type == self._type]
        # The cells of a split name are one party.
        cells = [index for index in parties if self._findings[index].rule == PART_RULE]
        return [index for index in parties if index not in cells[1:]] if cells else parties

    def _is_near(self, left: int, right: int) -> bool:
        gap = self._gap(left, right)
        return bool(_IN_ROW.search(gap)) or (len(gap) < _FURTHEST_IN_PROSE and not _SENTENCE_END.search(gap))

    def _in_line(self, parties: list[int], values: list[int]) -> Iterator[tuple[int, int]]:
        if values[0] < parties[0]:  # «ИНН 7707654321, ООО «Вега»»
            if len(parties) == len(values) == 1 and self._is_near(values[0], parties[0]):
                yield parties[0], values[0]
            return
        after: defaultdict[int, list[int]] = defaultdict(list)
        for value in values:
            after[parties[bisect_left(parties, value) - 1]].append(value)
        for party, own in after.items():
            # Of two INNs in a row of a statement, either may be the other party's.
            is_plain = len(own) == 1 or not _IN_ROW.search(self._gap(own[0], own[1]))
            if is_plain and self._is_near(party, own[0]):
                yield party, own[0]

    def _is_below(self, party: int, values: list[int]) -> bool:
        """As in a form: «ФИО: …», and some lines later «ИНН: …»."""
        gap = self._gap(party, values[0])
        return (
            len(values) == 1 and len(gap) < _FURTHEST_BELOW and bool(_CAPTION.search(gap.rpartition("\n")[2]))
        )

    def pairs(self, line: range, values_by_kind: list[list[int]]) -> Iterator[tuple[int, int]]:
        """Each party and its value, as indexes. Lines come in order."""
        parties = self._parties(line)
        for values in values_by_kind:
            if parties:
                yield from self._in_line(parties, values)
            elif self._above is not None and self._is_below(self._above, values):
                yield self._above, values[0]
            else:
                self._unowned_end = self._findings[values[-1]].end
        if parties:
            # In a payment order the INN stands above the name, and the one below is the next party's.
            follows_value = self._findings[parties[0]].start - self._unowned_end < 60
            self._above = parties[0] if len(parties) == 1 and not follows_value else None


def _is_bank(text: str, party: Finding) -> bool:
    """An INN beside a bank is usually its client's."""
    return party.type == "ORG" and "банк" in text[max(0, party.start - 25) : party.end].lower()


class _Claim(NamedTuple):
    party: int  # the index of its mention
    kind: str
    value: str
    in_own_line: bool


def _claims(text: str, findings: list[Finding]) -> Iterator[_Claim]:
    owners = {type_: _Owners(text, findings, type_) for type_ in ("PERSON", "ORG")}
    for line in _lines(text, findings):
        values = {index: fact for index in line if (fact := _as_fact(findings[index]))}
        for type_, owner in owners.items():
            by_kind: defaultdict[str, list[int]] = defaultdict(list)
            for index, (owner_type, kind, _) in values.items():
                if owner_type == type_:
                    by_kind[kind].append(index)
            for party, value in owner.pairs(line, list(by_kind.values())):
                is_relatives = _RELATIVE.search(text, findings[party].end, findings[value].start)
                if not is_relatives and not _is_bank(text, findings[party]):
                    yield _Claim(party, *values[value][1:], party in line)


def _without_misplaced(claims: list[_Claim], findings: list[Finding]) -> list[_Claim]:
    """«ИНН продавца» may stand below the buyer. A value belongs to the name that has it in its own line."""
    below = {claim.value for claim in claims if not claim.in_own_line}
    names: defaultdict[str, set[str]] = defaultdict(set)  # by their first letters, which no case changes
    for claim in claims:
        if claim.in_own_line and claim.value in below:
            names[claim.value].add(squeeze(findings[claim.party].value)[:3])
    return [
        claim
        for claim in claims
        if claim.value not in names or squeeze(findings[claim.party].value)[:3] in names[claim.value]
    ]


def facts_in(text: str, findings: list[Finding]) -> dict[int, Facts]:
    """By the index of each mention that has any. Findings carry their values."""
    facts: defaultdict[int, Facts] = defaultdict(dict)
    for party, kind, value, _ in _without_misplaced(list(_claims(text, findings)), findings):
        facts[party].setdefault(kind, value)
    for index, finding in enumerate(findings):
        if finding.type == "ORG" and (form := _legal_form(text, finding)):
            facts[index][LEGAL_FORM_FACT] = form
    return dict(facts)
