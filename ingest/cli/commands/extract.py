"""`pii-ingest extract`."""

from argparse import ArgumentParser, Namespace

from pii_ingest.jobs.options import Options
from pii_ingest.jobs.prepared import prepare

from ..console import emit
from ..inputs import options_of, text_of
from ..option_groups import add_reading

PURPOSE = "print the unmasked Markdown that the masker would see"
EXAMPLE = "extract act.pdf"


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- reads standard input")
    add_reading(parser)


def execute(arguments: Namespace) -> int:
    emit(text_of(arguments.file, prepare(options_of(Options, arguments))))
    return 0
