"""The Python API. The masker is imported inside each function, so that `--help` stays instant."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from pii_ingest.extract import Extraction, extract, read_file
from pii_ingest.jobs.option_files import read_key
from pii_ingest.jobs.options import Options, RunOptions, StrPath
from pii_ingest.jobs.prepared import prepare
from pii_ingest.jobs.records import Doubts, FileResult, RunResult
from pii_ingest.jobs.storage import mappings
from pii_ingest.jobs.storage.files import write_whole
from pii_ingest.jobs.storage.journal import PYTHON, Journal
from pii_ingest.jobs.storage.targets import checked_target
from pii_ingest.mask.errors import SettingsError
from pii_ingest.mask.labels.mapping import Mapping


@dataclass(frozen=True)
class MaskedText:
    """`text` is safe to send; `mapping` is the way back, and is not."""

    text: str
    mapping: Mapping
    preset: str
    doubts: Doubts = field(default_factory=Doubts)


@dataclass(frozen=True)
class RestoredText:
    """A text with the real values in it."""

    text: str = field(repr=False)
    unknown: int  # how many labels the mapping did not know
    warning: str = ""  # why the mapping seems to be another text's


def _optional(path: StrPath | None) -> Path | None:
    return None if path is None else Path(path)


def _mask(text: str, options: Options, mapping: Mapping | None) -> MaskedText:
    from pii_ingest.jobs.doubts import doubts_of
    from pii_ingest.jobs.masking import Masking

    prepared = prepare(options)
    journal, masking = Journal(prepared), Masking(prepared, mapping and mapping.copy())
    journal.check()
    with journal.recording_refusal(PYTHON):
        outcome = masking.mask(text)
    masked, choice = outcome.masked, outcome.choice
    journal.given(
        masked.text.encode("utf-8", "replace"),
        PYTHON,
        counts=Counter(finding.type for finding in masked.findings),
        doubts=len(masked.doubts),
        settings=choice.settings,
    )
    return MaskedText(masked.text, masking.mapping, choice.preset, doubts_of(masked))


def mask_text(text: str, options: Options | None = None, *, mapping: Mapping | None = None) -> MaskedText:
    """Masks a text. Given an earlier mapping, the result continues a copy of it."""
    if options and options.irreversible:
        raise SettingsError("mask_text always gives a mapping; use redact_text", code="use-redact-text")
    return _mask(text, options or Options(), mapping)


def redact_text(text: str, options: Options | None = None) -> str:
    """Masks a text with no way back, for logs and traces."""
    return _mask(text, options or Options(), None).text


def unmask_text(text: str, mapping: Mapping, *, inflect: bool = True) -> RestoredText:
    """Puts the real values back into a masked text or a model's answer."""
    from pii_ingest.jobs import origin
    from pii_ingest.mask.restore.text import restore

    restored = restore(text, mapping, inflect)
    return RestoredText(restored.text, restored.unknown, origin.check(text, mapping).warning or "")


def extract_file(path: StrPath, options: Options | None = None) -> Extraction:
    """The unmasked Markdown that the masker would see."""
    reading = prepare(options or Options()).reading
    return extract(read_file(Path(path), reading), Path(path).name, reading)


def mask_file(
    path: StrPath,
    options: Options | None = None,
    *,
    output: StrPath | None = None,
    mapping: StrPath | None = None,
) -> FileResult:
    """Writes a file's masked text and mapping, beside it unless told where."""
    from pii_ingest.jobs import one_file, single

    prepared = prepare(options or Options())
    with Path(path).open("rb"):  # a missing file is told of before any folder is made
        task = single.task_for(Path(path), prepared, _optional(output), _optional(mapping))
    with single.settling_failure(task, prepared, is_beside=output is None):
        read_input = one_file.read(task.source, prepared)
        return single.mask_one(task, read_input, prepared, shared=mapping is not None).write().result


def unmask_file(
    path: StrPath,
    output: StrPath,
    options: Options | None = None,
    *,
    mapping: StrPath,
    inflect: bool = True,
) -> RestoredText:
    """Restores a text, DOCX or XLSX file into `output`. `mapping` is a file or a folder of them."""
    from pii_ingest.jobs.unmasking import unmask_one

    prepared, source, where = prepare(options or Options()), Path(path), Path(mapping)
    target = checked_target(Path(output), prepared.options, source, where)
    data = read_file(source, prepared.reading)
    restored, content = unmask_one(data, source, target, where, prepared, inflect)
    write_whole(target, content, secret=True)
    return RestoredText(restored.text, restored.unknown, restored.warning or "")


def mask_folder(path: StrPath, options: Options | None = None, run: RunOptions | None = None) -> RunResult:
    """Masks every supported file under a folder. A file that fails is in the result, and raises nothing."""
    from pii_ingest.jobs.folder.run import Run

    return Run([path], options or Options(), run or RunOptions()).go()


def load_mapping(path: StrPath, *, key: StrPath | None = None) -> Mapping:
    """`key` is the path of the key that the mapping was encrypted with."""
    return mappings.load(Path(path), read_key(key, "key"))


def save_mapping(mapping: Mapping, path: StrPath, *, key: StrPath | None = None) -> None:
    """Writes a mapping whole and 0600, encrypted if `key` is the path of a key."""
    mappings.save(Path(path), mapping, read_key(key, "key"))
