"""Finds the keys and values of JSON in a text. The standard parser tells no offsets."""

import re
from dataclasses import dataclass, field

from .records import NAMES_KEPT, Document, Stretch, Syntax, Value
from .words import is_known

_TOKEN = re.compile(
    r'[\s,]*+(?:"(?P<string>(?:[^"\\]|\\.)*+)"(?P<colon>\s*:)?'
    r"|(?P<number>-?\d++(?:\.\d+)?(?:[eE][+-]?\d+)?)(?=\s*[,\]}])"
    r"|(?P<open>[{\[])|(?P<close>[}\]])|true|false|null|NaN|-?Infinity)"
)
_LINE_END = re.compile(r"[ \t,]*(?:[\r\n{\[]|$)")


@dataclass(slots=True)
class _Container:
    path: tuple[str, ...]
    record: list[Value]
    key: str | None = None  # the latest; an array has none
    length: int = 0
    # In an array of rows, the strings of the first row, by their positions: [["ФИО", "ИНН"], ["…", …]].
    header: dict[int, str] = field(default_factory=dict)


def _next_path(inner: _Container, outer: _Container) -> tuple[str, ...]:
    name = outer.header.get(inner.length) if inner.key is None and outer.length > 1 else inner.key
    return (*inner.path, name)[-NAMES_KEPT:] if name else inner.path


def scan_json(text: str, start: int) -> Document:
    """Reads on for as long as the text is JSON, so a pasted piece of a file counts too."""
    document = Document(start, start)
    outside = _Container((), [])
    stack = [outside, outside]
    while token := _TOKEN.match(text, document.end):
        document.end, (outer, inner) = token.end(), stack[-2:]
        if token["colon"]:
            inner.key = token["string"]
            document.add_name(text, token.span("string"), Syntax.JSON_STRING)
            continue
        path = _next_path(inner, outer)
        if token["string"]:
            inner.record.append(Value(path, [Stretch(*token.span("string"), Syntax.JSON_STRING)]))
            if outer.length == 1 and outer.key is None and inner.key is None and is_known(token["string"]):
                outer.header[inner.length] = token["string"]
        elif token["number"]:
            inner.record.append(Value(path, [Stretch(*token.span("number"), Syntax.JSON_NUMBER)]))
        elif token["open"]:
            stack.append(_Container(path, document.new_record()))
        elif token["close"]:
            stack.pop()
            if stack[-1] is outside:
                break
        inner.length += 1
    is_whole = stack[-1] is outside and _LINE_END.match(text, document.end)
    document.is_markup = bool(is_whole) or len(document.names) > 1
    return document
