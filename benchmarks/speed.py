#!/usr/bin/env python3
"""Reproduce the table in docs/speed.md. It calls `pii-ingest` from PATH, and needs Linux and the test extra.

speed.py [ratios] [growth] [memory] [workers] [latency] [imports] [--runs N]
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx
import workloads

ONE_THREAD = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
HEAVY = re.compile(r"\| +(numpy|pymorphy3|natasha|pypdfium2|pdfminer|pypdf|lxml|xlrd|PIL)$", re.MULTILINE)
Row = tuple[str, str]


class Cost(NamedTuple):
    cpu: float  # seconds of the whole process tree, start-up included
    wall: float
    megabytes: float  # the peak of its largest process


def run(jobs: int = 1) -> list[str]:
    return ["pii-ingest", "run", "--quiet", "--jobs", str(jobs)]


def cost(command: list[str], fill: Callable[[Path], None]) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder))
        started = time.perf_counter()
        process = subprocess.Popen([*command, folder], env=ONE_THREAD, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command[0]} failed")
        return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)


def ratios(runs: int) -> Iterator[Row]:
    for fill in (workloads.text, workloads.act, workloads.office):
        pairs = [(cost(BASELINE, fill).cpu, cost(run(), fill).cpu) for _ in range(runs)]
        stock, ours = map(min, zip(*pairs, strict=True))
        yield (
            f"Against the stock pipeline: {fill.__name__}",
            f"{stock / ours:.1f} ({stock:.1f} s / {ours:.1f} s)",
        )


def growth(runs: int) -> Iterator[Row]:
    for name, fill, size in (
        ("characters of prose", workloads.prose, 200_000),
        ("people in a register", workloads.register, 5_000),
        ("pages of PDF", workloads.long_pdf, 50),
        ("files", workloads.many_files, 100),
    ):
        small, large = (
            min(cost(run(), lambda folder, n=n, fill=fill: fill(folder, n)).cpu for _ in range(runs))
            for n in (size, 10 * size)
        )
        yield f"Ten times {size:,} {name}", f"{large / small:.1f} ({large:.1f} s / {small:.1f} s)"


def memory(_: int) -> Iterator[Row]:
    for name, fill in (
        ("100,000-row register", partial(workloads.register, rows=100_000)),
        ("1,000-page PDF", partial(workloads.long_pdf, pages=1_000)),
    ):
        spent = cost(run(), fill)
        yield f"Peak memory: {name}", f"{spent.megabytes:.0f} MB ({spent.cpu:.0f} s)"


def workers(runs: int) -> Iterator[Row]:
    fill = partial(workloads.many_files, count=3_000)
    one, two = (min(cost(run(jobs), fill).wall for _ in range(runs)) for jobs in (1, 2))
    yield "Two workers against one, 3,000 files", f"{one / two:.2f} ({one:.1f} s / {two:.1f} s)"


def latency(_: int) -> Iterator[Row]:
    messages = [text[:1000] for text in workloads.own_documents() if len(text) >= 1000]
    with subprocess.Popen(
        ["pii-ingest", "serve", "--port", "0"], stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.findall(r"http://\S+", server.stderr.readline())[0]
            with httpx.Client(base_url=address, trust_env=False) as client:
                for name in ("met for the first time", "met before"):
                    replies = [
                        client.post("/mask", json={"text": text}).raise_for_status() for text in messages
                    ]
                    times = sorted(1000 * reply.elapsed.total_seconds() for reply in replies)
                    median, p95 = times[len(times) // 2], times[len(times) * 95 // 100]
                    yield f"API, 1,000 characters {name}", f"p95 {p95:.0f} ms (median {median:.0f} ms)"
        finally:
            server.terminate()


def imports(_: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        workloads.many_files(Path(folder), 3)
        subprocess.run([*run(), folder], check=True)
        loaded = set()
        for command in (["pii-ingest", "--help"], ["pii-ingest", "presets"], [*run(), folder]):
            traced = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
            log = subprocess.run(command, env=traced, capture_output=True, text=True, check=True).stderr
            loaded |= set(HEAVY.findall(log))
    yield (
        "Models and format libraries that --help, presets and an idle run import",
        ", ".join(loaded) or "none",
    )


def main() -> None:
    measures = {one.__name__: one for one in (ratios, growth, memory, workers, latency, imports)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measures", nargs="*", default=list(measures))
    parser.add_argument("--runs", type=int, default=1, help="the best of so many counts")
    arguments = parser.parse_args()
    if not workloads.OUTSIDE.is_dir():
        print("No outside data: text is our own corpus alone, and office is the samples.\n")
    print("| Measure | Result |\n|---|---|")
    for name in arguments.measures:
        for row in measures[name](arguments.runs):
            print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
