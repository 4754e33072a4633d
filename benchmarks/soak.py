#!/usr/bin/env python3
"""Kill a run over mixed files at random moments, and compare its end with an undisturbed run's.

    soak.py [--files 500] [--kills 50] [--seed 1]

After each kill no worker may live on, every mapping must be whole and 0600, and every masked text must
have its mapping. At the end the masked texts must equal the undisturbed ones, and each must restore.
Run it with the project's Python, on POSIX. It exits 1 and lists the faults, if there are any.
"""

import argparse
import html
import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

import pii_ingest

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-P", "-m", "pii_ingest", "run", "--quiet", "--jobs", "2", "--preset", "auto"]
MASKED, MAPPING = ".masked.md", ".mapping.json"


def documents(count: int, chance: random.Random) -> Iterator[tuple[str, bytes]]:
    """Suffixes and contents: texts in three formats, the sample PDF and Office files, and torn PDFs."""
    corpora = ROOT / "benchmarks/corpora"
    lines = [
        line
        for corpus in (corpora / "business.jsonl", corpora / "tuning.jsonl")
        for line in corpus.read_bytes().splitlines()
    ]
    samples = sorted(
        path for path in (ROOT / "samples").iterdir() if path.suffix in (".pdf", ".docx", ".xlsx")
    )
    for kind in chance.choices(["md", "cp1251", "html", "sample", "torn"], [40, 15, 15, 29, 1], k=count):
        text, sample = json.loads(chance.choice(lines))["text"], chance.choice(samples)
        if kind == "md":
            yield ".md", text.encode()
        elif kind == "cp1251":
            yield ".txt", text.replace("\n", "\r\n").encode("cp1251", "replace")
        elif kind == "html":
            paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in text.splitlines())
            yield ".html", f"<html><body>{paragraphs}</body></html>".encode()
        elif kind == "sample":
            yield sample.suffix, sample.read_bytes()
        else:
            yield ".pdf", b"%PDF-1.7 torn"


def fill(folder: Path, count: int, chance: random.Random) -> None:
    for number, (suffix, content) in enumerate(documents(count, chance)):
        path = folder / f"отдел {number % 7}" / f"файл {number}{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def masked_texts(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob(f"*{MASKED}")}


def mapping_of(masked: Path) -> Path:
    return masked.with_name(masked.name.removesuffix(MASKED) + MAPPING)


def source_of(masked: Path) -> Path:
    source = masked.with_name(masked.name.removesuffix(MASKED))
    return source if source.suffix else source.with_suffix(".md")


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def kill_a_run(folder: Path, after_texts: int, delay: float) -> Iterator[str]:
    """Kills it `delay` seconds after the folder has so many masked texts."""
    with subprocess.Popen([*COMMAND, folder], stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and len(list(folder.rglob(f"*{MASKED}"))) < after_texts:
            time.sleep(0.02)
        time.sleep(delay)
        if run.poll() is not None:
            yield "a run ended before it could be killed"
            return
        workers = psutil.Process(run.pid).children(recursive=True)
        run.kill()
    deadline = time.monotonic() + 5
    while any(map(is_alive, workers)) and time.monotonic() < deadline:
        time.sleep(0.01)
    yield from (f"worker {worker.pid} lives on" for worker in workers if is_alive(worker))


def faults_after_a_kill(folder: Path) -> Iterator[str]:
    for mapping in folder.rglob(f"*{MAPPING}"):
        if mapping.stat().st_mode & 0o077:
            yield f"{mapping.name} is readable by others"
        try:
            pii_ingest.load_mapping(mapping)
        except pii_ingest.MaskError:
            yield f"{mapping.name} is not whole"
    for masked in folder.rglob(f"*{MASKED}"):
        if not mapping_of(masked).exists():
            yield f"{masked.name} has no mapping"


def faults_at_the_end(folder: Path, expected: dict[Path, bytes]) -> Iterator[str]:
    texts = masked_texts(folder)
    for name in sorted(texts.keys() | expected.keys()):
        if texts.get(name) != expected.get(name):
            yield f"{name} differs from the undisturbed run's"
    for name, text in texts.items():
        restored = pii_ingest.unmask_text(text.decode(), pii_ingest.load_mapping(mapping_of(folder / name)))
        if restored.text != pii_ingest.extract_file(source_of(folder / name)).text:
            yield f"{name} does not restore"
    yield from (f"{path.name} was left over" for path in folder.rglob(".pii-ingest-tmp-*"))


def soak(top: Path, files: int, kills: int, chance: random.Random) -> list[str]:
    calm, stormy = top / "calm", top / "stormy"
    fill(calm, files, chance)
    shutil.copytree(calm, stormy)
    subprocess.run([*COMMAND, calm], stderr=subprocess.DEVNULL, check=False)
    expected = masked_texts(calm)
    print(f"undisturbed: {len(expected)} of {files} files masked")
    faults = [] if expected else ["the undisturbed run masked nothing"]
    # The last tenth is spared, so that each run still has work when its kill comes.
    for after_texts in sorted(chance.randint(0, len(expected) * 9 // 10) for _ in range(kills)):
        faults += kill_a_run(stormy, after_texts, chance.uniform(0, 0.1))
        faults += faults_after_a_kill(stormy)
    subprocess.run([*COMMAND, stormy], stderr=subprocess.DEVNULL, check=False)
    return [*faults, *faults_at_the_end(stormy, expected)]


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--files", type=int, default=500)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as top:
        faults = soak(Path(top), arguments.files, arguments.kills, random.Random(arguments.seed))
    print(*faults, f"{arguments.kills} kills: {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
