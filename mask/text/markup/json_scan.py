"""Finds the keys and values of JSON in a text. The standard parser tells no offsets."""

import re
from dataclasses import dataclass

from .records import NAMES_KEPT, Document, Place, Stretch, Value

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
    key: tuple[str, ...] = ()  # the latest; an array has none


def scan_json(text: str, start: int) -> Document:
    """Reads on for as long as the text is JSON, so a pasted piece of a file counts too."""
    document = Document(start, start)
    outside = _Container((), [])
    stack = [outside]
    while token := _TOKEN.match(text, document.end):
        document.end, inner = token.end(), stack[-1]
        path = (*inner.path, *inner.key)[-NAMES_KEPT:]
        if token["colon"]:
            inner.key = (token["string"],)
            document.add_name(text, token.span("string"), Place.JSON_STRING)
        elif token["string"]:
            inner.record.append(Value(path, [Stretch(*token.span("string"), Place.JSON_STRING)]))
        elif token["number"]:
            inner.record.append(Value(path, [Stretch(*token.span("number"), Place.JSON_NUMBER)]))
        elif token["open"]:
            stack.append(_Container(path, document.new_record()))
        elif token["close"]:
            stack.pop()
            if stack[-1] is outside:
                break
    is_whole = stack[-1] is outside and _LINE_END.match(text, document.end)
    document.is_markup = bool(is_whole) or len(document.names) > 1
    return document
