import numpy as np

from pii_ingest.mask.models.vector_cache import VectorCache


def test_a_key_is_computed_once_until_the_cache_is_full():
    asked = []

    def lengths(keys):
        asked.extend(keys)
        return np.array([[len(key)] for key in keys])

    cache = VectorCache(lengths, width=1, size=4)
    assert cache.of(["aa", "b", "aa"]).tolist() == [[2], [1], [2]]
    assert cache.of(["b", "ccc"]).tolist() == [[1], [3]]
    assert asked == ["aa", "b", "ccc"]
    assert cache.of(["dddd", "b"]).tolist() == [[4], [1]]
    assert asked[3:] == ["b", "dddd"]
