"""A network's first layer depends on each word alone, so it is worked out once for a word."""

import threading
from collections.abc import Callable

import numpy as np

from .word_vectors import Floats


class VectorCache:
    """`compute` gives a vector of `width` for each key. The cache starts afresh when it holds `size`."""

    def __init__(self, compute: Callable[[list[str]], Floats], width: int, size: int) -> None:
        self._compute = compute
        self._vectors = np.empty((size, width), np.float32)
        self._rows: dict[str, int] = {}
        self._lock = threading.Lock()

    def of(self, keys: list[str]) -> Floats:
        """Takes no more than `size` keys."""
        with self._lock:
            if len(self._rows) + len(keys) > len(self._vectors):
                self._rows.clear()
            # Sorted, so that rounding in a product of matrices is the same in every run.
            if new := sorted(set(keys).difference(self._rows)):
                first, after = len(self._rows), len(self._rows) + len(new)
                self._vectors[first:after] = self._compute(new)
                self._rows.update(zip(new, range(first, after), strict=True))
            return self._vectors.take(np.fromiter(map(self._rows.__getitem__, keys), np.intp, len(keys)), 0)
