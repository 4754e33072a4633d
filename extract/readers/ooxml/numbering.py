"""Word's automatic numbers, without which "clause 4.2" of a contract points nowhere."""

import re
from typing import NamedTuple

from ..container import Element, attribute, child, name_of
from .package import Package

_ALPHABETS = {"lowerLetter": "abcdefghijklmnopqrstuvwxyz", "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя"}
_ALPHABETS |= {
    "upperLetter": _ALPHABETS["lowerLetter"].upper(),
    "russianUpper": _ALPHABETS["russianLower"].upper(),
}
_ROMAN = (("C", 100), ("XC", 90), ("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))


def setting(element: Element | None, *path: str) -> str:
    for name in path:
        element = child(element, name)
    return attribute(element, "val")


def _spell(number: int, style: str) -> str:
    if alphabet := _ALPHABETS.get(style):
        return alphabet[(number - 1) % len(alphabet)]
    if not style.endswith("Roman") or number > 399:
        return str(number)
    roman = ""
    for letters, value in _ROMAN:
        roman, number = roman + letters * (number // value), number % value
    return roman.lower() if style.startswith("lower") else roman


class _Style(NamedTuple):
    heading: str
    list_id: str
    depth: str


class Numbering:
    def __init__(self, package: Package) -> None:
        def by_id(kind: str, tag: str, key: str) -> dict[str, Element]:
            roots = map(package.tree, package.related(package.main, kind))
            return {
                attribute(element, key): element for root in roots for element in root.iterfind(f"{{*}}{tag}")
            }

        self._styles = by_id("styles", "style", "styleId")
        self._lists = by_id("numbering", "num", "numId")
        self._levels = {
            key: {int(attribute(level, "ilvl") or 0): level for level in scheme.iterfind("{*}lvl")}
            for key, scheme in by_id("numbering", "abstractNum", "abstractNumId").items()
        }
        self._known_styles: dict[str, _Style] = {}
        self._counts: dict[str, dict[int, int]] = {}
        self._started: set[str] = set()

    def _style(self, style_id: str) -> _Style:
        if style_id not in self._known_styles:
            style = self._styles.get(style_id)
            heading = re.fullmatch(r"heading ([1-6])|title", setting(style, "name").lower())
            marks = "#" * int(heading[1] or 1) + " " if heading else ""
            numbering = child(child(style, "pPr"), "numPr")
            self._known_styles[style_id] = _Style(
                marks, setting(numbering, "numId"), setting(numbering, "ilvl")
            )
        return self._known_styles[style_id]

    def prefix(self, paragraph: Element) -> str:
        """What goes before a paragraph: a heading's #, a bullet or its number."""
        if not len(paragraph):
            return ""
        style_id = list_id = depth = ""
        for element in paragraph[0]:  # the properties come first
            name = name_of(element)
            if name == "pStyle":
                style_id = attribute(element, "val")
            elif name == "numPr":
                list_id, depth = setting(element, "numId"), setting(element, "ilvl")
        style = self._style(style_id)
        list_id = list_id or style.list_id
        if not list_id:
            return style.heading
        return style.heading + self._number(list_id, int(depth or style.depth or 0))

    def _number(self, list_id: str, depth: int) -> str:
        scheme = setting(self._lists.get(list_id), "abstractNumId")
        levels = self._levels.get(scheme, {})
        if depth not in levels:
            return ""
        if setting(levels[depth], "numFmt") == "bullet":
            return "- "
        counts = self._counts.setdefault(scheme, {})
        if list_id not in self._started:
            self._started.add(list_id)
            for override in self._lists[list_id].iterfind("{*}lvlOverride"):
                if restart := setting(override, "startOverride"):
                    counts[int(attribute(override, "ilvl") or 0)] = int(restart) - 1
        for level in range(depth + 1):
            first = int(setting(levels.get(level), "start") or 1)
            counts[level] = max(first, counts.get(level, first - 1) + (level == depth))
        for level in [level for level in counts if level > depth]:
            del counts[level]

        def spelt(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            return _spell(counts.get(level, 1), setting(levels.get(level), "numFmt"))

        return (re.sub(r"%(\d)", spelt, setting(levels[depth], "lvlText")) + " ").lstrip()
