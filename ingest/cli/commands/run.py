"""`pii-ingest run`."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from pii_ingest.jobs.options import Options, RunOptions
from pii_ingest.jobs.records import PLANNED
from pii_ingest.jobs.storage.files import make_writable_folder, write_whole
from pii_ingest.jobs.storage.paths import is_inside
from pii_ingest.jobs.storage.targets import checked_target
from pii_ingest.mask.errors import SettingsError

from .. import summary
from ..console import emit, emit_paths
from ..inputs import STANDARD, options_of, path_of
from ..option_groups import add_writing

PURPOSE = "mask every supported file under each folder"
EXAMPLE = "run inbox --preset accounting"


def _report_path(arguments: Namespace, options: Options) -> Path | None:
    if not (report := path_of(arguments.report)):
        return None
    report = checked_target(report, options, path_of(arguments.mapping), *map(Path, arguments.paths))
    if arguments.out and is_inside(report, Path(arguments.out)):
        raise SettingsError(
            "a report names the inputs, so it must lie outside --out", code="report-in-outbox"
        )
    make_writable_folder(report.parent)
    return report


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+")
    add("--out", metavar="DIR", help="write masked texts here, under masked names")
    add("--mapping-dir", metavar="DIR", help="keep mappings and the ledger here")
    add("--mapping", metavar="FILE", help="one mapping for the whole run")
    add(
        "--include", metavar="GLOB", action="append", default=[], help="take only such files; may be repeated"
    )
    add(
        "--exclude",
        metavar="GLOB",
        action="append",
        default=[],
        help="leave out such files or folders; may be repeated",
    )
    add("--force", action="store_true", help="mask unchanged files again")
    add("--dry-run", action="store_true", help="list what would be masked, and write nothing")
    add("--jobs", metavar="N", type=int, help="worker processes (default: by cores and memory)")
    add(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=RunOptions.timeout,
        help="for each file (default: %(default)g)",
    )
    add("--worker-memory-mb", metavar="N", type=int, help="fail a file that needs more (Linux)")
    add("--scheduler", metavar="ADDRESS", help="use a Dask cluster, such as tcp://127.0.0.1:8786")
    add("--quiet", action="store_true", help="print only failures, and each skipped document once")
    add("--report", metavar="FILE", help="what happened to each file, as JSON; - is standard output")
    add_writing(parser)


def execute(arguments: Namespace) -> int:
    from pii_ingest.jobs.folder.run import Run

    options, how = options_of(Options, arguments), options_of(RunOptions, arguments)
    job, report = Run(arguments.paths, options, how), _report_path(arguments, options)
    with closing(summary.Progress()) as progress:
        result = job.go(None if arguments.quiet else progress, report)
    if arguments.quiet:
        summary.tell_notes(result.newly_skipped, options)
    else:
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
