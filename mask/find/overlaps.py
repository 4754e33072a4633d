"""Settles overlaps, so that no covered character comes back into view."""

import re
from collections.abc import Iterator

from ..records import Finding
from ..text.shadow import BLANK

# A label never spans table cells or swallows an older label.
_PIECE = re.compile(rf"(?:\\\||[^|\t{BLANK}])+")
_TRIMMED = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


def _clusters(findings: list[Finding]) -> Iterator[list[Finding]]:
    """Runs of overlapping findings, less those that lie wholly inside another."""
    cluster: list[Finding] = []
    for finding in sorted(findings, key=lambda f: (f.start, -f.end, -f.strength)):
        if cluster and finding.start >= cluster[-1].end:
            yield cluster
            cluster = []
        if not cluster or finding.end > cluster[-1].end:
            cluster.append(finding)
    if cluster:
        yield cluster


def _cut(finding: Finding, start: int, end: int, text: str) -> Iterator[Finding]:
    for piece in _PIECE.finditer(text, start, end):
        if piece.span() == (finding.start, finding.end):
            yield finding
        elif core := _TRIMMED.search(text, *piece.span()):
            yield finding._replace(start=core.start(), end=core.end(), value="")


def resolve(findings: list[Finding], text: str) -> list[Finding]:
    """In order and apart. Where two partly overlap, the stronger stays whole and the other keeps the rest."""
    resolved: list[Finding] = []
    for cluster in _clusters(findings):
        start = cluster[0].start
        for finding, following in zip(cluster, [*cluster[1:], None], strict=True):
            end = following.start if following and following.strength > finding.strength else finding.end
            if end > start:
                resolved += _cut(finding, start, end, text)
                start = end
    return resolved
