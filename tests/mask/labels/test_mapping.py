"""A mapping remembers every text's spellings, and grows only by what changed."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pii_ingest import Mapping, MaskError, Options, mask_text, unmask_text
from pii_ingest.mask.labels.texts import Texts
from support.inbox import PEOPLE

QUICK = Options(ner=False)
LINES = st.dictionaries(
    st.sampled_from("abcde"), st.sampled_from([[[(0, 1, "x")]], [[(0, 1, "y")]]]), min_size=1
)
HISTORY = st.lists(LINES, max_size=8)


def digest_of(lines):
    """As with a masked text, the spellings are no part of it."""
    return "".join(sorted(lines))


def remembering(history):
    texts = Texts()
    for lines in history:
        texts.remember(digest_of(lines), lines)
    return texts


def assert_recalls(texts, history):
    for text, lines in {digest_of(lines): lines for lines in history}.items():
        assert {line: texts.recall(text, lines)[line] for line in lines} == lines


@given(HISTORY)
def test_each_text_is_recalled_whole_after_any_others_and_in_any_order_of_keys(history):
    stored = json.dumps(Mapping(texts=remembering(history)).to_dict(), sort_keys=True)
    assert_recalls(Mapping.from_dict(json.loads(stored)).texts, history)


@given(HISTORY, HISTORY)
def test_each_text_is_recalled_whole_from_two_mappings_as_one(ours, theirs):
    merged = Texts()
    merged.absorb(remembering(ours))
    merged.absorb(remembering(theirs))
    assert_recalls(merged, theirs + ours)


def test_a_hundred_edits_of_a_row_grow_the_mapping_by_a_hundred_rows():
    def table(edits):
        rows = (f"| {row} | {PEOPLE[row % 6]} | {1000 + row + 500 * (row < edits)} |\n" for row in range(100))
        return "| № | ФИО | Сумма |\n|---|---|---|\n" + "".join(rows)

    versions = [mask_text(table(0), QUICK)]
    for edits in range(1, 101):
        versions.append(mask_text(table(edits), QUICK, mapping=versions[-1].mapping))
    first, last = (len("".join(one.mapping.json_pieces())) for one in (versions[0], versions[-1]))
    assert last < 3 * first
    for edits in (0, 50, 100):
        assert unmask_text(versions[edits].text, versions[-1].mapping).text == table(edits)


def test_the_pieces_of_its_json_make_the_whole():
    entry = {"type": "INN", "original": '"7"', "key": "7", "n": 1}
    labels = {f"{{{{INN_{number}}}}}": entry for number in range(2500)}
    texts = {"a": {"line": [[[0, 1, "x"]]]}, "b": {}}
    data = {"version": 1, "labels": labels, "texts": texts, "versions": [["a", "b"]], "counters": {"INN": 1}}
    assert json.loads("".join(Mapping.from_dict(data).json_pieces())) == data
    assert json.loads("".join(Mapping().json_pieces())) == Mapping().to_dict()


@pytest.mark.parametrize(
    "field", [{"inn": 7}, {"aliases": "a"}, {"aliases": [7]}, {"mentions": {"a": 7}}, {"type": 7}]
)
def test_a_field_of_the_wrong_kind_is_refused(field):
    entry = {"type": "ORG", "original": "a", "key": "a", "n": 1}
    with pytest.raises(MaskError, match="damaged"):
        Mapping.from_dict({"version": 1, "labels": {"{{ORG_1}}": entry | field}})


@pytest.mark.parametrize("versions", [[["a", "gone"]], [["a", "a"]], [[["a"]]], 7])
def test_damaged_versions_are_refused(versions):
    with pytest.raises(MaskError, match="damaged"):
        Mapping.from_dict({"version": 1, "labels": {}, "texts": {"a": {}}, "versions": versions})
