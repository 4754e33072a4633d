"""`pii-ingest ask`."""

import os
import secrets
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.folder.inbox import Inbox
from pii_ingest.jobs.options import Options
from pii_ingest.jobs.prepared import Prepared, files_named_in, prepare
from pii_ingest.jobs.records import FAILED, OWN_FILE
from pii_ingest.jobs.storage.journal import Journal
from pii_ingest.mask.errors import SettingsError

from ...wording import for_terminal
from .. import summary
from ..console import emit, say
from ..inputs import STANDARD, options_of, text_of
from ..option_groups import add_masking, add_reading
from ..upstream_options import add_upstream, upstream_of

PURPOSE = "mask, ask a model, and restore its answer"
EXAMPLE = 'ask act.pdf -q "Who owes most?" --upstream URL --model NAME'


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="FILE", nargs="+", help="a file or a folder; - reads standard input")
    add("-q", "--question", required=True)
    add_upstream(parser, required=True)
    add("--model", required=True)
    add(
        "--key-env",
        metavar="NAME",
        default="OPENAI_API_KEY",
        help="the variable with the API key (default: %(default)s)",
    )
    add("--dry-run", action="store_true", help="print exactly what would be sent, and send nothing")
    add_masking(parser)
    add_reading(parser)


def _texts_in(folder: Path, prepared: Prepared) -> Iterator[str]:
    """Of the files that `run` would take. One that fails stops the question, or the answer would mislead."""
    inbox = Inbox((), (), set(files_named_in(prepared.options).values()))
    paths = sorted(inbox.files(folder))
    for file in inbox.not_taken:
        if file.status == FAILED:
            raise JobError("{name}: {cause}", code="in-file", name=file.path, cause=file.cause)
        say(f"{file.path}: left out: {for_terminal(file.cause)}")
    for path in paths:
        try:
            yield text_of(str(path), prepared)
        except JobError as error:
            if getattr(error.values.get("cause"), "code", "") != OWN_FILE:
                raise
            say(f"{path}: left out: {for_terminal(error.values['cause'])}")


def _documents(names: list[str], prepared: Prepared) -> Iterator[str]:
    for name in names:
        # An unset variable in a script must not stand for the working folder.
        if name in ("", STANDARD) or not Path(name).is_dir():
            yield text_of(name, prepared)
        elif texts := list(_texts_in(Path(name), prepared)):
            yield from texts
        else:
            raise SettingsError("{name}: the folder has no documents", code="no-documents", name=name)


def execute(arguments: Namespace) -> int:
    from ...gateway import ask as asking

    prepared, upstream = prepare(options_of(Options, arguments)), upstream_of(arguments)
    journal, request_id, is_dry = Journal(prepared), secrets.token_hex(6), arguments.dry_run
    if not is_dry:
        journal.check()
    with nullcontext() if is_dry else journal.recording_refusal(upstream.origin, input_id=request_id):
        documents = list(_documents(arguments.paths, prepared))
        request = asking.masked_request(documents, arguments.question, arguments.model, prepared)
    if request.doubts:
        say(f"doubts left in clear: {request.doubts}; --dry-run shows the text, and --cautious hides them")
    if is_dry:
        emit(request.content.decode() + "\n")
        return 0
    headers = asking.key_headers(os.environ.get(arguments.key_env))
    journal.given(
        request.content, upstream.origin, counts=request.counts, doubts=request.doubts, input_id=request_id
    )
    answer = asking.answer(request, upstream, headers)
    emit(answer.restored.text + "\n")
    summary.tell_unknown_labels(answer.restored.unknown)
    if answer.cut_off:
        raise JobError("the answer is cut off: {reason}", code="answer-cut-off", reason=answer.cut_off)
    return 0
