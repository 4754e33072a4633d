"""The providers' own SDKs, with only their base URL changed."""

import base64
import hashlib
import json
from itertools import pairwise

import anthropic
import httpx
import openai
import pytest

from pii_ingest import extract_file
from support import needs
from support.providers import DIALECTS, JSON, SIGNATURE, Chat, Messages, Responses, Said
from support.service import completion, serving

ASKED = "Должник: Мухина Ольга Павловна, тел. +7 912 345-67-89. Поправь договор."
FILE = "1\tДоговор с МУХИНОЙ О.П., тел. 8 (912) 345 67 89\n2\tПоручитель: Грач Олег Ильич"
PLANTED = ("Мухин", "МУХИН", "Ольг", "345-67", "345 67", "Грач")
# The thinking misspells one label, makes another up, and has a name of the model's own.
THINKING = "{{PERSON_1}} is the debtor; person_1 is not {{PERSON_7}} or Сидоров Пётр Петрович.\n"
QUOTED = "с {{PERSON_1}}, тел. +7 000 000-00-01"
CALLER = "smol-caller"
every_dialect = pytest.mark.parametrize("dialect", DIALECTS)


def script(upstream, dialect, *replies):
    said = iter(replies)
    upstream.reply = lambda request: dialect.reply(next(said), request.body.get("stream"))


def strings_in(value):
    if isinstance(value, dict | list):
        return [
            one
            for inner in (value.values() if isinstance(value, dict) else value)
            for one in strings_in(inner)
        ]
    return [value]


@every_dialect
@pytest.mark.parametrize("stream", [True, False])
def test_a_conversation_with_tools_and_thinking(server, upstream, dialect, stream):
    script(
        upstream,
        dialect,
        Said("Читаю договор с {{PERSON_1}}.", THINKING, [{"who": "{{PERSON_1}}"}, {"n": 2}]),
        Said(calls=[{"old_string": QUOTED}]),
        Said("Позвоните {{PERSON_2}}."),
    )
    talk = dialect(server.url, key=f"sk-{stream}")
    first = talk.say(ASKED, stream)
    assert first.text == "Читаю договор с Мухиной Ольгой Павловной."
    assert first.thinking.startswith("Мухина Ольга Павловна is the debtor")
    assert first.calls == [{"who": "Мухина Ольга Павловна"}, {"n": 2}]
    assert talk.give_results(FILE, stream).calls == [{"old_string": "с МУХИНОЙ О.П., тел. 8 (912) 345 67 89"}]
    assert talk.give_results("готово", stream).text == "Позвоните Грачу Олегу Ильичу."

    sent = [request.body[dialect.turns_key] for request in upstream.received]
    assert all(later[: len(earlier)] == earlier for earlier, later in pairwise(sent))
    assert {THINKING, SIGNATURE} <= set(strings_in(sent[-1]))
    assert {request.path for request in upstream.received} == {dialect.route}
    left = "".join(request.content.decode() for request in upstream.received)
    assert [value for value in PLANTED if value in left] == []


def test_the_journal_has_each_request_and_neither_it_nor_the_log_has_a_value(upstream, tmp_path):
    journal = tmp_path / "journal.jsonl"
    with serving(upstream.url, "--upstream", upstream.url, "--journal", journal) as server:
        for dialect in DIALECTS:
            script(upstream, dialect, Said(calls=[{"who": "{{PERSON_1}}"}]), Said("{{PERSON_2}}"))
            talk = dialect(server.url)
            talk.say(ASKED)
            assert talk.give_results(FILE).text.startswith("Грач")
    lines = [json.loads(line) for line in journal.read_bytes().splitlines()]
    digests = [hashlib.sha256(request.content).hexdigest() for request in upstream.received]
    assert [line.pop("sha256") for line in lines] == digests and len(digests) == 2 * len(DIALECTS)
    assert [value for value in PLANTED if value in f"{lines}{server.said}"] == []


@every_dialect
@pytest.mark.parametrize("lost_events", [2, 6])
def test_a_stream_that_the_upstream_cuts_is_an_error(server, upstream, dialect, lost_events):
    status, headers, events = dialect.reply(Said("Ответ для {{PERSON_1}} ещё не готов"), stream=True)
    upstream.reply = lambda _: (status, headers, events[:-lost_events])
    with pytest.raises((openai.APIError, anthropic.APIError), match="broke off"):
        dialect(server.url).say(ASKED)


def file_part(dialect, data, name):
    url = f"data:application/octet-stream;base64,{data}"
    return {
        Chat: {"type": "file", "file": {"file_data": url, "filename": name}},
        Messages: {
            "type": "document",
            "source": {"type": "base64", "media_type": "application/pdf", "data": data},
        },
        Responses: {"type": "input_file", "file_data": url, "filename": name},
    }[dialect]


@every_dialect
def test_a_file_goes_up_as_its_masked_text(server, upstream, dialect):
    path = needs.SAMPLES / "contract.docx"
    script(upstream, dialect, Said("{{PERSON_1}}"))
    talk, data = dialect(server.url), base64.b64encode(path.read_bytes()).decode()
    surname = talk.say([file_part(dialect, data, "Мухина.docx")], stream=False).text.split()[0]
    left, text = upstream.received[0].content.decode(), extract_file(path).text
    assert surname[:-2] in text and "{{PERSON_1}}" in left and len(left) > len(text) / 2
    assert [value for value in (surname[:-2], "Мухина", data[:40]) if value in left] == []


@every_dialect
@pytest.mark.parametrize(("data", "status"), [("не base64", 400), ("JVBERi0xLjQK", 422)])
def test_a_file_that_cannot_be_read_stops_the_request(server, upstream, dialect, data, status):
    with pytest.raises((openai.APIStatusError, anthropic.APIStatusError)) as raised:
        dialect(server.url).say([file_part(dialect, data, "a.pdf")])
    assert (raised.value.status_code, upstream.received) == (status, [])


def test_messages_keep_claude_codes_headers_first_block_and_cache_marks(server, upstream):
    upstream.reply = lambda _: (200, JSON, ['{"input_tokens": 7}'])
    system = [
        {"type": "text", "text": "x-anthropic-billing-header: cc_version=2.1.37.101; cch=a112b;"},
        {"type": "text", "text": "Отвечай кратко.", "cache_control": {"type": "ephemeral", "ttl": "1h"}},
    ]
    counted = Messages(server.url).client.beta.messages.count_tokens(
        model="m",
        system=system,
        messages=[{"role": "user", "content": ASKED}],
        betas=["new-2031-01-01"],
        extra_query={"beta": "true"},
    )
    (request,) = upstream.received
    assert (counted.input_tokens, request.path) == (7, "/v1/messages/count_tokens?beta=true")
    assert request.body["system"][:2] == system and "Мухин" not in request.content.decode()
    assert "new-2031-01-01" in request.headers["anthropic-beta"] and request.headers["anthropic-version"]


@pytest.mark.parametrize(
    ("route", "status", "type_"),
    [("/v1/messages", 400, "invalid_request_error"), ("/v1/messages/batches", 404, "not_found_error")],
)
def test_messages_have_their_own_errors(server, route, status, type_):
    response = server.http.post(route, json={})
    body = response.json()
    assert (response.status_code, body["type"], body["error"]["type"]) == (status, "error", type_)


@pytest.mark.parametrize(
    "route",
    [
        "POST /v1/completions",
        "POST /v1/responses/compact",
        "GET /v1/responses",
        "DELETE /v1/files/1",
        "POST /responses",
    ],
)
def test_an_unknown_route_is_a_404_that_names_the_known(server, upstream, route):
    response = server.http.request(*route.split(), json={"prompt": ASKED})
    assert (response.status_code, upstream.received) == (404, [])
    assert "/v1/responses" in response.json()["error"]["message"]


@pytest.mark.parametrize(
    "fields",
    [
        {"previous_response_id": "r1"},
        {"conversation": {"id": "c1"}},
        {"background": True},
        {"input": [{"type": "item_reference", "id": "msg"}]},
        {"input": [{"id": "msg"}]},
        {"input": [{"type": "compaction", "encrypted_content": SIGNATURE}]},
    ],
)
def test_turns_that_only_the_upstream_has_are_refused(client, upstream, fields):
    with pytest.raises(openai.BadRequestError, match="whole conversation"):
        client.responses.create(**{"model": "m", "input": "да"} | fields)
    assert upstream.received == []


def test_a_response_repeats_the_clients_own_instructions(client, upstream):
    upstream.reply = lambda sent: (
        200,
        JSON,
        [json.dumps({"output": [], "instructions": sent.body["instructions"]})],
    )
    assert client.responses.create(model="m", input="да", instructions=ASKED).instructions == ASKED
    assert upstream.received[0].body["input"] == "да"


def vectors(_):
    return 200, JSON, [json.dumps({"data": [{"index": 0, "embedding": "AACAPw=="}]})]


def test_embeddings_take_texts_and_no_token_numbers(client, upstream):
    upstream.reply = vectors
    assert client.embeddings.create(model="m", input=ASKED).data[0].embedding == [1.0]
    with pytest.raises(openai.BadRequestError, match="token numbers"):
        client.embeddings.create(model="m", input=[[1, 2]])
    (request,) = upstream.received
    assert request.body["input"] == "Должник: {{PERSON_1}}, тел. +7 000 000-00-01. Поправь договор."


def test_azures_own_client_keeps_its_path_version_and_key(server, upstream):
    upstream.reply = lambda _: completion({"content": "да"})
    with openai.AzureOpenAI(azure_endpoint=server.url, api_key="k", api_version="2024-10-21") as azure:
        azure.chat.completions.create(
            model="mine", messages=[{"role": "user", "content": "да"}], extra_query={"a": "b"}
        )
    (request,) = upstream.received
    assert request.path == "/openai/deployments/mine/chat/completions?api-version=2024-10-21"
    assert request.headers["api-key"] == "k"


@pytest.fixture(scope="module")
def before_ollama():
    """The tiny model calls no tool by itself, so a copy of it gets a prompt of one call, over and over."""
    call = json.dumps({"name": "edit", "arguments": {"old_string": "{{PERSON_1}}"}})
    prompt = json.dumps(f"Call:\n{call}\n" * 4 + "Call:\n")
    # Ollama learns from the first part what a call looks like. It is never printed.
    template = (
        "{{ if not .Tools }}{{ range .Messages }}{{ if .ToolCalls }}{{ range .ToolCalls }}"
        '{"name": "{{ .Function.Name }}", "arguments": {{ .Function.Arguments }}}'
        "{{ end }}{{ end }}{{ end }}{{ end }}{{ " + prompt + " }}"
    )
    copy = {"model": CALLER, "from": needs.OLLAMA_MODEL, "template": template, "stream": False}
    copy["parameters"] = {"temperature": 0, "top_k": 1, "repeat_penalty": 1, "stop": ["\n"]}
    httpx.post(f"{needs.OLLAMA_URL}/api/create", json=copy, trust_env=False, timeout=60).raise_for_status()
    with serving(needs.OLLAMA_URL, "--upstream", needs.OLLAMA_URL) as server:
        yield server


@needs.ollama
@pytest.mark.parametrize(
    ("dialect", "limit"), [(Chat, "max_tokens"), (Messages, "max_tokens"), (Responses, "max_output_tokens")]
)
def test_a_real_ollama_holds_a_conversation_with_tools(before_ollama, dialect, limit):
    talk = dialect(before_ollama.url, model=CALLER, **{limit: 40})
    assert talk.say(ASKED).calls == [{"old_string": "Мухина Ольга Павловна"}]
    assert talk.give_results(FILE).calls == [{"old_string": "МУХИНОЙ О.П."}]
    talk.settings |= {"model": needs.OLLAMA_MODEL, limit: 8}
    del talk.settings["tools"]
    assert talk.give_results("готово").text
