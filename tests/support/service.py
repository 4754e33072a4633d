"""A running `pii-ingest serve`, and an upstream that records what reaches it."""

import json
import os
import socket
import ssl
import subprocess
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from support.command import COMMAND

ENVELOPE = {"id": "c1", "object": "chat.completion", "created": 1, "model": "m"}


@dataclass
class Received:
    path: str
    headers: dict
    content: bytes
    connection: socket.socket

    @property
    def body(self):
        return json.loads(self.content)


def completion(message, finish="stop"):
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
    return 200, {"content-type": "application/json"}, [json.dumps({**ENVELOPE, "choices": [choice]})]


def event(delta, finish=None):
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    chunk = {**ENVELOPE, "object": "chat.completion.chunk", "choices": [choice]}
    return f"data: {json.dumps(chunk, ensure_ascii=False)}\n\n"


def streamed(deltas):
    events = [*map(event, deltas), event({}, "stop"), "data: [DONE]\n\n"]
    return 200, {"content-type": "text/event-stream"}, events


def echo(request):
    """Says the last message back, three characters a chunk if streaming."""
    text = request.body["messages"][-1]["content"]
    if request.body.get("stream"):
        return streamed({"content": text[at : at + 3]} for at in range(0, len(text), 3))
    return completion({"content": text})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        content = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Received(self.path, headers, content, self.connection)
        if self.path.startswith("/api/"):  # the auditor's address: an Ollama that has the model, and fails
            status, headers, pieces = 200 if self.path == "/api/show" else 500, {}, []
        else:
            self.server.received.append(request)
            status, headers, pieces = self.server.reply(request)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        for piece in pieces:
            self.wfile.write(piece.encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Recorder(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.reset()

    def reset(self):
        self.received, self.reply = [], echo


@contextmanager
def recording(certificate=None):
    with Recorder() as recorder:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            recorder.socket = context.wrap_socket(recorder.socket, server_side=True)
            recorder.url = recorder.url.replace("http", "https")
        threading.Thread(target=recorder.serve_forever, args=(0.02,), daemon=True).start()
        yield recorder
        recorder.shutdown()


@dataclass
class Server:
    url: str
    http: httpx.Client
    said: str = ""  # all its output, once it has stopped


@contextmanager
def serving(ollama_url, *arguments, env=None, cwd=None):
    command = [*COMMAND, "serve", "--port", "0", "--ollama-url", ollama_url, *map(str, arguments)]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, env=os.environ | (env or {}), cwd=cwd, **output) as process:
        try:
            first_line = process.stdout.readline()
            assert "serving on" in first_line
            url = first_line.split()[-1]
            with httpx.Client(base_url=url, timeout=120, trust_env=False) as http:
                server = Server(url, http)
                yield server
        finally:
            process.terminate()
        server.said = process.stdout.read()
