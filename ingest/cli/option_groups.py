"""Options that several commands share."""

from argparse import ArgumentParser

from pii_ingest.jobs.options import PDF_ENGINES, PDF_MODES, Options


def add_masking(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("masking").add_argument
    add("--preset", default=Options.preset, help="all (default), resume, accounting, auto, or a TOML file")
    add(
        "--types",
        metavar="A,B",
        type=lambda text: text.split(","),
        help="mask these types instead of the preset's",
    )
    add("--no-ner", dest="ner", action="store_false", help="find names by rules and morphology alone")
    add("--cautious", action="store_true", help="hide the doubts too")
    add("--legend", action="store_true", help="add a note for the model on the labels and people's gender")
    add("--journal", metavar="FILE", help="append a line for each text given out or refused")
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


def add_reading(parser: ArgumentParser) -> None:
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


def add_mapping_key(parser: ArgumentParser) -> None:
    parser.add_argument("--mapping-key", metavar="FILE", help="the key that mappings are encrypted with")


def add_writing(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--keep-format", action="store_true", help="also write a masked DOCX, XLSX, PDF or picture"
    )
    parser.add_argument("--keep-pictures", action="store_true", help="leave pictures in a redacted PDF")
    parser.add_argument("--irreversible", action="store_true", help="make no mapping")
    add_mapping_key(parser)
    add_masking(parser)
    add_reading(parser)
