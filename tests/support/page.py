"""The page in Chromium, worked as a user works it. It is in Russian unless a test asks otherwise."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=60_000)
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
    """A matter's numbers start at random, so {{PERSON_482011}} is given as <PERSON>."""
    return re.sub(r"\{\{([A-Z]+)_\d+\}\}", r"<\1>", text)


class Tab:
    def __init__(self, page, folder):
        """The files that a test chooses or drops are written to `folder`."""
        self.page, self._folder = page, folder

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

    def _on_disk(self, file):
        """A file is a path, or a name and its content."""
        if type(file) is not tuple:
            return str(file)
        (path := self._folder / file[0]).write_bytes(file[1])
        return str(path)

    def choose(self, button, *files):
        """Through the browser's file chooser."""
        with self.page.expect_file_chooser() as chooser:
            self(button).click()
        chooser.value.set_files(list(map(self._on_disk, files)))

    def drop(self, *files):
        """As a file manager drops them. A path may be a folder's."""
        devtools = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": list(map(self._on_disk, files)), "dragOperationsMask": 1}
        for event in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": event, "x": 200, "y": 200, "data": data})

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
