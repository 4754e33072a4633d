"""The titles that the readers add to a text. They are in no document, so a copy could not hide them."""

import re

from ..records import Finding

_TITLE = re.compile(
    r"## (?:Comments|Comments and shapes|Diagrams and charts|Form fields|Headers and footers|Links"
    r"|Named ranges|Notes|Shapes|Text boxes|Text in formulas|Tick boxes)(?![^\n])"
)


def outside_titles(text: str, findings: list[Finding]) -> list[Finding]:
    inside = {at for title in _TITLE.finditer(text) for at in range(*title.span())}
    if not inside:
        return findings
    return [one for one in findings if one.start not in inside or one.end - 1 not in inside]
