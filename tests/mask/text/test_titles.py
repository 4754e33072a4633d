"""A title that a reader adds is never hidden, or the leak gate would find it again in a masked copy."""

import re

from support.marks import masker
from support.needs import ROOT

# Where a reader gives `markdown.section` a title, or lists its sections by title.
_GIVEN = re.compile(r'section\(\s*"([A-Z][a-z ]+)"|^ {8}"([A-Z][a-z ]+)": (?:list|\[|[a-z]+,)', re.MULTILINE)


def test_a_readers_title_stays_though_the_same_words_go_elsewhere():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "extract/readers").rglob("*.py"))
    titles = sorted({"".join(groups) for groups in _GIVEN.findall(source)})
    assert "Headers and footers" in titles
    text = "".join(f"## {title}\n\nСм. {title}.\n\n" for title in titles)
    masked = masker(always_mask=tuple(titles), ner=False).mask(text).text
    assert re.findall(r"## (.+)", masked) == titles
    assert re.findall(r"См\. [^{]", masked) == []
