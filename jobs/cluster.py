"""Hands files to Dask workers that see the same file system. Only paths and counts cross the wire."""

import logging
import threading
import uuid
from collections.abc import Generator
from typing import Any

from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.pool import Worker
from pii_ingest.jobs.records import Done, Task, failure
from pii_ingest.mask.errors import SettingsError

_CONNECT_SECONDS = 20
_local = threading.local()


def _do_remotely(task: Task, run_id: str, timeout: float, memory_mb: int) -> Done:
    """Runs in a Dask worker's thread, which keeps a process of ours, as a local run does."""
    if getattr(_local, "run_id", None) != run_id:
        if hasattr(_local, "worker"):
            _local.worker.close()
        _local.run_id, _local.worker = run_id, Worker(timeout, memory_mb)
    try:
        done: Done = _local.worker.call("do_whole", task)
    except JobError as error:
        return failure(task, error)
    return done


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise SettingsError('--scheduler needs the cluster extra: pip install ".[cluster]"') from None
    logging.getLogger("distributed").setLevel(logging.ERROR)
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise JobError(f"cannot reach the scheduler at {address}") from None
    try:
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        raise JobError(f"the scheduler at {address} has no workers") from None
    return client


def on_cluster(
    tasks: list[Task], address: str, timeout: float, memory_mb: int
) -> Generator[Done, None, None]:
    with _connect(address) as client:
        from distributed import as_completed

        run_id = uuid.uuid4().hex
        futures = {
            client.submit(_do_remotely, task, run_id, timeout, memory_mb, pure=False): task for task in tasks
        }
        for future in as_completed(futures, loop=client.loop):
            try:
                yield future.result()
            except Exception as error:
                yield failure(futures[future], JobError(f"the cluster lost it ({type(error).__name__})"))
