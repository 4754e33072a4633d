#!/usr/bin/env python3
"""Score every corpus, and fail if a figure is worse than the one recorded in scores.json.

    accuracy.py [--record] [CORPUS ...]

Corpora in benchmarks/corpora are always scored. More may be named: docs/accuracy.md says where the outside
ones come from. Those of real documents are scored with --cautious too. It calls `pii-ingest` from PATH.
"""

import argparse
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pii_ingest import Options, mask_text

HERE = Path(__file__).parent
RECORD = HERE / "scores.json"
MEASURES = ("recall", "over_mask", "clean", "keep", "linked", "merged")
LOWER_IS_BETTER = ("over_mask", "merged", "doubts", "cautious_over_mask")
CAUTIOUS = "pii-ingest run {folder} --preset {preset} --cautious"
PAGE = 2000  # characters


def output(script: str, corpus: Path, *options: str) -> str:
    command = [sys.executable, str(HERE / script), str(corpus), *options]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def doubts_a_page(corpus: Path) -> float:
    documents = list(map(json.loads, corpus.read_bytes().splitlines()))
    doubts = sum(mask_text(one["text"], Options(preset=one["preset"])).doubts.count for one in documents)
    return round(PAGE * doubts / sum(len(one["text"]) for one in documents), 2)


def scores(corpus: Path) -> dict[str, float]:
    if corpus.name.startswith("restore"):
        return {"right_case": float(re.findall(r"[\d.]+(?=%)", output("score_restore.py", corpus))[0])}
    found = json.loads(output("score.py", corpus, "--json"))
    figures = {measure: found[measure] for measure in MEASURES if measure in found}
    if corpus.name.startswith("real"):
        cautious = json.loads(output("score.py", corpus, "--json", "--command", CAUTIOUS))
        figures["doubts"] = doubts_a_page(corpus)
        figures |= {f"cautious_{measure}": cautious[measure] for measure in ("recall", "over_mask", "clean")}
    return figures


def is_worse(measure: str, now: float, before: float) -> bool:
    return now > before if measure in LOWER_IS_BETTER else now < before


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path, nargs="*")
    parser.add_argument("--record", action="store_true", help="accept today's figures")
    arguments = parser.parse_args()
    corpora = [*sorted((HERE / "corpora").glob("*.jsonl")), *arguments.corpora]
    recorded, dropped = json.loads(RECORD.read_text()), []
    with ThreadPoolExecutor(2) as pool:
        for corpus, now in zip(corpora, pool.map(scores, corpora), strict=True):
            print(
                f"{corpus.stem:16}",
                *(f"{measure} {figure:6.2f}" for measure, figure in now.items()),
                sep="  ",
            )
            if arguments.record:
                recorded[corpus.stem] = now
            for measure, before in recorded[corpus.stem].items():
                if is_worse(measure, now[measure], before):
                    dropped.append(f"{corpus.stem}: {measure} was {before}, and is {now[measure]}")
    if arguments.record:
        lines = (f"  {json.dumps(name)}: {json.dumps(figures)}" for name, figures in sorted(recorded.items()))
        RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    sys.exit("\n".join(dropped) or None)


if __name__ == "__main__":
    main()
