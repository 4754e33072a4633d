"""Doubts are told by their number and their lines in the masked text, and never quoted."""

import json

from pii_ingest import Doubts, Options, mask_text
from pii_ingest.jobs.doubts import Position, doubts_of, placed
from pii_ingest.mask.masker import Masked
from pii_ingest.mask.records import Doubt, Replacement, apply
from support.inbox import cli

NUMBER = "77-0312/456789"
TEXT = f"Подписал Валеев Тимур Глебович.\n\nСм. {NUMBER}.\nЕщё раз {NUMBER}.\n"


def test_a_place_follows_labels_that_change_lengths_and_join_lines():
    source = "Тимур\nВалеев: xx\n\nyy, xx"
    labels = [Replacement(0, 12, "{{P_1}}")]
    doubts = (Doubt("OTHER", 0.5, ((14, 16), (22, 24))), Doubt("OTHER", 0.1, ((18, 20),)))
    masked = Masked(apply(source, labels), [], labels, doubts)
    assert [places for _, places in placed(masked)] == [[Position(1, 10), Position(3, 5)], [Position(3, 1)]]
    assert doubts_of(masked) == Doubts(2, (1, 3))


def test_python_and_explain_tell_where_they_are():
    assert mask_text(TEXT, Options(ner=False)).doubts == Doubts(1, (3, 4))
    assert not mask_text(TEXT, Options(ner=False, cautious=True)).doubts
    said = cli("mask", "-", "--irreversible", "--no-ner", "--explain", stdin=TEXT).err
    assert "at line 3 column 5, line 4 column 9 of the masked text" in said
    assert NUMBER not in said


def test_a_run_reports_them_for_an_unchanged_file_too(inbox):
    (inbox / "a.md").write_text(TEXT, "utf-8")
    first, second = (cli("run", inbox, "--no-ner", "--report", "-") for _ in range(2))
    assert "1 doubt left in clear, on lines 3, 4 of the masked text" in first.err
    for ran in (first, second):
        assert json.loads(ran.out)["files"][0]["doubts"] == {"count": 1, "lines": [3, 4]}
        assert "left in clear: 1 doubt in 1 file" in ran.err
        assert NUMBER not in ran.out + ran.err
