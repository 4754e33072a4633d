"""Changes the strings and numbers of a JSON text in place, so that it stays valid and keeps its layout."""

import json
import re
from collections.abc import Callable, Iterator

from pii_ingest.mask.records import Replacement, apply

# Takes the key that a value stands under, or "", and the value. Gives the new value.
Change = Callable[[str, str], str]
# These mean something only with the key above them: "паспорт": {"номер": …}.
_VAGUE_KEYS = frozenset("номер серия значение number series value".split())
_TOKEN = re.compile(r'(?P<string>"(?:[^"\\]|\\.)*+")(?P<colon>(?=\s*:))?|-?\d[\d.eE+-]*|[{}]')


def is_json(text: str) -> bool:
    """Whether the text is an object or an array."""
    try:
        return text.lstrip().startswith(("{", "[")) and json.loads(text) is not None
    except ValueError:
        return False


def _meaning(keys: list[str]) -> str:
    return " ".join(keys[-2:]).strip() if keys[-1].lower() in _VAGUE_KEYS else keys[-1]


def replacements(text: str, change: Change, nested: bool = True) -> Iterator[Replacement]:
    """`text` must be JSON. Keys are changed too. With `nested`, JSON inside a string is read as JSON."""
    keys = [""]  # the latest key of each open object
    for token in _TOKEN.finditer(text):
        if token[0] == "{":
            keys.append("")
        elif token[0] == "}":
            keys.pop()
        else:
            value = json.loads(token[0]) if token["string"] else token[0]
            if token["colon"] is not None:
                keys[-1], new = value, change("", value)
            elif nested and is_json(value):
                new = changed(value, change)
            else:
                new = change(_meaning(keys), value)
            if new != value:
                yield Replacement(*token.span(), json.dumps(new, ensure_ascii=False))


def changed(text: str, change: Change, nested: bool = True) -> str:
    return apply(text, list(replacements(text, change, nested)))
