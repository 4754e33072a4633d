"""What a run tells its user: progress, the closing summary and the JSON report."""

import json
import sys
from collections import Counter
from typing import Any

from pii_ingest.extract.messages import Notice
from pii_ingest.extract.system import is_readable_by_others
from pii_ingest.jobs.options import Options
from pii_ingest.jobs.records import (
    FAILED,
    MASKED,
    PLANNED,
    SKIPPED,
    UNCHANGED,
    WAITING,
    Doubts,
    FileResult,
    RunResult,
)

from ..wording import for_terminal
from .console import say, shown

_MOST_LINES_SHOWN = 10


class Progress:
    """A bar, on a terminal only."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, done: int, total: int) -> None:
        if self._bar is None and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(total=total, unit="file", leave=False, miniters=1)
        if self._bar is not None:
            self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def reading_notes(unread: tuple[str, ...], ocr: bool) -> list[str]:
    notes = []
    if ocr:
        notes.append("read by OCR, which can misread digits past a rule; look it over")
    if unread:
        notes.append(f"not read: {', '.join(unread)}")
    return notes


def _is_removed_from_copy(part: str) -> bool:
    return isinstance(part, Notice) and part.values.get("thing") in ("picture", "embedded object")


def _doubts_note(doubts: Doubts) -> str:
    lines = ", ".join(map(str, doubts.lines[:_MOST_LINES_SHOWN]))
    noun = "line" if len(doubts.lines) == 1 else "lines"
    more = ", …" if len(doubts.lines) > _MOST_LINES_SHOWN else ""
    return (
        f"{_counted(doubts.count, 'doubt')} left in clear, on {noun} "
        f"{lines}{more} of the masked text; look them over, or hide them with --cautious"
    )


def _copy_notes(file: FileResult) -> list[str]:
    if len(file.outputs) == 1:
        return ["Markdown only: a masked copy is made of DOCX, XLSX, PDF and picture files"]
    notes = list(map(for_terminal, file.copy_notices))
    if file.outputs[1].suffix in (".docx", ".xlsx") and any(map(_is_removed_from_copy, file.unread)):
        notes.append("pictures and embedded objects cannot be masked, and are removed from the copy")
    return notes


def _notes(file: FileResult, options: Options) -> list[str]:
    if file.status == SKIPPED:
        return [f"skipped: {for_terminal(file.cause)}"]
    if file.status == WAITING:
        return [f"left for the next run: {for_terminal(file.cause)}"]
    if file.status != MASKED:
        return []
    notes = [f"preset {file.preset}: {file.preset_reason}"] if file.preset_reason else []
    notes += reading_notes(file.unread, file.ocr)
    if options.keep_format:
        notes += _copy_notes(file)
    if file.earlier_mapping:
        notes.append(
            f"its earlier mapping does not fit the new text, and is kept as {shown(file.earlier_mapping)}"
        )
    if file.doubts:
        notes.append(_doubts_note(file.doubts))
    return notes


def tell_notes(files: tuple[FileResult, ...], options: Options) -> None:
    for file in files:
        renamed = [f"its masked copy was edited, and is kept as {shown(path)}" for path in file.edited_copies]
        for note in renamed + _notes(file, options):
            say(f"{shown(file.path)}: {note}")


def tell_details(run: RunResult, options: Options) -> None:
    tell_notes(run.files, options)
    masked = [file for file in run.files if file.status == MASKED]
    if run.dictionary_size and masked:
        say(f"--org-dict: {run.dictionary_matched} of {run.dictionary_size} entries matched")
    mapping = masked[0].mapping if masked else None
    if mapping and not options.mapping_key and is_readable_by_others(mapping):
        say("this disk keeps no file private, so others may read mappings; encrypt them with --mapping-key")


def tell_failures(files: tuple[FileResult, ...]) -> None:
    for file in files:
        say(f"{shown(file.path)}: failed: {for_terminal(file.cause)}")


def counts_line(files: tuple[FileResult, ...]) -> str:
    hidden: Counter[str] = Counter()
    for file in files:
        hidden.update(file.counts)
    return ", ".join(f"{type_} {count}" for type_, count in hidden.most_common()) or "nothing"


def tell_totals(run: RunResult, is_dry: bool) -> None:
    statuses = Counter(file.status for file in run.files)
    if statuses[MASKED]:
        say(f"hidden: {counts_line(run.files)}")
    if doubted := [file.doubts.count for file in run.files if file.doubts]:
        say(f"left in clear: {_counted(sum(doubted), 'doubt')} in {_counted(len(doubted), 'file')}")
    always = (PLANNED if is_dry else MASKED, FAILED)
    order = (PLANNED, MASKED, UNCHANGED, SKIPPED, WAITING, FAILED)
    say(", ".join(f"{statuses[status]} {status}" for status in order if statuses[status] or status in always))


def tell_unknown_labels(count: int) -> None:
    if count:
        say(f"{_counted(count, 'unknown label')} became [unknown value]")


def _reported(file: FileResult) -> dict[str, object]:
    return vars(file) | {
        "cause": for_terminal(file.cause),
        "seconds": round(file.seconds, 3),
        "doubts": vars(file.doubts),
        "copy_notices": list(map(for_terminal, file.copy_notices)),
    }


def report_of(run: RunResult) -> str:
    files = list(map(_reported, run.files))
    report = {"version": 1, "totals": Counter(file.status for file in run.files), "files": files}
    text = json.dumps(report, ensure_ascii=False, indent=1, default=str) + "\n"
    # A file name that is not UTF-8 has lone surrogates, which this writes as JSON escapes.
    return text.encode("utf-8", "backslashreplace").decode()
