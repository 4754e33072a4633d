"""The command line. This is the one place where errors become messages and exit codes."""

import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from pii_ingest.extract import system
from pii_ingest.jobs.errors import BusyError, describe
from pii_ingest.jobs.tuning import tune_process
from pii_ingest.mask.errors import SettingsError

from ..wording import for_terminal
from .commands import COMMANDS
from .console import say, use_utf8
from .parser import build_parser


class _Terminated(KeyboardInterrupt):
    pass


def _terminate(*_: object) -> None:
    raise _Terminated


def _exit_code(error: Exception) -> int:
    if isinstance(error, SettingsError):
        return 2
    return 4 if isinstance(error, BusyError) else 1


def _parsed(argv: Sequence[str]) -> Namespace:
    arguments = build_parser().parse_args([system.with_home_expanded(argument) for argument in argv])
    if "paths" in arguments:
        arguments.paths = system.with_wildcards_expanded(arguments.paths)
    return arguments


def main(argv: Sequence[str] | None = None) -> int:
    use_utf8()
    tune_process()
    arguments = _parsed(sys.argv[1:] if argv is None else argv)
    signal.signal(signal.SIGTERM, _terminate)
    try:
        code: int = COMMANDS[arguments.command].execute(arguments)
    except KeyboardInterrupt as stop:
        say("stopped")
        return 128 + (signal.SIGTERM if isinstance(stop, _Terminated) else signal.SIGINT)
    except BrokenPipeError:
        return 1  # the reader, such as `head`, has had enough
    except Exception as error:
        say(f"error: {for_terminal(describe(error))}")
        return _exit_code(error)
    return code
