"""Changes the strings and numbers of a JSON text in place, so that it stays valid and keeps its layout."""

import json
import re
from collections.abc import Callable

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


def changed(text: str, change: Change) -> str:
    """`text` must be JSON. Keys are changed too, and so is JSON inside a string."""
    keys = [""]  # the latest key of each open object

    def new_token(token: re.Match[str]) -> str:
        if token[0] == "{":
            keys.append("")
            return "{"
        if token[0] == "}":
            keys.pop()
            return "}"
        value = json.loads(token[0]) if token["string"] else token[0]
        if token["colon"] is not None:
            keys[-1], new = value, change("", value)
        elif is_json(value):
            new = changed(value, change)
        else:
            new = change(_meaning(keys), value)
        return token[0] if new == value else json.dumps(new, ensure_ascii=False)

    return _TOKEN.sub(new_token, text)
