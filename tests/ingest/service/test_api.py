import base64
import json
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import docx
import pytest

from support import needs
from support.copies import text_of

TEXT = "Мухина Ольга Павловна, ООО «Кедрон», тел. +7 912 345-67-89"
MASKED = "{{PERSON_1}}, ООО «{{ORG_1}}», тел. +7 000 000-00-01"
CONTRACT = needs.SAMPLES / "contract.docx"


def mask(server, text=TEXT, **more):
    return server.http.post("/mask", json={"text": text, **more}).raise_for_status().json()


def test_a_text_is_masked_and_an_answer_restored(server):
    reply = mask(server)
    assert (reply.keys(), reply["masked_text"]) == ({"masked_text", "mapping"}, MASKED)
    for text, restored in [
        (MASKED, {"text": TEXT}),
        ("Позвоните {{PERSON_1}}", {"text": "Позвоните Мухиной Ольге Павловне"}),
        ("{{PERSON_9}}", {"text": "[unknown value]", "unknown": 1}),
    ]:
        assert (
            server.http.post("/unmask", json={"text": text, "mapping": reply["mapping"]}).json() == restored
        )


def test_only_a_mapping_that_is_sent_is_continued(server):
    mapping, text = mask(server)["mapping"], "Загорулько Степан и Ольга Мухина"
    assert mask(server, text, mapping=mapping)["masked_text"] == "{{PERSON_2}} и {{PERSON_1}}"
    assert mask(server, text)["masked_text"] == "{{PERSON_1}} и {{PERSON_2}}"


@pytest.mark.parametrize(
    ("options", "masked"),
    [
        ({"types": ["PHONE"]}, "Мухина Ольга Павловна, ООО «Кедрон», тел. +7 000 000-00-01"),
        ({"types": "person,org", "ner": False}, "{{PERSON_1}}, ООО «{{ORG_1}}», тел. +7 912 345-67-89"),
        ({"keep": ["Кедрон"], "hide": ["тел"]}, "{{PERSON_1}}, ООО «Кедрон», {{OTHER_1}}. +7 000 000-00-01"),
        ({"mapping": None, "types": None, "audit": False, "preset": "auto"}, MASKED),
    ],
)
def test_a_request_chooses_what_to_mask(server, options, masked):
    assert mask(server, **options)["masked_text"] == masked


def test_a_preset_holds_for_its_own_request(server):
    text = "Сервер по адресу 93.184.21.34"
    assert mask(server, text, preset="resume")["masked_text"] == text
    assert mask(server, text)["masked_text"] == "Сервер по адресу {{IP_1}}"


def test_a_review_gives_the_source_in_pieces(server):
    pieces = mask(server, f"🙂 {TEXT}", review=True)["review"]
    assert "".join(piece["text"] for piece in pieces) == f"🙂 {TEXT}"
    assert [piece["type"] for piece in pieces if "rule" in piece] == ["PERSON", "ORG", "PHONE"]


@pytest.mark.parametrize("text", ["", " \n", "\0", "обрыв \ud83d"])
def test_odd_texts_pass(server, text):
    assert server.http.post("/mask", content=json.dumps({"text": text})).json()["masked_text"] == text


def test_health_tells_whether_the_auditor_is_there(server):
    assert server.http.get("/health/live").json() == {"status": "ok", "auditor": True}


def test_an_audit_that_cannot_run_is_a_503(server):
    response = server.http.post("/mask", json={"text": TEXT, "audit": True})
    assert (response.status_code, "masked_text" in response.json()) == (503, False)


@pytest.mark.parametrize("way", ["form", "body", "json"])
def test_a_file_is_taken_in_three_ways(server, way):
    data = CONTRACT.read_bytes()
    sent = {
        "form": {"files": {"file": ("договор.docx", data)}, "data": {"keep_format": "true"}},
        "body": {"content": data, "params": {"keep_format": "true"}},
        "json": {"json": {"data": base64.b64encode(data).decode(), "keep_format": True}},
    }
    reply = server.http.post("/mask/file", **sent[way]).raise_for_status().json()
    assert (reply["format"], reply["ocr"]) == ("docx", False)
    assert "{{PERSON_1}}" in reply["masked_text"]
    assert text_of(base64.b64decode(reply["masked_file"])) == reply["masked_text"]


@pytest.mark.parametrize("media_type", ["message/rfc822", "multipart/related", "text/plain"])
def test_a_file_in_a_form_is_read_whatever_type_its_client_gives_it(server, media_type):
    letter = f"From: a@kedron.ru\r\nSubject: Act\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n{TEXT}\r\n"
    response = server.http.post("/mask/file", files={"file": ("письмо.eml", letter.encode(), media_type)})
    assert response.json()["format"] == "eml"
    assert MASKED in response.json()["masked_text"]


def test_a_second_file_in_a_form_is_refused_and_not_skipped(server):
    response = server.http.post("/mask/file", files=[("file", TEXT.encode()), ("file", b"Act")])
    assert (response.status_code, response.json()["cause"]["code"]) == (422, "no-file-field")


@pytest.mark.parametrize(("ending", "status"), [("\n--b--", 200), ("\r\n--b--\r\n", 200), ("", 422)])
def test_a_form_is_read_only_if_it_is_whole(server, ending, status):
    form = f'--b\r\nContent-Disposition: form-data; name="file"\r\n\r\n{TEXT}{ending}'
    headers = {"content-type": "multipart/form-data; boundary=b"}
    assert server.http.post("/mask/file", content=form.encode(), headers=headers).status_code == status


def test_an_edited_copy_is_restored(server):
    masked = server.http.post("/mask/file?keep_format=true", content=CONTRACT.read_bytes()).json()
    copy = docx.Document(BytesIO(base64.b64decode(masked["masked_file"])))
    copy.add_paragraph("Согласовано: {{PERSON_1}}")
    copy.save(edited := BytesIO())
    form = {"files": {"file": edited.getvalue()}, "data": {"mapping": json.dumps(masked["mapping"])}}
    restored = docx.Document(
        BytesIO(base64.b64decode(server.http.post("/unmask/file", **form).json()["file"]))
    )
    assert restored.paragraphs[-1].text == "Согласовано: Ладыгин Константин Аркадьевич"


def test_a_damaged_file_is_refused_with_its_cause(server):
    response = server.http.post("/mask/file", content=CONTRACT.read_bytes()[:900])
    assert (response.status_code, "damaged" in response.json()["detail"]) == (422, True)


def test_fifty_clients_at_once_never_see_each_others_data(server, client, upstream):
    def one_client(number):
        mail, phone = f"client{number}@kedron.ru", f"+7 912 345-{number + 10}-89"
        text = f"Мухина Ольга Павловна, {mail}, {phone}"
        labels = mask(server, text)["mapping"]["labels"]
        assert {entry["original"] for entry in labels.values()} == {"Мухина Ольга Павловна", mail, phone}
        asked = {"model": "m", "messages": [{"role": "user", "content": text}]}
        assert client.chat.completions.create(**asked).choices[0].message.content == text
        chunks = client.chat.completions.create(**asked, stream=True)
        assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == text

    with ThreadPoolExecutor(50) as clients:
        list(clients.map(one_client, range(50)))
    sent = [request.body["messages"][-1]["content"] for request in upstream.received]
    assert sent == ["{{PERSON_1}}, user1@example.com, +7 000 000-00-01"] * 100
