#!/usr/bin/env python3
"""Shows where the CPU time goes while one process masks a workload of speed.py, by sampling its stack."""

import argparse
import re
import signal
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from types import FrameType

import workloads

# A sample goes to the first stage that matches the file and function of any of its frames.
STAGES = {
    "Start-up: imports, patterns, dictionaries and weights": (
        r"importlib|/re/_|:_analyzer$|:natasha_names$|:(_?Network|WordVectors)\.__init__$"
    ),
    "Reading the file": r"/extract/formats\.py",
    "New words: the dictionary": r":analyse$",
    "New words: the first layer of both networks": r":VectorCache\.of$",
    "The rest of NER": r":named_entities$",
    "Cutting the text into words and cells": r":tokenize$|:SourceReading\.__init__$|:PassageFields\.of$",
    "The rest of the tagger": r"/tagger/",
    "Rules and doubts": r":_recognize$",
    "Other mentions, and the leak gate": r":Masker\.(_with_other_mentions|survivors)$",
    "Linking and labels": r":Masker\.mask$",
    "Writing, and all else": "",
}
_PATTERNS = {stage: re.compile(pattern, re.MULTILINE) for stage, pattern in STAGES.items()}
_INTERVAL_SECONDS = 0.004


class Sampler:
    """A long call into C delays the signal, so each sample weighs as much as the time since the last."""

    def __init__(self) -> None:
        self.seconds: Counter[tuple[str, ...]] = Counter()  # by stack
        self._last = time.process_time()
        signal.signal(signal.SIGPROF, self._sample)
        signal.setitimer(signal.ITIMER_PROF, _INTERVAL_SECONDS, _INTERVAL_SECONDS)

    def _sample(self, _: int, frame: FrameType | None) -> None:
        codes = (one.f_code for one, _ in traceback.walk_stack(frame))
        stack = tuple(f"{code.co_filename}:{code.co_qualname}" for code in codes)
        self.seconds[stack] += time.process_time() - self._last
        self._last = time.process_time()

    def stop(self) -> Counter[str]:
        """The seconds of each stage."""
        signal.setitimer(signal.ITIMER_PROF, 0)
        by_stage: Counter[str] = Counter()
        for stack, seconds in self.seconds.items():
            frames = "\n".join(stack)
            by_stage[next(stage for stage, pattern in _PATTERNS.items() if pattern.search(frames))] += seconds
        return by_stage


def mask_each(folder: Path) -> None:
    """As the worker of a run does. Its imports count too."""
    from pii_ingest.jobs.one_file import mask_and_write
    from pii_ingest.jobs.options import Options
    from pii_ingest.jobs.records import Task
    from pii_ingest.jobs.storage import naming
    from pii_ingest.jobs.tuning import tune_process

    tune_process()
    for path in sorted(folder.iterdir()):
        mask_and_write(Task(path, Options(), naming.mapping_beside(path), naming.masked_beside(path)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=["text", "act", "office"])
    with tempfile.TemporaryDirectory() as folder:
        getattr(workloads, parser.parse_args().workload)(Path(folder))
        sampler = Sampler()
        mask_each(Path(folder))
        seconds = sampler.stop()
    for stage in STAGES:
        print(f"| {stage} | {seconds[stage] / seconds.total():.0%} |")
    print(f"| Seconds in all | {seconds.total():.1f} |")


if __name__ == "__main__":
    main()
