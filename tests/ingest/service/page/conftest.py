from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from support import needs
from support.page import Tab
from support.service import serving

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"]


@pytest.fixture(scope="session")
def rules_server(recorder):
    """With rules alone, what is hidden and what is in doubt does not depend on the tagger's weights."""
    with serving(recorder.url, "--no-ner", "--max-body-mb", 4) as server:
        yield server
    assert server.said.strip() in ("", "stopped")


# Playwright holds the thread's event loop, so it may not outlive a module.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs.CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def open_tab(browser, rules_server, tmp_path_factory):
    """Each test also shows that the page raised no error and asked no other address."""
    faults = []

    def open_tab(url=rules_server.url, locale="ru-RU", **options):
        context = browser.new_context(locale=locale, permissions=["clipboard-read"], **options)
        page = contexts.enter_context(context).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(url) or faults.append(sent))
        page.goto(url)
        page.wait_for_selector("#welcome")
        return Tab(page, tmp_path_factory.mktemp("files"))

    with ExitStack() as contexts:
        yield open_tab
    assert faults == []


@pytest.fixture
def tab(open_tab):
    return open_tab()
