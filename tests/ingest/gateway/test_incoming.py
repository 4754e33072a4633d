import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pii_ingest import mask_text, unmask_text
from pii_ingest.gateway.incoming import Stream, restore_reply

PIECES = [
    *("{{PERSON_1}}", "{{ PERSON 1 }}", "**PERSON\\_1**", "[ORG_1]", "ООО «{{ORG_1}}»", "{{PERSON_9}}"),
    *("+7 000 000-00-01", "8 (000) 000 00 01", "user1@example.com", "user12@example.com"),
    *("Передайте", "с", "для", "получил", "1 200", "{", "\n", "очень длинное отступление, " * 6),
]


@pytest.fixture(scope="module")
def mapping():
    mapping = mask_text(
        "Мухина Ольга Павловна, ООО «Кедрон», +7 912 345-67-89, olga@kedron.ru, пароль: Zx9-qq17"
    ).mapping
    mapping.labels["{{SECRET_1}}"].original = 'a"b\\c'
    return mapping


def deltas(mapping, sent, finish="stop"):
    stream = Stream(mapping)
    chunks = [{"choices": [{"delta": delta}]} for delta in sent]
    chunks += [{"choices": [{"delta": {}, "finish_reason": finish}]}]
    given_back = [*map(stream.restore, chunks), stream.rest()]
    return [chunk["choices"][0]["delta"] for chunk in given_back if chunk]


def contents(mapping, pieces, finish="stop"):
    return [delta.get("content", "") for delta in deltas(mapping, [{"content": p} for p in pieces], finish)]


def cut(text, size):
    return [text[at : at + size] for at in range(0, len(text), size)]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join), st.integers(1, 30))
def test_a_stream_cut_anywhere_restores_like_the_whole_text(mapping, text, size):
    assert "".join(contents(mapping, cut(text, size))) == unmask_text(text, mapping).text


def test_plain_words_are_not_held_back(mapping):
    assert contents(mapping, ["Добрый ", "день, {{OR", "G_1}}"]) == ["Добрый ", "день, ", "", "Кедрон"]


def test_a_stream_that_ends_unannounced_loses_nothing(mapping):
    assert "".join(contents(mapping, ["Это {{ORG", "_1}}"], finish=None)) == "Это Кедрон"


def test_json_stays_valid_when_a_value_has_quotes(mapping):
    text, restored = '{"key": "{{SECRET_1}}", "n": 1}', {"key": 'a"b\\c', "n": 1}
    assert json.loads("".join(contents(mapping, cut(text, 1)))) == restored
    message = {"content": text, "refusal": None, "tool_calls": [{"function": {"arguments": text}}]}
    restore_reply({"choices": [{"message": message}]}, mapping)
    assert (
        json.loads(message["content"])
        == json.loads(message["tool_calls"][0]["function"]["arguments"])
        == restored
    )
    assert message["refusal"] is None


def test_an_older_function_call_and_reasoning_are_restored(mapping):
    sent = [{"reasoning": piece, "function_call": {"arguments": piece}} for piece in cut('["{{ORG_1}}"]', 4)]
    assert deltas(mapping, sent)[-1] == {
        "reasoning": '["Кедрон"]',
        "function_call": {"arguments": '["Кедрон"]'},
    }
