"""Hands files to Dask workers that see the same file system. Only paths and counts cross the wire."""

import logging
import threading
import uuid
from collections.abc import Generator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from pii_ingest.mask.errors import SettingsError

from ..errors import JobError
from ..one_file import mask_and_write
from ..records import FileOutcome, Task, failure
from ..version import VERSION
from .pool import Worker


class _RunSettings(NamedTuple):
    run_id: str
    version: str
    timeout: float
    memory_mb: int | None


# On a Dask worker: the process of ours that each of its threads keeps, as in a local run.
_workers: dict[int, tuple[_RunSettings, Worker]] = {}


def _do_remotely(task: Task, settings: _RunSettings) -> FileOutcome:
    if settings.version != VERSION:
        return failure(
            task,
            JobError(
                "a cluster worker has pii-ingest {version}, not {wanted}",
                code="cluster-version",
                version=VERSION,
                wanted=settings.version,
            ),
        )
    thread = threading.get_ident()
    earlier, worker = _workers.get(thread, (None, None))
    if worker is None or earlier != settings:
        if worker:
            worker.close()
        worker = Worker(settings.timeout, settings.memory_mb)
        _workers[thread] = settings, worker
    try:
        return worker.call(mask_and_write, task)
    except JobError as error:
        return failure(task, error)


def _end_remotely(ended: _RunSettings) -> None:
    for settings, worker in list(_workers.values()):
        if settings == ended:
            worker.close()


def _patience() -> float:
    """Seconds to wait for the scheduler or a first worker: Dask's own setting, 30 by default."""
    from dask.config import get
    from dask.utils import parse_timedelta

    return float(parse_timedelta(get("distributed.comm.timeouts.connect")))


def _connect(address: str) -> Any:
    try:
        from dask import config
        from distributed import Client
        from distributed.comm.addressing import get_address_host_port
    except ImportError:
        raise SettingsError(
            'RunOptions.scheduler needs the cluster extra: pip install ".[cluster]"', code="no-cluster-extra"
        ) from None
    # Dask logs tracebacks; what went wrong is told in one line instead.
    for name in ("distributed", "distributed.client", "tornado.application", "asyncio"):
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)
    # A client that fails on these mistakes hangs for a minute as it is collected.
    try:
        get_address_host_port(address)
    except ValueError:
        raise SettingsError(
            "RunOptions.scheduler must look like tcp://127.0.0.1:8786", code="bad-scheduler"
        ) from None
    if address.startswith("tls:") and not config.get("distributed.comm.tls.ca-file"):
        raise SettingsError(
            "a tls:// scheduler needs the certificates in Dask's distributed.comm.tls settings",
            code="no-cluster-certificates",
        )
    try:
        return Client(address, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError:
        raise JobError(
            "cannot reach the scheduler at {address}", code="no-scheduler", address=address
        ) from None


def _has_workers(client: Any) -> bool:
    try:
        client.wait_for_workers(1, timeout=_patience())
    except Exception:  # time ran out, or the scheduler is gone too
        return False
    return True


def _outcomes(client: Any, tasks: list[Task], settings: _RunSettings) -> Generator[FileOutcome, None, None]:
    pending = {client.submit(_do_remotely, task, settings, pure=False): task for task in tasks}
    finished: SimpleQueue[Any] = SimpleQueue()
    for future in pending:
        future.add_done_callback(finished.put)
    while pending:
        try:
            future = finished.get(timeout=_patience())
        except Empty:
            if _has_workers(client):
                continue
            break  # Dask would wait for ever
        task = pending.pop(future)
        try:
            yield future.result()
        except Exception as error:
            yield failure(
                task,
                JobError("the cluster lost it ({kind})", code="lost-by-cluster", kind=type(error).__name__),
            )
    for task in pending.values():
        yield failure(task, JobError("the cluster has no workers left", code="no-workers-left"))


def on_cluster(
    tasks: list[Task], address: str, timeout: float, memory_mb: int | None
) -> Generator[FileOutcome, None, None]:
    settings = _RunSettings(uuid.uuid4().hex, VERSION, timeout, memory_mb)
    with _connect(address) as client:
        if not _has_workers(client):
            raise JobError("the scheduler at {address} has no workers", code="no-workers", address=address)
        try:
            yield from _outcomes(client, tasks, settings)
        finally:
            # If this cannot be done, the processes end at their deadline.
            with suppress(Exception):
                client.run(_end_remotely, settings, on_error="ignore")
