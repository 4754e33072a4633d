"""Every word of the page is there in both languages."""

import json
import re

from pii_ingest.extract.readers.ooxml.package import _UNREAD_KINDS
from pii_ingest.mask.settings import OTHER, TYPES
from support import needs
from support.messages import messages_in_source

PAGE = needs.ROOT / "ingest" / "service" / "page"
# Where an error or a notice can reach the page from.
SOURCES = (
    "extract/",
    "mask/",
    "jobs/copies",
    "jobs/masking",
    "jobs/errors",
    "jobs/workers/pool",
    "ingest/service/",
)
# Those among them that come only from starting the server, or from the command line.
NEVER_ON_THE_PAGE = {
    *("bad-port", "cannot-listen", "needs-server-token"),
    *("mappings-disagree", "no-types", "unknown-type"),
}


def words(name):
    return json.loads((PAGE / "words" / f"{name}.json").read_text("utf-8"))


def placeholders(template):
    return set(re.findall(r"\{(\w+)", template))


def reachable():
    found = [
        one for one in messages_in_source() if one.place.startswith(SOURCES) and "gateway" not in one.place
    ]
    return {one.code: one.template for one in found if one.code and one.code not in NEVER_ON_THE_PAGE}


def test_both_languages_have_the_same_phrases_with_the_same_values():
    def shape(page):
        return {(part, key): placeholders(text) for part in page for key, text in page[part].items()}

    assert shape(words("page.ru")) == shape(words("page.en"))
    assert words("page.ru")["types"].keys() >= {*TYPES, OTHER}


def test_the_phrases_are_those_that_the_page_uses():
    source = "".join(path.read_text("utf-8") for path in PAGE.rglob("*") if path.suffix in (".js", ".html"))
    phrases = words("page.ru")["phrases"].keys()
    assert set(re.findall(r'(?:phrase\(|data-(?:text|label|hint)=)"(\w+)"', source)) - phrases == set()
    assert phrases - set(re.findall(r'"(\w+)"', source)) == set()


def test_every_message_that_can_reach_the_page_is_worded_in_russian():
    assert reachable().keys() - words("messages.ru")["codes"].keys() == set()


def test_every_kind_of_unread_part_is_worded_in_russian():
    source = "".join(path.read_text("utf-8") for path in (needs.ROOT / "extract").rglob("*.py"))
    kinds = {*re.findall(r'counted\(.*?, "([\w -]+)"\)(?!\){2})', source), *_UNREAD_KINDS.values()}
    assert {"picture", "signature"} <= kinds <= words("messages.ru")["values"].keys()


def test_a_message_that_names_an_option_is_worded_in_english_too():
    naming = {code for code, template in reachable().items() if re.search(r"Options\.|--", template)}
    assert naming - words("messages.en")["codes"].keys() == set()


def test_a_wording_names_no_option_and_uses_only_its_messages_values():
    templates = {one.code: one.template for one in messages_in_source()}
    for language in ("ru", "en"):
        for code, wording in words(f"messages.{language}")["codes"].items():
            assert placeholders(wording) <= placeholders(templates[code]), code
            assert not re.search(r"Options\.|--", wording)
