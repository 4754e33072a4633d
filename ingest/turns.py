"""Masking runs on a few threads, so that the one which serves connections gets its turn."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import Event
from typing import Any, TypeVar

from pii_ingest.mask.abandon import abandoned

T = TypeVar("T")
# Python runs one at a time. More than one lets a short request pass a long one.
_THREADS = ThreadPoolExecutor(4)


async def in_turn(work: Callable[..., T], *arguments: Any) -> T:
    """If the caller is cancelled, masking stops at its next passage."""
    context, nobody_waits = copy_context(), Event()
    context.run(abandoned.set, nobody_waits)
    try:
        return await asyncio.wrap_future(_THREADS.submit(lambda: context.run(work, *arguments)))
    finally:
        nobody_waits.set()
