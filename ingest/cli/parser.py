"""The parser of the whole command line."""

import argparse
from typing import Any, NoReturn

from pii_ingest.jobs.version import VERSION

from .commands import COMMANDS


class _Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today could turn ambiguous in a later release.
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **settings)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"error: {message}; see `{self.prog} --help`\n")


def _not_empty(text: str) -> str:
    """An unset variable in a script must not switch an option off, or stand for the working folder."""
    if not text:
        raise argparse.ArgumentTypeError("it is empty")
    return text


def _examples(*names: str) -> str:
    return "example:" + "".join(f"\n  pii-ingest {COMMANDS[name].EXAMPLE}" for name in names)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pii-ingest",
        description="Mask personal data in Russian documents before a cloud model sees them,\n"
        "and put it back after.",
        epilog=_examples("run", "unmask"),
    )
    parser.add_argument("--version", action="version", version=f"pii-ingest {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, module in COMMANDS.items():
        purpose = module.PURPOSE
        description = f"{purpose[0].upper()}{purpose[1:]}."
        command = commands.add_parser(name, help=purpose, description=description, epilog=_examples(name))
        command.register("type", None, _not_empty)  # for every argument that has no type of its own
        module.add_options(command)
    return parser
