"""Documents as the tagger sees them, with the right answer for each unit."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from sources import Document
from variations import EITHER

from pii_ingest import presets
from pii_ingest.mask.find import find
from pii_ingest.mask.models import named_entities
from pii_ingest.mask.models.tagger.features import LEMMA, of_notes, of_word
from pii_ingest.mask.models.tagger.units import Channel, Units
from pii_ingest.mask.settings import Settings
from pii_ingest.mask.text.passage import passages
from pii_ingest.mask.text.shadow import Shadow

TYPES = ("", *Settings().types)
NO_RULES = "(no rules)"  # the feature that says that the rules' findings are hidden
EMPTY_KEY, NO_RULES_KEY = 0, 1
_NAMES = (TYPES.index("PERSON"), TYPES.index("ORG"))
_FEWEST_DOCUMENTS = 3
# What may go either way had better stay: cities, courts and universities are of use.
_EITHER_WAY = 0.25
_preset = cache(presets.load)


class Example(NamedTuple):
    """An array of each, with a place for each unit."""

    keys: np.ndarray  # a column a channel: the word's is the first, and the findings' the last
    roots: np.ndarray
    types: np.ndarray
    opens_value: np.ndarray
    weights: np.ndarray


class Keys:
    """Numbers the distinct keys of all channels, so that each is described once."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[Callable[[str], list[str]], str], int] = {
            (of_notes, ""): EMPTY_KEY,
            (of_notes, NO_RULES): NO_RULES_KEY,
        }

    def of(self, channel: Channel) -> list[int]:
        describe, keys = channel
        return [self.numbers.setdefault((describe, key), len(self.numbers)) for key in keys]

    def features(self) -> list[list[str]]:
        return [describe(key) for describe, key in self.numbers]

    def words(self) -> list[str]:
        return [key if describe is of_word else "" for describe, key in self.numbers]


def example(document: Document, keys: Keys) -> Example | None:
    settings, shadow = _preset(document.preset).settings, Shadow("".join(text for text, _ in document.pieces))
    passage = next(passages(shadow.text, named_entities), None)
    if not passage or not (units := Units(passage)).spellings:
        return None
    channels = [*units.of_text(settings.bare_organisations), units.of_findings(find(passage, settings))]
    table = np.array(list(map(keys.of, channels)), np.int32).T
    starts, ends = np.array(list(map(shadow.in_source, units.starts, units.ends))).T
    types, opens, weights = np.zeros(len(starts), int), np.zeros(len(starts)), np.ones(len(starts))
    end = 0
    for text, type_ in document.pieces:
        start, end = end, end + len(text)
        inside = np.flatnonzero((ends > start) & (starts < end)) if type_ else None
        if type_ == EITHER:
            weights[inside] = _EITHER_WAY * (table[inside, -1] == EMPTY_KEY)
        elif inside is not None:
            types[inside], opens[inside[:1]] = TYPES.index(type_), 1
    if document.tuned:
        table[:, -1] = NO_RULES_KEY
    return Example(table, np.array(units.roots()), types, opens.astype("f4"), weights.astype("f4"))


def common_features(examples: list[Example], keys: Keys) -> list[str]:
    """A word is a feature by itself only where it stands outside names, so no name is learnt by heart."""
    features, documents = keys.features(), Counter[str]()
    for one in examples:
        outside_names = set(one.keys[~np.isin(one.types, _NAMES), 0].tolist())
        documents.update(
            {
                feature
                for key in np.unique(one.keys).tolist()
                for feature in features[key]
                if key in outside_names or not feature.startswith(LEMMA)
            }
        )
    return sorted({NO_RULES} | {name for name, count in documents.items() if count >= _FEWEST_DOCUMENTS})
