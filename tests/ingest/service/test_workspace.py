"""The page's own routes, without a browser."""

import base64

import pytest

from support import needs
from support.copies import text_of

OLGA = "Мухина Ольга Павловна"
MATTER = {"documents": [{"id": 1, "text": OLGA}], "mapping": {"version": 1, "labels": {}}}


def reviewed(server, **document):
    sent = MATTER | {"documents": [{"id": 1, **document}]}
    return server.http.post("/page/review", json=sent).raise_for_status().json()["documents"][0]


def test_a_seal_serves_only_its_own_text_and_only_unchanged(server):
    seal, empty = reviewed(server, text=OLGA)["seal"], reviewed(server, text="и")["seal"]
    assert "seal" not in reviewed(server, text=OLGA, seal=seal)
    for other in (empty, f"{seal.split()[0]} []", "печать"):
        document = reviewed(server, text=OLGA, seal=other)
        assert (document["masked"], document["seal"]) == ("{{PERSON_1}}", seal)


def test_new_matters_start_at_different_numbers(server):
    bases = {
        server.http.post("/page/settings", json={}).json()["mapping"]["counters"]["ORG"] for _ in range(5)
    }
    assert len(bases) > 1 and min(bases) >= 100_000


@pytest.mark.parametrize(
    "correction",
    [
        None,
        {"action": "erase", "value": "а"},
        {"action": "hide", "value": "…"},
        {"action": "hide", "value": "а", "type": "}}"},
        {"action": "hide", "value": "а", "places": [{"document": 2, "start": 0, "end": 1}]},
        {"action": "hide", "value": "а", "places": [{"document": 1, "start": 0, "end": 99}]},
        {"action": "hide", "value": "а", "places": [{"document": 1, "start": 0.5, "end": 2}]},
        {"action": "merge", "places": []},
    ],
)
def test_a_damaged_correction_is_refused(server, correction):
    response = server.http.post("/page/review", json=MATTER | {"corrections": [correction]})
    assert (response.status_code, response.json()["cause"]["code"]) == (422, "damaged-matter")


def test_a_copy_is_made_only_of_the_text_that_was_reviewed(server):
    data = base64.b64encode((needs.SAMPLES / "contract.docx").read_bytes()).decode()
    response = server.http.post("/page/copy", json=MATTER | {"document": 1, "data": data})
    assert (response.status_code, response.json()["cause"]["code"]) == (422, "stale-document")


@pytest.mark.parametrize(
    ("name", "kept", "hidden"),
    [
        ("contract.docx", "Ладыгина Константина Аркадьевича", "Устава"),
        ("invoice.xlsx", "6670253664", "Основание"),
        ("resume.pdf", "Алина Верещагина", "КОНТАКТЫ"),
    ],
)
def test_a_copy_follows_the_corrections(server, name, kept, hidden):
    file = {"data": base64.b64encode((needs.SAMPLES / name).read_bytes()).decode(), "document": 1}
    text = server.http.post("/page/read", json=file).json()["text"]
    places = [{"document": 1, "start": text.index(kept), "end": text.index(kept) + len(kept)}]
    corrections = [
        {"action": "keep", "value": kept, "places": places},
        {"action": "hide", "value": hidden, "everywhere": True},
    ]
    sent = MATTER | file | {"documents": [{"id": 1, "text": text}], "corrections": corrections}
    reply = server.http.post("/page/copy", json=sent).raise_for_status().json()
    copy = text_of(base64.b64decode(reply["file"]))
    assert hidden in text and hidden not in copy
    assert copy.count(kept) == reply["documents"][0]["masked"].count(kept) == 1
