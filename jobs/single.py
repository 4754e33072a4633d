"""One file or one answer at a time, in this process."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from pii_ingest.extract import ExtractError, detect, extract
from pii_ingest.mask.errors import AuditError, LeakError, SettingsError
from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.restore.text import Restored, restore

from .folder.ledger import LedgersAbove
from .one_file import Draft, Finished, mask_and_save
from .prepared import Prepared
from .records import Task
from .storage import mappings, naming
from .storage.files import make_writable_folder, sync_folder
from .storage.locks import turn
from .storage.targets import check_takes_text, checked_target

# Under this name an answer in HTML or CSV is restored as it stands, and not turned into Markdown.
_AS_TEXT = "answer.txt"


def task_for(
    source: Path, prepared: Prepared, output: Path | None, mapping: Path | None, is_printed: bool = False
) -> Task:
    """Checks, before any work, that the output and the mapping can be written and overwrite nothing else."""
    options, source = prepared.options, source.parent.resolve() / source.name
    stem = naming.stem_of(source.name)
    if source.name.lower().endswith(naming.MAPPING):
        raise SettingsError(
            "{name} is a mapping, which stays secret and is not a document to mask",
            code="mapping-as-input",
            name=source.name,
        )
    if options.irreversible and mapping:
        raise SettingsError(
            "Options.irreversible makes no mapping, so it takes none", code="irreversible-mapping"
        )
    if not options.irreversible:
        mapping = (mapping or source.with_name(stem + naming.MAPPING)).resolve()
        if mapping == source.resolve():
            raise SettingsError("the input and the mapping must be different files", code="input-is-mapping")
        make_writable_folder(mapping.parent, secret=True)
    if output:
        check_takes_text(output)
        output = checked_target(output, options, source, mapping)
    else:
        output = source.with_name(stem + naming.MASKED)
    if options.keep_format:
        for format_ in naming.COPIES:
            checked_target(naming.copy_path(output, format_), options, source, mapping, output)
    if not is_printed:
        make_writable_folder(output.parent)
    return Task(source, options, mapping, output, counters=LedgersAbove().counters_at_purge(mapping))


@contextmanager
def removing_stale(task: Task) -> Iterator[None]:
    """If the file fails, the masked text of its earlier version goes, as in a run."""
    try:
        yield
    except (AuditError, ExtractError, LeakError):
        for path in naming.outputs_beside(task.output, task.source):
            with suppress(OSError):
                path.unlink()
        raise


def mask_one(task: Task, draft: Draft, prepared: Prepared, shared: bool) -> Finished:
    """Saves the mapping; the caller writes or prints the outputs. A `shared` mapping is waited for."""
    with turn(task.mapping) if shared and task.mapping else nullcontext():
        finished = mask_and_save(task, draft, prepared)
    if task.mapping:
        sync_folder(task.mapping.parent)  # the text may be sent at once
    return finished


def _mapping_for(text: str, source: Path, where: Path, key: bytes | None, file_id: str | None) -> Mapping:
    if where.is_dir():
        return mappings.load_for(text, where, key, file_id or naming.id_in(source.name))
    return mappings.load(where, key)


def unmask_one(
    data: bytes,
    source: Path,
    output: Path | None,
    mapping: Path,
    prepared: Prepared,
    inflect: bool,
    file_id: str | None = None,
) -> tuple[Restored, bytes]:
    """The restored text, and the content for `output`: a DOCX or XLSX stays one unless named as text."""
    is_office_file = detect(data, _AS_TEXT) in naming.COPIES
    if is_office_file and output and output.suffix.lower() not in (".md", ".txt"):
        from pii_ingest.extract.rewrite.ooxml.editable import Editable

        from .copies import restored_copy

        document = Editable(data, prepared.reading)
        way_back = _mapping_for(document.text, source, mapping, prepared.mapping_key, file_id)
        content, restored = restored_copy(document, way_back, inflect)
        return restored, content
    if output:
        check_takes_text(output)
    text = extract(data, _AS_TEXT, prepared.reading).text if data else ""
    restored = restore(text, _mapping_for(text, source, mapping, prepared.mapping_key, file_id), inflect)
    return restored, restored.text.encode("utf-8", "replace")
