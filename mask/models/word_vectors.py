"""Navec's word vectors, read in place from Natasha's wheel. Both networks start from them."""

import gzip
import tarfile
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ..russian.lexicon import natasha_file
from ..russian.morphology import CACHED_WORDS
from ..russian.sorted_words import SortedWords

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]


class WordVectors:
    def __init__(self) -> None:
        path = natasha_file("emb/navec_news_v1_1B_250K_300d_100q.tar")
        with tarfile.open(path) as archive:
            start = archive.getmember("pq.bin").offset_data
        count, size, parts, centroids = map(int, np.fromfile(path, np.uint32, 4, offset=start))
        self._indexes = np.asarray(np.memmap(path, np.uint8, "r", start + 16, (count, parts)))
        codes = np.fromfile(path, np.float32, size * centroids, offset=start + 16 + count * parts)
        self._codes = codes.reshape(parts * centroids, -1)
        self._code_offsets = np.arange(parts) * centroids
        with tarfile.open(natasha_file("model/slovnet_ner_news_v1.tar")) as archive:
            listed = archive.extractfile("vocabs/word.gz")
            assert listed
            *known, _unknown, _padding = gzip.decompress(listed.read()).splitlines()
        self.words, self.unknown = SortedWords(known), len(known)
        self.number = lru_cache(CACHED_WORDS)(self._number)

    def _number(self, spelling: str) -> int:
        number = self.words.find(spelling.lower())
        return self.unknown if number < 0 else number

    def of(self, numbers: list[int]) -> Floats:
        parts: Floats = self._codes.take(self._indexes[numbers] + self._code_offsets, axis=0)
        return parts.reshape(len(numbers), -1)


@cache
def word_vectors() -> WordVectors:
    return WordVectors()
