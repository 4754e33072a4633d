"""The tagger's network in plain NumPy. `scripts/tagger/train.py` has the same one in PyTorch.

A unit's features and word vector are summed, and go through dilated convolutions. On the way each unit is
shown the mean of the text around it, and the mean of all forms of its word.
"""

import json
from collections.abc import Callable
from functools import cache, partial, reduce
from itertools import zip_longest
from operator import iadd
from pathlib import Path

import numpy as np

from ...russian.morphology import CACHED_WORDS
from ..vector_cache import VectorCache
from ..word_vectors import Floats, Indexes, word_vectors
from . import features
from .units import Channel

WEIGHTS = Path(__file__).with_name("weights.npz")
DILATIONS = (1, 2, 4, 8, 1)
BEHIND, AHEAD = 48, 12  # the units in the mean of the text around one
SURROUNDINGS_AFTER, FORMS_AFTER = 0, 2  # which convolution each mean follows
_BLOCK = 800  # units whose layers fit in the processor's cache


def _normalised(hidden: Floats) -> Floats:
    scale = (np.einsum("ij,ij->i", hidden, hidden) / hidden.shape[1] + 1e-5) ** -0.5
    normalised: Floats = hidden * scale[:, None]
    return normalised


class Network:
    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            names, types = (json.loads(saved[name].tobytes()) for name in ("features", "types"))
            self._weights = {name: saved[name].astype(np.float32) for name in saved if "." in name}
        self.features = {name: row for row, name in enumerate(names)}  # row 0 is all zeros
        self.types: list[str] = types  # the first is none
        self._caches: dict[object, VectorCache] = {}  # by what describes a channel's keys

    def _summed(self, describe: Callable[[str], list[str]], keys: list[str]) -> Floats:
        rows = (filter(None, map(self.features.get, describe(key))) for key in keys)
        table = np.array([(0,) * len(keys), *zip_longest(*rows, fillvalue=0)])
        sums: Floats = self._weights["features.weight"].take(table, axis=0).sum(0)
        if describe is features.of_word:
            sums += word_vectors().of(list(map(word_vectors().number, keys))) @ self._weights["vector.weight"]
        return sums

    def _embedded(self, describe: Callable[[str], list[str]], keys: list[str]) -> Floats:
        if describe not in self._caches:
            width = self._weights["features.weight"].shape[1]
            self._caches[describe] = VectorCache(partial(self._summed, describe), width, CACHED_WORDS)
        return self._caches[describe].of(keys)

    def _layer(self, name: str, inputs: Floats) -> Floats:
        outputs: Floats = inputs @ self._weights[f"{name}.weight"]
        outputs += self._weights[f"{name}.bias"]
        return outputs

    def _convolved(self, hidden: Floats, depth: int) -> Floats:
        step, width = DILATIONS[depth], hidden.shape[1]
        padded = np.zeros((len(hidden) + 2 * step, width), np.float32)
        padded[step:-step] = _normalised(hidden)
        taps = np.hstack([padded[: -2 * step], padded[step:-step], padded[2 * step :]])
        return np.maximum(self._layer(f"convolutions.{depth}", taps), 0)

    def _surroundings(self, hidden: Floats) -> Floats:
        sums, places = _normalised(hidden).cumsum(0), np.arange(len(hidden))
        between = sums[np.minimum(places + AHEAD, len(hidden) - 1)] - sums[np.maximum(places - BEHIND, 0)]
        return self._layer("surroundings", between / BEHIND)

    def _forms(self, hidden: Floats, roots: Indexes) -> Floats:
        own, counts = _normalised(hidden), np.bincount(roots)
        width = own.shape[1]
        sums = np.bincount((roots[:, None] * width + np.arange(width)).ravel(), own.ravel()).reshape(
            -1, width
        )
        means = (sums / counts[:, None]).astype(np.float32)
        return np.maximum(self._layer("forms", np.hstack([own, means[roots]])), 0)

    def _scores(self, hidden: Floats, roots: list[int]) -> Floats:
        for depth in range(len(DILATIONS)):
            hidden = hidden + self._convolved(hidden, depth)
            if depth == SURROUNDINGS_AFTER:
                hidden += self._surroundings(hidden)
            if depth == FORMS_AFTER:
                hidden += self._forms(hidden, np.unique(roots, return_inverse=True)[1])
        return self._layer("output", _normalised(hidden))

    def judge(self, channels: list[Channel], roots: list[int]) -> tuple[Floats, list[bool]]:
        """For each unit, how likely each type is, and whether a value would start there."""
        blocks = []
        for start in range(0, len(roots), _BLOCK):
            seen = slice(max(0, start - BEHIND), start + _BLOCK + AHEAD)
            hidden = reduce(iadd, (self._embedded(describe, keys[seen]) for describe, keys in channels))
            blocks.append(self._scores(hidden, roots[seen])[start - seen.start :][:_BLOCK])
        scores = np.vstack(blocks)
        odds = np.exp(scores[:, :-1])
        return odds / odds.sum(1, keepdims=True), (scores[:, -1] > 0).tolist()


@cache
def network() -> Network:
    return Network(WEIGHTS)
