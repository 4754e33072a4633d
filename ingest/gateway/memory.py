"""What the gateway remembers between requests. It is never written down, and losing it costs no privacy."""

import hashlib
import threading
import time
from collections import OrderedDict
from typing import Generic, TypeVar

T = TypeVar("T")
_ENTRY_BYTES = 300


def digest_of(*parts: str) -> str:
    digest = hashlib.blake2b(digest_size=16)
    for part in parts:
        digest.update(part.encode("utf-8", "surrogatepass") + b"\xff")  # UTF-8 never has that byte
    return digest.hexdigest()


class Memory(Generic[T]):
    """Forgets an entry `seconds` after its last use, and the oldest when it is full. Safe in threads."""

    def __init__(self, max_bytes: int, seconds: float) -> None:
        self._free_bytes, self._seconds = max_bytes, seconds
        # Each value with its size and the time of its last use, the oldest first.
        self._entries: OrderedDict[str, tuple[T, int, float]] = OrderedDict()
        self._lock = threading.RLock()

    def put(self, key: str, value: T, size: int = 0) -> None:
        """`size` is a rough count of the value's bytes."""
        with self._lock:
            self.take(key)
            self._entries[key] = (value, size + _ENTRY_BYTES, time.monotonic())
            self._free_bytes -= size + _ENTRY_BYTES
            self.forget_old()

    def get(self, key: str) -> T | None:
        with self._lock:
            if key not in self._entries:
                return None
            value, size, _ = self._entries.pop(key)
            self._entries[key] = (value, size, time.monotonic())
            return value

    def take(self, key: str) -> T | None:
        """Removes the value, so that the caller alone may change it."""
        with self._lock:
            if key not in self._entries:
                return None
            value, size, _ = self._entries.pop(key)
            self._free_bytes += size
            return value

    def forget_old(self) -> None:
        with self._lock:
            while self._entries:
                key, (_, _, used) = next(iter(self._entries.items()))
                if self._free_bytes >= 0 and time.monotonic() - used < self._seconds:
                    return
                self.take(key)
