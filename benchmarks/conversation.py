"""Measures the CPU time that `pii-ingest serve` spends on each turn of a conversation.

Every turn adds about 1,000 characters, with a person, a phone and a tax number that are new.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import psutil

TURNS = 50
_SYLLABLES = "ба ве го ду жа зи ко ла ми но пе ру са ти фе ха че шу".split()
_NAMES = "Олег Игорь Пётр Антон Роман Денис Глеб Семён".split()
_PATRONYMICS = "Ильич Петрович Олегович Львович Саввич Фомич".split()
_SENTENCES = [
    "Поставка по договору задержана на {} дней, и покупатель просит пересчитать неустойку.",
    "В акте сверки осталось расхождение на {} рублей, его нужно объяснить до конца месяца.",
    "Склад принял {} коробок, но часть упаковки повреждена, о чём составлен отдельный акт.",
    "Бухгалтерия ждёт исправленный счёт, иначе оплата перенесётся ещё на {} недели.",
]
_ANSWER = "Сначала напишите {{PERSON_1}} и попросите подтвердить сумму. Затем сверьте акты и сроки.\n" * 5


class _Upstream(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        length = len(self.rfile.read(int(self.headers["content-length"])))
        message = {"role": "assistant", "content": f"{_ANSWER}Прочитано байт: {length}."}
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": message}]}).encode())

    def log_message(self, *_: object) -> None:
        pass


def _question(chance: random.Random) -> str:
    surname = "".join(chance.choices(_SYLLABLES, k=3)).title() + "нов"
    person = f"{surname} {chance.choice(_NAMES)} {chance.choice(_PATRONYMICS)}"
    phone, tax_number = chance.randrange(10**8, 10**9), chance.randrange(10**11, 10**12)
    prose = " ".join(
        sentence.format(chance.randrange(2, 900)) for sentence in chance.choices(_SENTENCES, k=11)
    )
    return f"Клиент {person}, тел. +79{phone}, ИНН {tax_number}. {prose}"


@contextmanager
def _gateway() -> Iterator[tuple[httpx.Client, psutil.Process]]:
    with ThreadingHTTPServer(("127.0.0.1", 0), _Upstream) as upstream:
        threading.Thread(target=upstream.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{upstream.server_port}"
        command = [sys.executable, "-m", "pii_ingest", "serve", "--port", "0", "--upstream", address]
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
            try:
                assert server.stderr
                url = server.stderr.readline().split()[-1]
                with httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
                    yield client, psutil.Process(server.pid)
            finally:
                server.terminate()


def _cpu_seconds(server: psutil.Process) -> float:
    return sum(server.cpu_times()[:2])


def _conversation(client: httpx.Client, server: psutil.Process, chance: random.Random) -> Iterator[float]:
    """The seconds that each turn takes."""
    messages = []
    for _ in range(TURNS):
        messages.append({"role": "user", "content": _question(chance)})
        body = json.dumps({"model": "m", "messages": messages}, ensure_ascii=False)
        started = _cpu_seconds(server)
        reply = client.post("/v1/chat/completions", content=body).raise_for_status()
        yield _cpu_seconds(server) - started
        messages.append(reply.json()["choices"][0]["message"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--conversations", type=int, default=20, help="default: %(default)s, after one to warm up"
    )
    count, chance = parser.parse_args().conversations, random.Random(1)
    with _gateway() as (client, server):
        _, *timed = (list(_conversation(client, server, chance)) for _ in range(count + 1))
    # The system counts CPU time in steps of about 10 ms, which a mean evens out.
    first, last = (statistics.mean(seconds[turn] for seconds in timed) for turn in (0, -1))
    print(f"turn 1: {first * 1000:.1f} ms; turn {TURNS}: {last * 1000:.1f} ms; {last / first:.2f} times")


if __name__ == "__main__":
    main()
