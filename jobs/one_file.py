"""One file: read it, mask it, and write the mapping and then the outputs."""

import hashlib
import time
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from pii_ingest.extract import Extraction, Reading, detect, extract, read_file
from pii_ingest.mask.find.own.lists import DICTIONARY_RULE
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.masker import Masked, recognize
from pii_ingest.mask.records import Finding
from pii_ingest.mask.russian.legal_forms import without_legal_form

from .errors import ChangedError
from .folder import outbox
from .masking import Masking
from .prepared import Prepared, prepare
from .records import MASKED, Counters, FileOutcome, FileResult, Task
from .storage import mappings, naming
from .storage.files import stamp, write_whole

# A worker lives for one run, so it may remember what the options' files said.
prepared_for = lru_cache(1)(prepare)


@dataclass(frozen=True, repr=False)
class ReadFile:
    """A file that has been read. It holds the document's text, so it never leaves the machine."""

    extraction: Extraction
    stamp: str = ""  # empty if it did not come from a file
    digest: str = ""
    format: str = ""
    data: bytes = b""  # only if a masked copy will be written
    recognized: list[Finding] | None = None
    seconds: float = 0.0


@dataclass(frozen=True, repr=False)
class MaskedFile:
    """Masked, and waiting for its mapping to be saved."""

    done: FileOutcome
    masked: Masked
    contents: dict[Path, bytes]

    def write(self) -> FileOutcome:
        for path, content in self.contents.items():
            if not path.parent.is_dir():
                path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content)
        return self.done


def read_bytes(data: bytes, name: str, reading: Reading, keep_format: bool = False) -> ReadFile:
    extraction, format_ = extract(data, name, reading), detect(data, name)
    kept = data if keep_format and format_ in naming.COPIES else b""
    return ReadFile(extraction, digest=hashlib.sha256(data).hexdigest(), format=format_, data=kept)


def read(source: Path, prepared: Prepared) -> ReadFile:
    started, before = time.perf_counter(), stamp(source)
    if not before:
        raise ChangedError("it is gone", code="input-gone")
    try:
        data = read_file(source, prepared.reading)
        draft = read_bytes(data, source.name, prepared.reading, prepared.options.keep_format)
    finally:
        # Half a file is likely to look damaged, and that is not its fault.
        if stamp(source) != before:
            raise ChangedError("it changed while it was read", code="input-changed")
    return replace(draft, stamp=before, seconds=time.perf_counter() - started)


def _note_input(task: Task, draft: ReadFile, mapping: Mapping) -> str:
    """Gives the input's id, which it keeps for as long as the mapping lives."""
    name = mappings.input_name(task.source, task.mapping) if task.mapping else ""
    for file_id, known in mapping.inputs.items():
        if known == name:
            return file_id
    file_id = outbox.new_id(task.source, draft.stamp, draft.digest)
    mapping.inputs[file_id] = name
    return file_id


def _dictionary_hits(masked: Masked, organisations: tuple[str, ...]) -> frozenset[int]:
    matched = {finding.value for finding in masked.findings if finding.rule == DICTIONARY_RULE}
    if not matched:
        return frozenset()
    return frozenset(index for index, name in enumerate(organisations) if without_legal_form(name) in matched)


def finish(task: Task, draft: ReadFile, masking: Masking) -> MaskedFile:
    """Masks, and writes nothing."""
    started, text = time.perf_counter(), draft.extraction.text
    outcome = masking.mask(text, draft.recognized)
    masked, choice = outcome.masked, outcome.choice
    file_id = _note_input(task, draft, masking.mapping) if draft.stamp else ""
    output = task.output
    if task.outbox_names:
        output = outbox.masked_path(task, masking, file_id)
    contents = {output: masked.text.encode("utf-8", "replace")}
    if draft.data:
        from .copies import masked_copy

        copy = masked_copy(draft.data, text, masked, masking)
        contents[naming.copy_path(output, draft.format)] = copy
    result = FileResult(
        task.source,
        MASKED,
        preset=choice.preset,
        preset_reason=choice.reason,
        counts=dict(Counter(finding.type for finding in masked.findings)),
        unread=draft.extraction.unread,
        ocr=draft.extraction.ocr,
        outputs=tuple(contents),
        mapping=task.mapping,
        seconds=draft.seconds + time.perf_counter() - started,
    )
    hits = _dictionary_hits(masked, choice.settings.organisations)
    done = FileOutcome(result, draft.stamp, draft.digest, dict(masking.mapping.counters), hits)
    return MaskedFile(done, masked, contents)


def open_masking(path: Path | None, counters: Counters, prepared: Prepared) -> Masking:
    """Continues the mapping at `path`, if there is one."""
    if path and path.exists():
        mapping = mappings.load(path, prepared.mapping_key)
    else:
        mapping = Mapping(counters=dict(counters))
    return Masking(prepared, mapping)


def mask_and_save(task: Task, draft: ReadFile, prepared: Prepared) -> MaskedFile:
    """All but writing the outputs."""
    before = task.mapping and stamp(task.mapping)
    masking = open_masking(task.mapping, task.counters, prepared)
    finished, mapping = finish(task, draft, masking), masking.mapping
    del masking  # in a long register its indexes take more memory than saving the mapping needs
    if task.mapping:
        if stamp(task.mapping) != before:
            raise ChangedError("another process wrote its mapping meanwhile", code="mapping-changed")
        if not task.mapping.parent.is_dir():
            task.mapping.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        mappings.save(task.mapping, mapping, prepared.mapping_key)
    return finished


def mask_and_write(task: Task) -> FileOutcome:
    """What a worker does with a file that has a mapping of its own."""
    prepared = prepared_for(task.options)
    return mask_and_save(task, read(task.source, prepared), prepared).write()


def read_and_recognize(task: Task) -> ReadFile:
    """What a worker does with a file that shares its mapping: all that needs no labels."""
    started, prepared = time.perf_counter(), prepared_for(task.options)
    draft = read(task.source, prepared)
    settings, _, _ = prepared.settings_for(draft.extraction.text)
    recognized = recognize(draft.extraction.text, settings)
    return replace(draft, recognized=recognized, seconds=time.perf_counter() - started)
