"""Commands and their options."""

import argparse
import re
from typing import Any, NoReturn

from pii_ingest.jobs.options import PDF_ENGINES, PDF_MODES, Options, RunOptions
from pii_ingest.jobs.version import VERSION

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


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


def _age(text: str) -> int:
    if not (age := re.fullmatch(r"(\d+)([smhdw])", text)):
        raise argparse.ArgumentTypeError("give an age such as 30d, 12h or 8w")
    return int(age[1]) * _SECONDS[age[2]]


def _masking(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("masking").add_argument
    add("--preset", default=Options.preset, help="all (default), resume, accounting, auto, or a TOML file")
    add(
        "--types",
        metavar="A,B",
        type=lambda text: text.split(","),
        help="mask these types instead of the preset's",
    )
    add("--no-ner", dest="ner", action="store_false", help="find names by rules and morphology alone")
    add("--org-dict", metavar="FILE", help="companies to mask, one a line")
    add("--case", metavar="LIST", help="fail if an identifier from this list is left")
    add("--label-key", metavar="FILE", help="derive labels from this key, the same in every file")
    add("--audit", action="store_true", help="let a local Ollama model look for what is left")
    add("--audit-model", metavar="NAME", default=Options.audit_model, help="default: %(default)s")
    add(
        "--audit-timeout",
        metavar="SECONDS",
        type=float,
        default=Options.audit_timeout,
        help="for each piece of text",
    )
    add("--ollama-url", metavar="URL", default=Options.ollama_url, help="default: %(default)s")
    add("--allow-remote-ollama", action="store_true", help="let --ollama-url be another machine")


def _reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading").add_argument
    add(
        "--pdf-mode",
        choices=PDF_MODES,
        default=Options.pdf_mode,
        help="default: %(default)s, chosen for each page",
    )
    add("--pdf-engine", choices=PDF_ENGINES, default=Options.pdf_engine, help="default: %(default)s")
    add("--password-file", metavar="FILE", help="passwords to try on PDFs, one a line")
    for limit in ("file-mb", "unzipped-mb", "pages", "cells", "depth"):
        default = getattr(Options, f"max_{limit.replace('-', '_')}")
        add(
            f"--max-{limit}",
            metavar="N",
            type=int,
            default=default,
            help="refuse a file beyond this (default: %(default)s)",
        )


def _mapping_key(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--mapping-key", metavar="FILE", help="the key that mappings are encrypted with")


def _writing(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--keep-format", action="store_true", help="also write a masked DOCX or XLSX")
    parser.add_argument("--irreversible", action="store_true", help="make no mapping")
    _mapping_key(parser)
    _masking(parser)
    _reading(parser)


def _run(parser: argparse.ArgumentParser) -> None:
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
    add("--quiet", action="store_true", help="print only failures")
    add("--report", metavar="FILE", help="what happened to each file, as JSON; - is standard output")
    _writing(parser)


def _mask(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- reads standard input")
    parser.add_argument("-o", "--output", metavar="FILE", help="- is standard output")
    parser.add_argument("--mapping", metavar="FILE", help="continue this mapping, or create it")
    parser.add_argument("--explain", action="store_true", help="list each finding's line, type and rule")
    _writing(parser)


def _unmask(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a text, DOCX or XLSX; - reads standard input")
    add("--mapping", metavar="PATH", required=True, help="a mapping, or a folder of them")
    add("--id", help="the id in an outbox file's name, to pick its mapping from a folder")
    add("-o", "--output", metavar="FILE", help="default: standard output")
    add("--no-inflect", dest="inflect", action="store_false", help="leave names in the nominative")
    add("--strict", action="store_true", help="exit 1 if a label is unknown")
    _mapping_key(parser)


def _extract(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- reads standard input")
    _reading(parser)


def _presets(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="a preset or a TOML file")


def _check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- reads standard input")
    parser.add_argument(
        "--case", metavar="LIST", required=True, help="identifiers, one a line; # starts a comment"
    )


def _purge(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", metavar="PATH", nargs="+")
    parser.add_argument("--older-than", metavar="AGE", type=_age, help="such as 30d")
    parser.add_argument("--orphans", action="store_true", help="only mappings whose input is gone")
    parser.add_argument("--dry-run", action="store_true", help="list them, and delete nothing")
    parser.add_argument("--quiet", action="store_true", help="print only what could not be purged")
    _mapping_key(parser)


def _keygen(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE")


def _ask(parser: argparse.ArgumentParser) -> None:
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
    _masking(parser)
    _reading(parser)


def _serve(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--host",
        default="127.0.0.1",
        help="beyond loopback, PII_INGEST_TOKEN must be set (default: %(default)s)",
    )
    add("--port", type=int, default=8377, help="default: %(default)s")
    add(
        "--allow-host",
        metavar="NAME",
        action="append",
        default=[],
        help="another name by which clients reach this server",
    )
    add("--upstream", metavar="URL", help="the OpenAI-compatible base URL behind /v1/chat/completions")
    add("--max-body-mb", metavar="N", type=int, default=32, help="default: %(default)s")
    _masking(parser)
    _reading(parser)


_COMMANDS = {
    "run": (_run, "mask every supported file under each folder", "run inbox --preset accounting"),
    "mask": (_mask, "mask one file, or standard input", "mask contract.docx --keep-format"),
    "unmask": (
        _unmask,
        "put the real values back into an answer",
        "unmask answer.md --mapping act.pdf.mapping.json",
    ),
    "extract": (_extract, "print the unmasked Markdown that the masker would see", "extract act.pdf"),
    "presets": (_presets, "list the presets, or show one", "presets resume"),
    "check": (
        _check,
        "look for known identifiers in a masked text",
        "check act.pdf.masked.md --case clients.txt",
    ),
    "purge": (_purge, "delete old mappings", "purge inbox --older-than 30d"),
    "keygen": (_keygen, "make a key for --mapping-key or --label-key", "keygen ~/mappings.key"),
    "ask": (
        _ask,
        "mask, ask a model, and restore its answer",
        'ask act.pdf -q "Who owes most?" --upstream URL --model NAME',
    ),
    "serve": (_serve, "start the HTTP API, the gateway and the review page", "serve --preset auto"),
}


def _examples(*names: str) -> str:
    examples = [example for name, (_, _, example) in _COMMANDS.items() if name in names]
    return "example:" + "".join(f"\n  pii-ingest {example}" for example in examples)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pii-ingest",
        description="Mask personal data in Russian documents before a cloud model sees them,\n"
        "and put it back after.",
        epilog=_examples("run", "unmask"),
    )
    parser.add_argument("--version", action="version", version=f"pii-ingest {VERSION}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, (add_options, purpose, _) in _COMMANDS.items():
        description = f"{purpose[0].upper()}{purpose[1:]}."
        command = commands.add_parser(name, help=purpose, description=description, epilog=_examples(name))
        command.register("type", None, _not_empty)  # for every argument that has no type of its own
        add_options(command)
    return parser
