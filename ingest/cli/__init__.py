"""The command line. This is the one place where errors become messages and exit codes."""

import io
import os
import signal
import sys
from collections.abc import Sequence

from pii_ingest.cli import commands
from pii_ingest.cli.console import say
from pii_ingest.cli.parser import build_parser
from pii_ingest.jobs.errors import BusyError, describe
from pii_ingest.mask.errors import SettingsError


class _Terminated(KeyboardInterrupt):
    pass


def _terminate(*_: object) -> None:
    raise _Terminated


def main(argv: Sequence[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    # The matrices are small, and more threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    signal.signal(signal.SIGTERM, _terminate)
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(errors="backslashreplace")
    try:
        code: int = getattr(commands, arguments.command)(arguments)
    except KeyboardInterrupt as stop:
        say("stopped")
        return 128 + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Exception as error:
        say(f"error: {describe(error)}")
        return 2 if isinstance(error, SettingsError) else 4 if isinstance(error, BusyError) else 1
    return code
