"""Masking runs on a few threads, so that it never blocks the one which serves connections."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from threading import Event
from typing import Any, TypeVar

from pii_ingest.mask.abandon import abandoned

T = TypeVar("T")
# Python runs one thread at a time, but having several lets a short request pass a long one.
_THREADS = ThreadPoolExecutor(4)


async def in_thread(work: Callable[..., T], *arguments: Any) -> T:
    """If the caller is cancelled, masking stops at its next passage."""
    context, nobody_waits = copy_context(), Event()
    context.run(abandoned.set, nobody_waits)
    try:
        return await asyncio.wrap_future(_THREADS.submit(lambda: context.run(work, *arguments)))
    finally:
        nobody_waits.set()
