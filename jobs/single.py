"""One file at a time, in this process."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from pii_ingest.extract import ExtractError
from pii_ingest.mask.errors import AuditError, LeakError, SettingsError

from .folder.ledger import LedgersAbove
from .one_file import MaskedFile, ReadFile, mask_and_save
from .prepared import Prepared
from .records import Task
from .storage import naming
from .storage.files import make_writable_folder, sync_folder
from .storage.locks import turn
from .storage.targets import check_takes_text, checked_target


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


def mask_one(task: Task, draft: ReadFile, prepared: Prepared, shared: bool) -> MaskedFile:
    """Saves the mapping; the caller writes or prints the outputs. A `shared` mapping is waited for."""
    with turn(task.mapping) if shared and task.mapping else nullcontext():
        finished = mask_and_save(task, draft, prepared)
    if task.mapping:
        sync_folder(task.mapping.parent)  # the text may be sent at once
    return finished
