import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from support import needs
from support.copies import text_of
from support.service import serving

pytestmark = needs.chromium
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"]
CONTRACT = needs.SAMPLES / "contract.docx"
SELECT = """([node, word]) => {
    const text = [...node.childNodes].find((child) => child.data?.includes(word));
    const at = text.data.indexOf(word);
    getSelection().setBaseAndExtent(text, at, text, at + word.length);
}"""
DROP = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "note.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def opened(server):
    @contextmanager
    def opened(locale, url=server.url):
        with browser.new_context(locale=locale, permissions=["clipboard-read", "clipboard-write"]) as context:
            page, errors, addresses = context.new_page(), [], []
            page.on("pageerror", lambda error: errors.append(error))
            page.on("request", lambda request: addresses.append(request.url))
            page.goto(url)
            yield page
        assert errors == []
        assert all(address.removeprefix("blob:").startswith(url) for address in addresses)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs.CHROMIUM, args=QUIET)
        yield opened
        browser.close()


@pytest.fixture
def page(opened):
    with opened("en-GB") as page:
        yield page


def downloaded(page, action):
    with page.expect_download() as download:
        action()
    return download.value.suggested_filename, download.value.path().read_bytes()


def paste(page, text, masked):
    page.fill("#source", text)
    page.press("#source", "Control+Enter")
    expect(page.locator("#masked")).to_have_value(masked)


@pytest.mark.parametrize(
    ("locale", "copy", "person"),
    [("ru-RU", "Копировать для модели", "Человек"), ("de", "Copy masked text", "Person")],
    ids=["ru", "en"],
)
def test_file_review_copy_and_restore(opened, locale, copy, person):
    with opened(locale) as page:
        page.set_input_files("#file", CONTRACT)
        page.locator("mark[data-type=PERSON]").first.hover()
        expect(page.locator("#reason")).to_contain_text(f"{person} → {{{{PERSON_1}}}}: ")

        page.locator("mark", has_text="Метизарий").first.click()
        expect(page.locator("mark", has_text="Метизарий")).to_have_count(0)
        page.evaluate(SELECT, [page.query_selector("#review"), "Устав"])
        expect(page.locator("#hide-word")).to_have_value("Устава")
        page.click("#hide")
        expect(page.locator("mark[data-type=OTHER]").first).to_have_text("Устава")

        page.get_by_role("button", name=copy).click()
        copied = page.evaluate("navigator.clipboard.readText()")
        assert "Метизарий" in copied and "Ладыгин" not in copied and "Устава" not in copied
        assert downloaded(page, page.locator("#save-text").click) == ("document.masked.md", copied.encode())
        name, document = downloaded(page, page.locator("#save-copy").click)
        assert (name, text_of(document)) == ("document.masked.docx", copied)

        page.fill("#answer", "Подписал {{PERSON_1}}.")
        expect(page.locator("#restored")).to_have_value("Подписал Ладыгин Константин Аркадьевич.")
        answer = {"name": name, "mimeType": "application/zip", "buffer": document}
        _, restored = downloaded(page, lambda: page.set_input_files("#answer-file", answer))
        assert text_of(restored) == text_of(CONTRACT.read_bytes())


def test_the_keyboard_is_enough_to_keep_hide_and_undo(page):
    paste(page, "Ольга Мухина из ООО «Кедрон» про ангар", "{{PERSON_1}} из ООО «{{ORG_1}}» про ангар")
    for keys, masked in [
        ("Tab Tab ArrowRight ArrowRight Enter", "{{PERSON_1}} из ООО «Кедрон» про ангар"),
        ("Tab Tab Tab Tab Enter", "{{PERSON_1}} из ООО «{{ORG_1}}» про ангар"),
    ]:
        for key in keys.split():
            page.keyboard.press(key)
        expect(page.locator("#masked")).to_have_value(masked)
    expect(page.locator("#hide-word")).to_be_focused()
    page.keyboard.type("ангар\n")
    expect(page.locator("#masked")).to_have_value("{{PERSON_1}} из ООО «{{ORG_1}}» про {{OTHER_1}}")
    page.keyboard.type("сарай\n")
    expect(page.locator("#status")).to_contain_text("That changed nothing")


def test_a_dropped_documents_markup_is_only_text(page):
    text = '<b id="bold">Ольга Мухина</b> <img src=x onerror="document.title=1">'
    page.evaluate(DROP, text)
    expect(page.locator("#review")).to_have_text(text)
    assert (page.locator("#bold, img").count(), page.title()) == (0, "pii-ingest")


def test_a_second_document_does_not_cost_the_first_its_way_back(page):
    paste(page, "Ольга Мухина", "{{PERSON_1}}")
    page.click("#copy")
    paste(page, "Степан Загорулько", "{{PERSON_2}}")
    _, mapping = downloaded(page, page.locator("#save-mapping").click)
    assert len(json.loads(mapping)["labels"]) == 2
    page.reload()
    page.fill("#answer", "{{PERSON_1}}; {{PERSON_2}}")
    expect(page.locator("#status")).to_contain_text("Mask a document first")
    page.set_input_files(
        "#mapping-file", {"name": "m.json", "mimeType": "application/json", "buffer": mapping}
    )
    expect(page.locator("#restored")).to_have_value("Ольга Мухина; Степан Загорулько")


def test_a_server_with_a_token_asks_for_it(opened, upstream):
    with (
        serving(upstream.url, env={"PII_INGEST_TOKEN": "a-token"}) as guarded,
        opened("en", guarded.url) as page,
    ):
        page.fill("#source", "Ольга Мухина")
        page.click("#mask")
        expect(page.locator("#token")).to_be_focused()
        page.keyboard.type("a-token\n")
        expect(page.locator("#masked")).to_have_value("{{PERSON_1}}")


def test_a_file_that_fails_takes_the_last_result_off_the_page(page):
    paste(page, "Ольга Мухина", "{{PERSON_1}}")
    page.set_input_files("#file", {"name": "a.docx", "mimeType": "application/zip", "buffer": b"PK\3\4"})
    expect(page.locator("#status")).to_contain_text("damaged")
    expect(page.locator("#review-step")).to_be_hidden()
