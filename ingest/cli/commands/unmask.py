"""`pii-ingest unmask`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from pii_ingest.jobs.options import Options
from pii_ingest.jobs.prepared import prepare
from pii_ingest.jobs.storage.files import make_writable_folder, write_whole
from pii_ingest.jobs.storage.targets import checked_target

from ...wording import for_terminal
from .. import summary
from ..console import emit, say
from ..inputs import about, data_of, options_of, path_of
from ..option_groups import add_mapping_key

PURPOSE = "put the real values back into an answer"
EXAMPLE = "unmask answer.md --mapping act.pdf.mapping.json"


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a text, DOCX or XLSX; - reads standard input")
    add("--mapping", metavar="PATH", required=True, help="a mapping, or a folder of them")
    add("--id", help="the id in an outbox file's name, to pick its mapping from a folder")
    add(
        "-o",
        "--output",
        metavar="FILE",
        help="a .docx or .xlsx is built from Markdown; default: standard output",
    )
    add(
        "--no-inflect",
        dest="inflect",
        action="store_false",
        help="turn the grammar off: names stay in the nominative",
    )
    add(
        "--strict",
        action="store_true",
        help="exit 1 if a label is unknown, or the mapping is of another text",
    )
    add_mapping_key(parser)


def execute(arguments: Namespace) -> int:
    from pii_ingest.jobs.unmasking import unmask_one

    prepared, name = prepare(options_of(Options, arguments)), arguments.file
    output, mapping = path_of(arguments.output), Path(arguments.mapping)
    with about(name):
        if output:
            output = checked_target(output, prepared.options, path_of(name), mapping)
            make_writable_folder(output.parent)
        data = data_of(name, prepared)
        restored, content = unmask_one(
            data, Path(name), output, mapping, prepared, arguments.inflect, arguments.id
        )
    if output:
        write_whole(output, content, secret=True)
    else:
        emit(restored.text)
    for notice in filter(None, (restored.warning, restored.note)):
        say(for_terminal(notice))
    summary.tell_unknown_labels(restored.unknown)
    return 1 if (restored.unknown or restored.warning) and arguments.strict else 0
