"""The manual's own claims."""

import re

import pytest

from pii_ingest import mask_text
from support.needs import ROOT

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


@pytest.mark.parametrize("name", ["README.md", "README.ru.md"])
def test_the_before_and_after_is_what_happens(name):
    example = re.search(r"```text\n(.*?)\n```", (ROOT / name).read_text("utf-8"), re.DOTALL)[1]
    before, after = zip(*(re.split(r" [ →]{3,}", line) for line in example.splitlines()), strict=True)
    assert mask_text("\n".join(before)).text == "\n".join(after)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.is_file()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
