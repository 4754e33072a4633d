#!/usr/bin/env python3
"""Train the tagger, and write mask/tagger/weights.npz. It needs PyTorch, and twenty minutes of one core."""

import argparse
import json
import random
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from examples import EITHER_WAY, TYPES, Example, common_features, read
from stand_ins import stand_in
from torch import Tensor, nn
from torch.nn import functional

from pii_ingest.mask.models.tagger.features import of_word
from pii_ingest.mask.models.tagger.network import (
    AHEAD,
    BEHIND,
    DILATIONS,
    FORMS_AFTER,
    SURROUNDINGS_AFTER,
    WEIGHTS,
)
from pii_ingest.mask.models.word_vectors import word_vectors

HERE = Path(__file__).parent
WIDTH, EPOCHS, DOCUMENTS_A_STEP, RATE, DECAY = 64, 30, 8, 6e-3, 0.5
# The shares that training hides, so that the network leans on no one thing.
HIDDEN_FEATURES, HIDDEN_VECTORS, HIDDEN_RULES, DROPOUT = 0.2, 0.2, 0.3, 0.1
SWAPPED = 0.15  # the share of words that a stand-in replaces
NUDGE = 0.06  # how far each unit is also pushed towards a wrong answer, as a share of its length
PADDING = 8  # units between documents
NOTHING, NO_RULES = "", "(no rules)"  # the feature that pads; the one that says the rules are hidden
NO_RULES_ROW = 1


class Unit(NamedTuple):
    features: list[int]
    vector: int
    root: int
    type: int
    starts_value: int
    present: int


def dropped(values: Tensor, share: float) -> Tensor:
    return values * ((torch.rand(values.shape) > share) / (1 - share))


def normalised(hidden: Tensor) -> Tensor:
    return functional.rms_norm(hidden, [WIDTH], eps=1e-5)


class Network(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.features = nn.EmbeddingBag(features, WIDTH, mode="sum")
        nn.init.normal_(self.features.weight, 0, 0.02)
        self.vector = nn.Linear(300, WIDTH, bias=False)
        self.convolutions = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.surroundings = nn.Linear(WIDTH, WIDTH)
        self.forms = nn.Linear(2 * WIDTH, WIDTH)
        self.output = nn.Linear(WIDTH, len(TYPES) + 1)

    def embedded(self, features: Tensor, offsets: Tensor, words: Tensor) -> Tensor:
        distinct, places = torch.unique(words, return_inverse=True)
        vectors = self.vector(dropped(torch.from_numpy(word_vectors().of(distinct.tolist())), 0.2))[places]
        shown = (torch.rand(len(features)) > HIDDEN_FEATURES) | (features == NO_RULES_ROW)
        offsets = functional.pad(shown.cumsum(0), (1, 0))[offsets]
        return self.features(features[shown], offsets) + vectors * (
            torch.rand(len(words), 1) > HIDDEN_VECTORS
        )

    def forward(self, hidden: Tensor, roots: Tensor, present: Tensor) -> Tensor:
        hidden, places = dropped(hidden, DROPOUT) * present, torch.arange(len(hidden))
        for depth, (step, convolution) in enumerate(zip(DILATIONS, self.convolutions, strict=True)):
            own = normalised(hidden)
            taps = torch.cat([own.roll(step, 0), own, own.roll(-step, 0)], 1)
            hidden = (hidden + dropped(convolution(taps).relu(), DROPOUT)) * present
            if depth == SURROUNDINGS_AFTER:
                sums = normalised(hidden).cumsum(0)
                between = (
                    sums[(places + AHEAD).clamp(max=len(sums) - 1)] - sums[(places - BEHIND).clamp(min=0)]
                )
                hidden = (hidden + self.surroundings(between / BEHIND)) * present
            if depth == FORMS_AFTER:
                own = normalised(hidden)
                means = torch.zeros_like(own).index_add(0, roots, own)[roots] / roots.bincount()[roots, None]
                hidden = (hidden + self.forms(torch.cat([own, means], 1)).relu()) * present
        return self.output(normalised(hidden))


class Encoder:
    """Turns examples into numbers, with other parts hidden or swapped each time."""

    def __init__(self, features: list[str]) -> None:
        self._rows = {feature: row for row, feature in enumerate(features) if feature}
        self._of_word = cache(lambda word: (word_vectors().number(word), self._known(of_word(word))))
        self._of_context = cache(
            lambda one: [list(map(self._known, each)) for each in (one.of_text, one.of_findings)]
        )

    def _known(self, features: list[str]) -> list[int]:
        return [self._rows[name] for name in features if name in self._rows]

    def units(self, example: Example, first: int) -> Iterator[Unit]:
        swapped = {word: stand_in(word) for word in dict.fromkeys(example.words) if random.random() < SWAPPED}
        of_text, of_findings = self._of_context(example)
        # Rules are right too often on the documents that they were mended on, and would be trusted too far.
        if example.tuned or random.random() < HIDDEN_RULES:
            of_findings = [self._known([NO_RULES])] * len(of_text)
        for at, word in enumerate(example.words):
            vector, features = self._of_word(swapped.get(word, word))
            features = features + of_text[at] + of_findings[at]
            yield Unit(features, vector, first + example.roots[at], example.types[at], example.starts[at], 1)
        yield from [Unit([], 0, first + len(of_text), EITHER_WAY, 0, 0)] * PADDING


def learn(network: Network, units: list[Unit]) -> None:
    rows, *columns = zip(*units, strict=True)
    words, roots, types, starts, present = torch.from_numpy(np.array(columns, int))
    features = torch.from_numpy(np.fromiter(chain.from_iterable(rows), int))
    offsets = torch.from_numpy(np.cumsum([0, *map(len, rows)])[:-1])

    def slope_at(hidden: Tensor) -> Tensor:
        hidden = hidden.detach().requires_grad_()
        scores, values = network(hidden, roots, present[:, None]), types > 0
        of_starts = functional.binary_cross_entropy_with_logits(scores[values, -1], starts[values].float())
        (functional.cross_entropy(scores[:, :-1], types) + 0.1 * of_starts).backward()
        return hidden.grad

    embedded = network.embedded(features, offsets, words)
    slope = slope_at(embedded)
    nudged = embedded + NUDGE * embedded.norm(dim=1).mean() * functional.normalize(slope)
    embedded.backward(slope + slope_at(nudged))


def trained(examples: list[Example], features: list[str]) -> Network:
    network, encoder = Network(len(features)), Encoder(features)
    steps = range(0, len(examples), DOCUMENTS_A_STEP)
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, EPOCHS * len(steps), pct_start=0.1, anneal_strategy="linear"
    )
    for epoch in range(EPOCHS):
        print(f"epoch {epoch + 1} of {EPOCHS}", flush=True)
        random.shuffle(examples)
        for first in steps:
            optimiser.zero_grad()
            units: list[Unit] = []
            for example in examples[first : first + DOCUMENTS_A_STEP]:
                units += encoder.units(example, len(units))
            learn(network, units)
            optimiser.step()
            schedule.step()
    return network


def save(network: Network, features: list[str], path: Path) -> None:
    weights = {name: value.numpy().T for name, value in network.state_dict().items()}
    # In use nothing is hidden, so each feature must count for less.
    weights["features.weight"] = weights["features.weight"].T * (1 - HIDDEN_FEATURES)
    weights["features.weight"][features.index(NOTHING)] = 0
    arrays = {name: np.ascontiguousarray(value, np.float16) for name, value in weights.items()}
    for name, names in (("features", features), ("types", TYPES)):
        arrays[name] = np.frombuffer(json.dumps(names, ensure_ascii=False).encode(), np.uint8)
    np.savez(path, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    for seed in (random.seed, torch.manual_seed):
        seed(arguments.seed)
    torch.set_num_threads(1)
    examples = read(HERE / "documents.jsonl", tuned=False)
    for name in ("tuning", "business"):
        examples += read(HERE.parents[1] / f"benchmarks/corpora/{name}.jsonl", tuned=True)
    features = [NOTHING, NO_RULES, *common_features(examples)]
    save(trained(examples, features), features, arguments.out)


if __name__ == "__main__":
    main()
