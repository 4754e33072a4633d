"""A user says that two entities are one. The mapping keeps that, so every later text follows it.

A label that was given out never changes its meaning. It is retired: it still restores, and its
`same_as` names the label that its mentions get from now on.
"""

from ..errors import SettingsError
from ..records import Entry
from .mapping import Mapping


def current_label(mapping: Mapping, label: str) -> str:
    """The label itself, unless it is retired."""
    met = {label}
    while (
        successor := mapping.labels[label].extra.get("same_as")
    ) in mapping.labels and successor not in met:
        met.add(label := successor)
    return label


def _current(mapping: Mapping, label: str) -> tuple[str, Entry]:
    if label not in mapping.labels:
        raise SettingsError("the mapping does not hold this label", code="unknown-label")
    label = current_label(mapping, label)
    return label, mapping.labels[label]


def merge(mapping: Mapping, label: str, other: str) -> str:
    """Makes two entities one, and gives the label that stays: that of the longer name."""
    both = [_current(mapping, label), _current(mapping, other)]
    (kept, entry), (retired, duplicate) = sorted(both, key=lambda pair: -len(pair[1].original))
    if entry.type != duplicate.type:
        raise SettingsError("only values of one type can be merged", code="cannot-merge")
    if kept != retired:
        duplicate.extra["same_as"] = kept
    return kept
