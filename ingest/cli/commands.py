"""One function a command, each giving its exit code. Heavy modules are imported where they are needed."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from pii_ingest import presets as preset_files
from pii_ingest.extract import ExtractError, Extraction, read_file
from pii_ingest.extract import extract as extract_bytes
from pii_ingest.extract.records import MEGABYTE
from pii_ingest.jobs.errors import JobError, retold
from pii_ingest.jobs.options import Options, RunOptions
from pii_ingest.jobs.prepared import Prepared, prepare
from pii_ingest.jobs.records import FAILED, PLANNED, SKIPPED, RunResult
from pii_ingest.jobs.storage.files import make_writable_folder, sync_folder, write_whole
from pii_ingest.jobs.storage.targets import checked_target
from pii_ingest.mask.errors import AuditError, LeakError, MappingError, SettingsError

from ..wording import for_terminal
from . import summary
from .console import emit, emit_paths, say, shown

if TYPE_CHECKING:
    from pii_ingest.jobs.one_file import Draft
    from pii_ingest.mask.masker import Masked

T = TypeVar("T", Options, RunOptions)
STANDARD = "-"
_KEY_BYTES = 32


def _options(kind: type[T], arguments: Namespace) -> T:
    names = [field.name for field in fields(kind) if field.name in arguments]
    return kind(**{name: getattr(arguments, name) for name in names})


def _path(name: str | None) -> Path | None:
    return None if name is None or name == STANDARD else Path(name)


def _title(name: str) -> str:
    return "standard input" if name == STANDARD else name


@contextmanager
def _about(name: str) -> Iterator[None]:
    """Checks that an input exists, and puts its name before the cause of a failure."""
    path = _path(name)
    if path and not path.exists():
        raise SettingsError("{name}: no such file", code="no-such-file", name=name)
    if path and not path.is_file():
        raise SettingsError(
            "{name}: not a file; `run` takes a folder, and - reads a pipe", code="not-a-file", name=name
        )
    try:
        yield
    except MappingError as error:
        raise retold(error, SettingsError) from None
    except (ExtractError, LeakError, AuditError, JobError) as error:
        raise JobError("{name}: {cause}", code="in-file", name=_title(name), cause=error) from None


def _data(name: str, prepared: Prepared) -> bytes:
    if name == STANDARD:
        return sys.stdin.buffer.read(prepared.reading.limits.file_mb * MEGABYTE + 1)
    return read_file(Path(name), prepared.reading)


def _text(name: str, prepared: Prepared) -> str:
    with _about(name):
        extraction = extract_bytes(_data(name, prepared), name, prepared.reading)
    for note in summary.reading_notes(extraction.unread, extraction.ocr):
        say(f"{_title(name)}: {note}")
    return extraction.text


def _report_path(arguments: Namespace, options: Options) -> Path | None:
    if not (report := _path(arguments.report)):
        return None
    report = checked_target(report, options, _path(arguments.mapping), *map(Path, arguments.paths))
    if arguments.out and report.is_relative_to(Path(arguments.out).resolve()):
        raise SettingsError(
            "a report names the inputs, so it must lie outside --out", code="report-in-outbox"
        )
    make_writable_folder(report.parent)
    return report


def run(arguments: Namespace) -> int:
    from pii_ingest.jobs.folder.run import Run

    options, how = _options(Options, arguments), _options(RunOptions, arguments)
    job, report = Run(arguments.paths, options, how), _report_path(arguments, options)
    with closing(summary.Progress()) as progress:
        result = job.go(None if arguments.quiet else progress, report)
    if not arguments.quiet:
        summary.tell_details(result, options)
    summary.tell_failures(result.failed)
    if arguments.report == STANDARD:
        emit(summary.report_of(result))
    else:
        emit_paths(file.path for file in result.files if file.status == PLANNED)
    if not arguments.quiet:
        summary.tell_totals(result, how.dry_run)
    if report:
        write_whole(report, summary.report_of(result).encode(), secret=True)
    return 1 if result.failed else 0


def _draft(name: str, prepared: Prepared) -> "Draft":
    from pii_ingest.jobs import one_file

    if name != STANDARD:
        return one_file.read(Path(name), prepared)
    if data := _data(name, prepared):
        return one_file.draft_of(data, name, prepared.reading, prepared.options.keep_format)
    return one_file.Draft(Extraction(""))


def _explain(text: str, masked: "Masked") -> None:
    line, position = 1, 0
    for finding, label in zip(masked.findings, masked.replacements, strict=True):
        line += text.count("\n", position, finding.start)
        position = finding.start
        say(f"line {line}: {finding.type} by {finding.rule}: {label.text}")


def mask(arguments: Namespace) -> int:
    from pii_ingest.jobs import single

    prepared, name = prepare(_options(Options, arguments)), arguments.file
    options, output, shared = prepared.options, _path(arguments.output), _path(arguments.mapping)
    is_beside = name != STANDARD and not arguments.output
    is_printed = not is_beside and not output
    if name == STANDARD and not shared and not options.irreversible:
        raise SettingsError(
            "standard input needs --mapping FILE, or --irreversible", code="stdin-needs-mapping"
        )
    if is_printed and options.keep_format:
        raise SettingsError(
            "--keep-format writes files, so it needs a file and not standard output", code="copy-needs-file"
        )
    is_new = shared and not shared.exists()
    with _about(name):
        task = single.task_for(Path(name), prepared, output, shared, is_printed)
        with single.removing_stale(task) if is_beside else nullcontext():
            draft = _draft(name, prepared)
            finished = single.mask_one(task, draft, prepared, shared=bool(shared))
    if is_new:
        say(f"created the mapping {shared}")
    if is_printed:
        emit(finished.masked.text)
    else:
        finished.write()
    if arguments.explain:
        _explain(draft.extraction.text, finished.masked)
    result, dictionary = finished.done.result, prepared.default_settings.organisations
    summary.tell_details(RunResult((result,), len(finished.done.dictionary_hits), len(dictionary)), options)
    if not is_printed:
        say(f"wrote {', '.join(map(shown, result.outputs))}; hidden: {summary.counts_line((result,))}")
    return 0


def unmask(arguments: Namespace) -> int:
    from pii_ingest.jobs.single import unmask_one

    prepared, name = prepare(_options(Options, arguments)), arguments.file
    output, mapping = _path(arguments.output), Path(arguments.mapping)
    with _about(name):
        if output:
            output = checked_target(output, prepared.options, _path(name), mapping)
            make_writable_folder(output.parent)
        data = _data(name, prepared)
        restored, content = unmask_one(
            data, Path(name), output, mapping, prepared, arguments.inflect, arguments.id
        )
    if output:
        write_whole(output, content, secret=True)
    else:
        emit(restored.text)
    summary.tell_unknown_labels(restored.unknown)
    return 1 if restored.unknown and arguments.strict else 0


def extract(arguments: Namespace) -> int:
    emit(_text(arguments.file, prepare(_options(Options, arguments))))
    return 0


def _show_preset(name: str, in_full: bool) -> None:
    if name == preset_files.AUTO:
        emit("auto: resume or accounting by each file's content, and all when unsure\n")
        return
    preset = preset_files.load(name)
    emit(f"{preset.name}: {preset.description}\n  types: {', '.join(preset.settings.types)}\n")
    if not in_full:
        return
    emit(f"  bare_organisations: {json.dumps(preset.settings.bare_organisations)}\n")
    # Only how many: a user's own lists may be personal.
    for key in ("always_mask", "never_mask", "mask_columns", "keep_columns", "patterns"):
        if entries := getattr(preset.settings, key):
            emit(f"  {key}: {len(entries)}\n")


def presets(arguments: Namespace) -> int:
    if arguments.name:
        _show_preset(arguments.name, in_full=True)
    else:
        for name in (*preset_files.BUILT_IN, preset_files.AUTO):
            _show_preset(name, in_full=False)
    return 0


def check(arguments: Namespace) -> int:
    prepared = prepare(_options(Options, arguments))
    leaks = prepared.case_list.leaks(_text(arguments.file, prepared))
    emit("".join(f"list line {leak.list_line} is in text line {leak.text_line}\n" for leak in leaks))
    say(f"{len({leak.list_line for leak in leaks})} of {len(prepared.case_entries)} identifiers found")
    return 3 if leaks else 0


def purge(arguments: Namespace) -> int:
    from pii_ingest.jobs.folder.purge import Purge

    if arguments.older_than is None and not arguments.orphans:
        raise SettingsError(
            "say which mappings: --older-than 30d, --orphans, or both", code="purge-needs-choice"
        )
    key = prepare(_options(Options, arguments)).mapping_key
    purged, failed = 0, False
    for file in Purge(arguments.older_than, arguments.orphans, arguments.dry_run, key).go(arguments.paths):
        if file.status in (FAILED, SKIPPED):
            say(f"{shown(file.path)}: kept: {for_terminal(file.cause)}")
            failed |= file.status == FAILED
            continue
        purged += 1
        if not arguments.quiet:
            emit_paths([file.path])
    if not arguments.quiet:
        say(f"{purged} would be purged" if arguments.dry_run else f"{purged} purged")
    return 1 if failed else 0


def keygen(arguments: Namespace) -> int:
    path = Path(arguments.file)
    if path.exists() or path.is_symlink():
        raise SettingsError("{path} exists, and a key is never replaced", code="key-exists", path=path)
    make_writable_folder(path.parent, secret=True)
    write_whole(path, f"{os.urandom(_KEY_BYTES).hex()}\n".encode(), secret=True)
    sync_folder(path.parent)
    say(f"wrote {path}; keep a copy, since what it encrypts is lost without it")
    return 0


def ask(arguments: Namespace) -> int:
    from ..gateway import ask as asking
    from ..gateway.upstream import Upstream

    prepared, upstream = prepare(_options(Options, arguments)), Upstream(arguments.upstream)
    documents = [_text(name, prepared) for name in arguments.files]
    request = asking.masked_request(documents, arguments.question, arguments.model, prepared)
    if arguments.dry_run:
        emit(request.content.decode() + "\n")
        return 0
    answer = asking.answer(request, upstream, os.environ.get(arguments.key_env))
    emit(answer.text + "\n")
    summary.tell_unknown_labels(answer.unknown)
    return 0


def serve(arguments: Namespace) -> int:
    from ..service.server import serve as run_server

    run_server(
        prepare(_options(Options, arguments)),
        arguments.host,
        arguments.port,
        arguments.allow_host,
        arguments.upstream,
        arguments.max_body_mb,
        say,
    )
    return 0
