"""Word's oldest equations. They are fields with no result, so only their code says what they show."""

import re

from ..located import cut, join, strip

_EQUATION = re.compile(r"(?is)\s*EQ\s(.*)")
_FRACTION = re.compile(r"(?i)\\f ?\(([^();]*);([^();]*)\)|\\f ?\(([^(),]*),([^(),]*)\)")


def _term(text: str) -> str:
    text = strip(text)
    return text if text.isalnum() else join("", ["(", text, ")"])


def equation_in_field(code: str) -> str:
    r"""`EQ \f(1;300)` is (1/300). Any other equation is given as its code, and any other field as nothing."""
    equation = _EQUATION.match(code)
    if not equation:
        return ""
    pieces, position = [], equation.start(1)
    for fraction in _FRACTION.finditer(code):
        above, below = (_term(cut(code, *span)) for span in fraction.regs[1:] if span[0] >= 0)
        pieces += [cut(code, position, fraction.start()), "(", above, "/", below, ")"]
        position = fraction.end()
    return strip(join("", [*pieces, cut(code, position, len(code))]))
