"""Spells labels so that masked XML and JSON stay valid."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, groupby

from ...records import Replacement
from .documents import documents_in
from .records import Stretch, Syntax


def _strict_stretches(source: str) -> Iterator[Stretch]:
    for document in documents_in(source):
        values = (stretch for record in document.records for value in record for stretch in value.stretches)
        names = (stretch for places in document.names.values() for stretch in places)
        yield from (
            one for one in chain(values, names) if one.syntax in (Syntax.JSON_NUMBER, Syntax.XML_NAME)
        )


def _in_quotes(source: str, number: Stretch, inside: list[Replacement]) -> list[Replacement]:
    """The first label brings the opening quote and the last the closing one, with the digits between."""
    start, end, label = inside[0]
    inside[0] = Replacement(number.start, end, f'"{source[number.start : start]}{label}')
    start, end, label = inside[-1]
    inside[-1] = Replacement(start, number.end, f'{label}{source[end : number.end]}"')
    return inside


def spelt_for_their_places(source: str, replacements: list[Replacement]) -> list[Replacement]:
    """A bare number of JSON becomes a string, and a label loses its braces where XML forbids them."""
    places = sorted(_strict_stretches(source), key=lambda stretch: stretch.start) if replacements else []
    starts = [stretch.start for stretch in places]

    def place_of(replacement: Replacement) -> Stretch | None:
        index = bisect_right(starts, replacement.start) - 1
        return places[index] if index >= 0 and replacement.start < places[index].end else None

    spelt: list[Replacement] = []
    for stretch, inside in groupby(replacements, place_of):
        if stretch is None:
            spelt += inside
        elif stretch.syntax is Syntax.JSON_NUMBER:
            spelt += _in_quotes(source, stretch, list(inside))
        else:
            spelt += [one._replace(text=one.text.strip("{}")) for one in inside]
    return spelt
