"""`pii-ingest presets`."""

import json
from argparse import ArgumentParser, Namespace

from pii_ingest import presets as preset_files

from ..console import emit

PURPOSE = "list the presets, or show one"
EXAMPLE = "presets resume"


def _show_preset(name: str, in_full: bool) -> None:
    if name == preset_files.AUTO:
        emit("auto: resume or accounting by each file's content, and all when unsure\n")
        return
    preset = preset_files.load(name)
    emit(f"{preset.name}: {preset.description}\n  types: {', '.join(preset.settings.types)}\n")
    if not in_full:
        return
    emit(f"  bare_organisations: {json.dumps(preset.settings.bare_organisations)}\n")
    # Only how many: a user's own lists may be personal.
    for key in ("always_mask", "never_mask", "mask_columns", "keep_columns", "patterns"):
        if entries := getattr(preset.settings, key):
            emit(f"  {key}: {len(entries)}\n")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", nargs="?", help="a preset or a TOML file")


def execute(arguments: Namespace) -> int:
    if arguments.name:
        _show_preset(arguments.name, in_full=True)
    else:
        for name in (*preset_files.BUILT_IN, preset_files.AUTO):
            _show_preset(name, in_full=False)
    return 0
