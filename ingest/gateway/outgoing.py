"""Masks a chat request: every message, tool argument and tool result under one mapping."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from pii_ingest.jobs.masking import Masking
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.labels.mapping import Mapping

from ..errors import RequestError
from . import json_text
from .json_text import Change
from .together import mask_together

T = TypeVar("T")
INSTRUCTION = (
    "Personal data in this conversation was replaced by labels such as {{PERSON_N}} and {{ORG_N}}, by "
    "phones that start with +7 000, and by addresses at example.com. Treat each as the real value. Copy it "
    "exactly as it is written, braces included; never translate, inflect, explain or invent one."
)
# The protocol's own fields, of a request and of a message. Any other holds a user's data.
_PROTOCOL = frozenset(
    """model messages tools tool_choice functions function_call response_format logit_bias reasoning_effort
    service_tier role content name refusal tool_calls tool_call_id""".split()
)
# Within those, these hold a user's data again.
_DATA = frozenset("arguments default const enum example examples".split())
# Identifiers under these keys must arrive as they are. They are not masked, but the leak gate reads them.
_NAMES = frozenset("model role type id tool_call_id name required format $schema $ref".split())
_IDENTIFIER = re.compile(r"[\w.:/#$-]*", re.ASCII)
# The gate skips these, or a client called Function Ltd could never be asked about.
_KEYWORDS = _PROTOCOL | _DATA | _NAMES | {"system", "user", "assistant", "tool", "function", "text"}
_TEXT_PARTS = ("text", "refusal")
_BINARY_FIELDS = ("audio", "images", "files", "attachments")
_DATA_URL = re.compile(r"data:[\w/+.;=-]{1,100};base64,")


@dataclass(frozen=True, repr=False)
class MaskedRequest:
    content: bytes  # the very body to send
    mapping: Mapping


def _text(text: str, change: Change) -> str:
    return json_text.changed(text, change) if json_text.is_json(text) else change("", text)


def _data(key: str, value: Any, change: Change) -> tuple[str, Any]:
    """A user's own JSON, where keys and numbers can be personal, and a key says what its value is."""
    ((key, value),) = json.loads(json_text.changed(json.dumps({key: value}), change)).items()
    return key, value


def _protocol(key: str, value: Any, change: Change) -> tuple[str, Any]:
    if key in _DATA:
        return key, _data("", value, change)[1]
    if isinstance(value, str) and not (key in _NAMES and _IDENTIFIER.fullmatch(value)):
        value = _text(value, change)
    elif isinstance(value, list):
        value = [_protocol(key, inner, change)[1] for inner in value]
    elif isinstance(value, dict):
        value = dict(_protocol(name, inner, change) for name, inner in value.items())
    return key if _IDENTIFIER.fullmatch(key) else change("", key), value


def _message(message: dict[str, Any], change: Change) -> dict[str, Any]:
    changed = dict(
        (_protocol if key in _PROTOCOL else _data)(key, value, change) for key, value in message.items()
    )
    speaker = message.get("name")
    if isinstance(speaker, str) and message.get("role") not in ("tool", "function"):
        # The protocol allows no braces or spaces here.
        changed["name"] = re.sub(r"[{}]", "", change("name", speaker)).replace(" ", "_")
    return changed


def _request(body: dict[str, Any], change: Change) -> dict[str, Any]:
    def field(key: str, value: Any) -> tuple[str, Any]:
        if key == "messages":
            return key, [_message(message, change) for message in value]
        if key == "model" or isinstance(value, int | float):  # a seed may look like an INN
            return key, value
        return (_protocol if key in _PROTOCOL else _data)(key, value, change)

    return dict(field(key, value) for key, value in body.items())


def _met_by(walk: Callable[[T, Change], object], walked: T) -> list[tuple[str, str]]:
    """Each key and text that a walk would change, once."""
    met: dict[tuple[str, str], str] = {}
    walk(walked, lambda key, text: met.setdefault((key, text), text))
    return list(met)


def _strings(text: str) -> list[str]:
    """Every key, string and number of a JSON text, decoded."""
    return [string for _, string in _met_by(json_text.changed, text)]


def _is_text(message: dict[str, Any]) -> bool:
    content = message.get("content")
    if any(message.get(key) for key in _BINARY_FIELDS):
        return False
    if not isinstance(content, list):
        return content is None or isinstance(content, str)
    allowed = {"type", "cache_control", *_TEXT_PARTS}
    return all(
        isinstance(part, dict) and part.get("type") in _TEXT_PARTS and part.keys() <= allowed
        for part in content
    )


def _refuse_what_is_not_text(body: dict[str, Any]) -> None:
    messages = body.get("messages")
    if not isinstance(messages, list) or not messages or not all(isinstance(m, dict) for m in messages):
        raise RequestError("messages must be a list of objects", code="bad-messages")
    if not isinstance(body.get("model", ""), str):
        raise RequestError("model must be a string", code="bad-model")
    if not all(map(_is_text, messages)):
        raise RequestError("only text can be masked; images, audio and files are refused", code="not-text")
    if any(map(_DATA_URL.search, _strings(json.dumps(body)))):
        raise RequestError("only text can be masked; embedded base64 data is refused", code="embedded-data")


def _with_instruction(messages: list[dict[str, Any]]) -> list[dict[str, Any]]:
    first, *rest = messages
    # Some models take only one system message.
    if first.get("role") in ("system", "developer") and isinstance(first.get("content"), str):
        return [first | {"content": f"{first['content']}\n\n{INSTRUCTION}"}, *rest]
    return [{"role": "system", "content": INSTRUCTION}, *messages]


def _what_leaves(content: bytes, model: str) -> Iterator[str]:
    for string in dict.fromkeys(_strings(content.decode())):
        if string not in _KEYWORDS and string != model:
            yield string.removesuffix(INSTRUCTION)


def mask_request(body: dict[str, Any], prepared: Prepared) -> MaskedRequest:
    _refuse_what_is_not_text(body)
    texts = _met_by(_request, body)
    masking = Masking(prepared)
    new_texts = mask_together(texts, masking)
    masked = _request(body, lambda key, text: new_texts[key, text])
    masked["messages"] = _with_instruction(masked["messages"])
    content = json.dumps(masked, ensure_ascii=False).encode("utf-8", "replace")
    for string in _what_leaves(content, body.get("model", "")):
        masking.check(string, "the request, so nothing was sent")
    return MaskedRequest(content, masking.mapping)
