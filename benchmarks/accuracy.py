#!/usr/bin/env python3
"""Score every corpus, and fail if a figure is worse than the one recorded in scores.json.

    accuracy.py [--record] [CORPUS ...]

Corpora in benchmarks/corpora are always scored. More may be named: docs/accuracy.md says where the two
public ones come from. It calls `pii-ingest` from PATH.
"""

import argparse
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).parent
RECORD = HERE / "scores.json"
MEASURES = ("recall", "over_mask", "clean", "keep", "linked", "merged")
LOWER_IS_BETTER = ("over_mask", "merged")


def scores(corpus: Path) -> dict[str, float]:
    def output(script: str, *options: str) -> str:
        command = [sys.executable, str(HERE / script), str(corpus), *options]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    if corpus.name.startswith("restore"):
        return {"right_case": float(re.findall(r"[\d.]+(?=%)", output("score_restore.py"))[0])}
    found = json.loads(output("score.py", "--json"))
    return {measure: found[measure] for measure in MEASURES if measure in found}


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
