"""Labelled documents as the tagger sees them, with the right answer for each unit."""

import json
import random
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from pii_ingest import presets
from pii_ingest.mask.find import find
from pii_ingest.mask.models import named_entities
from pii_ingest.mask.models.tagger.features import LEMMA, of_word
from pii_ingest.mask.models.tagger.units import Channel, Units
from pii_ingest.mask.settings import Settings
from pii_ingest.mask.text.passage import passages
from pii_ingest.mask.text.shadow import BLANK, Shadow

Json = dict[str, Any]

TYPES = ("", *Settings().types)
EITHER_WAY = -100  # PyTorch's mark for "no loss here"
_NAMES = (TYPES.index("PERSON"), TYPES.index("ORG"))
_FEWEST_DOCUMENTS = 3


@dataclass(eq=False)
class Example:
    words: list[str]
    of_text: list[list[str]]  # each unit's features, but for those of its word
    of_findings: list[list[str]]
    roots: list[int]
    types: list[int]
    starts: list[int]
    tuned: bool  # the rules were mended on it


def _features(channels: list[Channel]) -> list[list[str]]:
    described = [map(describe, keys) for describe, keys in channels]
    return [[feature for features in unit for feature in features] for unit in zip(*described, strict=True)]


def _masked_before(document: Json) -> Json:
    """As a dialogue's later texts are: most of the values are labels already."""
    text, left = document["text"], []
    for span in document["spans"]:
        if random.random() < 0.15:
            left.append(span)
        else:
            text = text[: span["start"]] + BLANK * (span["end"] - span["start"]) + text[span["end"] :]
    return document | {"text": text, "spans": left}


def example(document: Json, tuned: bool) -> Example:
    settings, shadow = presets.load(document.get("preset", "all")).settings, Shadow(document["text"])
    [passage] = passages(shadow.text, named_entities)
    units = Units(passage)
    of_findings = _features([units.of_findings(find(passage, settings))])
    starts, ends = np.array(list(map(shadow.in_source, units.starts, units.ends))).T
    types, opens = np.zeros(len(starts), int), np.zeros(len(starts), int)
    # What may go either way stays unless a rule takes it: cities, courts and universities are of use.
    for start, end in document["ignore"]:
        types[(ends > start) & (starts < end) & list(map(bool, of_findings))] = EITHER_WAY
    for span in document["spans"]:
        inside = np.flatnonzero((ends > span["start"]) & (starts < span["end"]))
        types[inside], opens[inside[:1]] = TYPES.index(span["type"]), 1
    of_text = _features(units.of_text(settings.bare_organisations)[1:])
    return Example(units.words, of_text, of_findings, units.roots(), types.tolist(), opens.tolist(), tuned)


def read(corpus: Path, tuned: bool) -> list[Example]:
    documents = list(map(json.loads, corpus.read_bytes().splitlines()))
    documents += [] if tuned else map(_masked_before, documents[::5])
    return [example(document, tuned) for document in documents]


def _countable_features(example: Example) -> set[str]:
    found = set().union(*example.of_text, *example.of_findings)
    for word, type_ in zip(example.words, example.types, strict=True):
        found.update(name for name in of_word(word) if type_ not in _NAMES or not name.startswith(LEMMA))
    return found


def common_features(examples: list[Example]) -> list[str]:
    documents = Counter(feature for example in examples for feature in _countable_features(example))
    return sorted(feature for feature, count in documents.items() if count >= _FEWEST_DOCUMENTS)
