"""Natasha's NER network, run in plain NumPy on the weights from its wheel.

Word and shape embeddings feed three convolutions of width 3 and a CRF. This is faster than the
stock code because the first layer is cached by word, all segments go through as one matrix, and
Viterbi runs only around tokens that are not plainly outside a name.
"""

import gzip
import json
import re
import tarfile
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..records import Span
from ..russian.lexicon import natasha_file
from .vector_cache import VectorCache
from .word_vectors import Floats, Indexes, word_vectors

_ATOM = r"(?:[а-яёА-ЯЁ]+|[a-zA-Z]+|\d+(?:[.,/\\]\d+)*)"
_TOKEN = re.compile(rf"{_ATOM}(?:[-‑–—−_]{_ATOM})*|[.?!…]+|--+|\*\*+|\S")
# Cells and lines are judged apart, but a line that goes on in lower case is the same sentence.
_SEGMENT = re.compile(r"(?:[^|\n\v]+|\n(?=[а-яё]))+")
_CAPITAL = re.compile(r"[A-ZА-ЯЁ]")
_KIND = re.compile(r"(?P<RU>[а-яё])|(?P<EN>[a-z])|(?P<NUM>[+-]?\d)", re.IGNORECASE)
_CACHED_TOKENS = 12_000
_BATCH = 256  # tokens whose layers fit in the processor's cache
# A lead that no transition between tags can overturn in practice.
_PLAIN_LEAD = 16.0


def _letter_case(word: str) -> str:
    def titled(part: str) -> bool:
        return part[:1].isupper() and part[1:].islower()

    if len(word) == 1:
        return "X" if word.isupper() else "x"
    if word.isupper() or word.islower():
        return "XX" if word.isupper() else "xx"
    if titled(word):
        return "Xx"
    return "Xx-Xx" if "-" in word and all(map(titled, word.split("-", 1))) else "OTHER"


class _Network:
    def __init__(self) -> None:
        with tarfile.open(natasha_file("model/slovnet_ner_news_v1.tar")) as archive:
            files = {m.name: file.read() for m in archive if (file := archive.extractfile(m))}

        def array(weight: dict[str, Any]) -> Floats:
            return np.frombuffer(files[f"arrays/{weight['array']}.bin"], np.float32).reshape(weight["shape"])

        def vocabulary(name: str) -> bytes:
            return gzip.decompress(files[f"vocabs/{name}.gz"])

        model = json.loads(files["model.json"])
        self.shapes = {shape: index for index, shape in enumerate(vocabulary("shape").decode().splitlines())}
        self.tags = vocabulary("tag").decode().splitlines()
        self.shape_vectors = array(model["emb"]["shape"]["weight"])
        self.layers = []
        for layer in model["encoder"]["layers"]:
            weight, norm = array(layer["conv"]["weight"]), {k: array(v) for k, v in layer["norm"].items()}
            scale = norm["weight"] / norm["std"]
            taps = np.ascontiguousarray(weight.transpose(1, 2, 0).reshape(weight.shape[1], -1))
            self.layers.append(
                (taps, array(layer["conv"]["bias"]), scale, norm["bias"] - norm["mean"] * scale)
            )
        self.projection, self.bias = (array(model["head"]["proj"][name]) for name in ("weight", "bias"))
        self.transitions = array(model["head"]["crf"]["transitions"])
        self.outside = self.tags.index("O")
        self.first_layer = VectorCache(self._first_layer, self.layers[0][0].shape[1], _CACHED_TOKENS)

    def _shape(self, word: str) -> int:
        if kind := _KIND.match(word):
            return self.shapes["NUM" if kind.lastgroup == "NUM" else f"{kind.lastgroup}_{_letter_case(word)}"]
        if f"PUNCT_{word[:1]}" in self.shapes:
            return self.shapes.get(f"PUNCT_{word}", self.shapes["PUNCT_OTHER"])
        return self.shapes["OTHER"]

    def _first_layer(self, tokens: list[str]) -> Floats:
        vectors = word_vectors().of(list(map(word_vectors().number, tokens)))
        inputs = np.hstack([vectors, self.shape_vectors[[self._shape(token) for token in tokens]]])
        inputs[[not token for token in tokens]] = 0
        return inputs @ self.layers[0][0]

    def emissions(self, tokens: list[str]) -> Floats:
        """An empty token is the padding between segments."""
        hidden, padding = self.first_layer.of(tokens), [at for at, token in enumerate(tokens) if not token]
        for depth, (taps, bias, scale, shift) in enumerate(self.layers):
            # What each token gives to the next one, to itself and to the one before.
            given = (hidden @ taps if depth else hidden).reshape(len(tokens), 3, -1)
            hidden = given[:, 1] + bias
            hidden[1:] += given[:-1, 0]
            hidden[:-1] += given[1:, 2]
            np.maximum(hidden, 0, out=hidden)
            hidden *= scale
            hidden += shift
            hidden[padding] = 0
        return hidden @ self.projection + self.bias

    def viterbi(
        self, emissions: Floats, starts: Indexes, ends: Indexes, inside: NDArray[np.bool_]
    ) -> Indexes:
        """Each token's tag. Runs of doubtful tokens, the longest first, are all decoded side by side."""
        tags = np.full(len(emissions), self.outside)
        running = np.searchsorted(starts - ends, -np.arange(ends[0] - starts[0])).tolist()
        scores = emissions[starts] + self.transitions[self.outside] * inside[starts - 1, None]
        history = []
        for step, count in enumerate(running[1:], 1):
            history.append(scores[:count].copy())
            paths = history[-1].T[:, :, None] + self.transitions[:, None]
            scores[:count] = paths.max(0) + emissions[starts[:count] + step]
        tags[ends - 1] = (scores + self.transitions[:, self.outside] * inside[ends, None]).argmax(1)
        for step, earlier in reversed(list(enumerate(history, 1))):
            places = starts[: len(earlier)] + step
            tags[places - 1] = (earlier + self.transitions.T[tags[places]]).argmax(1)
        return tags


@cache
def _network() -> _Network:
    return _Network()


def _decode(tokens: list[str]) -> list[tuple[int, int, str]]:
    """Entities as ranges of tokens. An empty token stands before and after each segment."""
    network = _network()
    emissions = np.vstack(
        [
            network.emissions(tokens[max(0, at - 3) : at + _BATCH + 3])[min(at, 3) :][:_BATCH]
            for at in range(0, len(tokens), _BATCH)
        ]
    )
    rivals = np.delete(emissions, network.outside, axis=1).max(1)
    inside = np.fromiter(map(bool, tokens), bool)
    doubtful = (emissions[:, network.outside] - rivals < _PLAIN_LEAD) & inside
    if not doubtful.any():
        return []
    runs = np.flatnonzero(np.diff(doubtful)).reshape(-1, 2) + 1
    starts, ends = runs[np.argsort(runs[:, 0] - runs[:, 1])].T
    tags = network.viterbi(emissions, starts, ends, inside)
    named = np.flatnonzero(tags != network.outside)
    entities: list[tuple[int, int, str]] = []
    for index, number in zip(named.tolist(), tags[named].tolist(), strict=True):
        place, _, kind = network.tags[number].partition("-")
        if place == "I" and entities and entities[-1][1:] == (index, kind):
            entities[-1] = (entities[-1][0], index + 1, kind)
        elif place == "B":
            entities.append((index, index + 1, kind))
    return entities


def tag(text: str, windows: list[Span]) -> list[tuple[int, int, str]]:
    """Start, end and kind (PER, ORG or LOC) of each entity in these stretches of the text, in order."""
    places: dict[str, list[int]] = {}
    for window in windows:
        for segment in _SEGMENT.finditer(text, *window):
            if _CAPITAL.search(segment[0]):
                places.setdefault(segment[0], []).append(segment.start())
    if not places:
        return []
    tokens: list[str] = [""]
    matches: list[re.Match[str] | None] = [None]
    for distinct in places:
        found = list(_TOKEN.finditer(distinct))
        tokens += [*map(re.Match.group, found), ""]
        matches += [*found, None]
    entities = []
    for first, last, kind in _decode(tokens):
        head, tail = matches[first], matches[last - 1]
        assert head and tail
        entities += [(at + head.start(), at + tail.end(), kind) for at in places[head.string]]
    return sorted(entities)
