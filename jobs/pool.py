"""Files are done in worker processes, so that one that hangs or crashes fails alone."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, as_completed
from contextlib import suppress
from typing import Any, TypeVar

from pii_ingest.jobs.errors import JobError

T = TypeVar("T")
_WORKER_MEMORY = 2**30
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def default_jobs() -> int:
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, int(psutil.virtual_memory().available) // _WORKER_MEMORY))


class Worker:
    """One process, started when first needed and again after it dies. Use it from one thread."""

    def __init__(self, timeout: float, memory_mb: int) -> None:
        self._timeout, self._memory_mb = timeout, memory_mb
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def _start(self) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "pii_ingest.jobs.worker", str(self._memory_mb)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # libraries quote documents in their warnings
            env=os.environ | _ONE_THREAD,
            start_new_session=True,
        )

    def _kill(self) -> None:
        if (process := self._process) and process.returncode is None:
            with suppress(OSError):
                # The group holds Tesseract and LibreOffice too.
                process.kill() if sys.platform == "win32" else os.killpg(process.pid, signal.SIGKILL)

    def _bury(self) -> int:
        self._kill()
        process, self._process = self._process, None
        if process is None:
            return 0
        with suppress(OSError), process:
            pass  # leaving the block closes its pipes
        return process.wait()

    def close(self) -> None:
        self._closed = True
        self._bury()

    def call(self, function: str, *arguments: object) -> Any:
        """Runs a function of `one_file` there. Any failure comes back as a JobError."""
        if self._closed:
            raise JobError("the run was stopped")
        if self._process and self._process.poll() is not None:
            self._bury()
        process = self._process = self._process or self._start()
        assert process.stdin and process.stdout
        late = threading.Event()
        deadline = threading.Timer(self._timeout, lambda: (late.set(), self._kill()))
        deadline.daemon = True
        deadline.start()
        try:
            process.stdin.write(pickle.dumps((function, arguments)))
            process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            code = self._bury()
            if late.is_set():
                raise JobError(f"not done in {self._timeout:g} s; raise --timeout") from None
            raise JobError(f"its worker crashed or ran out of memory (exit {code})") from None
        finally:
            deadline.cancel()
        if isinstance(reply, JobError):
            raise reply
        return reply


class Pool:
    def __init__(self, jobs: int, timeout: float, memory_mb: int = 0) -> None:
        self._jobs, self._limits = jobs, (timeout, memory_mb)
        self._threads = ThreadPoolExecutor(jobs)
        self._workers: dict[int, Worker] = {}
        self._closed = False

    def _call(self, function: str, *arguments: object) -> Any:
        worker = self._workers.setdefault(threading.get_ident(), Worker(*self._limits))
        if self._closed:
            worker.close()
        return worker.call(function, *arguments)

    def submit(self, function: str, *arguments: object) -> "Future[Any]":
        return self._threads.submit(self._call, function, *arguments)

    def each(self, function: str, items: Iterable[T]) -> Iterator[tuple[T, Callable[[], Any]]]:
        """Each item with a call that gives its result or raises, as they finish."""
        futures = {self.submit(function, item): item for item in items}
        return ((futures.pop(future), future.result) for future in as_completed(list(futures)))

    def in_order(self, function: str, items: Iterable[T]) -> Iterator[tuple[T, Callable[[], Any]]]:
        """The same in the items' own order, running only a little ahead."""
        ahead: deque[tuple[T, Callable[[], Any]]] = deque()
        for item in items:
            ahead.append((item, self.submit(function, item).result))
            if len(ahead) > 2 * self._jobs:
                yield ahead.popleft()
        yield from ahead

    def close(self) -> None:
        self._closed = True
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in list(self._workers.values()):
            worker.close()
        self._threads.shutdown()
