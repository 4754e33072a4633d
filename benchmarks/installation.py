"""One installation of pii-ingest, and what its commands cost."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import httpx

ONE_THREAD = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
Command = Sequence[str | Path]
Fill = Callable[[Path], None]


class Cost(NamedTuple):
    cpu: float  # seconds of the whole process tree, start-up included
    wall: float
    megabytes: float  # the peak of its largest process


def cost(command: Command) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, env=ONE_THREAD, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    messages = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed: {messages.decode()}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)


def cost_on_folder(command: Command, fill: Fill) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder))
        return cost([*command, folder])


@dataclass(frozen=True)
class Installation:
    program: str  # its `pii-ingest`
    runs: int  # the best of so many counts

    def run_command(self, jobs: int = 1) -> Command:
        return [self.program, "run", "--quiet", "--timeout", "3600", "--jobs", str(jobs)]

    def run(self, fill: Fill, jobs: int = 1) -> Cost:
        return min(cost_on_folder(self.run_command(jobs), fill) for _ in range(self.runs))

    @contextmanager
    def server(self) -> Iterator[httpx.Client]:
        command = [self.program, "serve", "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                greeting = server.stderr.readline()
                address = re.search(r"http://[\d.:]+", greeting) or sys.exit(f"serve failed: {greeting}")
                with httpx.Client(base_url=address[0], timeout=120, trust_env=False) as client:
                    yield client
            finally:
                server.terminate()
