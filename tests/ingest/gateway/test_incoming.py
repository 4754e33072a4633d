import json
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pii_ingest import mask_text, unmask_text
from pii_ingest.gateway.dialects import CHAT
from pii_ingest.gateway.events import Event
from pii_ingest.gateway.incoming import HeldText, Kind, Restorer

PIECES = [
    *("{{PERSON_1}}", "{{ PERSON 1 }}", "**PERSON\\_1**", "[ORG_1]", "ООО «{{ORG_1}}»", "{{PERSON_9}}"),
    *("+7 000 000-00-01", "8 (000) 000 00 01", "user1@example.com", "user12@example.com"),
    *(
        "Передайте",
        "Уважаемый",
        "!",
        "с",
        "для",
        "получил",
        "1 200",
        "{",
        "\n",
        "очень длинное отступление, " * 6,
    ),
]


@pytest.fixture(scope="module")
def mapping():
    mapping = mask_text(
        "Мухина Ольга Павловна, ООО «Кедрон», +7 912 345-67-89, olga@kedron.ru, пароль: Zx9-qq17"
    ).mapping
    mapping.labels["{{SECRET_1}}"].original = 'a"b\\c'
    return mapping


def deltas(mapping, sent, finish="stop"):
    stream = CHAT.stream(Restorer(mapping))
    chunks = [{"choices": [{"delta": delta}]} for delta in sent]
    chunks += [{"choices": [{"delta": {}, "finish_reason": finish}]}]
    events = [*(json.dumps(chunk).encode() for chunk in chunks), b"[DONE]"]
    *given_back, _ = (written for data in events for written in stream.restore(Event("", data)))
    return [json.loads(event.removeprefix("data: "))["choices"][0]["delta"] for event in given_back]


def contents(mapping, pieces, finish="stop"):
    return [delta.get("content", "") for delta in deltas(mapping, [{"content": p} for p in pieces], finish)]


def cut(text, size):
    return [text[at : at + size] for at in range(0, len(text), size)]


@pytest.mark.parametrize("size", [1, 2, 7])
def test_a_stream_holds_a_preposition_until_the_name_is_known(mapping, size):
    restored = "".join(contents(mapping, cut("Справка о {{ORG_1}} и о долге", size)))
    assert restored == "Справка об ООО «Кедрон» и о долге"


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join), st.integers(1, 30))
def test_a_stream_cut_anywhere_restores_like_the_whole_text(mapping, text, size):
    assert "".join(contents(mapping, cut(text, size))) == unmask_text(text, mapping).text


def test_plain_words_are_not_held_back(mapping):
    assert contents(mapping, ["Добрый ", "день, {{OR", "G_1}}"]) == ["Добрый ", "день, ", "", "Кедрон"]


def test_a_stream_that_ends_unannounced_loses_nothing(mapping):
    assert "".join(contents(mapping, ["Это {{ORG", "_1}}"], finish=None)) == "Это «Кедрон»"


def test_json_stays_valid_when_a_value_has_quotes(mapping):
    text, restored = '{"key": "{{SECRET_1}}", "n": 1}', {"key": 'a"b\\c', "n": 1}
    assert json.loads("".join(contents(mapping, cut(text, 1)))) == restored
    message = {"content": text, "refusal": None, "tool_calls": [{"function": {"arguments": text}}]}
    message = Restorer(mapping).value(message)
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


def calls_in(given_back):
    """The text of each call, put together as a client does it."""
    texts = defaultdict(str)
    for call in (call for delta in given_back for call in delta.get("tool_calls", ())):
        texts[call["index"]] += call.get("function", {}).get("arguments", "") + call.get("custom", {}).get(
            "input", ""
        )
    return list(texts.values())


@pytest.mark.parametrize("first", [{"id": "a"}, {"id": "a", "index": 0}, {}])
def test_parallel_calls_with_no_index_of_their_own_stay_apart(mapping, first):
    second = first | {"id": "b"} if first else {}
    calls = [
        first | {"function": {"name": "f", "arguments": '["{{ORG'}},
        {"function": {"arguments": '_1}}"]'}},
        second | {"function": {"name": "f", "arguments": "[2]"}},
        {"extra_content": {"google": {"thought_signature": "abc"}}},
    ]
    given_back = deltas(mapping, [{"tool_calls": [call]} for call in calls])
    assert calls_in(given_back) == ['["Кедрон"]', "[2]"]
    assert given_back[3]["tool_calls"] == [calls[3] | {"index": 1}]


def test_arguments_may_be_an_object(mapping):
    sent = {"function_call": {"name": "f", "arguments": {"key": "{{SECRET_1}}"}}}
    assert deltas(mapping, [sent])[0]["function_call"]["arguments"] == {"key": 'a"b\\c'}


def test_a_custom_tools_input_is_restored(mapping):
    sent = [
        {"tool_calls": [{"index": 0, "custom": {"input": piece}}]} for piece in cut("to user1@example.com", 3)
    ]
    assert calls_in(deltas(mapping, sent)) == ["to olga@kedron.ru"]
    assert (
        Restorer(mapping).value({"custom": {"input": "user1@example.com"}})["custom"]["input"]
        == "olga@kedron.ru"
    )


def test_a_cut_stream_gives_no_half_of_a_label_or_of_an_argument(mapping):
    prose, argument = (HeldText(Restorer(mapping), kind) for kind in (Kind.PROSE, Kind.ARGUMENT))
    assert prose.add("Это {{PERSON_1") + prose.finish(is_cut=True) == "Это "
    assert argument.add("rm -r /home") + argument.finish(is_cut=True) == ""
