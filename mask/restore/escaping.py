"""A restored value stays one value, and stays text, in CSV, JSON, HTML and a Markdown table."""

import html
import json
import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..labels.syntax import LABEL
from ..records import Replacement, apply

# A file's suffix, or the word after ```, and the syntax that it stands for.
SYNTAXES = {"csv": "csv", "tsv": "csv", "json": "json", "jsonl": "json"} | dict.fromkeys(
    ("html", "htm", "xml"), "html"
)
_FENCE = re.compile(r"^ {0,3}```[ \t]*(\w*)[^\n]*\n(.*?)(?:^ {0,3}```|\Z)", re.MULTILINE | re.DOTALL)
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_ESCAPED_JSON = re.compile(r'(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*')
_ESCAPED_HTML = re.compile(r"(?:[^<&]|&#?\w+;)*")
_QUOTED_CELL = r'"(?:[^"]|"")*+"'
_STARTS_FORMULA = ("=", "+", "-", "@", "\t", "\r")


class Value(NamedTuple):
    start: int
    end: int
    text: str
    # Spelt as in the source, where it may have been escaped already.
    as_in_source: bool = False


def _in_json(text: str, values: list[Value]) -> Iterator[Replacement]:
    strings = [string.span() for string in _JSON_STRING.finditer(text)]
    for start, end, value, as_in_source in values:
        index = bisect_left(strings, (start, 0)) - 1
        in_string = index >= 0 and start < strings[index][1]
        if not (as_in_source and _ESCAPED_JSON.fullmatch(value)):
            value = json.dumps(value, ensure_ascii=False)[slice(1, -1) if in_string else slice(None)]
        yield Replacement(start, end, value)


def _in_html(_: str, values: list[Value]) -> Iterator[Replacement]:
    for start, end, value, as_in_source in values:
        is_escaped = as_in_source and _ESCAPED_HTML.fullmatch(value)
        yield Replacement(start, end, value if is_escaped else html.escape(value))


def _separator(text: str) -> str:
    """The one that the first row holds most often. A comma may also be inside a sum, so it loses a tie."""
    first_row = re.sub(_QUOTED_CELL, "", text.lstrip().partition("\n")[0])
    return max(";\t,", key=first_row.count) if re.search("[;\t]", first_row) else ","


def _csv_cell(cell: str, values: list[Value]) -> str:
    """`values` are by offsets into the cell."""
    was_quoted = bool(re.fullmatch(_QUOTED_CELL, cell.strip(" ")))
    inner = [
        Replacement(start, end, text.replace('"', '""') if was_quoted else text)
        for start, end, text, _ in values
    ]
    content = apply(cell, inner)
    if was_quoted:
        content = content.strip(" ")[1:-1].replace('""', '"')
    if not cell[: values[0].start].strip(' "') and values[0].text.startswith(_STARTS_FORMULA):
        content = "'" + content.lstrip(" ")
    needs_quotes = was_quoted or any(re.search(r'[",;\t\r\n]', value.text) for value in values)
    return '"' + content.replace('"', '""') + '"' if needs_quotes else content


def _in_csv(text: str, values: list[Value]) -> Iterator[Replacement]:
    ends, first = rf"{_separator(text)}\r\n", 0
    for cell in re.finditer(rf" ?{_QUOTED_CELL}(?![^{ends}])|[^{ends}]+", text):
        start, end = cell.span()
        last = bisect_left(values, (end,), first)
        if inside := [
            one._replace(start=one.start - start, end=one.end - start) for one in values[first:last]
        ]:
            yield Replacement(start, end, _csv_cell(cell[0], inside))
        first = last


def _in_markdown(text: str, values: list[Value]) -> Iterator[Replacement]:
    for start, end, value, as_in_source in values:
        has_breaks = not as_in_source and ("|" in value or "\n" in value)
        if has_breaks and text.startswith("|", text.rfind("\n", 0, start) + 1):
            value = re.sub(r"(?<!\\)\|", r"\\|", value).replace("\n", "<br>")
        yield Replacement(start, end, value)


_ESCAPERS: dict[str, Callable[[str, list[Value]], Iterator[Replacement]]] = {
    "csv": _in_csv,
    "json": _in_json,
    "html": _in_html,
    "": _in_markdown,
}


def _plain_syntax(text: str) -> str:
    """Only what cannot be mistaken for prose. CSV can, so it needs a name."""
    if re.match(r"\s*<[!?a-zA-Zа-яА-Я][^>@]*>", text) and re.search(r"</[^<>]+>\s*\Z", text[-200:]):
        return "html"
    if not re.match(r'\s*(?:\{\s*"|\[\s*["{\[])', text):
        return ""
    try:
        json.loads(LABEL.sub("0", text))
    except (ValueError, RecursionError):
        return ""
    return "json"


def _regions(text: str, syntax: str) -> Iterator[tuple[int, int, str]]:
    """The whole text in stretches, each with its syntax."""
    fences = list(_FENCE.finditer(text))
    if not fences or (syntax and not text.lstrip().startswith("```")):
        yield 0, len(text), syntax or _plain_syntax(text)
        return
    position = 0
    for fence in fences:
        yield position, fence.start(2), ""
        yield *fence.span(2), SYNTAXES.get(fence[1].lower()) or syntax or _plain_syntax(fence[2])
        position = fence.end(2)
    yield position, len(text), ""


def with_values(text: str, values: list[Value], syntax: str) -> str:
    """The text with its values in place. With no `syntax`, the text itself tells it."""
    pieces = []
    for start, end, own_syntax in _regions(text, syntax):
        inside = values[bisect_left(values, (start,)) : bisect_left(values, (end,))]
        moved = [one._replace(start=one.start - start, end=one.end - start) for one in inside]
        region = text[start:end]
        pieces.append(apply(region, list(_ESCAPERS[own_syntax](region, moved))))
    return "".join(pieces)
