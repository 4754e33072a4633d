#!/usr/bin/env python3
"""Reproduce the tables in docs/speed.md. It needs Linux and the test extra.

It measures the `pii-ingest` on PATH. `--beside` adds a column for another one, such as an earlier release.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import workloads
from installation import Installation, cost, cost_on_folder

BASELINE = [sys.executable, Path(__file__).with_name("baseline.py")]
HEAVY = re.compile(r"\| +(numpy|pymorphy3|natasha|pypdfium2|pdfminer|pypdf|lxml|xlrd|PIL)$", re.MULTILINE)
SENTENCE = "Позвоните Ольге Мухиной из ООО «Северный кабель»: +7 912 345-67-89, ИНН 7707083893."
Row = tuple[str, str]


def _times(larger: float, smaller: float) -> str:
    return f"{larger / smaller:.2f} ({larger:.1f} s / {smaller:.1f} s)"


def ratios(ours: Installation) -> Iterator[Row]:
    for fill in (workloads.text, workloads.act, workloads.office):
        # In turns, since a shared machine is slower in one minute than in the next.
        commands = BASELINE, ours.run_command()
        pairs = [[cost_on_folder(command, fill).cpu for command in commands] for _ in range(ours.runs)]
        yield (
            f"Times as fast as the stock pipeline: {fill.__name__}",
            _times(*map(min, zip(*pairs, strict=True))),
        )


def register(ours: Installation) -> Iterator[Row]:
    small, large = (ours.run(partial(workloads.register, rows=rows)) for rows in (10_000, 100_000))
    yield "A register of 100,000 people", f"{large.cpu:.0f} s, {large.megabytes:.0f} MB"
    yield "The same, against 10,000", _times(large.cpu, small.cpu)


def mapping(ours: Installation) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large, used, sentence = folder / "large.json", folder / "used.json", folder / "sentence.md"
        workloads.register(folder, 16_700)
        sentence.write_text(SENTENCE, "utf-8")
        cost([ours.program, "mask", folder / "register.xlsx", "-o", "-", "--mapping", large])
        command = [ours.program, "mask", sentence, "-o", "-", "--mapping", used]
        under_large, under_none = [], []
        for _ in range(3 * ours.runs):
            shutil.copyfile(large, used)
            under_large.append(cost(command).cpu)
            used.unlink()
            under_none.append(cost(command).cpu)
    yield (
        "One sentence under a mapping of 50,000 entries, against none",
        _times(min(under_large), min(under_none)),
    )


def edits(ours: Installation) -> Iterator[Row]:
    sizes, earlier = [], None
    with ours.server() as client:
        for text in workloads.edited_table(rows=200, edits=100):
            reply = client.post("/mask", json={"text": text, "mapping": earlier}).raise_for_status()
            earlier = reply.json()["mapping"]
            sizes.append(len(json.dumps(earlier, ensure_ascii=False).encode()))
    first, last = sizes[0], sizes[-1]
    yield (
        "The mapping of a 200-row table, after a hundred rows are replaced one by one",
        f"{(last - first) / 100:.0f} bytes more an edit, where a row takes {first / 200:.0f}",
    )


def latency(ours: Installation) -> Iterator[Row]:
    messages = [text[:1000] for text in workloads.own_documents() if len(text) >= 1000]
    # Every other message warms the server up, so none of the timed ones is met twice.
    with ours.server() as client:
        replies = [
            client.post("/mask", json={"text": text}).raise_for_status()
            for text in messages[::2] + messages[1::2]
        ]
    times = sorted(1000 * reply.elapsed.total_seconds() for reply in replies[len(messages[::2]) :])
    median, p95 = times[len(times) // 2], times[len(times) * 95 // 100]
    yield "1,000 new characters through a warm server", f"p95 {p95:.0f} ms (median {median:.0f} ms)"


def growth(ours: Installation) -> Iterator[Row]:
    for name, fill, size in (
        ("characters of prose", workloads.prose, 200_000),
        ("pages of PDF", workloads.long_pdf, 100),
        ("files", workloads.many_files, 100),
    ):
        small, large = (ours.run(lambda folder, n=n, fill=fill: fill(folder, n)) for n in (size, 10 * size))
        yield f"Ten times {size:,} {name}", f"{_times(large.cpu, small.cpu)}, {large.megabytes:.0f} MB"


def workers(ours: Installation) -> Iterator[Row]:
    one, two = (ours.run(partial(workloads.many_files, count=2_000), jobs).wall for jobs in (1, 2))
    yield "Two workers against one, on 2,000 files", _times(one, two)


def imports(ours: Installation) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        workloads.many_files(Path(folder), 3)
        run = [*ours.run_command(), folder]
        subprocess.run(run, check=True)
        loaded = set()
        for command in ([ours.program, "--help"], [ours.program, "presets"], run):
            traced = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
            log = subprocess.run(command, env=traced, capture_output=True, text=True, check=True).stderr
            loaded |= set(HEAVY.findall(log))
    yield (
        "Models and format libraries that --help, presets and an idle run import",
        ", ".join(sorted(loaded)) or "none",
    )


MEASURES = {
    one.__name__: one for one in (ratios, register, mapping, edits, latency, growth, workers, imports)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)}; all by default")
    parser.add_argument("--runs", type=int, default=1, help="the best of so many counts")
    parser.add_argument("--beside", metavar="PROGRAM", help="the pii-ingest of another installation")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.measures if name not in MEASURES]:
        parser.error(f"no such measure: {', '.join(unknown)}")
    if not workloads.OUTSIDE.is_dir():
        print("No outside data: text is our own corpus alone, and office is the samples.\n")
    programs = ["pii-ingest", *filter(None, [arguments.beside])]
    print("| Measure |", " | ".join(programs), "|\n|---|" + "---|" * len(programs))
    for name in arguments.measures or MEASURES:
        columns = [MEASURES[name](Installation(program, arguments.runs)) for program in programs]
        for rows in zip(*columns, strict=True):
            print("|", " | ".join([rows[0][0], *(result for _, result in rows)]), "|", flush=True)


if __name__ == "__main__":
    main()
