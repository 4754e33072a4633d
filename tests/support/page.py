"""The page in Chromium, worked as a user works it. It is in Russian unless a test asks otherwise."""

import base64
import re

from playwright.sync_api import expect

expect.set_options(timeout=60_000)
_DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, data] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(data), (one) => one.charCodeAt(0))], name));
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
_BOX_OF = """(words) => {
    const pieces = [...document.querySelectorAll("#text [data-start]")];
    const { firstChild } = pieces.find((piece) => piece.textContent.includes(words));
    const range = new Range();
    range.setStart(firstChild, firstChild.data.indexOf(words));
    range.setEnd(firstChild, range.startOffset + words.length);
    return range.getBoundingClientRect().toJSON();
}"""


def labels_in(text, type_="PERSON"):
    return list(dict.fromkeys(re.findall(rf"\{{\{{{type_}_\d+\}}\}}", text)))


def without_numbers(text):
    """A matter's numbers start at random, so {{PERSON_48201}} is given as <PERSON>."""
    return re.sub(r"\{\{([A-Z]+)_\d+\}\}", r"<\1>", text)


class Tab:
    def __init__(self, page):
        self.page = page

    def __call__(self, selector, text=None):
        return self.page.locator(selector, has_text=text)

    def press(self, caption):
        self.page.get_by_role("button", name=caption).first.click()

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def ready(self):
        expect(self("#document-list .waiting")).to_have_count(0)
        expect(self("#copy")).to_be_enabled()

    def paste(self, text):
        if self("#welcome").is_visible():
            self("#first-text").fill(text)
            self("#add-first-text").click()
        else:
            self("#add-text").click()
            self.fill_dialog(text)
        self.ready()

    def fill_dialog(self, text):
        self("dialog textarea, dialog input").fill(text)
        self("dialog .primary").click()
        expect(self("dialog textarea")).to_have_count(0)

    def choose(self, button, *files):
        """Through the browser's file chooser. A file is a path, or a name and its content."""
        with self.page.expect_file_chooser() as chooser:
            self(button).click()
        chooser.value.set_files(
            [
                {"name": one[0], "mimeType": "", "buffer": one[1]} if type(one) is tuple else one
                for one in files
            ]
        )

    def drop(self, *files):
        self.page.evaluate(_DROP, [(name, base64.b64encode(data).decode()) for name, data in files])

    def select(self, words):
        """Drags the mouse over the first such words."""
        box = self.page.evaluate(_BOX_OF, words)
        self.page.mouse.move(box["left"] + 1, middle := (box["top"] + box["bottom"]) / 2)
        self.page.mouse.down()
        self.page.mouse.move(box["right"] - 1, middle)
        self.page.mouse.up()

    def hide(self, words, *captions):
        self.select(words)
        for caption in captions or ["Скрыть везде"]:
            self("#popup button", caption).click()

    def change(self, mark, caption):
        mark.click()
        self("#popup button", caption).click()

    def clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def copied(self):
        self("#copy").click()
        return self.clipboard()

    def masked(self):
        return without_numbers(self.copied())

    def downloaded(self, button):
        with self.page.expect_download() as download:
            self(button).click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def answer(self, text):
        self("#to-answer").click()
        self("#answer").fill(text)
        expect(self("#copy-restored")).to_be_enabled()
        return self("#restored").inner_text()
