"""Documents coming in, and the matter as a file."""

import json
import re
from io import BytesIO
from urllib.parse import urlsplit

import pypdf
import pytest
from playwright.sync_api import expect

from support import needs
from support.command import pii_ingest
from support.copies import text_of
from support.documents import zipped
from support.page import labels_in, without_numbers
from support.service import serving

pytestmark = needs.chromium
OLGA, STEPAN = "Мухина Ольга Павловна", "Загорулько Степан Ильич"
NAMES = "#document-list button.entry span"


@pytest.mark.parametrize("way", ["drop", "choose"])
def test_three_files_become_three_documents_under_one_mapping(tab, way):
    texts = {"a.txt": f"Склад сдаёт Кедрон. {OLGA}", "b.txt": f"{STEPAN} и {OLGA}", "c.txt": "ООО «Кедрон»"}
    files = [(name, text.encode()) for name, text in texts.items()]
    tab.drop(*files) if way == "drop" else tab.choose("#choose-files", *files)
    expect(tab(NAMES)).to_have_text(list(texts))
    assert tab.masked() == "Склад сдаёт <ORG>. <PERSON>"
    expect(tab("#status")).to_contain_text("один документ из 3")
    tab("#copy-joined").click()
    joined = tab.clipboard()
    assert joined == tab("#text").text_content()
    assert (len(labels_in(joined)), len(labels_in(joined, "ORG"))) == (2, 1)
    assert not re.search(r"Кедрон|Мухина|\.txt", joined)


@pytest.mark.parametrize("way", ["drop", "choose"])
def test_a_folder_and_a_zip_give_each_of_their_files(tab, tmp_path, way):
    (tmp_path / "акты").mkdir()
    (tmp_path / "акты" / "акт.txt").write_text(OLGA, "utf-8")
    (tmp_path / "Thumbs.db").write_bytes(b"\0")
    tab.drop(tmp_path) if way == "drop" else tab.choose("#welcome [data-chooses=folder]", tmp_path)
    expect(tab(NAMES)).to_have_text(["акт.txt"])
    tab.choose(
        "#add-files",
        ("почта.zip", zipped({"письмо.txt": STEPAN, "плохой.docx": "PK\3\4", "счёт.txt": "Счёт"})),
    )
    expect(tab(NAMES)).to_have_text(["акт.txt", "письмо.txt", "счёт.txt"])
    expect(tab(".failed span")).to_have_text(["плохой.docx"])


def test_a_bad_file_is_explained_in_russian_and_costs_no_work(tab):
    tab.paste(f"{OLGA} про ангар")
    tab.hide("ангар")
    tab.choose("#add-files", ("a.docx", b"PK\3\4"), ("b.rar", b"Rar!\x1a"), ("c.txt", b"a" * 5_000_000))
    expect(tab(".failed small")).to_contain_text(["сохраните заново", "Распакуйте", "больше 3 МБ"])
    assert re.findall("[A-Za-z-]{2,}", " ".join(tab(".failed small").all_inner_texts())) == ["RAR"]
    assert tab.masked() == "<PERSON> про <OTHER>"


def test_a_protected_pdf_asks_for_its_password_and_downloads_redacted(tab):
    writer = pypdf.PdfWriter(clone_from=needs.SAMPLES / "resume.pdf")
    writer.encrypt("пароль", algorithm="AES-256")
    writer.write(locked := BytesIO())
    tab.choose("#choose-files", ("Резюме Мухиной.pdf", locked.getvalue()))
    tab.fill_dialog("другой")
    expect(tab("dialog")).to_contain_text("Пароль не подошёл")
    tab.fill_dialog("пароль")
    tab.ready()
    hidden = tab("#text mark.hidden").first.inner_text()
    name, copy = tab.downloaded("#download-copy")
    text = text_of(copy)
    assert (name, hidden in text, "PERSON" in text) == ("документ-1.masked.pdf", False, True)
    assert "пароль" not in tab.downloaded("#save")[1].decode()


def test_a_saved_matter_opens_whole_and_serves_unmask(tab, tmp_path):
    tab.choose("#choose-files", needs.SAMPLES / "contract.docx")
    tab.ready()
    tab.hide("Устава")
    tab("#matter-name").fill("Поставка: болты")
    masked = tab.copied()
    name, saved = tab.downloaded("#save")
    assert name == "Поставка  болты.mapping.json"
    expect(tab("#saved-state")).to_have_text("Сохранено в файл")

    tab.page.reload()
    tab.choose("#open", (name, saved))
    expect(tab("#matter-name")).to_have_value("Поставка: болты")
    assert tab.copied() == masked == text_of(tab.downloaded("#download-copy")[1])
    assert "Устава" not in masked
    expect(tab("#saved-state")).to_have_text("Сохранено в файл")

    (tmp_path / "m.json").write_bytes(saved)
    ran = pii_ingest("unmask", "-", "--mapping", tmp_path / "m.json", stdin=masked)
    assert ran.out == text_of((needs.SAMPLES / "contract.docx").read_bytes())


def test_a_file_that_is_no_matter_leaves_the_open_one_alone(tab):
    tab.paste(OLGA)
    damaged = {"version": 1, "labels": {"{{PERSON_1}}": {}}}
    for content, words in [
        ("{", "не файл дела"),
        (json.dumps(damaged), "повреждён"),
        ('{"version": 1, "encrypted": "AES"}', "зашифрован"),
        ('{"version": 1, "labels": {}, "matter": {"version": 2}}', "новой версией"),
    ]:
        tab.choose("#open", ("m.json", content.encode()))
        expect(tab("#status")).to_contain_text(words)
    assert tab.masked() == "<PERSON>"


def test_reloading_and_starting_afresh_warn_of_unsaved_work(tab):
    tab.paste(f"{OLGA} про ангар")
    tab.hide("ангар")
    with tab.page.expect_event("dialog") as asked:
        tab.page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    tab.press("Начать заново")
    tab("dialog button", "Отмена").click()
    assert tab.masked() == "<PERSON> про <OTHER>"
    tab.press("Начать заново")
    _, saved = tab.downloaded("dialog .primary")
    assert json.loads(saved)["matter"]["corrections"][0]["value"] == "ангар"
    expect(tab("#welcome")).to_be_visible()


def test_with_the_server_stopped_nothing_outdated_is_copied_and_nothing_is_lost(open_tab, recorder):
    with serving(recorder.url, "--no-ner") as server:
        tab = open_tab(server.url)
        tab.paste(f"{OLGA} про ангар")
        [label] = labels_in(tab.copied())
    tab.hide("ангар")
    expect(tab("#notes")).to_contain_text("Программа не отвечает")
    for button in ("#copy", "#download-text"):
        expect(tab(button)).to_be_disabled()
    saved = json.loads(tab.downloaded("#save")[1])
    assert (list(saved["labels"]), len(saved["matter"]["corrections"])) == ([label], 1)
    with serving(recorder.url, "--no-ner", "--port", urlsplit(server.url).port):
        tab.press("Повторить попытку")
        copied = tab.copied()
    assert (labels_in(copied), without_numbers(copied)) == ([label], "<PERSON> про <OTHER>")


def test_a_removed_document_keeps_its_way_back(tab):
    tab.paste(OLGA)
    [olga] = labels_in(tab.copied())
    tab.press("Убрать: Текст 1")
    tab.paste(STEPAN)
    [stepan] = labels_in(tab.copied())
    assert tab.answer(f"{olga}; {stepan}") == f"{OLGA}; {STEPAN}"


def test_a_strict_server_asks_for_its_token_and_offers_no_keeping(open_tab, strict_server):
    tab = open_tab(strict_server.url, "en")
    tab.fill_dialog("чужой")
    expect(tab("dialog")).to_contain_text("does not fit")
    tab.fill_dialog("a-token")
    tab.paste(OLGA)
    tab("#text mark").click()
    expect(tab("#popup")).to_contain_text("do not let this be shown")
    expect(tab("#popup button", "Show")).to_have_count(0)
    expect(tab("#cautious")).to_be_disabled()


def test_the_page_speaks_the_first_language_that_it_can_or_the_one_asked_for(open_tab):
    tab = open_tab(locale="de")
    expect(tab("#afresh")).to_have_text("Start afresh")
    tab("#other-language").click()
    expect(tab("#afresh")).to_have_text("Начать заново")
