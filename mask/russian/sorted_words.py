"""A long list of words in a tenth of the memory that a set of them takes."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

_IN_A_BLOCK = 16


class SortedWords:
    """Takes, and iterates over, words in UTF-8. It keeps them in blocks, between line breaks."""

    def __init__(self, in_order: list[bytes]) -> None:
        self._blocks = [
            b"\n%b\n" % b"\n".join(in_order[at : at + _IN_A_BLOCK])
            for at in range(0, len(in_order), _IN_A_BLOCK)
        ]

    def find(self, word: str) -> int:
        """Its place in the list, or -1."""
        wanted = f"\n{word}\n".encode("utf-8", "replace")
        # Blocks sort as their first words do, and UTF-8 has no byte above this one.
        number = bisect_right(self._blocks, wanted + b"\xff") - 1
        block = self._blocks[number]
        at = block.find(wanted)
        return -1 if at < 0 else number * _IN_A_BLOCK + block.count(b"\n", 0, at)

    def __contains__(self, word: str) -> bool:
        return self.find(word) >= 0

    def isdisjoint(self, words: Iterable[str]) -> bool:
        return not any(map(self.__contains__, words))

    def __iter__(self) -> Iterator[bytes]:
        return (word for block in self._blocks for word in block[1:-1].split(b"\n"))
