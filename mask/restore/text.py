"""Puts the real values back: unchanged lines as they were spelt, other lines by grammar."""

from collections import Counter
from dataclasses import dataclass

from ..labels.legend import last_legend
from ..labels.mapping import Mapping, digest
from ..labels.surroundings import Line, has_more_than_labels, lines_of
from ..labels.syntax import LABEL, sightings
from ..labels.texts import Lines
from ..records import Replacement, apply
from .escaping import Value, with_values
from .lines import UNKNOWN, LineRestorer
from .people import has_surname_field

# How like its old surroundings a mention must stand, to count as untouched. In a text that is
# mostly unchanged lines, any other line is probably an edit; in a model's own text it is not.
_LIKENESS_IN_COPY, _LIKENESS_IN_ANSWER = 0.4, 0.6


@dataclass(frozen=True, repr=False)
class Restored:
    text: str
    unknown: int  # labels that the mapping does not hold
    replacements: list[Replacement]  # with the values as they are, never escaped


def _remembered(text: str, mapping: Mapping) -> tuple[Lines, bool]:
    """Spellings by a line's digest, and whether the text is mostly unchanged lines of a masked one."""
    if digest(text) in mapping.texts:
        return mapping.texts.recall(digest(text), ()), True
    labelled = {
        digest(line.rstrip("\r")): line for line in text.split("\n") if "_" in line or LABEL.search(line)
    }
    found = mapping.texts.recall(digest(text), labelled)
    # A label alone on a line, such as a letter's addressee, is no sign of where the line came from.
    telling = [key for key, line in labelled.items() if has_more_than_labels(line) and any(sightings(line))]
    is_copy = 2 * len(found.keys() & telling) >= len(telling)
    return found if is_copy else {key: found[key] for key in telling if key in found}, is_copy


def _values(text: str, mapping: Mapping, inflect: bool) -> list[Value]:
    remembered, is_copy = _remembered(text, mapping)
    likeness = _LIKENESS_IN_COPY if is_copy else _LIKENESS_IN_ANSWER
    restorer = LineRestorer(mapping, inflect, likeness, has_surname_field(text))
    seen: Counter[str] = Counter()
    values: list[Value] = []
    offset = 0
    for line in lines_of(text):
        key = digest(line.text.rstrip("\r"))
        if occurrences := remembered.get(key):
            spellings = occurrences[min(seen[key], len(occurrences) - 1)]
            found = [Value(*one, True) for one in spellings if _is_label(line.text[one[0] : one[1]])]
            seen[key] += 1
        else:
            found = restorer.values(line)
        values += [Value(one.start + offset, one.end + offset, one.text, one.as_in_source) for one in found]
        offset += len(line.text) + 1
    return values


def _is_label(written: str) -> bool:
    """In JSON or XML it may be in quotes, or without its braces."""
    return bool(LABEL.fullmatch(written)) or any(sightings(written))


def restore_line(line: str, mapping: Mapping, inflect: bool = True) -> list[Replacement]:
    """By grammar alone, for a text that comes in pieces."""
    return [Replacement(*value[:3]) for value in LineRestorer(mapping, inflect).values(Line(line))]


def restore(
    text: str, mapping: Mapping, inflect: bool = True, syntax: str = "", placeholder: str = UNKNOWN
) -> Restored:
    """`syntax` is csv, json or html, where a file's name tells it. `placeholder` is for unknown labels."""
    legend = None if digest(text) in mapping.texts else last_legend(text)
    start, end = legend or (len(text), len(text))
    text = text[:start] + text[end:]
    values = _values(text, mapping, inflect)
    unknown = sum(value.text == UNKNOWN for value in values)
    if unknown:
        values = [value._replace(text=placeholder) if value.text == UNKNOWN else value for value in values]
    replacements = [Replacement(*value[:3]) for value in values]
    restored = (
        apply(text, replacements) if digest(text) in mapping.texts else with_values(text, values, syntax)
    )
    if legend:
        later = [
            Replacement(a + end - start, b + end - start, new) for a, b, new in replacements if a >= start
        ]
        replacements = [*replacements[: len(replacements) - len(later)], Replacement(start, end, ""), *later]
    return Restored(restored, unknown, replacements)
