"""A run over files and folders: incremental, parallel, and safe to kill."""

import tempfile
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from pii_ingest.extract.messages import Notice
from pii_ingest.extract.records import SCRATCH_PREFIX
from pii_ingest.mask.errors import MappingError, SettingsError

from ..errors import JobError, retold
from ..options import Options, RunOptions, StrPath
from ..prepared import check_positive, files_named_in, for_workers, prepare
from ..records import (
    FAILED,
    MASKED,
    OWN_FILE,
    PLANNED,
    SKIPPED,
    UNCHANGED,
    FileOutcome,
    FileResult,
    RunResult,
    Task,
    failure,
)
from ..storage import mappings
from ..storage.files import clear_leftovers, make_writable_folder, stamp
from ..storage.journal import FILE, OUTBOX, Journal
from ..storage.locks import folder_lock
from ..version import VERSION
from .history import FileHistory
from .inbox import Inbox, existing
from .ledger import Ledger, State
from .plan import OutputPlaces, plan, with_lasting_mappings
from .skipped import code_of, newly_skipped, skipped_as_own
from .stale import StaleOutputs, stale_stays

# Hears how many files are done, and how many need work.
Progress = Callable[[int, int], None]
_SCRATCH = f"{SCRATCH_PREFIX}*"


class Run:
    """Making one checks the options, and touches nothing."""

    def __init__(self, paths: Sequence[StrPath], options: Options, run_options: RunOptions) -> None:
        self._prepared, self._options, self._run_options = prepare(options), for_workers(options), run_options
        self._roots, self._places = existing(paths), OutputPlaces.of(run_options)
        self._check()
        self._settings = self._prepared.fingerprint(VERSION, self._places)
        self._journal = Journal(self._prepared)
        self._ledgers: dict[Path, Ledger] = {}  # by folder
        self._results: list[FileResult] = []
        self._dictionary_hits: set[int] = set()

    def _check(self) -> None:
        check_positive(self._run_options, "jobs", "timeout", "worker_memory_mb")
        self._places.check(self._roots, self._options)
        shared = self._places.mapping
        if shared and self._run_options.scheduler:
            raise SettingsError(
                "RunOptions.mapping is for one machine; on a cluster, Options.label_key gives one "
                "label everywhere",
                code="cluster-mapping",
            )

    def _check_shared_mapping(self) -> None:
        """Only when there is work: a large one takes seconds to read, and one that changed makes work."""
        if (shared := self._places.mapping) and shared.exists():
            try:
                mappings.load(shared, self._prepared.mapping_key)
            except MappingError as error:
                raise retold(error, SettingsError) from None

    def go(self, progress: Progress | None = None, report: Path | None = None) -> RunResult:
        """`report` is where the caller will write one, so that it is not taken for a document."""
        places, run_options = self._places, self._run_options
        ours = (
            places.out,
            places.mapping_dir,
            places.mapping,
            report,
            *files_named_in(self._options).values(),
        )
        inbox = Inbox(run_options.include, run_options.exclude, {path for path in ours if path})
        with ExitStack() as stack:
            if not run_options.dry_run:
                self._journal.check(places.mapping)
                self._hold_folders(stack)
            self._ledgers = ledgers = {
                folder: stack.enter_context(closing(Ledger(folder, read_only=run_options.dry_run)))
                for folder in set(map(places.ledger_folder, self._roots))
            }
            due: dict[Path, tuple[Task, Ledger]] = {}
            for folder, tasks in plan(self._roots, inbox, self._options, places).items():
                due |= {task.source: (task, ledgers[folder]) for task in self._due(tasks, ledgers[folder])}
            if due:
                self._check_shared_mapping()
            if run_options.dry_run:
                self._results += [FileResult(source, PLANNED) for source in due]
            else:
                clear_leftovers(inbox.hidden)
                self._tidy(places.folders_to_hold(self._roots))
                if due:
                    # A worker that is stopped or dies may leave a temporary file.
                    stack.callback(self._tidy, {source.parent for source in due})
                    self._mask(due, progress)
            files = sorted(self._results + inbox.not_taken, key=lambda result: str(result.path))
            skipped = newly_skipped(
                files, {root: ledgers[places.ledger_folder(root)] for root in self._roots}
            )
        dictionary = self._prepared.default_settings.organisations
        return RunResult(tuple(files), len(self._dictionary_hits), len(dictionary), skipped)

    def _hold_folders(self, stack: ExitStack) -> None:
        if self._places.out:
            make_writable_folder(self._places.out)
        for folder in self._places.folders_to_hold(self._roots):
            try:
                make_writable_folder(folder, secret=True)
            except SettingsError as error:
                raise SettingsError(
                    "{cause}; RunOptions.out and RunOptions.mapping_dir choose where to write",
                    code="unwritable-beside",
                    cause=error,
                ) from None
            stack.enter_context(folder_lock(folder))

    def _due(self, tasks: list[Task], ledger: Ledger) -> list[Task]:
        """Those that need work. The others get their result here."""
        if self._places.mapping:
            ledger.check_shared(self._places.mapping)
        if self._places.mapping_dir:
            tasks = with_lasting_mappings(tasks, ledger, self._places.mapping_dir)
        due = []
        for task in tasks:
            if ledger.was_skipped(task.source, OWN_FILE):
                self._results.append(skipped_as_own(task.source))
                continue
            try:
                state = State.DUE if self._run_options.force else ledger.state_of(task, self._settings)
            except OSError:
                state = State.DUE  # the worker will say what is wrong
            if state is State.DUE:
                due.append(task)
            elif state is State.PURGED:
                cause = Notice("its mapping was purged; RunOptions.force masks it again", code="purged")
                self._results.append(FileResult(task.source, SKIPPED, cause))
            else:
                outputs, doubts = ledger.outputs_of(task.source), ledger.doubts_of(task.source)
                self._results.append(
                    FileResult(task.source, UNCHANGED, outputs=outputs, mapping=task.mapping, doubts=doubts)
                )
        return due

    def _tidy(self, folders: Iterable[Path]) -> None:
        for folder in (Path(tempfile.gettempdir()), *folders):
            clear_leftovers(list(folder.glob(_SCRATCH)))
        for tree in filter(None, (self._places.out, self._places.mapping_dir)):
            clear_leftovers(list(tree.rglob(_SCRATCH)))

    def _mask(self, due: dict[Path, tuple[Task, Ledger]], progress: Progress | None) -> None:
        stale = StaleOutputs(self._places.out, self._prepared.mapping_key)
        history = FileHistory(stale, self._prepared.label_types)
        tasks = {}
        for source, (task, ledger) in due.items():
            try:
                tasks[source] = history.added_to(task, ledger)
            except OSError as error:
                self._results.append(failure(task, error).result)
        if progress:
            progress(0, len(tasks))
        with closing(self._execute(list(tasks.values()))) as finished:
            for count, outcome in enumerate(finished, 1):
                source = outcome.result.path
                self._results.append(self._settle(outcome, tasks[source], due[source][1], stale))
                if progress:
                    progress(count, len(tasks))

    def _execute(self, tasks: list[Task]) -> Generator[FileOutcome, None, None]:
        """A run with nothing to do never gets here, and loads none of this."""
        from ..workers.calls import mask_and_write
        from ..workers.pool import Pool, default_jobs

        run_options = self._run_options
        if run_options.scheduler:
            from ..workers.cluster import on_cluster

            yield from on_cluster(
                tasks, run_options.scheduler, run_options.timeout, run_options.worker_memory_mb
            )
            return
        with closing(
            Pool(run_options.jobs or default_jobs(), run_options.timeout, run_options.worker_memory_mb)
        ) as pool:
            if shared := self._places.mapping:
                from .one_mapping import under_one_mapping

                ledger = self._ledgers[shared.parent]
                yield from under_one_mapping(tasks, shared, self._prepared, pool, ledger)
                return
            for task, future in pool.each(mask_and_write, tasks):
                try:
                    yield future.result()
                except JobError as error:
                    yield failure(task, error)

    def _settle(self, outcome: FileOutcome, task: Task, ledger: Ledger, stale: StaleOutputs) -> FileResult:
        result = outcome.result
        try:
            if result.status == FAILED:
                result = self._refuse(task, result)
            if result.status in (MASKED, FAILED):
                edited = stale.remove(task, result, ledger.outputs_of(task.source))
                result = replace(result, edited_copies=result.edited_copies + edited)
            if result.status == MASKED:
                ledger.record(outcome, self._settings)
        except OSError as error:
            if result.status == FAILED:
                return replace(result, cause=stale_stays(result.cause, error))
            return failure(task, error).result
        self._dictionary_hits |= outcome.dictionary_hits
        return result

    def _refuse(self, task: Task, result: FileResult) -> FileResult:
        """Finds a failed file's id, where its stale outputs or the journal need it."""
        if not (self._places.out or self._options.journal):
            return result
        mapping = mappings.load_if_readable(task.mapping, self._prepared.mapping_key)
        file_id = mappings.input_id(task, stamp(task.source), mapping)
        self._journal.refused(code_of(result), OUTBOX if self._places.out else FILE, input_id=file_id)
        return replace(result, id=file_id)
