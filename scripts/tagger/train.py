#!/usr/bin/env python3
"""Train the tagger, and write its weights. It needs PyTorch, and half an hour of one core."""

import argparse
import json
import random
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from examples import EMPTY_KEY, NO_RULES_KEY, TYPES, Example, Keys, common_features, example
from model import Network
from sources import documents
from torch import Tensor
from torch.nn import functional
from variations import varied

from pii_ingest.mask.models.tagger import reference
from pii_ingest.mask.models.tagger.network import DILATIONS, WEIGHTS
from pii_ingest.mask.models.word_vectors import word_vectors

EPOCHS, VERSIONS, UNITS_A_STEP, RATE, DECAY = 20, 7, 2000, 5e-3, 0.3
# The shares that training hides, so that the network leans on no one thing.
HIDDEN_FEATURES, HIDDEN_VECTORS, HIDDEN_CHANNELS, HIDDEN_RULES = 0.15, 0.2, 0.08, 0.25
NUDGE = 0.06  # how far each unit is also pushed towards a wrong answer, as a share of its length
PADDING = max(DILATIONS)  # units between documents


class Embedder:
    """Sums each unit's features and its word's vector."""

    def __init__(self, network: Network, keys: Keys, features: list[str]) -> None:
        rows = {feature: row for row, feature in enumerate(features)}
        self._network = network
        self._rows = [[rows[name] for name in names if name in rows] for names in keys.features()]
        self._vectors = np.array([word_vectors().number(word) if word else -1 for word in keys.words()])

    def __call__(self, keys: np.ndarray) -> Tensor:
        distinct, places = np.unique(keys, return_inverse=True)
        rows = [self._rows[key] for key in distinct.tolist()]
        features = torch.from_numpy(np.fromiter(chain.from_iterable(rows), int))
        sizes = np.array(list(map(len, rows)))
        is_word = self._vectors[distinct] >= 0
        weights, words = torch.ones(len(features)), np.flatnonzero(is_word)
        if self._network.training:
            noise = (torch.rand(len(features)) > HIDDEN_FEATURES) / (1 - HIDDEN_FEATURES)
            weights = torch.where(torch.from_numpy(is_word.repeat(sizes)), noise, weights)
            words = words[np.random.random(len(words)) > HIDDEN_VECTORS]
        sums = self._network.features(features, torch.from_numpy(sizes.cumsum() - sizes), weights)
        vectors = torch.from_numpy(word_vectors().of(self._vectors[distinct[words]].tolist()))
        vectors = self._network.vector(functional.dropout(vectors, 0.15, self._network.training))
        sums = sums.index_add(0, torch.from_numpy(words), vectors)
        return functional.embedding_bag(torch.from_numpy(places.reshape(keys.shape)), sums, mode="sum")


def joined(examples: list[Example]) -> Example:
    """One after another, with padding between them and with some channels hidden."""
    parts, first = [], 0
    for one in examples:
        keys = one.keys.copy()
        keys[:, 1:-1][np.random.random(keys[:, 1:-1].shape) < HIDDEN_CHANNELS] = EMPTY_KEY
        if random.random() < HIDDEN_RULES:
            keys[:, -1] = NO_RULES_KEY
        padding = Example(*(np.zeros((PADDING, *array.shape[1:]), array.dtype) for array in one))
        parts.append(one._replace(keys=keys, roots=one.roots + first))
        parts.append(padding._replace(roots=padding.roots + first + len(keys)))
        first += len(keys) + PADDING
    return Example(*map(np.concatenate, zip(*parts, strict=True)))


def batches(examples: list[Example]) -> Iterator[list[Example]]:
    batch: list[Example] = []
    for one in random.sample(examples, len(examples)):
        batch.append(one)
        if sum(len(each.types) for each in batch) >= UNITS_A_STEP:
            yield batch
            batch = []


def learn(network: Network, embed: Embedder, batch: Example) -> None:
    roots, types, opens, weights = map(torch.from_numpy, batch[1:])
    present = torch.from_numpy(batch.keys[:, :1] != EMPTY_KEY).float()

    def slope_at(hidden: Tensor) -> Tensor:
        hidden = hidden.detach().requires_grad_()
        scores = network(hidden, roots, present)
        of_types = functional.cross_entropy(scores[:, :-1], types, reduction="none")
        of_starts = functional.binary_cross_entropy_with_logits(scores[:, -1], opens, reduction="none")
        (of_types * weights + 0.3 * of_starts * (types > 0)).mean().backward()
        return hidden.grad

    embedded = embed(batch.keys)
    slope = slope_at(embedded)
    nudged = embedded + NUDGE * embedded.norm(dim=1).mean() * functional.normalize(slope, eps=1e-20)
    embedded.backward(slope + slope_at(nudged))


def train(network: Network, embed: Embedder, versions: list[list[Example]]) -> None:
    steps = [batch for epoch in range(EPOCHS) for batch in batches(versions[(epoch + 1) % len(versions)])]
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, len(steps), pct_start=0.1, anneal_strategy="linear"
    )
    for step, batch in enumerate(steps):
        if step % 500 == 0:
            print(f"step {step} of {len(steps)}", flush=True)
        optimiser.zero_grad()
        learn(network, embed, joined(batch))
        optimiser.step()
        schedule.step()


def reference_chances(network: Network, features: list[str]) -> np.ndarray:
    """What the saved weights give in PyTorch. A test holds the NumPy network to it."""
    keys, (channels, roots) = Keys(), reference.inputs()
    table = np.array(list(map(keys.of, channels))).T
    with torch.no_grad():
        hidden = Embedder(network.eval().half().float(), keys, features)(table)
        return network(hidden, torch.tensor(roots), torch.ones(len(roots), 1))[:, :-1].softmax(1).numpy()


def save(network: Network, features: list[str], path: Path) -> None:
    weights = {name: value.numpy().T for name, value in network.state_dict().items()}
    weights["features.weight"] = weights["features.weight"].T
    weights["features.weight"][0] = 0
    arrays = {name: np.ascontiguousarray(value, np.float16) for name, value in weights.items()}
    arrays["reference"] = reference_chances(network, features)
    for name, value in (("features", features), ("types", TYPES), ("fingerprint", reference.fingerprint())):
        arrays[name] = np.frombuffer(json.dumps(value, ensure_ascii=False).encode(), np.uint8)
    np.savez(path, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("forms", type=Path, help="forms.jsonl; docs/tagger.md says where it comes from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(arguments.seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    keys, originals = Keys(), documents(arguments.forms)
    versions = [list(filter(None, (example(one, keys) for one in originals)))]
    features = ["", *common_features(versions[0], keys)]  # the first pads
    for _ in range(VERSIONS - 1):
        others = (one._replace(pieces=varied(one.pieces)) for one in originals for _ in range(one.repeats))
        versions.append(list(filter(None, (example(one, keys) for one in others))))
    network = Network(len(features))
    train(network, Embedder(network, keys, features), versions)
    save(network, features, arguments.out)


if __name__ == "__main__":
    main()
