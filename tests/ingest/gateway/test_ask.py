import hashlib
import json
from datetime import datetime
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from pii_ingest import mask_text
from pii_ingest.gateway.upstream import Upstream, _base_url
from pii_ingest.mask.errors import SettingsError
from support.command import pii_ingest
from support.service import completion, recording


@pytest.fixture
def ask(tmp_path, upstream):
    (tmp_path / "Мухина.txt").write_text("Должник: Мухина Ольга Павловна", encoding="utf-8")
    (tmp_path / "b.txt").write_text("Телефон Мухиной: +7 912 345-67-89", encoding="utf-8")
    command = (
        "ask",
        "Мухина.txt",
        "b.txt",
        "-q",
        "Как найти Мухину?",
        "--upstream",
        upstream.url,
        "--model",
        "m",
    )
    return lambda *more, **env: pii_ingest(
        *command, *more, cwd=tmp_path, env={"OPENAI_API_KEY": "sk-secret", **env}
    )


def test_the_answer_is_restored_and_a_dry_run_prints_the_very_request(ask, upstream, tmp_path):
    dry = ask("--dry-run")
    assert (dry.code, upstream.received) == (0, [])
    upstream.reply = lambda _: completion({"content": "Позвоните {{PERSON_1}}: +7 000 000-00-01"})
    assert ask().out == "Позвоните Мухиной Ольге Павловне: +7 912 345-67-89\n"
    (request,) = upstream.received
    assert request.content.decode() + "\n" == dry.out
    assert request.headers["authorization"] == "Bearer sk-secret"
    assert "Мухин" not in dry.out and "345" not in dry.out
    assert len(list(tmp_path.iterdir())) == 2


def test_a_refusal_is_told_without_the_upstreams_words(ask, upstream):
    upstream.reply = lambda _: (401, {}, ["wrong key sk-secret"])
    ran = ask()
    assert (ran.code, ran.out, len(upstream.received)) == (1, "", 1)
    assert "401" in ran.err and "sk-secret" not in ran.err


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (403, "unsupported_country_region_territory"),
        (403, "Request not allowed"),
        (400, "User location is not supported"),
    ],
)
def test_a_regional_block_is_not_blamed_on_the_key(ask, upstream, status, words):
    upstream.reply = lambda _: (status, {}, [words])
    ran = ask("--no-ner")
    assert (ran.code, "this country" in ran.err, "key" in ran.err) == (1, True, False)


def test_a_cut_off_answer_is_printed_and_fails(ask, upstream):
    upstream.reply = lambda _: completion({"content": "Позвоните {{PERSON_1}} и"}, "length")
    ran = ask()
    assert (ran.code, ran.out, "cut off" in ran.err) == (1, "Позвоните Мухиной Ольге Павловне и\n", True)


def test_a_folder_goes_up_with_a_legend_and_is_recorded(upstream, tmp_path):
    files = {
        "a.txt": "Должник: Мухина Ольга Павловна",
        "inner/b.md": "Поручитель: Грач Олег Ильич",
        "a.txt.masked.md": "прежний текст",
        "kept.json": json.dumps(mask_text("Лобов Иван Ильич").mapping.to_dict()),
        "film.avi": "",
    }
    (tmp_path / "inner").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    command = (
        "ask",
        ".",
        "-q",
        "Кто?",
        "--upstream",
        upstream.url,
        "--model",
        "m",
        "--journal",
        "j.jsonl",
        "--legend",
    )
    ran = pii_ingest(*command, cwd=tmp_path)
    (request,) = upstream.received
    asked = request.body["messages"][-1]["content"]
    assert (ran.code, asked.count("Document "), asked.endswith("Мужчины: {{PERSON_2}}.")) == (0, 2, True)
    assert "film.avi: left out" in ran.err and "kept.json: left out" in ran.err
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 broken")
    assert (pii_ingest(*command, cwd=tmp_path).code, len(upstream.received)) == (1, 1)
    given, refused = map(json.loads, (tmp_path / "j.jsonl").read_text("utf-8").splitlines())
    assert (given["sha256"], refused["event"]) == (hashlib.sha256(request.content).hexdigest(), "refused")


def test_nothing_goes_to_an_upstream_whose_certificate_is_not_trusted(ask, tmp_path):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=recorder")
    addresses = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), 1, datetime(2020, 1, 1), datetime(2120, 1, 1)
    )
    certificate = builder.add_extension(addresses, critical=False).sign(key, SHA256())
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    (tmp_path / "tls.pem").write_bytes(certificate.public_bytes(Encoding.PEM) + private)
    with recording(tmp_path / "tls.pem") as secure:
        refused = ask("--upstream", secure.url)
        assert (refused.code, "certificate" in refused.err, secure.received) == (1, True, [])
        assert ask("--upstream", secure.url, SSL_CERT_FILE="tls.pem").code == 0


@pytest.mark.parametrize(
    ("given", "base"),
    [
        ("http://localhost:1/", "http://localhost:1/v1"),
        ("HTTPS://models.example/api/v3/", "https://models.example/api/v3"),
        ("https://models.example/v1/messages?api-version=1", "https://models.example/v1"),
        ("https://models.example/chat/completions", "https://models.example"),
    ],
)
def test_an_upstream_may_be_written_in_several_ways(given, base):
    assert _base_url(given) == base


@pytest.mark.parametrize(
    "given",
    ["", "ftp://localhost", "http://localhost.example", "https://a:b@models.example", "https://a:port"],
)
def test_an_upstream_that_is_not_plain_and_safe_is_refused(given):
    with pytest.raises(SettingsError):
        Upstream(given)


@pytest.mark.parametrize(
    "options",
    [{"headers": ["Host: a"]}, {"headers": ["a: б"]}, {"headers": ["a: b\nc: d"]}, {"proxy": "proxy"}],
)
def test_a_bad_header_or_proxy_is_refused(upstream, options):
    with pytest.raises(SettingsError):
        Upstream(upstream.url, **options)
