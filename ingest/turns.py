"""Masking runs on a few threads, so that the one which serves connections gets its turn."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
# Python runs one at a time. More than one lets a short request pass a long one.
_THREADS = ThreadPoolExecutor(4)


async def in_turn(work: Callable[..., T], *arguments: Any) -> T:
    return await asyncio.wrap_future(_THREADS.submit(work, *arguments))
