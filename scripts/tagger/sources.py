"""The labelled documents that the tagger learns from."""

import json
import random
import re
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from pydoc_data.topics import topics
from typing import NamedTuple

from rereading import as_a_poor_scan, in_merged_cells, in_pdf_columns, relabelled
from variations import Json, Piece, Pieces, pieces_of

from pii_ingest.extract import ExtractError

HERE = Path(__file__).parent
_EXCERPT = 1200  # characters
_CREDITS = re.compile(r"(?i)author|copyright|written by|contribut|thanks|@\w+\.")


class Document(NamedTuple):
    pieces: Pieces
    preset: str = "all"
    tuned: bool = False  # the rules were mended on it, so they are right too often there
    repeats: int = 1  # how often an epoch shows it


def _lines(path: Path) -> list[Json]:
    return list(map(json.loads, path.read_bytes().splitlines()))


def _corpus(path: Path, tuned: bool = False, repeats: int = 1) -> Iterator[Document]:
    for document in _lines(path):
        yield Document(pieces_of(document), document.get("preset", "all"), tuned, repeats)


def _forms(path: Path) -> Iterator[Document]:
    """Their texts are not ours to publish, so our labels hold only offsets, into the labelled `parts`."""
    texts = {form["id"]: form["text"] for form in _lines(path)}
    for labels in _lines(HERE / "forms-labels.jsonl"):
        text = "".join(texts[labels["id"]][start:end] for start, end in labels["parts"])
        yield Document(pieces_of(labels | {"text": text}), random.choice(("all", "accounting")))


def _english_and_code() -> Iterator[Document]:
    """Python's own library and reference, which name nobody outside their credits."""
    modules = [path.read_text("utf-8") for path in sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))]
    for text in [*modules, *topics.values()]:
        start = random.randrange(max(1, len(text) - _EXCERPT))
        lines = text[start : start + _EXCERPT].splitlines(keepends=True)[1:]
        yield Document([Piece("".join(line for line in lines if not _CREDITS.search(line)), "")])


def _reread(originals: list[Document]) -> Iterator[Document]:
    for reader, count in ((in_pdf_columns, 120), (in_merged_cells, 60), (as_a_poor_scan, 50)):
        for one in random.sample(originals, count):
            with suppress(ExtractError):  # as a user's file may, it fails the check of legibility
                read = reader("".join(text for text, _ in one.pieces))
                yield Document(relabelled(one.pieces, read), one.preset)


def documents(forms: Path) -> list[Document]:
    corpora = HERE.parents[1] / "benchmarks/corpora"
    untidy = list(_corpus(HERE / "untidy.jsonl", repeats=2))
    return [
        *_corpus(HERE / "documents.jsonl"),
        *_corpus(HERE / "prose.jsonl", repeats=2),
        *_corpus(HERE / "resumes.jsonl", repeats=3),
        *untidy,
        *_reread(untidy),
        *_corpus(corpora / "tuning.jsonl", tuned=True),
        *_corpus(corpora / "business.jsonl", tuned=True),
        *_forms(forms),
        *_english_and_code(),
    ]
