import http.client
import json
import socket
from urllib.parse import urlsplit

import pytest

from support.command import pii_ingest
from support.service import serving

SECRET = "Загорулько"
TOKEN = "a-token-of-some-length"
ASKED = {"model": "m", "messages": [{"role": "user", "content": "да"}]}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:1"}, 200),
        ({"host": "[::1]:1", "origin": "http://[::1]:1"}, 200),
        ({"host": "other.example"}, 403),
        ({"host": "127.0.0.1.other.example"}, 403),
        ({"host": "192.0.2.1"}, 403),
        ({"host": "[oops"}, 403),
        ({"origin": "https://other.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, headers, status):
    assert server.http.post("/mask", json={"text": "да"}, headers=headers).status_code == status
    assert server.http.get("/", headers=headers).status_code == status


def test_a_body_stated_to_be_too_large_is_refused_unread(server):
    connection = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)
    connection.request("POST", "/mask", headers={"content-length": str(10**10)})
    response = connection.getresponse()
    assert (response.status, json.load(response)["detail"]) == (413, "the body is over 2 MB")
    connection.close()


@pytest.mark.parametrize("route", ["/mask", "/mask/file", "/v1/chat/completions"])
def test_a_body_of_no_stated_size_is_counted(server, route):
    assert server.http.post(route, content=iter([b" " * 2**20] * 3)).status_code == 413


def entry(**fields):
    labels = {"{{PERSON_1}}": {"type": "PERSON", "original": SECRET, "key": SECRET, "n": 1} | fields}
    return {"version": 1, "labels": labels}


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("/mask", f'{{"text": "{SECRET}'),
        ("/mask", "[" * 100_000),
        ("/mask", [SECRET]),
        ("/mask", {"text": [SECRET]}),
        ("/mask", {"txt": SECRET}),
        *(("/mask", {"text": "да", name: SECRET}) for name in ("types", "preset", "ner", "mapping", "keep")),
        ("/mask", {"text": "да", "types": []}),
        ("/mask", {"text": "да", "preset": "presets/all.toml"}),
        ("/mask", {"text": "да", "mapping": entry(n=SECRET)}),
        ("/unmask", {"text": SECRET}),
        ("/unmask", {"text": "да", "mapping": {SECRET: SECRET}}),
        ("/unmask", {"text": "да", "mapping": {"version": SECRET, "labels": {}}}),
        ("/unmask", {"text": "да", "mapping": {"version": 1, "labels": {SECRET: {}}}}),
        ("/unmask", {"text": "да", "mapping": entry(original=[SECRET])}),
        ("/mask/file", {"data": SECRET}),
        ("/mask/file", {"data": "", "name": SECRET}),
        ("/v1/chat/completions", {"messages": SECRET}),
        ("/v1/chat/completions", {"model": [SECRET], "messages": [{"content": "да"}]}),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_request_gets_a_4xx_that_does_not_echo_it(server, route, body):
    content = body if isinstance(body, str) else json.dumps(body)
    response = server.http.post(route, content=content, headers={"content-type": "application/json"})
    assert response.status_code in (400, 422)
    assert SECRET.lower() not in response.json()["detail"].lower()


def test_replies_are_not_cached_and_the_page_may_load_nothing_foreign(server):
    headers = server.http.get("/").headers
    assert headers["cache-control"] == "no-store"
    assert headers["content-security-policy"].startswith("default-src 'self';")


def test_a_token_guards_all_that_takes_data_and_goes_no_further(upstream):
    options = ("--upstream", upstream.url, "--allow-host", "Masker.example")
    with serving(upstream.url, *options, env={"PII_INGEST_TOKEN": TOKEN}) as server:
        bearer = {"authorization": f"Bearer {TOKEN}"}
        for headers in ({}, {"authorization": "Bearer wrong"}, {"authorization": TOKEN}):
            assert server.http.post("/mask", json={"text": "да"}, headers=headers).status_code == 401
            assert server.http.get("/v1/models", headers=headers).status_code == 401
        for host, status in (("masker.example:1", 200), ("192.0.2.1", 200), ("other.example", 403)):
            assert (
                server.http.post("/mask", json={"text": ""}, headers=bearer | {"host": host}).status_code
                == status
            )
        assert server.http.get("/").status_code == server.http.get("/health/live").status_code == 200
        for headers in (bearer, {"x-pii-ingest-token": TOKEN, "authorization": "Bearer sk-own"}):
            server.http.post("/v1/chat/completions", json=ASKED, headers=headers).raise_for_status()
    assert [request.headers.get("authorization") for request in upstream.received] == [None, "Bearer sk-own"]
    assert TOKEN not in str(upstream.received) + server.said


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--host", "0.0.0.0"), "needs a bearer token"),
        (("--upstream", "http://models.example/v1"), "must use https"),
        (("--upstream", "models.example"), "must be a base URL"),
        (("--upstream", "https://:password@models.example"), "must be a base URL"),
    ],
)
def test_an_unsafe_server_does_not_start(upstream, options, cause):
    ran = pii_ingest(
        "serve", "--port", 0, "--ollama-url", upstream.url, *options, env={"PII_INGEST_TOKEN": "short"}
    )
    assert (ran.code, cause in ran.err) == (2, True)


def test_a_port_in_use_is_told(upstream):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = pii_ingest("serve", "--port", taken.getsockname()[1], "--ollama-url", upstream.url)
    assert (ran.code, "cannot listen on" in ran.err) == (1, True)
