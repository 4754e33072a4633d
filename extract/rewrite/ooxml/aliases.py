"""Neutral names for what a file cannot do without, but its walk does not show."""

import re
from collections.abc import Callable
from functools import cache

from ...readers.container import Element, local_name, name_of
from .unshown import is_built_in_style, is_font
from .writable import WritablePackage

# Nobody misses these, so they always go. An element's tag -> its attribute.
_ALWAYS = {
    **dict.fromkeys(("docPr", "cNvPr", "theme", "clrScheme", "fontScheme", "fmtScheme"), "name"),
    "bookmarkStart": "name",
    "hyperlink": "anchor",
}
AUTOMATIC_BOOKMARK = r"_[A-Za-z]{3}\d+|_GoBack|_top"
_FOREIGN_WORD = re.compile(r"[^\W\0-\x7f]{2}")
_FORMAT_TEXT = re.compile(r'"([^"]*)"|\\([^\W\d])')
_NOT_A_NUMBER = re.compile(r"(?<!%)\d|[^\W\d]")
# These must repeat a shown name, and references.py keeps them equal to it.
_FOLLOWERS = {
    ("table", "name"),
    ("tableColumn", "name"),
    ("tableColumn", "totalsRowLabel"),
    ("hyperlink", "location"),
}
_STYLE_TAGS = frozenset(
    "name cellStyle pStyle rStyle tblStyle basedOn next link numStyleLink styleLink".split()
)
# Elsewhere, a value in plain ASCII is a number or the format's own word.
_NAMING_TAGS = _STYLE_TAGS | {*_ALWAYS, "style", "numFmt", "lvlText"}


class Aliases:
    """One name always gets the same alias, so whatever refers to it still does."""

    def __init__(self, package: WritablePackage, is_unwanted: Callable[[str], bool]) -> None:
        self._package = package
        self._is_unwanted = cache(is_unwanted)
        self._given: dict[str, str] = {}

    def _alias(self, stem: str, name: str) -> str:
        return self._given.setdefault(f"{stem} {name}", f"{stem}{len(self._given) + 1}")

    def _number_format(self, code: str) -> str:
        text = "".join(quoted + letter for quoted, letter in _FORMAT_TEXT.findall(code))
        if self._is_unwanted(text):
            return _FORMAT_TEXT.sub("", code) or "General"
        return code

    def _neutral(self, element: Element, key: str, value: str) -> str:
        tag, name = name_of(element), local_name(key)
        if name == "author" and value:
            return self._alias("Author", value)
        if _ALWAYS.get(tag) == name:
            return value if re.fullmatch(AUTOMATIC_BOOKMARK, value) else self._alias("Item", value)
        if name == "formatCode":
            return self._number_format(value)
        if tag == "lvlText":
            return _NOT_A_NUMBER.sub("", value) if self._is_unwanted(value) else value
        if is_font(element, key) or name == "style" or (value.isascii() and is_built_in_style(element)):
            return value
        names_a_style = name == "styleId" or (tag in _STYLE_TAGS and name in ("name", "val"))
        if not names_a_style and not _FOREIGN_WORD.search(value):
            return value
        # Excel breeds thousands of styles that differ only in their numbers.
        words = re.sub(r"(?: \d{1,3})+$", "", value)
        return self._alias("Item", value) if not words.isdigit() and self._is_unwanted(words) else value

    def apply(self, element: Element) -> None:
        tag = name_of(element)
        for key, value in element.attrib.items():
            may_name = tag in _NAMING_TAGS or not value.isascii() or key.endswith("author")
            if may_name and (element, key) not in self._package.shown_values and (tag, key) not in _FOLLOWERS:
                element.set(key, self._neutral(element, key, value))
        if tag == "formatCode":
            element.text = self._number_format(element.text or "")
        elif tag == "author" and not element.text:
            element.text = self._alias("Author", str(len(self._given)))
