"""Files are done in worker processes, so that one that hangs or crashes fails alone."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from pii_ingest.extract import system

from ..errors import JobError, describe

T = TypeVar("T")
R = TypeVar("R")
_WORKER_MEMORY = 2**30
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
# On Windows, Ctrl-C cannot interrupt a wait, so a long one is made of short ones.
_WAIT_SECONDS = 0.2


def default_jobs() -> int:
    import psutil

    by_memory = int(psutil.virtual_memory().available) // _WORKER_MEMORY
    return max(1, min(system.usable_cores(), by_memory))


def _as_finished(futures: list[Future[R]]) -> Iterator[Future[R]]:
    """Like `as_completed`, which can be left holding its locks by Ctrl-C."""
    finished: SimpleQueue[Future[R]] = SimpleQueue()
    waiting = len(futures)
    while futures:  # emptied, so that a result is freed once it is used
        futures.pop().add_done_callback(finished.put)
    while waiting:
        try:
            future = finished.get(timeout=_WAIT_SECONDS)
        except Empty:
            continue
        waiting -= 1
        yield future


def _when_finished(item: T, future: Future[R]) -> tuple[T, Future[R]]:
    return item, next(_as_finished([future]))


class _Process:
    """A running `worker.py`. It is killed `timeout` seconds after its last call began, busy or idle."""

    def __init__(self, timeout: float, memory_mb: int | None) -> None:
        # The tree holds Tesseract and LibreOffice too.
        self._tree = system.ProcessTree(
            [sys.executable, "-P", "-m", "pii_ingest.jobs.workers.worker", str(memory_mb or 0)],
            own_group=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,  # never read: the worker dies when it closes
            env=os.environ | _ONE_THREAD,
        )
        self._popen = self._tree.root
        self._timeout, self._deadline = timeout, time.monotonic() + timeout
        self._lock, self._killed = threading.RLock(), threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while not self._killed.wait(min(self._deadline - time.monotonic(), threading.TIMEOUT_MAX)):
            with self._lock:
                if self.is_late():
                    self.kill()

    def is_late(self) -> bool:
        return time.monotonic() >= self._deadline

    def renew(self) -> bool:
        """Sets the deadline for a new call. False if the process is gone."""
        with self._lock:
            self._deadline = time.monotonic() + self._timeout
            return not self._killed.is_set() and self._popen.poll() is None

    def exchange(self, call: bytes) -> Any:
        assert self._popen.stdin and self._popen.stdout
        self._popen.stdin.write(pickle.dumps(call))
        self._popen.stdin.flush()
        return pickle.load(self._popen.stdout)

    def kill(self) -> None:
        with self._lock:
            self._killed.set()
            self._tree.kill()

    def reap(self) -> int:
        """Gives the exit code."""
        self.kill()
        with suppress(OSError), self._popen:
            pass  # leaving the block closes its pipes
        return self._popen.wait()


class Worker:
    """One process, started when first needed and again after it dies. It takes one call at a time."""

    def __init__(self, timeout: float, memory_mb: int | None) -> None:
        self._timeout, self._memory_mb = timeout, memory_mb
        self._process: _Process | None = None
        self._lock, self._stopped = threading.Lock(), False

    def _running(self) -> _Process:
        with self._lock:
            if self._stopped:
                raise JobError("the run was stopped", code="run-stopped")
            if self._process and self._process.renew():
                return self._process
            if self._process:
                self._process.reap()
            try:
                self._process = _Process(self._timeout, self._memory_mb)
            except OSError as error:
                raise JobError(
                    "cannot start a worker: {cause}", code="cannot-start-worker", cause=describe(error)
                ) from None
            return self._process

    def call(self, function: Callable[..., R], *arguments: object) -> R:
        """Runs a module's top-level function there. Any failure comes back as a JobError."""
        call = pickle.dumps((function, arguments))
        process = self._running()
        reply: R
        try:
            reply, is_reusable = process.exchange(call)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            code = process.reap()
            if process.is_late():
                raise JobError(
                    "not done in {seconds:g} s; raise RunOptions.timeout",
                    code="timeout",
                    seconds=self._timeout,
                ) from None
            raise JobError(
                "its worker crashed or ran out of memory (exit {exit_code})",
                code="worker-crashed",
                exit_code=code,
            ) from None
        if not is_reusable:
            process.reap()
        if isinstance(reply, JobError):
            raise reply
        return reply

    def stop(self) -> None:
        """Ends the call that another thread may be waiting on, and refuses new ones."""
        with self._lock:
            self._stopped = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        self.stop()
        if self._process:
            self._process.reap()


class Pool:
    def __init__(self, jobs: int, timeout: float, memory_mb: int | None = None) -> None:
        self._threads = ThreadPoolExecutor(jobs)
        self._workers = [Worker(timeout, memory_mb) for _ in range(jobs)]
        # The last to be freed is taken first: its models are loaded.
        self._free = list(self._workers)

    def _call(self, function: Callable[..., R], *arguments: object) -> R:
        worker = self._free.pop()
        try:
            return worker.call(function, *arguments)
        finally:
            self._free.append(worker)

    def submit(self, function: Callable[..., R], *arguments: object) -> Future[R]:
        return self._threads.submit(self._call, function, *arguments)

    def each(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, Future[R]]]:
        """Each item with its outcome, as they finish."""
        futures = {self.submit(function, item): item for item in items}
        for future in _as_finished(list(futures)):
            yield futures.pop(future), future

    def in_order(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, Future[R]]]:
        """The same in the items' own order, running only a little ahead."""
        ahead: deque[tuple[T, Future[R]]] = deque()
        for item in items:
            ahead.append((item, self.submit(function, item)))
            if len(ahead) > 2 * len(self._workers):
                yield _when_finished(*ahead.popleft())
        while ahead:
            yield _when_finished(*ahead.popleft())

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()
