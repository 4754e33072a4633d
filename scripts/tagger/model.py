"""The tagger's network in PyTorch. mask/models/tagger/network.py has the same one in NumPy."""

import random

import torch
from examples import TYPES
from torch import Tensor, nn
from torch.nn import functional

from pii_ingest.mask.models.tagger.network import AHEAD, BEHIND, DILATIONS, FORMS_AFTER, SURROUNDINGS_AFTER

WIDTH, DROPOUT = 80, 0.1
_MOST_UNITS = 30_000


def normalised(hidden: Tensor) -> Tensor:
    return hidden * (hidden.square().mean(1, keepdim=True) + 1e-5).rsqrt()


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
        # Drawing random numbers costs more than the layers do, so dropout takes a slice of these.
        self._kept = (torch.rand(2 * _MOST_UNITS, WIDTH) > DROPOUT) / (1 - DROPOUT)

    def _dropped(self, hidden: Tensor) -> Tensor:
        return (
            hidden * self._kept[random.randrange(_MOST_UNITS) :][: len(hidden)] if self.training else hidden
        )

    def forward(self, hidden: Tensor, roots: Tensor, present: Tensor) -> Tensor:
        hidden, places = self._dropped(hidden) * present, torch.arange(len(hidden))
        for depth, (step, convolution) in enumerate(zip(DILATIONS, self.convolutions, strict=True)):
            own = functional.pad(normalised(hidden), (0, 0, step, step))
            taps = torch.cat([own[: -2 * step], own[step:-step], own[2 * step :]], 1)
            hidden = hidden + self._dropped(convolution(taps).relu()) * present
            if depth == SURROUNDINGS_AFTER:
                sums = normalised(hidden).cumsum(0)
                ahead, behind = (places + AHEAD).clamp(max=len(sums) - 1), (places - BEHIND).clamp(min=0)
                between = sums.index_select(0, ahead) - sums.index_select(0, behind)
                hidden = hidden + self.surroundings(between / BEHIND) * present
            if depth == FORMS_AFTER:
                own = normalised(hidden)
                sums = torch.zeros_like(own).index_add(0, roots, own).index_select(0, roots)
                means = sums / roots.bincount()[roots, None]
                hidden = hidden + self.forms(torch.cat([own, means], 1)).relu() * present
        return self.output(normalised(hidden))
