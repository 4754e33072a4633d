"""What a request may ask for beyond the plain masked text, and what an administrator can forbid."""

import base64
import hashlib
import json
from io import BytesIO

import pypdf
import pytest

from support import needs
from support.copies import text_of

OLGA, NUMBER = "Мухина Ольга Павловна", "5550142-77031"
TEXT = f"{OLGA}. Смотри {NUMBER}"


def post(server, route, **body):
    return server.http.post(route, json=body).raise_for_status().json()


def in_base64(data):
    return base64.b64encode(data).decode()


def test_a_review_lists_the_doubts_and_caution_hides_them(server):
    [doubt] = post(server, "/mask", text=TEXT, ner=False, review=True)["doubts"]
    assert doubt["text"] == TEXT[slice(*doubt["places"][0])] == NUMBER
    cautious = post(server, "/mask", text=TEXT, ner=False, review=True, cautious=True)
    assert (cautious["masked_text"], cautious["doubts"]) == ("{{PERSON_1}}. Смотри {{DOCUMENT_1}}", [])


def test_a_legend_ends_the_text_and_restoring_drops_it(server):
    reply = post(server, "/mask", text=OLGA, legend=True)
    assert reply["masked_text"].endswith("Женщины: {{PERSON_1}}.\n")
    assert post(server, "/unmask", text=reply["masked_text"], mapping=reply["mapping"]) == {"text": OLGA}


@pytest.mark.parametrize(
    ("keep", "masked"),
    [("лидер", "{{OTHER_1}}: {{OTHER_1}} рынка"), ("лидер рынка", "{{OTHER_1}}: лидер рынка")],
)
def test_hiding_beats_keeping_the_same_word(server, keep, masked):
    reply = post(server, "/mask", text="Лидер: лидер рынка", hide=["Лидер"], keep=[keep], ner=False)
    assert reply["masked_text"] == masked


def test_a_protected_pdf_takes_its_password_and_gives_a_redacted_copy(server):
    writer = pypdf.PdfWriter(clone_from=needs.SAMPLES / "resume.pdf")
    writer.encrypt("пароль", algorithm="AES-256")
    writer.write(locked := BytesIO())
    sent = {"data": in_base64(locked.getvalue()), "keep_format": True}
    refused = server.http.post("/mask/file", json=sent | {"password": "другой"})
    assert (refused.status_code, refused.json()["cause"]["code"]) == (422, "wrong-password")
    reply = post(server, "/mask/file", **sent, password="пароль")
    copy = text_of(base64.b64decode(reply["masked_file"]))
    assert (reply["suffix"], "PERSON_1" in copy) == (".pdf", True)
    assert reply["mapping"]["labels"]["{{PERSON_1}}"]["original"] not in copy


@pytest.mark.parametrize("output", ["docx", "xlsx"])
def test_an_answer_comes_as_a_new_file(server, output):
    mapping = post(server, "/mask", text=OLGA)["mapping"]
    answer = "| Кто | Сумма |\n|---|---|\n| {{PERSON_1}} | 5 |"
    for route, sent in [
        ("/unmask", {"text": answer}),
        ("/unmask/file", {"data": in_base64(answer.encode())}),
    ]:
        reply = post(server, route, **sent, mapping=mapping, output=output)
        assert f"| {OLGA} | 5 |" in text_of(base64.b64decode(reply["file"]))
    assert (
        server.http.post("/unmask", json={"text": "", "mapping": mapping, "output": "pdf"}).status_code == 422
    )


def test_another_documents_mapping_gives_a_warning(server):
    masked = post(server, "/mask", text=f"Подписала {OLGA}")["masked_text"]
    mapping = post(server, "/mask", text="Принял Загорулько Степан Ильич")["mapping"]
    reply = post(server, "/unmask/file", data=in_base64(masked.encode()), name="a.masked.md", mapping=mapping)
    assert reply["warning"]["cause"]["code"] == "foreign-mapping"


@pytest.mark.parametrize(
    "asked",
    [{"types": ["PHONE"]}, {"preset": "accounting"}, {"ner": False}, {"cautious": False}, {"keep": [OLGA]}],
)
def test_a_floor_refuses_to_hide_less(strict_server, asked):
    matter = {"documents": [{"id": 1, "text": TEXT}], "mapping": {"version": 1, "labels": {}}}
    for route, sent in [
        ("/mask", {"text": TEXT}),
        ("/mask/file", {"data": "YQ=="}),
        ("/page/review", matter),
    ]:
        response = strict_server.http.post(route, json=sent | asked)
        cause = {"code": "below-floor", "values": {"name": next(iter(asked))}}
        assert (response.status_code, response.json()["cause"]) == (403, cause)


def test_a_floor_lets_a_request_hide_more_and_the_page_keep_nothing(strict_server):
    reply = post(strict_server, "/mask", text=TEXT, hide=["смотри"], preset="all", ner=True, keep=[])
    assert not any(word in reply["masked_text"] for word in ("Мухина", "Смотри", NUMBER))
    keep = {"action": "keep", "value": OLGA, "everywhere": True}
    matter = {"documents": [{"id": 1, "text": TEXT}], "mapping": reply["mapping"], "corrections": [keep]}
    assert strict_server.http.post("/page/review", json=matter).status_code == 403
    contract = {"data": in_base64((needs.SAMPLES / "contract.docx").read_bytes()), "document": 1}
    matter["documents"] = [{"id": 1, "text": post(strict_server, "/page/read", **contract)["text"]}]
    assert strict_server.http.post("/page/copy", json=matter | contract).status_code == 403


def test_the_journal_has_a_line_for_each_output_and_refusal(strict_server, journal):
    before = len(journal.read_bytes())
    contract = in_base64((needs.SAMPLES / "contract.docx").read_bytes())
    reply = post(strict_server, "/mask/file", data=contract, keep_format=True)
    review = post(
        strict_server, "/page/review", documents=[{"id": 1, "text": TEXT}], mapping=reply["mapping"]
    )
    strict_server.http.post("/mask/file", content=b"PK\3\4")
    lines = [json.loads(line) for line in journal.read_bytes()[before:].splitlines()]
    outputs = [
        reply["masked_text"].encode(),
        base64.b64decode(reply["masked_file"]),
        review["documents"][0]["masked"].encode(),
    ]
    assert [line.get("sha256") for line in lines] == [
        *(hashlib.sha256(one).hexdigest() for one in outputs),
        None,
    ]
    assert (lines[-1]["event"], {line["destination"] for line in lines}) == ("refused", {"http"})


def test_nothing_leaves_when_the_journal_cannot_be_written(strict_server, journal):
    kept = journal.rename(journal.with_suffix(".kept"))
    journal.mkdir()
    try:
        response = strict_server.http.post("/mask", json={"text": TEXT})
    finally:
        journal.rmdir()
        kept.rename(journal)
    assert (response.status_code, response.json()["cause"]["code"]) == (503, "unwritable-journal")
