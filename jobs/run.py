"""A run over files and folders: incremental, parallel, and safe to kill."""

import tempfile
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path

from pii_ingest.extract.records import SCRATCH_PREFIX
from pii_ingest.jobs import mappings, naming
from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.files import clear_leftovers
from pii_ingest.jobs.inbox import Inbox
from pii_ingest.jobs.ledger import Ledger, Purges, holding
from pii_ingest.jobs.options import Options, RunOptions, StrPath
from pii_ingest.jobs.plan import Places, plan
from pii_ingest.jobs.pool import Pool, default_jobs
from pii_ingest.jobs.prepared import Prepared, prepare, with_absolute_paths
from pii_ingest.jobs.records import (
    FAILED,
    MASKED,
    PLANNED,
    UNCHANGED,
    Done,
    FileResult,
    RunResult,
    Task,
    failure,
)
from pii_ingest.jobs.version import VERSION
from pii_ingest.mask.errors import MappingError, SettingsError


def existing(paths: Sequence[StrPath]) -> list[Path]:
    for path in paths:
        if not Path(path).exists():
            raise SettingsError(f"{path}: no such file or folder")
    return list(dict.fromkeys(Path(path).resolve() for path in paths))


def _execute(
    tasks: list[Task], prepared: Prepared, how: RunOptions, shared: Path | None
) -> Generator[Done, None, None]:
    if how.scheduler:
        from pii_ingest.jobs.cluster import on_cluster

        yield from on_cluster(tasks, how.scheduler, how.timeout, how.worker_memory_mb)
        return
    with closing(Pool(how.jobs or default_jobs(), how.timeout, how.worker_memory_mb)) as pool:
        if shared:
            from pii_ingest.jobs.together import under_one_mapping

            yield from under_one_mapping(tasks, shared, prepared, pool)
            return
        for task, result in pool.each("do_whole", tasks):
            try:
                yield result()
            except JobError as error:
                yield failure(task, error)


def _remove_stale(task: Task, result: FileResult, ledger: Ledger) -> None:
    """A masked text must not outlive the version of the input that it was made from."""
    beside = (
        []
        if task.outbox_names
        else [
            task.output,
            *(
                naming.copy_path(task.output, f)
                for f in naming.COPIES
                if task.source.suffix.lower() == f".{f}"
            ),
        ]
    )
    # Outputs of a run with other places are that run's to keep.
    earlier = [
        path
        for path in ledger.outputs_of(task.source)
        if (path.is_relative_to(task.output) if task.outbox_names else path.parent == task.output.parent)
    ]
    for path in {*beside, *earlier} - {*result.outputs}:
        with suppress(FileNotFoundError):
            path.unlink()


def _is_current(task: Task, ledger: Ledger, settings: str) -> bool:
    try:
        return ledger.is_current(task.source, settings)
    except OSError:
        return False  # the worker will say what is wrong


def _check(how: RunOptions, places: Places, prepared: Prepared) -> None:
    if (how.jobs is not None and how.jobs < 1) or how.timeout <= 0 or how.worker_memory_mb < 0:
        raise SettingsError("--jobs, --timeout and --worker-memory-mb must be above zero")
    if how.scheduler and places.mapping:
        raise SettingsError(
            "--mapping is for one machine; on a cluster, --label-key gives one label everywhere"
        )
    if places.mapping and places.mapping.exists():
        try:
            mappings.load(places.mapping, prepared.mapping_key)
        except MappingError as error:
            raise SettingsError(str(error)) from None


def _tidy(inbox: Inbox, places: Places, ledger_folders: list[Path]) -> None:
    scratch = f"{SCRATCH_PREFIX}*"
    clear_leftovers(inbox.hidden)
    for folder in (Path(tempfile.gettempdir()), *ledger_folders):
        clear_leftovers(folder.glob(scratch))
    for tree in filter(None, (places.out, places.mapping_dir)):
        clear_leftovers(list(tree.rglob(scratch)))


def run(
    paths: Sequence[StrPath],
    options: Options,
    how: RunOptions,
    progress: Callable[[FileResult, int], None] | None = None,
) -> RunResult:
    """`progress` hears of each file that needed work, and how many do."""
    prepared, options, roots = prepare(options), with_absolute_paths(options), existing(paths)
    places = Places(
        *(Path(path).resolve() if path else None for path in (how.out, how.mapping_dir, how.mapping))
    )
    places.check(roots, options)
    _check(how, places, prepared)
    settings = prepared.fingerprint(VERSION, places)
    lists = (options.org_dict, options.case, options.password_file, options.label_key, options.mapping_key)
    inbox = Inbox(
        how.include,
        how.exclude,
        {Path(path).resolve() for path in (places.out, places.mapping_dir, *lists) if path} - set(roots),
    )
    with ExitStack() as stack:
        folders = sorted({places.ledger_folder(root) for root in roots})
        for folder in folders if not how.dry_run else ():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(holding(folder))
        results, todo = [], {}
        for folder, tasks in plan(roots, inbox, options, places).items():
            ledger = stack.enter_context(closing(Ledger(folder, how.dry_run)))
            for task in tasks:
                if not how.force and _is_current(task, ledger, settings):
                    results.append(
                        FileResult(
                            task.source,
                            UNCHANGED,
                            outputs=tuple(ledger.outputs_of(task.source)),
                            mapping=task.mapping,
                        )
                    )
                else:
                    todo[task.source] = (task, ledger)
            ledger.start([task.source for task in tasks if task.source in todo], places.mapping)
        matched: set[int] = set()
        if how.dry_run:
            results += [FileResult(source, PLANNED) for source in todo]
        else:
            _tidy(inbox, places, folders)
            purges = Purges()
            tasks = [replace(task, counters=purges.counters(task.mapping)) for task, _ in todo.values()]
            for done in (
                stack.enter_context(closing(_execute(tasks, prepared, how, places.mapping))) if tasks else ()
            ):
                results.append(_settle(done, *todo[done.result.path], settings))
                matched |= done.dictionary_hits
                if progress:
                    progress(results[-1], len(tasks))
    files = tuple(sorted(results + inbox.not_taken, key=lambda result: str(result.path)))
    return RunResult(files, len(matched), len(next(iter(prepared.presets.values())).organisations))


def _settle(done: Done, task: Task, ledger: Ledger, settings: str) -> FileResult:
    result = done.result
    try:
        if result.status in (MASKED, FAILED):
            _remove_stale(task, result, ledger)
    except OSError as error:
        return result if result.status == FAILED else failure(task, error).result
    if result.status == MASKED:
        ledger.record(done, settings)
    return result
