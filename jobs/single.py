"""One file or one answer at a time, in this process."""

from contextlib import nullcontext
from pathlib import Path

from pii_ingest.extract import detect, extract
from pii_ingest.jobs import mappings, naming
from pii_ingest.jobs.ledger import Purges
from pii_ingest.jobs.one_file import Draft, Finished, mask_and_save
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.jobs.records import Task
from pii_ingest.mask.errors import SettingsError
from pii_ingest.mask.mapping import Mapping
from pii_ingest.mask.restore import Restored, restore


def task_for(source: Path, prepared: Prepared, output: Path | None, mapping: Path | None) -> Task:
    options, source = prepared.options, source.absolute()
    if options.irreversible and mapping:
        raise SettingsError("--irreversible makes no mapping, so it takes no --mapping")
    stem = naming.stem_of(source.name)
    mapping = None if options.irreversible else (mapping or source.with_name(stem + naming.MAPPING)).resolve()
    output = output or source.with_name(stem + naming.MASKED)
    copies = [naming.copy_path(output, format_).resolve() for format_ in naming.COPIES if options.keep_format]
    if len({source.resolve(), output.resolve(), mapping}) < 3 or source.resolve() in copies:
        raise SettingsError("the input, the output and the mapping must be three different files")
    return Task(source, options, mapping, output, counters=Purges().counters(mapping))


def mask_one(task: Task, draft: Draft, prepared: Prepared, shared: bool) -> Finished:
    """Saves the mapping; the caller writes or prints the outputs. A `shared` mapping is waited for."""
    if shared and task.mapping:
        task.mapping.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with mappings.turn(task.mapping) if shared and task.mapping else nullcontext():
        return mask_and_save(task, draft, prepared)


def _mapping_for(text: str, source: Path, where: Path | None, key: bytes | None, file_id: str) -> Mapping:
    where = where or naming.mapping_beside(source)
    if where is None:
        raise SettingsError("name the mapping, or a folder of mappings, with --mapping")
    if where.is_dir():
        return mappings.load_for(text, where, key, file_id or naming.id_in(source.name))
    return mappings.load(where, key)


def unmask_one(
    data: bytes,
    source: Path,
    output: Path | None,
    mapping: Path | None,
    prepared: Prepared,
    inflect: bool,
    file_id: str = "",
) -> tuple[Restored, bytes]:
    """The restored text, and the content for `output`: a DOCX or XLSX stays one unless `output` is named as text."""
    format_ = detect(data, "") if data else "text"
    if output and mapping and output.resolve() == mapping.resolve():
        raise SettingsError("the output would overwrite the mapping")
    if output and format_ in naming.COPIES and output.suffix.lower() not in (".md", ".txt"):
        from pii_ingest.extract.ooxml.editable import Editable
        from pii_ingest.jobs.copies import restored_copy

        document = Editable(data, prepared.reading)
        content, restored = restored_copy(
            document, _mapping_for(document.text, source, mapping, prepared.mapping_key, file_id), inflect
        )
        return restored, content
    text = extract(data, "", prepared.reading).text if data else ""
    restored = restore(text, _mapping_for(text, source, mapping, prepared.mapping_key, file_id), inflect)
    return restored, restored.text.encode("utf-8", "replace")
