"""The page for those who use no mouse, or a screen reader."""

import pytest
from playwright.sync_api import expect

from support import needs

pytestmark = needs.chromium
TEXT = "Мухина Ольга Павловна из ООО «Кедрон» про ангар"
VIOLATIONS = """async () => (await axe.run()).violations.flatMap(
    ({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""


def tab_to(tab, selector):
    for _ in range(60):
        tab.keys("Tab")
        if tab(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reaches {selector}")


def test_the_keyboard_is_enough(tab):
    tab_to(tab, "#first-text")
    tab.page.keyboard.insert_text(TEXT)
    tab.keys("Control+Enter")
    tab.ready()
    tab.keys("ArrowRight ArrowRight Enter Tab Enter")
    expect(tab("#text")).to_be_focused()
    tab.keys("Control+f")
    tab.page.keyboard.insert_text("ангар")
    tab.keys("Tab Enter")
    tab_to(tab, "#popup .primary")
    tab.keys("Enter")
    tab.ready()
    tab_to(tab, "#copy")
    tab.keys("Enter")
    masked = tab.clipboard()
    assert ["Мухина" in masked, "Кедрон" in masked, "ангар" in masked] == [False, True, False]
    tab_to(tab, "#to-answer")
    tab.keys("Enter")
    tab_to(tab, "#answer")
    tab.page.keyboard.insert_text(masked)
    expect(tab("#restored")).to_have_text(TEXT)


@needs.axe
@pytest.mark.parametrize(
    ("locale", "colours", "width"), [("ru-RU", "light", 1280), ("de", "dark", 400)], ids=["ru", "en"]
)
def test_every_screen_passes_axe(open_tab, locale, colours, width):
    tab = open_tab(locale=locale, color_scheme=colours, viewport={"width": width, "height": 720})
    tab.page.evaluate(needs.AXE.read_text("utf-8"))

    def check():
        assert tab.page.evaluate(VIOLATIONS) == []
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= width

    check()
    table = f"| Кто | Что |\n|---|---|\n| {TEXT} | Смотри 5550142-77031 |\n| а | б |"
    tab.drop(("a.md", table.encode()), ("b.docx", b"PK\3\4"))
    tab.ready()
    tab("#text mark").first.click()
    check()
    tab("#popup button").first.click()
    tab("#corrections summary").click()
    tab("#view-masked").click()
    masked = tab.copied()
    check()
    tab.answer(f"# Ответ\n\n{masked}\n\n- {{{{PERSON_1}}}}")
    check()
    tab("#afresh").click()
    check()
