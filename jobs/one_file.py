"""One file: read it, mask it, and write the mapping and then the outputs."""

import hashlib
import time
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from pii_ingest.extract import Extraction, Reading, detect, extract, read_file
from pii_ingest.extract.messages import Notice
from pii_ingest.extract.rewrite import COPY_KINDS
from pii_ingest.mask.find.own.lists import DICTIONARY_RULE
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.masker import Masked, recognize
from pii_ingest.mask.records import Finding
from pii_ingest.mask.russian.legal_forms import without_legal_form

from .doubts import doubts_of
from .errors import ChangedError
from .folder import outbox
from .masking import Masking
from .outputs import MaskedFile
from .prepared import Prepared, prepare
from .records import MASKED, Counters, FileOutcome, FileResult, Task
from .storage import mappings, naming
from .storage.files import stamp
from .storage.journal import Journal
from .storage.keeping import copy_digest, would_mislead
from .storage.numbers import highest

# A worker lives for one run, so it may remember what the options' files said.
_prepared_for = lru_cache(1)(prepare)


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


def read_bytes(data: bytes, name: str, reading: Reading, keep_format: bool = False) -> ReadFile:
    extraction, format_ = extract(data, name, reading), detect(data, name)
    kept = data if keep_format and format_ in COPY_KINDS else b""
    return ReadFile(extraction, digest=hashlib.sha256(data).hexdigest(), format=format_, data=kept)


def read(source: Path, prepared: Prepared) -> ReadFile:
    started, before = time.perf_counter(), stamp(source)
    if not before:
        raise ChangedError("it is gone", code="input-gone")
    try:
        data = read_file(source, prepared.reading)
        read_input = read_bytes(data, source.name, prepared.reading, prepared.options.keep_format)
    finally:
        # Half a file is likely to look damaged, and that is not its fault.
        if stamp(source) != before:
            raise ChangedError("it changed while it was read", code="input-changed")
    return replace(read_input, stamp=before, seconds=time.perf_counter() - started)


def _note_input(task: Task, read_input: ReadFile, mapping: Mapping) -> str:
    """Gives the input's id, which it keeps for as long as the mapping lives."""
    file_id = mappings.input_id(task, read_input.stamp, mapping)
    if task.mapping:
        mapping.inputs[file_id] = mappings.input_name(task.source, task.mapping)
    return file_id


def _misleading_mapping(task: Task, masked: Masked, masking: Masking) -> Path | None:
    """The file's own mapping from before its labels came from elsewhere, if the two disagree."""
    if task.is_printed or task.output != naming.masked_beside(task.source):
        return None
    own = naming.mapping_beside(task.source)
    if not own.exists() or (task.mapping and task.mapping.exists() and own.samefile(task.mapping)):
        return None
    return own if would_mislead(own, masking.prepared.mapping_key, masked.text, masking.mapping) else None


def _dictionary_hits(masked: Masked, organisations: tuple[str, ...]) -> frozenset[int]:
    matched = {finding.value for finding in masked.findings if finding.rule == DICTIONARY_RULE}
    if not matched:
        return frozenset()
    return frozenset(index for index, name in enumerate(organisations) if without_legal_form(name) in matched)


def mask_in_memory(task: Task, read_input: ReadFile, masking: Masking) -> MaskedFile:
    """Masks, and writes nothing."""
    started, text = time.perf_counter(), read_input.extraction.text
    outcome = masking.mask(text, read_input.recognized)
    masked, choice = outcome.masked, outcome.choice
    file_id = _note_input(task, read_input, masking.mapping) if read_input.stamp else ""
    output = task.output
    if task.outbox_names:
        output = outbox.masked_path(task, masking, file_id)
    contents = {output: masked.text.encode("utf-8", "replace")}
    copy_notices: tuple[Notice, ...] = ()
    if read_input.data:
        from .copies import make_copy

        copy = make_copy(read_input.data, task.source.name, read_input.extraction, masked, masking)
        contents[naming.copy_path(output, copy.suffix)], copy_notices = copy.content, copy.notices
        masking.mapping.copies.add(copy_digest(copy.content))
    result = FileResult(
        task.source,
        MASKED,
        preset=choice.preset,
        preset_reason=choice.reason,
        counts=dict(Counter(finding.type for finding in masked.findings)),
        unread=read_input.extraction.unread,
        ocr=read_input.extraction.ocr,
        outputs=tuple(contents),
        mapping=task.mapping,
        seconds=read_input.seconds + time.perf_counter() - started,
        doubts=doubts_of(masked),
        id=file_id,
        copy_notices=copy_notices,
    )
    hits = _dictionary_hits(masked, choice.settings.organisations)
    file_outcome = FileOutcome(
        result, read_input.stamp, read_input.digest, dict(masking.mapping.counters), hits
    )
    journal, misleading = Journal(masking.prepared), _misleading_mapping(task, masked, masking)
    return MaskedFile(
        task, file_outcome, masked, contents, choice.settings, journal, masking.mapping.copies, misleading
    )


def open_masking(path: Path | None, counters: Counters, prepared: Prepared) -> Masking:
    """Continues the mapping at `path`, if there is one. New labels get numbers above `counters`."""
    mapping = mappings.load(path, prepared.mapping_key) if path and path.exists() else Mapping()
    mapping.counters = highest(mapping.counters, counters)
    return Masking(prepared, mapping)


def mask_and_save(task: Task, read_input: ReadFile, prepared: Prepared) -> MaskedFile:
    """All but writing the outputs."""
    before = task.mapping and stamp(task.mapping)
    masking = open_masking(task.mapping, task.counters, prepared)
    masked_file, mapping = mask_in_memory(task, read_input, masking), masking.mapping
    del masking  # in a long register its indexes take more memory than saving the mapping needs
    if task.mapping:
        if stamp(task.mapping) != before:
            raise ChangedError("another process wrote its mapping meanwhile", code="mapping-changed")
        if not task.mapping.parent.is_dir():
            task.mapping.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        mappings.save(task.mapping, mapping, prepared.mapping_key)
    return masked_file


def mask_and_write(task: Task) -> FileOutcome:
    """What a worker does with a file that has a mapping of its own."""
    prepared = _prepared_for(task.options)
    return mask_and_save(task, read(task.source, prepared), prepared).write()


def read_and_recognize(task: Task) -> ReadFile:
    """What a worker does with a file that shares its mapping: all that needs no labels."""
    started, prepared = time.perf_counter(), _prepared_for(task.options)
    read_input = read(task.source, prepared)
    settings, _, _ = prepared.settings_for(read_input.extraction.text)
    recognized = recognize(read_input.extraction.text, settings)
    return replace(read_input, recognized=recognized, seconds=time.perf_counter() - started)
