"""`pii-ingest check`."""

from argparse import ArgumentParser, Namespace

from pii_ingest.jobs.options import Options
from pii_ingest.jobs.prepared import prepare

from ..console import emit, say
from ..inputs import options_of, text_of

PURPOSE = "look for known identifiers in a masked text"
EXAMPLE = "check act.pdf.masked.md --case clients.txt"


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- reads standard input")
    parser.add_argument(
        "--case", metavar="LIST", required=True, help="identifiers, one a line; # starts a comment"
    )


def execute(arguments: Namespace) -> int:
    prepared = prepare(options_of(Options, arguments))
    leaks = prepared.case_list.leaks(text_of(arguments.file, prepared))
    emit("".join(f"list line {leak.list_line} is in text line {leak.text_line}\n" for leak in leaks))
    say(f"{len({leak.list_line for leak in leaks})} of {len(prepared.case_entries)} identifiers found")
    return 3 if leaks else 0
