"""`pii-ingest mask`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from pii_ingest.extract import Extraction
from pii_ingest.jobs.options import Options
from pii_ingest.jobs.prepared import Prepared, prepare
from pii_ingest.jobs.records import RunResult
from pii_ingest.mask.errors import SettingsError

from .. import summary
from ..console import emit, say, shown
from ..inputs import STANDARD, about, data_of, options_of, path_of
from ..option_groups import add_writing

if TYPE_CHECKING:
    from pii_ingest.jobs.one_file import ReadFile
    from pii_ingest.mask.masker import Masked

PURPOSE = "mask one file, or standard input"
EXAMPLE = "mask contract.docx --keep-format"


def _draft(name: str, prepared: Prepared) -> "ReadFile":
    from pii_ingest.jobs import one_file

    if name != STANDARD:
        return one_file.read(Path(name), prepared)
    if data := data_of(name, prepared):
        return one_file.read_bytes(data, name, prepared.reading, prepared.options.keep_format)
    return one_file.ReadFile(Extraction(""))


def _explain(text: str, masked: "Masked") -> None:
    from pii_ingest.jobs.doubts import placed

    line, position = 1, 0
    for finding, label in zip(masked.findings, masked.replacements, strict=True):
        line += text.count("\n", position, finding.start)
        position = finding.start
        say(f"line {line}: {finding.type} by {finding.rule}: {label.text}")
    for doubt, places in placed(masked):
        where = ", ".join(f"line {place.line} column {place.column}" for place in places)
        say(f"doubt: {doubt.type}, chance {doubt.chance:.0%}, at {where} of the masked text")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- reads standard input")
    parser.add_argument("-o", "--output", metavar="FILE", help="- is standard output")
    parser.add_argument("--mapping", metavar="FILE", help="continue this mapping, or create it")
    parser.add_argument(
        "--explain", action="store_true", help="list each finding's line, type and rule, and the doubts"
    )
    add_writing(parser)


def execute(arguments: Namespace) -> int:
    from pii_ingest.jobs import single

    prepared, name = prepare(options_of(Options, arguments)), arguments.file
    options, output, shared = prepared.options, path_of(arguments.output), path_of(arguments.mapping)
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
    with about(name):
        task = single.task_for(Path(name), prepared, output, shared, is_printed)
        with single.settling_failure(task, prepared, is_beside):
            read_input = _draft(name, prepared)
            finished = single.mask_one(task, read_input, prepared, shared=bool(shared))
            if is_new:
                say(f"created the mapping {shared}")
            if is_printed:
                emit(finished.text_to_print())
            done = finished.outcome if is_printed else finished.write()
    if arguments.explain:
        _explain(read_input.extraction.text, finished.masked)
    result, dictionary = done.result, prepared.default_settings.organisations
    summary.tell_details(RunResult((result,), len(done.dictionary_hits), len(dictionary)), options)
    if not is_printed:
        say(f"wrote {', '.join(map(shown, result.outputs))}; hidden: {summary.counts_line((result,))}")
    return 0
