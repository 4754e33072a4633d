import json

import pytest

from pii_ingest import Options
from pii_ingest.errors import RequestError
from pii_ingest.gateway.dialects import DIALECTS
from pii_ingest.gateway.dialects.base import INSTRUCTION
from pii_ingest.gateway.outgoing import mask_request
from pii_ingest.jobs.prepared import prepare
from pii_ingest.mask.errors import LeakError

NAME = "Мухина Ольга Павловна"
PREPARED = prepare(Options(ner=False))


def user(content, **more):
    return {"role": "user", "content": content, **more}


def call(arguments):
    function = {"name": "find_client", "arguments": arguments}
    return {"role": "assistant", "tool_calls": [{"id": "call_1", "type": "function", "function": function}]}


def tool(**schema):
    return [{"type": "function", "function": {"name": "find_client", "parameters": {"properties": schema}}}]


def sent(*messages, prepared=PREPARED, **more):
    body = {"model": "m", "messages": list(messages or [user("да")]), **more}
    return json.loads(mask_request(body, prepared).content)


@pytest.mark.parametrize(
    "fields",
    [
        {"messages": [{"role": "system", "content": NAME}]},
        {"messages": [user([{"type": "text", "text": NAME}])]},
        {"messages": [user("да", name=NAME)]},
        {"messages": [user("да", note={"name": NAME})]},
        {"messages": [call(json.dumps({"name": NAME}))]},
        {"messages": [call({"name": NAME})]},
        {"messages": [call(f'{{"name": "{NAME}')]},
        {"messages": [user(json.dumps({NAME: 1}))]},
        {"messages": [user(f'{{"a": "{NAME}", "a": ""}}')]},
        {"messages": [user(json.dumps([json.dumps({"a": f"Кто:\n{NAME}"})]))]},
        {"messages": [user(f"Ответ сервера: {json.dumps({'a': NAME})}")]},
        {"tools": tool(who={"description": f"Например, {NAME}"})},
        {"tools": tool(who={"enum": [NAME]})},
        {"tools": tool(who={"examples": [{"name": NAME}]})},
        {"tools": tool(**{NAME: {"type": "number"}})},
        {"metadata": {"id": NAME}},
        {"customer": {"name": NAME}},
        {"prediction": {"type": "content", "content": NAME}},
        {"user": NAME},
        {"stop": [NAME]},
        {"messages": [user([{"type": "new_part", "who": {"name": NAME}}])]},
        {"messages": [user({"name": NAME})]},
        {"messages": [user("да", **{NAME: None})]},
        {"messages": [{"role": "assistant", "reasoning_details": [{"text": "да", "signature": NAME}]}]},
    ],
    ids=lambda fields: json.dumps(fields, ensure_ascii=False)[:60],
)
def test_a_name_is_masked_wherever_a_request_holds_it(fields):
    body = json.dumps(sent(**fields), ensure_ascii=False)
    assert "PERSON_1" in body
    assert "Мухин" not in body and "u041c" not in body


def test_one_mapping_covers_the_conversation_backwards_too():
    result = {"role": "tool", "tool_call_id": "call_1", "content": json.dumps({"fio": "Грач Олег Ильич"})}
    messages = sent(user("Что сказал Грач?"), call('{"who":"Грач", "limit":1.50}'), result)["messages"]
    assert messages[1] == user("Что сказал {{PERSON_1}}?")
    assert messages[2] == call('{"who":"{{PERSON_1}}", "limit":1.50}')
    assert messages[3] == result | {"content": '{"fio": "{{PERSON_1}}"}'}


def test_a_key_tells_what_a_number_is():
    content = '{"inn": 7701234560, "phones": [{"sum": 79123456780}, 79123456789], "total": 120}'
    masked = json.loads(sent(user(content))["messages"][1]["content"])
    assert (masked["inn"], masked["phones"][1][:6], masked["total"]) == ("{{INN_1}}", "+7 000", 120)


def test_the_key_above_it_counts_too():
    content = sent(user('{"паспорт": {"номер": "481516"}, "заказ": {"номер": "234200"}}'))["messages"][1][
        "content"
    ]
    assert content == '{"паспорт": {"номер": "{{PASSPORT_1}}"}, "заказ": {"номер": "234200"}}'


def test_the_protocols_own_fields_arrive_as_they_were():
    fields = {
        "model": "ivan/Maria-7B",
        "seed": 7701234560,
        "temperature": 0.5,
        "stream_options": {"include_usage": True},
        "tools": tool(name={"type": "string", "enum": ["new", "old"]}),
        "tool_choice": {"type": "function", "function": {"name": "find_client"}},
        "response_format": {"type": "json_object"},
    }
    assert sent(user("Мария Петрова и Иван Грач"), **fields).items() >= fields.items()


@pytest.mark.parametrize(
    "fields",
    [
        {"inn": 7701234560},
        {"messages": [user([{"type": "text", "text": "да", "client": {"inn": 7701234560}}])]},
        {"messages": [user("да", signature="token=7701234560/inn:7701234560")]},
        {"messages": [user("да", reasoning_details=[{"signature": "client/inn:7701234560"}])]},
        {"messages": [call({"google": {"thought_signature": "client/inn:7701234560"}})]},
    ],
)
def test_an_unknown_number_or_a_misplaced_signature_is_masked(fields):
    assert "7701234560" not in json.dumps(sent(**fields))


@pytest.mark.parametrize(
    ("route", "fields"),
    [
        (
            "messages",
            {
                "max_tokens": 32000,
                "thinking": {"type": "enabled", "budget_tokens": 31999},
                "context_management": {"edits": [{"type": "clear_thinking_20251015", "keep": "all"}]},
                "tools": [{"type": "web_search_20250305", "name": "web_search", "max_uses": 8}],
            },
        ),
        (
            "responses",
            {
                "reasoning": {"effort": "high", "summary": "auto"},
                "include": ["reasoning.encrypted_content"],
                "prompt_cache_key": "019a4c1e-7b52-7d10-9c3e-5f2a8b6d4e01",
                "text": {"verbosity": "low", "format": {"type": "json_schema", "name": "a", "schema": {}}},
                "tools": [
                    {
                        "type": "custom",
                        "name": "apply_patch",
                        "format": {
                            "type": "grammar",
                            "syntax": "lark",
                            "definition": 'a: "*** Begin Patch" LF',
                        },
                    }
                ],
            },
        ),
    ],
)
def test_an_agents_settings_arrive_as_they_were(route, fields):
    body = {DIALECTS[route].turns_key: [user(NAME)], **fields}
    assert json.loads(mask_request(body, PREPARED, DIALECTS[route]).content).items() >= fields.items()


def test_embeddings_under_a_key_have_the_same_labels_in_any_batch(tmp_path):
    (tmp_path / "key").write_text("ab" * 32, encoding="utf-8")
    prepared = prepare(Options(label_key=tmp_path / "key", ner=False))

    def inputs(*texts):
        return json.loads(mask_request({"input": list(texts)}, prepared, DIALECTS["embeddings"]).content)[
            "input"
        ]

    texts = (f"{NAME}, +7 912 345-67-89", "Звонила Мухина О.П.", "Грач Олег Ильич")
    assert inputs(*texts) == [inputs(text)[0] for text in texts]
    assert inputs(NAME)[0] in inputs(*texts)[0]
    assert "Грач" not in inputs("Что сказал Грач?", texts[2])[0]


@pytest.mark.parametrize(
    "fields",
    [
        {"name": "Mukhina"},
        {"context": {"type": "client", "id": "Mukhina"}},
        {"messages": [user([{"type": "contact", "name": "Mukhina"}])]},
    ],
)
def test_a_protocols_word_in_another_place_hides_no_name(fields):
    assert "Mukhina" not in json.dumps(sent(user=NAME, **fields))


def test_code_may_name_a_data_url():
    assert sent(user('f"data:image/png;base64,{data}"'))["messages"][1] == user(
        'f"data:image/png;base64,{data}"'
    )


def test_the_model_is_told_to_keep_labels_in_one_system_message():
    assert sent()["messages"][0] == {"role": "system", "content": INSTRUCTION}
    messages = sent({"role": "system", "content": "Отвечай кратко."}, user("да"))["messages"]
    assert [message["content"] for message in messages] == [f"Отвечай кратко.\n\n{INSTRUCTION}", "да"]


@pytest.mark.parametrize(
    "message",
    [
        user([{"type": "image_url", "image_url": {"url": "https://pictures.example/a.png"}}]),
        user([{"type": "input_audio", "input_audio": {"data": "AAAA"}}]),
        user([{"type": "file", "file": {"file_id": "f"}}]),
        user([{"type": "text", "text": "да", "image_url": "a"}]),
        user("да", images=["AAAA"]),
        user("data:image/png;base64,AAAA"),
        user("да", scan="JVBERi0xLjQK" * 9),
        user([{"type": "tool_result", "content": [{"type": "image", "source": {}}]}]),
        user([{"type": "document", "source": {"type": "url", "url": "https://files.example/a.pdf"}}]),
        call('{"scan": "data:image\\/png;base64,AAAA"}'),
    ],
)
def test_what_is_not_text_is_refused(message):
    with pytest.raises(RequestError, match="only text can be masked"):
        sent(message)


def test_the_gate_reads_what_is_not_masked():
    with pytest.raises(LeakError, match="INN value in the request, so nothing was sent"):
        sent(user("ИНН 7701234560"), {"role": "tool", "tool_call_id": "call_7701234560", "content": "да"})


def test_the_case_list_is_checked(tmp_path):
    (tmp_path / "case.txt").write_text("фиолетовый гараж", encoding="utf-8")
    with pytest.raises(LeakError, match=r"Options\.case"):
        sent(user("у фиолетового гаража"), prepared=prepare(Options(case=tmp_path / "case.txt", ner=False)))
