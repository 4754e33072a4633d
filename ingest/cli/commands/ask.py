"""`pii-ingest ask`."""

import os
from argparse import ArgumentParser, Namespace

from pii_ingest.jobs.options import Options
from pii_ingest.jobs.prepared import prepare

from .. import summary
from ..console import emit
from ..inputs import options_of, text_of
from ..option_groups import add_masking, add_reading

PURPOSE = "mask, ask a model, and restore its answer"
EXAMPLE = 'ask act.pdf -q "Who owes most?" --upstream URL --model NAME'


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+")
    add("-q", "--question", required=True)
    add("--upstream", metavar="URL", required=True, help="an OpenAI-compatible base URL")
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


def execute(arguments: Namespace) -> int:
    from ...gateway import ask as asking
    from ...gateway.upstream import Upstream

    prepared, upstream = prepare(options_of(Options, arguments)), Upstream(arguments.upstream)
    documents = [text_of(name, prepared) for name in arguments.files]
    request = asking.masked_request(documents, arguments.question, arguments.model, prepared)
    if arguments.dry_run:
        emit(request.content.decode() + "\n")
        return 0
    answer = asking.answer(request, upstream, os.environ.get(arguments.key_env))
    emit(answer.text + "\n")
    summary.tell_unknown_labels(answer.unknown)
    return 0
