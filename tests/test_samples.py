"""The samples, end to end."""

import re
import shutil
import tomllib

import pytest

import pii_ingest
from support.command import pii_ingest as command
from support.needs import ROOT, SAMPLES

EXPECTED = tomllib.loads((ROOT / "scripts/samples/expected.toml").read_text("utf-8"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("samples")
    for name in EXPECTED:
        shutil.copy(SAMPLES / name, folder)
    assert command("run", folder, "--preset", "auto").code == 0
    return folder


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_hides_keeps_and_restores(folder, name):
    stem = name.removesuffix(".md")
    masked = (folder / f"{stem}.masked.md").read_bytes().decode()
    source, shown = pii_ingest.extract_file(folder / name).text, re.sub(r"\s+", " ", masked)
    assert [value for value in EXPECTED[name]["hide"] if value not in source or value in shown] == []
    assert [value for value in EXPECTED[name]["keep"] if value not in shown] == []
    mapping = pii_ingest.load_mapping(folder / f"{stem}.mapping.json")
    assert pii_ingest.unmask_text(masked, mapping).text == source
