"""Office's equations, written on one line. Their letters alone would turn 1/300 into 1300."""

import re

from ...located import join, strip
from ...styles import lowered, raised
from ..container import Element, attribute, child, name_of
from .package import Package

# An equation's part -> how it is written, with the names of its own parts in braces.
_LAYOUTS = {
    "f": "{num}/{den}",
    "sSup": "{e}{sup}",
    "sSub": "{e}{sub}",
    "sSubSup": "{e}{sub}{sup}",
    "sPre": "{sub}{sup}{e}",
    "rad": "{deg}√{e}",
    "nary": "{sub}{sup} {e}",
    "func": "{fName} {e}",
    "limLow": "{e}_{lim}",
    "limUpp": "{e}^{lim}",
}
_SEPARATORS = {"m": "; ", "mr": ", ", "eqArr": "; ", "oMathPara": "\n"}
_SINGLE_TERM = re.compile(r"[\w.,%]*|\([^()]*\)")


def _grouped(text: str) -> str:
    return text if _SINGLE_TERM.fullmatch(text) else join("", ["(", text, ")"])


def _part(package: Package, parent: Element, name: str) -> str:
    element = child(parent, name)
    text = "" if element is None else strip(equation(package, element))
    if text and name in ("sup", "deg", "sub"):
        shifted, mark = (lowered(text), "_") if name == "sub" else (raised(text), "^")
        return shifted if shifted != text else join("", [mark, "(", text, ")"])
    return _grouped(text)


def _sign(element: Element, name: str, usual: str) -> str:
    chosen = child(child(element, f"{name_of(element)}Pr"), name)
    return usual if chosen is None else attribute(chosen, "val")


def _laid_out(package: Package, element: Element) -> str:
    pieces = re.split(r"[{}]", _LAYOUTS[name_of(element)])
    text = join("", [_part(package, element, piece) if at % 2 else piece for at, piece in enumerate(pieces)])
    if name_of(element) == "nary":
        return join("", [_sign(element, "chr", "∫"), text])
    neighbours = [one for one in (element.getprevious(), element.getnext()) if one is not None]
    # Without brackets, a whole 2 before 1/3 would read as 21/3.
    has_neighbour = any(not name_of(one).endswith("Pr") for one in neighbours)
    return join("", ["(", text, ")"]) if name_of(element) == "f" and has_neighbour else text


def equation(package: Package, element: Element) -> str:
    name = name_of(element)
    if name == "t":
        return package.text(element)
    if name in _LAYOUTS:
        return _laid_out(package, element)
    shown = (part for part in element if not name_of(part).endswith("Pr") and name_of(part) != "del")
    parts = [equation(package, part) for part in shown]
    if name == "d":
        inside = join(_sign(element, "sepChr", "|"), parts)
        return join("", [_sign(element, "begChr", "("), inside, _sign(element, "endChr", ")")])
    return join(_SEPARATORS.get(name, ""), parts)
