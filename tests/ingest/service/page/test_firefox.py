"""One whole matter in Firefox, from the chosen files to the letter."""

import json

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.expected_conditions import element_to_be_clickable
from selenium.webdriver.support.wait import WebDriverWait

from support import needs
from support.copies import text_of
from support.page import labels_in

pytestmark = needs.firefox
CSS = "css selector"


@pytest.fixture
def firefox(tmp_path):
    options = webdriver.FirefoxOptions()
    options.binary_location = str(needs.FIREFOX / "FirefoxApp" / "firefox")
    options.add_argument("-headless")
    preferences = {
        "intl.accept_languages": "ru",
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path),
        "browser.download.alwaysOpenPanel": False,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(str(needs.FIREFOX / "geckodriver"))) as driver:
        driver.set_window_size(1366, 900)
        yield driver


def test_a_matter_of_three_documents(firefox, rules_server, tmp_path):
    wait = WebDriverWait(firefox, 60, 0.1)

    def find(selector):
        return wait.until(element_to_be_clickable((CSS, selector)))

    def downloaded(button, name):
        find(button).click()
        wait.until(
            lambda _: (
                (tmp_path / name).exists()
                and not any(tmp_path.glob("*.part"))
                and (tmp_path / name).stat().st_size
            )
        )
        return (tmp_path / name).read_bytes()

    def retype(selector, text):
        find(selector).send_keys(Keys.CONTROL, "a")
        find(selector).send_keys(text)
        assert find(selector).get_property("value") == text

    firefox.get(rules_server.url)
    retype("#matter-name", "Болты")
    files = [str(needs.SAMPLES / name) for name in ("contract.docx", "invoice.xlsx", "act.pdf")]
    firefox.find_element(CSS, "#files").send_keys("\n".join(files))
    wait.until(lambda _: find("#copy-joined").text == "Копировать все (3)")

    ActionChains(firefox).double_click(find("#text mark[data-type=PERSON]")).perform()
    assert "Ладыгин Константин Аркадьевич" in find("#popup").text
    ActionChains(firefox).send_keys(Keys.ESCAPE).double_click(find("#text p span")).perform()
    assert find("#popup .title").text == "ПОСТАВКИ"
    find("#popup .primary").click()
    copy = text_of(downloaded("#download-copy", "документ-1.masked.docx"))
    assert ("ПОСТАВКИ" in copy, "Ладыгин" in copy) == (False, False)

    find("#copy").click()
    find("#to-answer").click()
    find("#answer").send_keys(Keys.CONTROL, "v")
    assert find("#answer").get_property("value") == copy
    retype("#answer", f"Передайте {labels_in(copy)[0]}.")
    find("#copy-restored")
    assert find("#restored").text == "Передайте Ладыгину Константину Аркадьевичу."
    assert "Ладыгину Константину" in text_of(downloaded("#answer-docx", "ответ.docx"))
    assert len(json.loads(downloaded("#save", "Болты.mapping.json"))["matter"]["documents"]) == 3
