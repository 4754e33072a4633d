"""One file at a time, in this process."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path

from pii_ingest.extract import ExtractError
from pii_ingest.extract.rewrite import COPY_SUFFIXES
from pii_ingest.mask.errors import AuditError, LeakError, SettingsError

from .errors import describe
from .folder.ledger import Ledger
from .folder.ledgers_above import LedgersAbove
from .folder.stale import remove_outputs, stale_stays
from .one_file import ReadFile, mask_and_save
from .outputs import MaskedFile, destination_of
from .prepared import Prepared
from .records import Counters, Task
from .storage import mappings, naming
from .storage.files import make_writable_folder, stamp, sync_folder
from .storage.journal import Journal
from .storage.locks import file_lock
from .storage.numbers import highest, numbers_in
from .storage.paths import is_same
from .storage.targets import check_takes_text, checked_target


def _numbers_given(mapping: Path, task: Task, prepared: Prepared) -> Counters:
    """By its mapping, and by any other that made the masked text beside the file."""
    beside, own = naming.masked_beside(task.source), naming.mapping_beside(task.source)
    above = LedgersAbove(only=(mapping, own))
    if mapping != own and (task.is_printed or task.output != beside):
        return above.numbers_given(mapping)
    return highest(above.numbers_given(mapping, own), numbers_in([beside], prepared.label_types))


def task_for(
    source: Path, prepared: Prepared, output: Path | None, mapping: Path | None, is_printed: bool = False
) -> Task:
    """Checks, before any work, that the output and the mapping can be written and overwrite nothing else."""
    options, source = prepared.options, source.parent.resolve() / source.name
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
        mapping = (mapping or naming.mapping_beside(source)).resolve()
        if is_same(mapping, source):
            raise SettingsError("the input and the mapping must be different files", code="input-is-mapping")
        make_writable_folder(mapping.parent, secret=True)
    if output:
        check_takes_text(output)
        output = checked_target(output, options, source, mapping)
    else:
        output = naming.masked_beside(source)
    if options.keep_format:
        for suffix in COPY_SUFFIXES:
            checked_target(naming.copy_path(output, suffix), options, source, mapping, output)
    if not is_printed:
        make_writable_folder(output.parent)
    Journal(prepared).check(mapping)
    task = Task(source, options, mapping, output, is_printed=is_printed)
    return replace(task, counters=_numbers_given(mapping, task, prepared)) if mapping else task


@contextmanager
def settling_failure(task: Task, prepared: Prepared, is_beside: bool) -> Iterator[None]:
    """If the file fails, the journal says so. A stale masked text beside it goes, as in a run."""
    try:
        yield
    except Exception as error:
        if prepared.options.journal:
            mapping, now = mappings.load_if_readable(task.mapping, prepared.mapping_key), stamp(task.source)
            file_id = mappings.input_id(task, now, mapping) if now else ""
            Journal(prepared).refused(describe(error).code, destination_of(task), input_id=file_id)
        if is_beside and isinstance(error, AuditError | ExtractError | LeakError):
            try:
                remove_outputs(naming.outputs_beside(task.output, task.source), task, prepared.mapping_key)
            except OSError as unremoved:
                cause = stale_stays(describe(error), unremoved)
                raise type(error)(cause.template, code=cause.code, **cause.values) from None
        raise


def _record_numbers(mapping: Path, counters: Counters) -> None:
    """Outside the mapping, so that one put back from a backup does not give them again."""
    folder = next(iter(LedgersAbove(only=[mapping]).folders_that_know(mapping)), mapping.parent)
    with closing(Ledger(folder, only=[mapping])) as ledger:
        ledger.record_numbers(mapping, counters)


def mask_one(task: Task, read_input: ReadFile, prepared: Prepared, shared: bool) -> MaskedFile:
    """Saves the mapping; the caller writes or prints the outputs. A `shared` mapping is waited for."""
    with file_lock(task.mapping) if shared and task.mapping else nullcontext():
        masked_file = mask_and_save(task, read_input, prepared)
        if task.mapping:
            _record_numbers(task.mapping, masked_file.outcome.counters)
            sync_folder(task.mapping.parent)  # the text may be sent at once
    return masked_file
