"""The model's answer coming back."""

import json
from io import BytesIO

import docx
import openpyxl
from playwright.sync_api import expect

from support import needs
from support.copies import saved, text_of
from support.page import labels_in

pytestmark = needs.chromium
OLGA, STEPAN = "Мухина Ольга Павловна", "Загорулько Степан Ильич"


def test_an_answer_is_formatted_copied_and_downloaded(tab):
    tab.paste(OLGA)
    [olga] = labels_in(tab.copied())
    tab.answer(f"Позвоните {olga} **сегодня**.\n\n| Кто | Сумма |\n|---|--:|\n| {olga} | 1500 |")
    expect(tab("#restored strong")).to_have_text("сегодня")
    expect(tab("#restored td")).to_have_text([OLGA, "1500"])
    tab("#copy-restored").click()
    assert tab.clipboard() == f"Позвоните Мухиной Ольге Павловне сегодня.\n\nКто\tСумма\n{OLGA}\t1500"
    name, letter = tab.downloaded("#answer-docx")
    assert (name, docx.Document(BytesIO(letter)).tables[0].cell(1, 0).text) == ("ответ.docx", OLGA)
    assert f"| {OLGA} | 1500 |" in text_of(tab.downloaded("#answer-xlsx")[1])


def test_an_answer_in_the_wrong_matter_gives_a_warning_and_no_names(tab, rules_server):
    other = {"version": 1, "labels": {}, "counters": {"PERSON": 500}}
    masked = rules_server.http.post("/mask", json={"text": STEPAN, "mapping": other}).json()["masked_text"]
    tab.paste(OLGA)
    assert tab.answer(f"Пишет {masked}") == "Пишет [неизвестная метка]"
    expect(tab("#answer-notes")).to_contain_text("из другого дела")
    assert text_of(tab.downloaded("#answer-docx")[1]).strip() == "Пишет [неизвестная метка]"


def test_another_documents_plain_mapping_opens_with_a_warning_and_costs_no_unsaved_work(tab, rules_server):
    mapping = rules_server.http.post("/mask", json={"text": STEPAN}).json()["mapping"]
    tab.paste(OLGA)
    tab.choose("#open", ("document.mapping (2).json", json.dumps(mapping).encode()))
    assert OLGA in tab.downloaded("dialog .primary")[1].decode()
    assert tab.answer("{{PERSON_1}}") == STEPAN
    expect(tab("#answer-notes")).to_contain_text(f"«document» ({STEPAN}). Метки в нём такие же, как в любом")


def test_an_edited_workbook_that_is_dropped_on_the_answers_step_is_restored(tab):
    source = needs.SAMPLES / "payroll.xlsx"
    tab.choose("#choose-files", source)
    name, copy = tab.downloaded("#download-copy")
    workbook = openpyxl.load_workbook(BytesIO(copy))
    workbook.active.append(["Проверено", "{{ORG_7}}"])
    tab("#to-answer").click()
    tab.drop((name, saved(workbook)))
    restored = text_of(tab.downloaded("#answer-xlsx")[1])
    first_person = tab("#text mark[data-type=PERSON]").first.text_content()
    assert (first_person in restored, "{{" in restored) == (True, False)
    assert "Проверено | [неизвестная метка]" in restored
    expect(tab("#answer-notes .problem")).to_contain_text("нет в этом деле: 1")
    expect(tab("#document-list li")).to_have_count(1)


def test_a_mapping_of_the_first_release_opens_when_it_is_dropped(tab):
    saved = needs.ROOT / "tests" / "jobs" / "storage" / "frozen" / "mapping-v1.json"
    labels = json.loads(saved.read_bytes())["labels"]
    label = next(label for label, entry in labels.items() if entry["type"] == "PERSON")
    tab.drop(saved)
    expect(tab("#answer")).to_be_visible()
    assert tab.answer(label) == labels[label]["original"]
