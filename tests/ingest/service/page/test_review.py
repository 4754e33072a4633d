"""Reading a document, and correcting what is hidden."""

import os

import pytest
from playwright.sync_api import expect

from support import needs
from support.inbox import cli
from support.page import labels_in

pytestmark = needs.chromium
OLGA = "Мухина Ольга Павловна"
HIDDEN = "#text mark.hidden"


@pytest.mark.parametrize("choice", ["Не скрывать здесь", "где со строчной буквы"])
def test_keeping_a_phrase_leaves_the_firm_hidden(tab, choice):
    tab.paste("Лидер сорвал поставку, а ведь это лидер рынка.")
    tab.hide("Лидер")
    tab.change(tab(HIDDEN).nth(1), choice)
    assert tab.masked() == "<OTHER> сорвал поставку, а ведь это лидер рынка."


def test_a_hidden_word_stays_hidden_in_the_next_document_and_after_an_edit(tab):
    tab.paste("🙂 Нужен ангар и сарай, а не другой сарай.")
    tab.hide("анга")
    tab.hide("сарай", "только здесь")
    assert tab.masked() == "🙂 Нужен <OTHER> и <OTHER>, а не другой сарай."
    tab.press("Изменить текст")
    tab.fill_dialog("Ангара нет. 🙂 Нужен ангар и сарай, а не другой сарай.")
    assert tab.masked() == "<OTHER> нет. 🙂 Нужен <OTHER> и <OTHER>, а не другой сарай."
    tab.drop(("next.txt", "В ангаре стоит сарай.".encode()))
    expect(tab("#text")).to_contain_text("стоит")
    assert tab.masked() == "В <OTHER> стоит сарай."


def test_a_click_a_double_click_and_a_tap_only_open_the_choice(open_tab):
    tab = open_tab(has_touch=True)
    tab.paste(f"Подписала {OLGA}.")
    for point in (tab(HIDDEN).click, tab(HIDDEN).dblclick, tab(HIDDEN).tap):
        point()
        expect(tab("#popup")).to_contain_text("Скрыто: похоже на имя")
        tab.keys("Escape")
    assert tab.masked() == "Подписала <PERSON>."


def test_a_correction_is_undone_even_after_its_text_has_left(tab):
    tab.paste(f"{OLGA} про ангар. Ещё раз: {OLGA}.")
    tab.hide("ангар")
    [label] = labels_in(tab.copied(), "OTHER")
    tab.change(tab(HIDDEN).first, "Не скрывать здесь")
    assert tab.masked() == f"{OLGA} про <OTHER>. Ещё раз: <PERSON>."
    tab.keys("Control+z Control+z")
    assert tab.masked() == "<PERSON> про ангар. Ещё раз: <PERSON>."
    assert tab.answer(f"Это {label}") == "Это ангар"


def test_keeping_a_woman_everywhere_leaves_her_husband_hidden(tab):
    tab.paste("Иванова А. П. пришла.\n\nИванов Пётр Ильич ушёл, а Иванов П. И. вернулся.")
    tab.change(tab(HIDDEN).first, "Не скрывать нигде")
    assert tab.masked() == "Иванова А. П. пришла.\n\n<PERSON> ушёл, а <PERSON> вернулся."


def test_a_word_that_is_called_a_person_or_a_firm_restores_in_the_right_case(tab):
    tab.paste("Спроси у Ласточки, что купили у Лидера.")
    tab.hide("Ласточки", "Человек", "Скрыть везде")
    tab.hide("Лидера", "Организация", "Скрыть везде")
    [person], [firm] = labels_in(tab.copied()), labels_in(tab.copied(), "ORG")
    restored = tab.answer(f"Передайте {person} договор с {firm}.")
    assert restored == "Передайте Ласточке договор с Лидером."


def test_the_list_of_the_hidden_jumps_retypes_and_merges(tab):
    tab.paste("Письмо Мухиной Ольге Павловне.\n\nОтвет: Ярцева Ольга Павловна, ООО «Кедрон».")
    rows = tab("#entity-list .entry span")
    expect(rows).to_have_text([OLGA, "Ярцева Ольга Павловна", "Кедрон"])
    tab.change(tab("#entity-list .icon").first, "Объединить")
    tab("dialog select").select_option(label="Ярцева Ольга Павловна")
    tab("dialog .primary").click()
    expect(rows).to_have_count(2)
    assert len(labels_in(tab.copied())) == 1
    tab.change(tab("#entity-list .icon").last, "Другое")
    assert tab.masked().endswith("ООО «<OTHER>».")
    tab.keys("Control+z Control+z")
    assert len(labels_in(tab.copied())) == 2
    tab("#view-masked").click()
    rows.last.click()
    expect(tab("#view-source")).to_have_attribute("aria-pressed", "true")


def test_doubts_are_settled_by_single_keys_and_exported_as_a_preset(tab, tmp_path):
    tab.paste(text := "Смотри 5550142-77031 и ещё 8830417-22906, а потом ООО «Кедрон».")
    expect(tab("#doubt-list mark")).to_have_text(["5550142-77031", "8830417-22906"])
    tab.keys("1 2")
    expect(tab("#doubts-done")).to_be_visible()
    tab.change(tab(HIDDEN, "Кедрон"), "Не скрывать нигде")
    assert tab.masked() == "Смотри <DOCUMENT> и ещё 8830417-22906, а потом ООО «Кедрон»."
    tab("#corrections summary").click()
    (preset := tmp_path / "learnt.toml").write_bytes(tab.downloaded("#export-preset")[1])
    tonight = cli("mask", "-", "--irreversible", "--no-ner", "--cautious", "--preset", preset, stdin=text)
    assert tonight.out.strip() == "Смотри {{OTHER_1}} и ещё 8830417-22906, а потом ООО «Кедрон»."


def test_the_settings_can_be_taken_back_after_a_text_has_left(tab):
    tab.paste("Смотри 5550142-77031, сервер по адресу 93.184.21.34")
    tab("#cautious").check()
    assert tab.masked() == "Смотри <DOCUMENT>, сервер по адресу <IP>"
    tab("#cautious").uncheck()
    tab("#preset").select_option("accounting")
    assert "5550142-77031, сервер по адресу 93.184.21.34" in tab.masked()


def test_the_long_act_is_a_table_that_fills_the_window_and_can_be_searched_and_corrected(tab):
    tab.choose("#choose-files", needs.ROOT / "benchmarks" / "acts" / "act-cells.pdf")
    tab.ready()
    assert tab("#text tr").count() > 879
    assert tab("#text").bounding_box()["height"] > 0.6 * tab.page.viewport_size["height"]
    last = tab("#text tr:has(mark[data-type=UID])").last
    name = " ".join(last.locator("mark[data-type=PERSON]").text_content().split())
    tab("#search").fill(name.lower())
    expect(last).to_be_in_viewport()
    tab.change(last.locator("mark[data-type=PERSON]"), "Не скрывать здесь")
    assert name in tab.copied()
    expect(last).to_be_in_viewport()


def test_a_column_of_doubts_is_hidden_at_once(tab):
    rows = [f"| {OLGA} | Смотри {5550142 + n}-77031<br>лист \\| {n} |" for n in range(1, 51)]
    tab.paste("\n".join(["| Заёмщик | Примечание |", "|---|---|", *rows]))
    expect(tab("#text th")).to_have_text(["Заёмщик", "Примечание"])
    assert tab("#text td").nth(1).inner_text().strip() == "Смотри 5550143-77031\nлист | 1"
    tab.downloaded("#download-text")
    expect(tab("#status")).to_contain_text("ещё не пуст (50)")
    tab.press("Скрыть: Все такие (50)")
    expect(tab("#doubts-done")).to_be_visible()
    assert len(labels_in(tab.copied(), "DOCUMENT")) == 50


def test_a_correction_shows_before_the_server_answers_and_nothing_leaves_until_then(tab):
    tab.paste("Нужен ангар.")
    held = []
    tab.page.route("**/page/review", lambda route: held.append(route))
    with tab.page.expect_request("**/page/review"):
        tab.hide("ангар")
    expect(tab(HIDDEN)).to_have_text("ангар")
    expect(tab("#copy")).to_be_disabled()
    held[0].continue_()
    assert tab.masked() == "Нужен <OTHER>."


def test_the_models_view_is_exactly_what_is_copied_and_downloaded(tab):
    tab.choose("#choose-files", needs.SAMPLES / "invoice.xlsx")
    tab("#legend").check()
    tab("#view-masked").click()
    copied = tab.copied()
    assert "Примечание для модели" in copied
    assert tab("#text").text_content() == copied == tab.downloaded("#download-text")[1].decode()


def test_markup_in_a_document_its_name_or_an_answer_is_only_text(tab):
    markup = '<b id="bold">жирно</b> <img src=x onerror="document.title=1">'
    tab.drop(("<img src=x>.txt" if os.name == "posix" else "a.txt", f"{OLGA} {markup}".encode()))
    expect(tab("#text")).to_have_text(f"{OLGA} {markup}")
    assert tab.answer(f"{markup} [a](javascript:alert(1))").startswith(markup)
    assert tab("#bold, img, #restored a").count() == 0
