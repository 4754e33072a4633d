"""One file: read it, mask it, and write the mapping and then the outputs."""

import hashlib
import os
import secrets
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from pii_ingest.extract import Extraction, Reading, detect, extract, read_file
from pii_ingest.jobs import mappings, naming
from pii_ingest.jobs.errors import ChangedError
from pii_ingest.jobs.files import Stamp, stamp, write_whole
from pii_ingest.jobs.prepared import Prepared, prepare
from pii_ingest.jobs.records import MASKED, Done, FileResult, Task
from pii_ingest.mask.file_names import mask_file_name
from pii_ingest.mask.keys import without_legal_form
from pii_ingest.mask.lists import DICTIONARY_RULE
from pii_ingest.mask.mapping import Mapping
from pii_ingest.mask.masker import Masked, Masker, recognize
from pii_ingest.mask.records import Finding

# A worker lives for one run, so it may remember what the options' files said.
prepared_for = lru_cache(1)(prepare)


@dataclass(frozen=True, repr=False)
class Draft:
    """A file that has been read. It holds the document's text, so it never leaves the machine."""

    extraction: Extraction
    stamp: Stamp | None = None
    digest: str = ""
    format: str = ""
    data: bytes = b""  # only if a masked copy will be written
    recognized: list[Finding] | None = None
    seconds: float = 0.0


@dataclass(frozen=True, repr=False)
class Finished:
    """Masked, and waiting for its mapping to be saved."""

    done: Done
    masked: Masked
    contents: dict[Path, bytes] = field(default_factory=dict)

    def write(self) -> Done:
        for path, content in self.contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
        return self.done


def draft_of(data: bytes, name: str, reading: Reading, keep_format: bool = False) -> Draft:
    extraction, format_ = extract(data, name, reading), detect(data, name)
    kept = data if keep_format and format_ in naming.COPIES else b""
    return Draft(extraction, None, hashlib.sha256(data).hexdigest(), format_, kept)


def read(source: Path, prepared: Prepared) -> Draft:
    started, before = time.perf_counter(), stamp(source)
    try:
        draft = draft_of(
            read_file(source, prepared.reading), source.name, prepared.reading, prepared.options.keep_format
        )
    finally:
        # Half a file is likely to look damaged, and that is not its fault.
        if stamp(source) != before:
            raise ChangedError("it changed while it was read")
    return replace(draft, stamp=before, seconds=time.perf_counter() - started)


def _file_id(task: Task, mapping: Mapping) -> str:
    source = str(task.source)
    if task.mapping:
        with suppress(ValueError):  # Windows has no relative path to another drive
            source = os.path.relpath(task.source, task.mapping.parent)
    file_id = next(
        (key for key, path in mapping.inputs.items() if path == source),
        secrets.token_hex(naming.ID_DIGITS // 2),
    )
    mapping.inputs[file_id] = source
    return file_id


def _outbox_path(task: Task, masker: Masker, file_id: str) -> Path:
    *folders, name = (os.fsencode(part).decode("utf-8", "replace") for part in task.outbox_names)
    stem, suffix = Path(name).stem, Path(name).suffix.lower()
    *folders, stem = (naming.shortened(mask_file_name(part, masker), 200) for part in (*folders, stem))
    return task.output.joinpath(*folders, f"{stem}{suffix.removesuffix('.md')}.{file_id}{naming.MASKED}")


def finish(task: Task, draft: Draft, prepared: Prepared, masker: Masker) -> Finished:
    started, text = time.perf_counter(), draft.extraction.text
    masker.settings, preset, reason = prepared.settings_for(text)
    masked = masker.mask(text, draft.recognized)
    prepared.check_case(masked.text)
    file_id = _file_id(task, masker.mapping) if draft.stamp else ""
    output = _outbox_path(task, masker, file_id) if task.outbox_names else task.output
    if task.outbox_names:
        prepared.check_case(str(output.relative_to(task.output)))
    contents = {output: masked.text.encode("utf-8", "replace")}
    if draft.data:
        from pii_ingest.jobs.copies import masked_copy

        contents[naming.copy_path(output, draft.format)] = masked_copy(
            draft.data, text, masked, masker, prepared
        )
    result = FileResult(
        task.source,
        MASKED,
        preset=preset,
        preset_reason=reason,
        counts=dict(Counter(finding.type for finding in masked.findings)),
        unread=draft.extraction.unread,
        ocr=draft.extraction.ocr,
        outputs=tuple(contents),
        mapping=task.mapping,
        seconds=draft.seconds + time.perf_counter() - started,
    )
    matched = {finding.value for finding in masked.findings if finding.rule == DICTIONARY_RULE}
    hits = (
        frozenset(
            i for i, name in enumerate(masker.settings.organisations) if without_legal_form(name) in matched
        )
        if matched
        else frozenset()
    )
    return Finished(
        Done(result, draft.stamp, draft.digest, dict(masker.mapping.counters), hits), masked, contents
    )


def open_masker(path: Path | None, counters: dict[str, int], prepared: Prepared) -> Masker:
    """Continues the mapping at `path`, if there is one."""
    mapping = (
        mappings.load(path, prepared.mapping_key)
        if path and path.exists()
        else Mapping(counters=dict(counters))
    )
    return Masker(next(iter(prepared.presets.values())), mapping, prepared.label_key)


def mask_and_save(task: Task, draft: Draft, prepared: Prepared) -> Finished:
    """All but writing the outputs."""
    before = task.mapping and stamp(task.mapping)
    masker = open_masker(task.mapping, task.counters, prepared)
    finished = finish(task, draft, prepared, masker)
    if task.mapping:
        if stamp(task.mapping) != before:
            raise ChangedError("another process wrote its mapping meanwhile")
        task.mapping.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        mappings.save(task.mapping, masker.mapping, prepared.mapping_key)
    return finished


def do_whole(task: Task) -> Done:
    """What a worker does with a file that has a mapping of its own."""
    prepared = prepared_for(task.options)
    return mask_and_save(task, read(task.source, prepared), prepared).write()


def do_draft(task: Task) -> Draft:
    """What a worker does with a file that shares its mapping: all that needs no labels."""
    started, prepared = time.perf_counter(), prepared_for(task.options)
    draft = read(task.source, prepared)
    text = draft.extraction.text
    return replace(
        draft,
        recognized=recognize(text, prepared.settings_for(text)[0]),
        seconds=time.perf_counter() - started,
    )
