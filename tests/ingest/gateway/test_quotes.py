import json

import pytest

from pii_ingest import Options
from pii_ingest.gateway.incoming import HeldText, Kind
from pii_ingest.gateway.outgoing import mask_request
from pii_ingest.jobs.prepared import prepare

PREPARED = prepare(Options(ner=False))
FILE = """Клиент: Мухина Ольга Павловна, тел. +7 912 345-67-89
[акт]
Подпись: МУХИНА О.П.
[счёт]
Подпись: О. П. Мухина
    выдан Мухиной О.П. под залог
8 (912) 345 67 89 — рабочий
/home/scans/8-912-345-67-89.pdf"""
P, PHONE = "{{PERSON_1}}", "+7 000 000-00-01"


def restorer_after(text):
    return mask_request({"messages": [{"role": "tool", "content": text}]}, PREPARED).restorer


@pytest.mark.parametrize(
    ("written", "restored"),
    [
        (f"выдан {P} под", "выдан Мухиной О.П. под"),
        (f"[счёт]\nПодпись: {P}", "[счёт]\nПодпись: О. П. Мухина"),
        (f"{PHONE} — рабочий", "8 (912) 345 67 89 — рабочий"),
        (f"cat '/home/scans/{PHONE}.pdf' | head", "cat '/home/scans/8-912-345-67-89.pdf' | head"),
        (
            f"@@\n [счёт]\n-Подпись: {P}\n+Подпись: {P} (копия)\n"
            f"-    выдан {P} под залог\n {PHONE} — рабочий",
            "@@\n [счёт]\n-Подпись: О. П. Мухина\n+Подпись: О. П. Мухина (копия)\n"
            "-    выдан Мухиной О.П. под залог\n 8 (912) 345 67 89 — рабочий",
        ),
        (f" [акт]\n-Подпись: {P}", " [акт]\n-Подпись: МУХИНА О.П."),
        (f"Позвоните {P}", "Позвоните Мухиной Ольге Павловне"),
        (P, "Мухина Ольга Павловна"),
    ],
)
def test_a_quotation_gets_its_own_spelling_and_the_rest_its_grammar(written, restored):
    restorer = restorer_after(FILE)
    assert restorer.text(Kind.ARGUMENT, written) == restored
    assert restorer.value({"input": {"text": written}}) == {"input": {"text": restored}}


def test_a_label_alone_is_a_quotation_if_the_tool_will_seek_it():
    arguments = restorer_after("Договор с МУХИНОЙ О.П.").value({"old_string": P, "who": P}, "input")
    assert arguments == {"old_string": "МУХИНОЙ О.П.", "who": "Мухина О.П."}


def test_a_name_that_was_asked_for_is_not_taken_for_a_files_spelling():
    restorer = restorer_after("Договор с МУХИНОЙ О.П.")
    restorer.value({"who": P}, "input")
    assert restorer.value({"old_string": P}, "input") == {"old_string": "МУХИНОЙ О.П."}


@pytest.mark.parametrize(
    "source",
    [
        json.dumps({"inn": 7701234560, "кто": "Мухиной О.П.\nи всё"}, indent=1),
        json.dumps({"кто": 'ООО "Кедрон"'}, ensure_ascii=False),
        "Ответ сервера: " + json.dumps({"кто": "для Мухиной О.П."}),
    ],
)
def test_json_is_quoted_with_its_own_escapes_and_numbers(source):
    request = mask_request({"messages": [{"role": "tool", "content": source}]}, PREPARED)
    seen = json.loads(request.content)["messages"][1]["content"]
    assert seen != source
    for lines in (slice(None), slice(1, 3)):
        quoted, expected = ("\n".join(text.split("\n")[lines]) for text in (seen, source))
        assert request.restorer.value({"old": quoted}, "input") == {"old": expected}


def test_a_streamed_answer_that_repeats_the_input_is_spelt_like_it():
    source = "Договор с МУХИНОЙ О.П. " + "и так далее, " * 30 + "тел. 8 912 345 67 89 или +79123456789."
    request = mask_request({"messages": [{"role": "user", "content": source}]}, PREPARED)
    text = HeldText(request.restorer, Kind.PROSE)
    seen = json.loads(request.content)["messages"][1]["content"]
    assert "".join([*map(text.add, seen), text.finish()]) == source


def test_an_agent_can_edit_what_it_wrote():
    restorer = restorer_after(FILE)
    wrote = restorer.text(Kind.ARGUMENT, f"Передайте {P} ключи")
    assert restorer.text(Kind.ARGUMENT, f"{P} ключи") == wrote.removeprefix("Передайте ")
