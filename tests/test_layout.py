"""The five packages import one way only."""

import ast

import pytest

from support.needs import ROOT

MAY_IMPORT = {
    "extract": {"extract"},
    "mask": {"mask"},
    "presets": {"presets", "mask"},
    "jobs": {"jobs", "presets", "mask", "extract"},
}


def imported_names(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_a_package_imports_only_those_below_it(package):
    names = {name for path in (ROOT / package).rglob("*.py") for name in imported_names(path)}
    assert {f"{name}.".split(".")[1] for name in names if name.startswith("pii_ingest")} == MAY_IMPORT[
        package
    ]
