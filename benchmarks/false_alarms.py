"""Counts the words that are hidden in source code and English manuals, where none should be.

The sample is drawn from Python's own library and from packages of the `dev` extra, or from the files given.
Lines that credit an author are left out, since those do hold personal data.
"""

import argparse
import random
import re
import sysconfig
from collections.abc import Iterator
from pathlib import Path

import greenlet

from pii_ingest import presets
from pii_ingest.mask.masker import Masker

_LIBRARY, _PACKAGES = Path(sysconfig.get_path("stdlib")), Path(greenlet.__file__).parents[1]
_KINDS = {
    "Python": _LIBRARY / "*.py",
    "C": _PACKAGES / "mypyc/lib-rt/*.[ch]",
    "C++": _PACKAGES / "greenlet/*.[ch]pp",
    "JavaScript": _PACKAGES / "playwright/driver/package/lib/**/*.js",
    "Shell": _PACKAGES / "playwright/**/*.sh",
    "English": _PACKAGES / "playwright/**/*.md",
}
_KIND_CHARACTERS, _FILE_CHARACTERS, _LONGEST_LINE = 80_000, 8_000, 400
_CREDIT = re.compile(r"(?i)copyright|\(c\) |author|\bby (?-i:[A-Z][a-z])|thanks to|\w@[\w-]+\.[a-z]{2}")
_WORD = re.compile(r"\w+")


def _sample(files: list[Path], chance: random.Random) -> Iterator[str]:
    """The starts of random files. Those with very long lines are minified, and nobody reads them."""
    left = _KIND_CHARACTERS
    for file in chance.sample(sorted(files), len(files)):
        lines = file.read_text("utf-8", "replace")[:_FILE_CHARACTERS].splitlines(keepends=True)
        if left > 0 and all(len(line) <= _LONGEST_LINE or file.suffix == ".md" for line in lines):
            text = "".join(line for line in lines if not _CREDIT.search(line))
            left -= len(text)
            yield text


def _false_alarms(text: str) -> Iterator[tuple[int, bool, str]]:
    """For each, how many words it hides, whether it is a link, and a line about it."""
    for found in Masker(presets.load("all").settings).mask(text).findings:
        value, before = text[found.start : found.end], text[max(0, found.start - 30) : found.start]
        is_link = "://" in value
        yield len(_WORD.findall(value)), is_link, f"  {found.type} {found.rule}: {value!r} after {before!r}"


def _row(name: str, characters: int, words: int, hidden: int, outside_links: int) -> str:
    shares = [f"{count} (1 in {words // count:,})" if count else "none" for count in (hidden, outside_links)]
    return f"{name}: {characters // 1000} KB, {words:,} words; hidden {shares[0]}; outside links {shares[1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", type=Path, help="quoted, such as '/usr/include/**/*.h'")
    parser.add_argument("--seed", type=int, default=1, help="another one draws another sample")
    parser.add_argument("--list", action="store_true", help="print each false alarm")
    arguments = parser.parse_args()
    rows = []
    for name, pattern in ({str(one): one for one in arguments.patterns} or _KINDS).items():
        files = list(Path(pattern.anchor).glob(str(pattern.relative_to(pattern.anchor))))
        texts = list(_sample(files, random.Random(arguments.seed)))
        alarms = [alarm for text in texts for alarm in _false_alarms(text)]
        whole = "\n".join(texts)
        hidden = sum(count for count, _, _ in alarms)
        outside_links = sum(count for count, is_link, _ in alarms if not is_link)
        rows.append((len(whole), len(_WORD.findall(whole)), hidden, outside_links))
        print(_row(name, *rows[-1]), *(line for _, _, line in alarms if arguments.list), sep="\n")
    print(_row("All", *map(sum, zip(*rows, strict=True))))


if __name__ == "__main__":
    main()
