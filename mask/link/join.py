"""Mends what different rules made of one name: its parts found apart, or a firm taken for something else."""

import re

from ..records import PART_RULE, Finding
from ..russian.legal_forms import without_legal_form
from ..russian.letters import OPENING_QUOTES, fold
from ..russian.names import parse_name
from ..russian.vocabulary import analyse
from ..russian.word_splitting import WORD
from .firm_names import roots

_INITIALS_BEFORE = re.compile(r"(?<![\w.])(?:[А-ЯЁ]\. ?){1,2}$")
_INITIALS_AFTER = re.compile(r"[ _][А-ЯЁA-Z]\. ?(?:[А-ЯЁA-Z]\.)?(?<! )(?!\w)")


def _is_one_name(text: str) -> bool:
    name = parse_name(text)
    parts = [piece.part for piece in name.pieces]
    surnames = [
        word
        for word in map(analyse, WORD.findall(fold(text)))
        if word.surname and not word.first and not word.patronymic
    ]
    return len(parts) == len(set(parts)) and len(surnames) < 2


def _with_firms_as_firms(findings: list[Finding], text: str) -> list[Finding]:
    """СНТ «Комета» may be part of an address, but by itself it is the firm that the text names elsewhere."""
    firms = {fold(text[one.start : one.end]) for one in findings if one.type == "ORG"}

    def mended(finding: Finding) -> Finding:
        typed = text[finding.start : finding.end]
        name = without_legal_form(typed).strip()
        if name == typed or fold(name) not in firms:
            return finding
        start = finding.start + typed.rindex(name)
        return finding._replace(start=start, end=start + len(name), type="ORG", value="")

    return [mended(one) if one.type == "ADDRESS" else one for one in findings] if firms else findings


def _with_quoted_firms(findings: list[Finding], text: str) -> list[Finding]:
    """«Лавандер Маркета» looks like a person, but in quotes it is a case of the firm that the text names."""
    quoted = [one for one in findings if one.type == "PERSON" and text.endswith(OPENING_QUOTES, 0, one.start)]
    if not quoted:
        return findings
    firms = {roots(text[one.start : one.end]) for one in findings if one.type == "ORG"}
    mistaken = {one for one in quoted if roots(text[one.start : one.end]) in firms}
    return [one._replace(type="ORG", value="") if one in mistaken else one for one in findings]


def join_names(findings: list[Finding], text: str) -> list[Finding]:
    """Takes and gives resolved findings."""
    joined: list[Finding] = []
    for finding in _with_quoted_firms(_with_firms_as_firms(findings, text), text):
        last = joined[-1] if joined else None
        if (
            last
            and last.type == finding.type == "PERSON"
            and PART_RULE not in (last.rule, finding.rule)
            and text[last.end : finding.start] in (" ", "_")
            and _is_one_name(text[last.start : finding.end])
        ):
            joined[-1] = last._replace(end=finding.end)
        else:
            joined.append(finding)
    for index, finding in enumerate(joined):
        if finding.type == "PERSON" and not finding.value and text[finding.start : finding.end].isalpha():
            floor = max(finding.start - 8, joined[index - 1].end if index else 0)
            ceiling = joined[index + 1].start if index + 1 < len(joined) else len(text)
            if initials := _INITIALS_AFTER.match(text, finding.end, ceiling):
                joined[index] = finding._replace(end=initials.end())
            elif initials := _INITIALS_BEFORE.search(text, floor, finding.start):
                joined[index] = finding._replace(start=initials.start())
    return joined
