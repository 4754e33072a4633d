"""What the look of an HTML element says: struck, raised, lowered, a sign, or blacked out."""

import re
from functools import lru_cache

from ..styles import Style, nudged
from .container import Element
from .symbols import as_signs

_TAG_STYLES = {
    "sup": Style.RAISED,
    "sub": Style.LOWERED,
    **dict.fromkeys(("s", "strike", "del"), Style.STRUCK),
}
_SHIFTS = {"super": Style.RAISED, "sub": Style.LOWERED}
_CLASS = re.compile(r"\.([\w-]++)\s*(?:,|$)")
_OFFSET = re.compile(r"(-?\d{1,3}(?:\.\d+)?)p[tx]")
_PROPERTIES = frozenset(
    """vertical-align text-decoration text-decoration-line position top font-family
    color background background-color mso-highlight""".split()
)
_BLACK = ("black", "#000", "#000000", "rgb(0,0,0)")


@lru_cache(1024)
def _properties(rules: str) -> dict[str, str]:
    pairs = (rule.partition(":") for rule in rules.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if name.strip() in _PROPERTIES}


def _is_black_on_black(look: dict[str, str]) -> bool:
    """Letters with no colour of their own may inherit white, unless Word has marked them as highlighted."""
    letters = look.get("color", look.get("mso-highlight", ""))
    fill = look.get("background-color", look.get("background", ""))
    return letters.replace(" ", "") in _BLACK and fill.replace(" ", "") in _BLACK


def _sets_a_colour(element: Element) -> bool:
    return "color" in element.get("style", "") or "color" in element.attrib or "class" in element.attrib


class Looks:
    def __init__(self, root: Element) -> None:
        # Editors that save HTML give each look a class: .c3{text-decoration:line-through}.
        self._classes: dict[str, dict[str, str]] = {}
        for rule in "".join(sheet.text or "" for sheet in root.iter("style")).split("}"):
            selectors, _, rules = rule.rpartition("{")
            for name in _CLASS.findall(selectors):
                self._classes.setdefault(name, {}).update(_properties(rules))

    def _look(self, element: Element) -> dict[str, str]:
        look: dict[str, str] = {}
        for name in element.get("class", "").split():
            look |= self._classes.get(name, {})
        return look | _properties(rules) if (rules := element.get("style")) else look

    def style(self, element: Element) -> Style:
        style = _TAG_STYLES.get(str(element.tag), Style.PLAIN)
        if not (look := self._look(element)):
            return style
        style |= _SHIFTS.get(look.get("vertical-align", ""), Style.PLAIN)
        if "line-through" in look.get("text-decoration", "") + look.get("text-decoration-line", ""):
            style |= Style.STRUCK
        if look.get("position") == "relative" and (offset := _OFFSET.fullmatch(look.get("top", ""))):
            style |= nudged(-float(offset[1]))
        if _is_black_on_black(look) and not any(map(_sets_a_colour, element.iterdescendants())):
            style |= Style.BLACKED_OUT
        return style

    def own_text(self, element: Element) -> str:
        """The text before its first child. In a font of signs, that is the signs."""
        if not element.text or element.tag not in ("span", "font"):
            return element.text or ""
        fonts = element.get("face") or self._look(element).get("font-family", "")
        return as_signs(element.text, fonts.partition(",")[0].strip("'\" "))
