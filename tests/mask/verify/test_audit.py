"""The auditor: a real Ollama for the protocol, and a scripted server for its faults."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pii_ingest.mask.errors import AuditError
from pii_ingest.mask.restore.text import restore
from pii_ingest.mask.settings import Auditor
from pii_ingest.mask.verify import audit
from support import needs
from support.command import pii_ingest
from support.marks import masker

TEXT = "Иван Лобов: жена моя Пуговка, тел. +7 900 555-01-42, ждёт. Скажи Пуговке."


def proposing(*texts, **more):
    found = [{"text": text, "type": "PERSON"} for text in texts]
    return {"done_reason": "stop", "message": {"content": json.dumps({"found": found})}, **more}


@pytest.fixture
def ollama():
    """Describes a model as `shown`. Answers a chat with `status` and `reply`, or never if there is none."""
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, reply = server.shown
            if self.path == "/api/chat":
                server.requests.append(request)
                status, reply = server.status, server.reply
            if reply is None:
                over.wait()
                return
            self.send_response(status)
            self.send_header("Location", server.url)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        server.status, server.reply, server.shown = 200, proposing(), (200, {})
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        over.set()
        server.shutdown()


def test_a_proposal_is_masked_in_all_its_forms_and_restores(ollama):
    ollama.reply = proposing("Пуговка")
    one = masker(auditor=Auditor(ollama.url), ner=False)
    masked = one.mask(TEXT)
    assert (
        masked.text == "{{PERSON_1}}: жена моя {{PERSON_2}}, тел. +7 000 000-00-01, ждёт. Скажи {{PERSON_2}}."
    )
    assert restore(masked.text, one.mapping).text == TEXT
    (request,) = ollama.requests
    assert request["truncate"] is False
    assert "Лобов" not in request["messages"][-1]["content"]


def test_inventions_labels_and_fakes_do_not_count(ollama):
    ollama.reply = proposing("Ольга", "{{PERSON_1}}", "PERSON_1", "+7 000 000-00-01", "000-00", "", "жен")
    assert masker(auditor=Auditor(ollama.url)).mask(TEXT).text == masker().mask(TEXT).text


@pytest.mark.parametrize(
    ("status", "reply", "cause"),
    [
        (404, {}, "no model"),
        (400, {}, "answered 400"),
        (307, {}, "answered 307"),
        (200, proposing(done_reason="length"), "cut off"),
        (200, proposing(prompt_eval_count=audit.CONTEXT_TOKENS), "cut off"),
        (200, {"done_reason": "stop", "message": {"content": '{"found": ['}}, "malformed"),
        (200, {"done_reason": "stop", "message": {"content": '{"found": [1]}'}}, "malformed"),
        (200, [], "malformed"),
        (200, None, "did not answer"),
    ],
)
def test_a_fault_fails_the_text(ollama, status, reply, cause):
    ollama.status, ollama.reply = status, reply
    with pytest.raises(AuditError, match=cause):
        masker(auditor=Auditor(ollama.url, timeout=0.2 if reply is None else 60)).mask(TEXT)
    assert len(ollama.requests) <= 1


@pytest.mark.parametrize(
    ("model", "shown", "cause"),
    [
        ("big:cloud", (200, {}), "to a cloud"),
        ("big:120b-CLOUD", (200, {}), "to a cloud"),
        ("renamed", (200, {"remote_host": "https://models.example"}), "to a cloud"),
        ("undescribed", (500, {}), "answered 500"),
    ],
)
def test_no_text_goes_to_a_model_that_may_run_elsewhere(ollama, model, shown, cause):
    ollama.shown, auditor = shown, Auditor(ollama.url, model)
    with pytest.raises(AuditError, match=cause):
        masker(auditor=auditor).mask(TEXT)
    assert (ollama.requests, audit.is_available(auditor)) == ([], False)


def test_a_local_model_may_have_cloud_in_its_name(ollama):
    assert audit.is_available(Auditor(ollama.url, "word-cloud:1b"))


def test_a_stopped_server_fails_the_file_and_nothing_is_written(ollama, tmp_path):
    ollama.shutdown()
    ollama.server_close()
    (tmp_path / "a.md").write_text(TEXT, "utf-8")
    ran = pii_ingest("mask", tmp_path / "a.md", "--audit", "--ollama-url", ollama.url)
    assert ran.code == 1
    assert "cannot reach Ollama" in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["a.md"]


def test_a_proxy_is_not_used(ollama, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "unusable://")
    monkeypatch.setenv("NO_PROXY", "")
    masker(auditor=Auditor(ollama.url)).mask(TEXT)
    assert len(ollama.requests) == 1


@given(st.lists(st.tuples(st.sampled_from("aя😀"), st.integers(1, 6000)), min_size=1, max_size=4))
def test_pieces_fit_the_context_and_overlap(runs):
    text = "".join(character * count for character, count in runs)
    first, *rest = pieces = list(audit.pieces(text))
    assert first + "".join(piece[audit.OVERLAP_CHARACTERS :] for piece in rest) == text
    longest = max(len(piece.encode()) for piece in pieces)
    assert longest + len(audit.PROMPT.encode()) + audit.REPLY_TOKENS < audit.CONTEXT_TOKENS


@needs.ollama
def test_a_real_ollama_audits(tmp_path):
    options = ["--audit", "--ollama-url", needs.OLLAMA_URL, "--mapping", tmp_path / "m.json"]
    ran = pii_ingest("mask", "-", *options, "--audit-model", needs.OLLAMA_MODEL, stdin="Звонил Иван Лобов.")
    assert ran.code == 0, ran.err
    assert "{{PERSON_1}}" in ran.out
    missing = pii_ingest("mask", "-", *options, "--audit-model", "absent", stdin="Звонил Иван Лобов.")
    assert (missing.code, missing.out) == (1, "")
    assert "ollama pull absent" in missing.err
