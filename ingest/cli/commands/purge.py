"""`pii-ingest purge`."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from pii_ingest.jobs.options import Options
from pii_ingest.jobs.prepared import prepare
from pii_ingest.jobs.records import FAILED, SKIPPED
from pii_ingest.mask.errors import SettingsError

from ...wording import for_terminal
from ..console import emit_paths, say, shown
from ..inputs import options_of
from ..option_groups import add_mapping_key

PURPOSE = "delete old mappings"
EXAMPLE = "purge inbox --older-than 30d"

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


def _age(text: str) -> int:
    if not (age := re.fullmatch(r"(\d+)([smhdw])", text)):
        raise ArgumentTypeError("give an age such as 30d, 12h or 8w")
    return int(age[1]) * _SECONDS[age[2]]


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+")
    parser.add_argument("--older-than", metavar="AGE", type=_age, help="such as 30d")
    parser.add_argument("--orphans", action="store_true", help="only mappings whose input is gone")
    parser.add_argument("--dry-run", action="store_true", help="list them, and delete nothing")
    parser.add_argument("--quiet", action="store_true", help="print only what could not be purged")
    add_mapping_key(parser)


def execute(arguments: Namespace) -> int:
    from pii_ingest.jobs.folder.purge import Purge

    if arguments.older_than is None and not arguments.orphans:
        raise SettingsError(
            "say which mappings: --older-than 30d, --orphans, or both", code="purge-needs-choice"
        )
    key = prepare(options_of(Options, arguments)).mapping_key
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
