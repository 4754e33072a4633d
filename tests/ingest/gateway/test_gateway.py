import asyncio
import hashlib
import http.client
import json
import select
import socket
import threading
import tomllib
from concurrent.futures import Future
from contextlib import closing

import httpx
import openai
import pytest

from pii_ingest import extract_file, mask_text
from pii_ingest.mask.abandon import Abandoned
from pii_ingest.threads import in_thread
from support import needs
from support.service import completion, event, recording, serving, streamed

TEXT = "Мухина Ольга Павловна, тел. +7 912 345-67-89"
ASKED = {"model": "m", "messages": [{"role": "user", "content": TEXT}]}
EXPECTED = tomllib.loads((needs.ROOT / "scripts/samples/expected.toml").read_text(encoding="utf-8"))
ARGUMENTS = '{"who": "{{PERSON_1}}", "phone": "+7 000 000-00-01"}'
RESTORED = {"who": "Мухина Ольга Павловна", "phone": "+7 912 345-67-89"}


def text_in(chunks):
    return "".join(chunk.choices[0].delta.content or "" for chunk in chunks)


@pytest.mark.parametrize("sample", EXPECTED)
def test_no_value_of_a_sample_leaves(client, upstream, sample):
    text = extract_file(needs.SAMPLES / sample).text
    reply = client.chat.completions.create(model="m", messages=[{"role": "user", "content": text}])
    (request,) = upstream.received
    assert [value for value in EXPECTED[sample]["hide"] if value in request.content.decode()] == []
    assert reply.choices[0].message.content == text


def test_the_key_is_passed_on_and_nothing_else_about_the_client(client, upstream):
    upstream.reply = lambda _: (200, {"set-cookie": "a=b"}, completion({"content": "да"})[2])
    for _ in range(2):
        client.chat.completions.create(**ASKED, extra_headers={"x-user": "mukhina", "cookie": "c=d"})
    request = upstream.received[-1]
    assert (request.path, request.headers["authorization"]) == ("/v1/chat/completions", "Bearer sk-test")
    assert request.headers.keys() == {"host", "authorization", "content-type", "content-length", "user-agent"}


def test_a_client_that_opted_out_of_logging_stays_so(client, upstream):
    headers = {"x-data-logging-enabled": "false", "x-folder-id": "b1g"}
    client.chat.completions.create(**ASKED, extra_headers=headers)
    assert upstream.received[0].headers.items() >= headers.items()


def test_an_administrator_adds_a_key_headers_a_proxy_and_a_journal(upstream, tmp_path):
    journal = tmp_path / "journal.jsonl"
    options = ("--upstream-header", "X-Team: 7", "--upstream-header", "thread-id", "--journal", journal)
    env = {"PII_INGEST_UPSTREAM_KEY": "sk-server", "PII_INGEST_TOKEN": "the-token"}
    with (
        recording() as proxy,
        serving(
            upstream.url, "--upstream", upstream.url, "--upstream-proxy", proxy.url, *options, env=env
        ) as server,
    ):
        server.http.headers.update({"x-api-key": "the-token", "thread-id": "t1", "x-team": "8"})
        for body in (ASKED, ASKED | {"messages": TEXT}):
            server.http.post("/v1/messages", json=body)
        written = journal.read_text("utf-8")
        journal.unlink()
        journal.mkdir()
        assert server.http.post("/v1/chat/completions", json=ASKED).status_code == 503
    (request,) = proxy.received
    assert (request.path, upstream.received) == (f"{upstream.url}/v1/messages", [])
    assert request.headers.items() >= {"x-api-key": "sk-server", "x-team": "7", "thread-id": "t1"}.items()
    given, refused = map(json.loads, written.splitlines())
    assert (given["destination"], given["counts"]) == (upstream.url, {"PERSON": 1, "PHONE": 1})
    assert given["sha256"] == hashlib.sha256(request.content).hexdigest()
    assert (refused["event"], refused["cause"]) == ("refused", "bad-messages")
    assert "Мухин" not in written + server.said and "u041c" not in written


@pytest.mark.parametrize("has_begun", [False, True])
def test_the_upstream_is_hung_up_on_when_the_client_leaves(server, upstream, has_begun):
    waiting, hung_up = threading.Event(), threading.Event()

    def wait_for_hang_up(request):
        waiting.set()
        if select.select([request.connection], [], [], 60)[0]:
            hung_up.set()
        yield from ()

    def reply(request):
        pieces = wait_for_hang_up(request)
        return 200, {"content-type": "text/event-stream"}, pieces if has_begun else list(pieces)

    upstream.reply = reply
    with closing(http.client.HTTPConnection(httpx.URL(server.url).netloc.decode(), timeout=60)) as connection:
        connection.request("POST", "/v1/chat/completions", json.dumps(ASKED))
        assert waiting.wait(60)
        if has_begun:
            connection.getresponse().close()
    assert hung_up.wait(30)


def test_masking_stops_when_nobody_waits_for_it():
    started, left, ended = threading.Event(), threading.Event(), Future()

    def work():
        started.set()
        left.wait(60)
        try:
            ended.set_result(mask_text(TEXT))
        except Abandoned:
            ended.set_result(None)

    async def leave():
        task = asyncio.create_task(in_thread(work))
        await asyncio.to_thread(started.wait, 60)
        task.cancel()

    asyncio.run(leave())
    left.set()
    assert ended.result(60) is None


def test_tool_calls_come_back_restored(client, upstream):
    call = {"id": "a", "type": "function", "function": {"name": "dial", "arguments": ARGUMENTS}}
    upstream.reply = lambda _: completion({"content": None, "tool_calls": [call]})
    message = client.chat.completions.create(**ASKED).choices[0].message
    assert (message.content, json.loads(message.tool_calls[0].function.arguments)) == (None, RESTORED)


def test_two_tool_calls_streamed_by_turns_come_back_restored(client, upstream):
    calls = [{"index": i, "id": f"c{i}", "type": "function", "function": {"name": "dial"}} for i in (0, 1)]
    calls += [{"index": i, "function": {"arguments": letter}} for letter in ARGUMENTS for i in (0, 1)]
    upstream.reply = lambda _: streamed([{"role": "assistant"}, *({"tool_calls": [call]} for call in calls)])
    with client.chat.completions.stream(**ASKED) as stream:
        made = stream.get_final_completion().choices[0].message.tool_calls
    assert [(call.id, json.loads(call.function.arguments)) for call in made] == [
        ("c0", RESTORED),
        ("c1", RESTORED),
    ]


def test_a_stream_flows_before_the_upstream_has_finished(client, upstream):
    first_arrived = threading.Event()

    def pieces():
        yield ": thinking\n\n" + event({"content": "Звоните\u2028по +7 000"})
        if first_arrived.wait(60):
            yield event({"content": " 000-00-01"}, "stop")

    upstream.reply = lambda _: (200, {"content-type": "text/event-stream"}, pieces())
    chunks = client.chat.completions.create(**ASKED, stream=True)
    assert text_in([next(chunks)]) == "Звоните\u2028по "
    first_arrived.set()
    assert text_in(chunks) == "+7 912 345-67-89"


def test_a_stream_that_breaks_off_is_an_error(client, upstream):
    upstream.reply = lambda _: (200, {"content-type": "text/event-stream"}, ['data: {"choi'])
    with pytest.raises(openai.APIError, match="broke off"):
        text_in(client.chat.completions.create(**ASKED, stream=True))


@pytest.mark.parametrize("status", [307, 400, 401, 429, 500])
@pytest.mark.parametrize("stream", [False, True])
def test_the_upstreams_status_reaches_the_client_with_no_retry_or_redirect(client, upstream, status, stream):
    headers = {
        "location": f"{upstream.url}/elsewhere",
        "retry-after": "7",
        "content-type": "application/json",
    }
    upstream.reply = lambda _: (status, headers, ['{"error": {"message": "no"}}'])
    with pytest.raises(openai.APIStatusError) as raised:
        client.chat.completions.create(**ASKED, stream=stream)
    response = raised.value.response
    assert (response.status_code, response.headers["retry-after"], raised.value.body) == (
        status,
        "7",
        {"message": "no"},
    )
    assert len(upstream.received) == 1


def test_a_reply_of_another_shape_is_a_502(server, upstream):
    upstream.reply = lambda _: (200, {}, ["<html>"])
    assert server.http.post("/v1/chat/completions", json=ASKED).status_code == 502


def test_a_refused_request_sends_nothing(client, upstream):
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    with pytest.raises(openai.BadRequestError, match="only text"):
        client.chat.completions.create(model="m", messages=[{"role": "user", "content": [picture]}])
    assert upstream.received == []


def test_an_upstream_that_is_down_is_a_502_and_no_proxy_is_tried(upstream):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{closed.getsockname()[1]}"
        proxies = {"http_proxy": upstream.url, "all_proxy": upstream.url, "no_proxy": ""}
        with serving(address, "--upstream", address, env=proxies) as server:
            assert server.http.get("/health/live").json() == {"status": "ok", "auditor": False}
            assert server.http.post("/v1/chat/completions", json=ASKED).status_code == 502
    assert upstream.received == []


@needs.ollama
def test_the_openai_client_talks_to_a_real_ollama():
    options = ("--upstream", f"{needs.OLLAMA_URL}/v1")
    asked = ASKED | {"model": needs.OLLAMA_MODEL, "max_tokens": 8, "temperature": 0}
    with (
        serving(needs.OLLAMA_URL, *options) as server,
        openai.OpenAI(base_url=f"{server.url}/v1", api_key="none") as client,
    ):
        assert any(model.id.startswith(needs.OLLAMA_MODEL) for model in client.models.list())
        assert client.chat.completions.create(**asked).choices[0].message.content
        *chunks, last = client.chat.completions.create(
            **asked, stream=True, stream_options={"include_usage": True}
        )
        assert text_in(chunks)
        assert last.usage.completion_tokens > 0
        with pytest.raises(openai.NotFoundError):
            client.chat.completions.create(**asked | {"model": "absent"})
