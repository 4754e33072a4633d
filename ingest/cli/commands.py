"""One function a command, each giving its exit code. Heavy modules are imported where they are needed."""

import json
import os
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TypeVar

from pii_ingest import presets as preset_files
from pii_ingest.cli import summary
from pii_ingest.cli.console import emit, say, shown
from pii_ingest.extract import ExtractError, Extraction, read_file
from pii_ingest.extract import extract as extract_bytes
from pii_ingest.extract.records import MEGABYTE
from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.files import write_whole
from pii_ingest.jobs.options import Options, RunOptions
from pii_ingest.jobs.prepared import Prepared, prepare
from pii_ingest.jobs.records import FAILED, PLANNED, SKIPPED, RunResult
from pii_ingest.mask.errors import AuditError, LeakError, MappingError, SettingsError

T = TypeVar("T", Options, RunOptions)
STANDARD = "-"


def _options(kind: type[T], arguments: Namespace) -> T:
    return kind(
        **{field.name: getattr(arguments, field.name) for field in fields(kind) if field.name in arguments}
    )


def _path(name: str | None) -> Path | None:
    return None if name in (None, STANDARD) else Path(str(name))


@contextmanager
def _about(name: str) -> Iterator[None]:
    """Checks that an input exists, and puts its name before the cause of a failure."""
    if name != STANDARD and not Path(name).is_file():
        raise SettingsError(f"{name}: {'a folder; use `run`' if Path(name).is_dir() else 'no such file'}")
    try:
        yield
    except MappingError as error:
        raise SettingsError(str(error)) from None
    except (ExtractError, LeakError, AuditError, JobError) as error:
        raise JobError(f"{'standard input' if name == STANDARD else name}: {error}") from None


def _data(name: str, prepared: Prepared) -> bytes:
    if name == STANDARD:
        return sys.stdin.buffer.read(prepared.reading.limits.file_mb * MEGABYTE + 1)
    return read_file(Path(name), prepared.reading)


def _text(name: str, prepared: Prepared) -> str:
    with _about(name):
        extraction = extract_bytes(_data(name, prepared), name, prepared.reading)
    for note in summary.reading_notes(extraction.unread, extraction.ocr):
        say(f"{name}: {note}")
    return extraction.text


def run(arguments: Namespace) -> int:
    from pii_ingest.jobs.run import run as run_paths

    options, report = _options(Options, arguments), _path(arguments.report)
    if report and not report.absolute().parent.is_dir():
        raise SettingsError(f"--report {report}: no such folder")
    if report and arguments.out and report.resolve().is_relative_to(Path(arguments.out).resolve()):
        raise SettingsError("a report names the inputs, so it must lie outside --out")
    with closing(summary.Progress()) as progress:
        result = run_paths(
            arguments.paths, options, _options(RunOptions, arguments), None if arguments.quiet else progress
        )
    emit("".join(f"{shown(file.path)}\n" for file in result.files if file.status == PLANNED))
    if not arguments.quiet:
        summary.tell_details(result, options)
    summary.tell_failures(result.failed)
    if not arguments.quiet:
        summary.tell_totals(result)
    if report:
        summary.write_report(report, result)
    return 1 if result.failed else 0


def mask(arguments: Namespace) -> int:
    from pii_ingest.jobs import one_file, single

    prepared, name = prepare(_options(Options, arguments)), arguments.file
    options = prepared.options
    printing = arguments.output == STANDARD or (name == STANDARD and not arguments.output)
    if name == STANDARD and not arguments.mapping and not options.irreversible:
        raise SettingsError("standard input needs --mapping FILE, or --irreversible")
    if printing and options.keep_format:
        raise SettingsError("--keep-format writes files, so it needs a file and not standard output")
    with _about(name):
        task = single.task_for(Path(name), prepared, _path(arguments.output), _path(arguments.mapping))
        is_new = arguments.mapping and task.mapping and not task.mapping.exists()
        if name == STANDARD:
            data = _data(name, prepared)
            draft = (
                one_file.draft_of(data, name, prepared.reading, options.keep_format)
                if data
                else one_file.Draft(Extraction(""))
            )
        else:
            draft = one_file.read(task.source, prepared)
        finished = single.mask_one(task, draft, prepared, shared=bool(arguments.mapping))
    if is_new:
        say(f"created the mapping {arguments.mapping}")
    result = finished.done.result
    if printing:
        emit(finished.masked.text)
    else:
        finished.write()
    line = position = 0
    for finding, label in (
        zip(finished.masked.findings, finished.masked.replacements, strict=True) if arguments.explain else ()
    ):
        line, position = line + draft.extraction.text.count("\n", position, finding.start), finding.start
        say(f"line {line + 1}: {finding.type} by {finding.rule}: {label.text}")
    size = len(next(iter(prepared.presets.values())).organisations)
    summary.tell_details(RunResult((result,), len(finished.done.dictionary_hits), size), options)
    if not printing:
        say(f"wrote {', '.join(map(shown, result.outputs))}; hidden: {summary.counts_line((result,))}")
    return 0


def unmask(arguments: Namespace) -> int:
    from pii_ingest.jobs.single import unmask_one

    prepared, output = prepare(_options(Options, arguments)), _path(arguments.output)
    with _about(arguments.file):
        data = _data(arguments.file, prepared)
        restored, content = unmask_one(
            data,
            Path(arguments.file),
            output,
            _path(arguments.mapping),
            prepared,
            arguments.inflect,
            arguments.id,
        )
    if output:
        write_whole(output, content, secret=True)
    else:
        emit(restored.text)
    if restored.unknown:
        say(f"{restored.unknown} unknown label{'s' * (restored.unknown > 1)} became [unknown value]")
    return 1 if restored.unknown and arguments.strict else 0


def extract(arguments: Namespace) -> int:
    emit(_text(arguments.file, prepare(_options(Options, arguments))))
    return 0


def presets(arguments: Namespace) -> int:
    for name in [arguments.name] if arguments.name else (*preset_files.BUILT_IN, preset_files.AUTO):
        if name == preset_files.AUTO:
            emit("auto: resume or accounting by each file's content, and all when unsure\n")
            continue
        preset = preset_files.load(name)
        emit(f"{preset.name}: {preset.description}\n  types: {', '.join(preset.settings.types)}\n")
        if arguments.name:
            emit(f"  bare_organisations: {json.dumps(preset.settings.bare_organisations)}\n")
            for key in ("always_mask", "never_mask", "mask_columns", "keep_columns", "patterns"):
                emit(
                    f"  {key}: {len(getattr(preset.settings, key))}\n"
                    if getattr(preset.settings, key)
                    else ""
                )
    return 0


def check(arguments: Namespace) -> int:
    prepared = prepare(_options(Options, arguments))
    leaks = prepared.case_list.leaks(_text(arguments.file, prepared))
    emit("".join(f"list line {leak.list_line} is in text line {leak.text_line}\n" for leak in leaks))
    say(f"{len({leak.list_line for leak in leaks})} of {len(prepared.case_entries)} identifiers found")
    return 3 if leaks else 0


def purge(arguments: Namespace) -> int:
    from pii_ingest.jobs.purge import purge as purge_paths

    if arguments.older_than is None and not arguments.orphans:
        raise SettingsError("say which mappings: --older-than 30d, --orphans, or both")
    key = prepare(_options(Options, arguments)).mapping_key
    purged, failed = 0, False
    for file in purge_paths(arguments.paths, arguments.older_than, arguments.orphans, arguments.dry_run, key):
        if file.status in (FAILED, SKIPPED):
            say(f"{shown(file.path)}: kept: {file.cause}")
            failed |= file.status == FAILED
        else:
            emit(f"{shown(file.path)}\n")
            purged += 1
    say(f"{purged} {'would be ' * arguments.dry_run}purged")
    return int(failed)


def keygen(arguments: Namespace) -> int:
    if (path := Path(arguments.file)).exists():
        raise SettingsError(f"{path} exists, and a key is never replaced")
    write_whole(path, f"{secrets.token_hex(32)}\n".encode(), secret=True)
    say(f"wrote {path}; keep a copy, since what it encrypts is lost without it")
    return 0


def ask(arguments: Namespace) -> int:
    from pii_ingest.service import ask as asking
    from pii_ingest.service.upstream import Upstream

    prepared, upstream = prepare(_options(Options, arguments)), Upstream(arguments.upstream)
    documents = [_text(name, prepared) for name in arguments.files]
    request = asking.masked_request(documents, arguments.question, arguments.model, prepared)
    if arguments.dry_run:
        emit(request.content.decode() + "\n")
        return 0
    answer = asking.answer(request, upstream, os.environ.get(arguments.key_env))
    emit(answer.text + "\n")
    if answer.unknown:
        say(f"{answer.unknown} unknown label{'s' * (answer.unknown > 1)} became [unknown value]")
    return 0


def serve(arguments: Namespace) -> int:
    from pii_ingest.service.server import serve as run_server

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
