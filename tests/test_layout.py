"""Packages, and the stages inside each, import one way only."""

import ast
from importlib.util import resolve_name

import pytest

from support.needs import ROOT

MAY_IMPORT = {
    "extract": set(),
    "mask": set(),
    "presets": {"mask"},
    "jobs": {"presets", "mask", "extract"},
    "ingest": {"jobs", "presets", "mask", "extract"},
}
# A stage imports only from those before it.
STAGES = {
    "extract": ["ocr", "readers", "rewrite"],
    "mask": ["russian", "text", "find", "models", "link", "labels", "verify", "restore"],
    "presets": [],
    "jobs": ["storage", "workers", "folder"],
    "ingest": ["gateway", "service", "cli"],
}


def imports_in(folder):
    """Each import under a folder: its file, the parts of its name as folders, and whether it is relative."""
    for path in (ROOT / folder).rglob("*.py"):
        package = ".".join(path.relative_to(ROOT).parts[:-1])
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name.split("."), False) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((path, [*module.split("."), alias.name], node.level > 0) for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_itself_relatively_and_else_only_those_below_it(package):
    absolute = [parts for _, parts, is_relative in imports_in(package) if not is_relative]
    assert {parts[1] for parts in absolute if parts[0] == "pii_ingest"} == MAY_IMPORT[package]
    # Under its bare name, a package would load a second time.
    assert {parts[0] for parts in absolute}.isdisjoint(MAY_IMPORT)


@pytest.mark.parametrize("package", STAGES)
def test_every_folder_is_a_stage(package):
    assert {path.parent.name for path in (ROOT / package).glob("*/__init__.py")} == set(STAGES[package])


@pytest.mark.parametrize(("package", "stage"), [(name, stage) for name in STAGES for stage in STAGES[name]])
def test_a_stage_imports_none_after_it(package, stage):
    later = [*STAGES[package][STAGES[package].index(stage) + 1 :], "masker"]
    found = imports_in(f"{package}/{stage}")
    assert [(path.name, parts) for path, parts, relative in found if relative and parts[1] in later] == []


@pytest.mark.parametrize("stage", ["link", "labels", "restore"])
def test_only_the_tagger_and_the_checks_know_the_finders(stage):
    assert [path.name for path, parts, _ in imports_in(f"mask/{stage}") if parts[1:2] == ["find"]] == []


def test_every_front_door_masks_through_one_module():
    found = [*imports_in("jobs"), *imports_in("ingest")]
    assert {path.name for path, parts, _ in found if parts[-1] == "Masker"} == {"masking.py"}
