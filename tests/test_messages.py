"""Every error and notice has a code, and each front door words it for its own reader."""

import pickle

import pytest

import pii_ingest
from pii_ingest.extract.messages import Notice
from pii_ingest.wording import as_json, for_http, for_terminal
from support.messages import messages_in_source


def test_every_message_has_a_code_and_each_code_one_template():
    templates = {}
    for place, code, template in messages_in_source():
        assert code, f"{place} has no code"
        assert templates.setdefault(code, template) == template, f"{place} gives {code} another template"
    assert len(templates) > 100


def test_no_message_for_a_python_caller_names_a_flag():
    below_the_doors = [one for one in messages_in_source() if not one.place.startswith("ingest")]
    assert [one.place for one in below_the_doors if " --" in f" {one.template}"] == []


def test_each_door_names_an_option_in_its_own_way(tmp_path):
    (tmp_path / "a.csv").write_text("a;b\n1;2\n")
    with pytest.raises(pii_ingest.ExtractError, match=r"raise the limit with Options\.max_cells") as caught:
        pii_ingest.extract_file(tmp_path / "a.csv", pii_ingest.Options(max_cells=1))
    error = pickle.loads(pickle.dumps(caught.value))  # as it comes back from a worker
    assert for_terminal(error) == "more than 1 cells; raise the limit with --max-cells"
    assert for_http(error) == "more than 1 cells; raise the limit with the server's --max-cells"
    assert as_json(error) == {"code": "too-many-cells", "values": {"limit": 1}}


def test_a_value_is_never_reworded_or_formatted():
    inner = Notice("{path}: see Options.case", code="inner", path="{x} Options.out")
    outer = pickle.loads(pickle.dumps(Notice("failed: {cause}", code="outer", cause=inner)))
    assert for_terminal(outer) == "failed: {x} Options.out: see --case"
