"""Masks a chat request: every message, tool argument and tool result under one mapping."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.errors import LeakError
from pii_ingest.mask.mapping import Mapping
from pii_ingest.mask.masker import Masker
from pii_ingest.mask.records import Replacement, apply
from pii_ingest.service.errors import RequestError

INSTRUCTION = (
    "Personal data in this conversation was replaced by labels such as {{PERSON_N}} and {{ORG_N}}, by "
    "phones that "
    "start with +7 000, and by addresses at example.com. Treat each as the real value. Copy it exactly as "
    "it is "
    "written, braces included; never translate, inflect, explain or invent one."
)
# The protocol's own words and identifiers. They are not masked, but the leak gate reads them too.
_STRUCTURE = frozenset(
    (
        "model role type id tool_call_id name required format $schema $ref tool_choice function_call "
        "reasoning_effort service_tier"
    ).split()
)
_TEXT_PARTS = ("text", "refusal")
# Takes a text and the key it stands under, and gives both masked.
Change = Callable[[str, str], tuple[str, str]]


@dataclass(frozen=True, repr=False)
class MaskedRequest:
    content: bytes  # the very body to send
    mapping: Mapping
    stream: bool


def embedded_json(text: str) -> Any:
    """The object or array that a string holds, or None."""
    try:
        return json.loads(text) if text.lstrip()[:1] in ("{", "[") else None
    except ValueError:
        return None


def _data(value: Any, key: str, change: Change) -> tuple[str, Any]:
    """A user's own JSON, where keys and numbers can be personal, and a key says what its value is."""
    if isinstance(value, dict):
        return change("", key)[1], dict(_data(inner, name, change) for name, inner in value.items())
    if isinstance(value, list):
        return change("", key)[1], [_data(inner, key, change)[1] for inner in value]
    if isinstance(value, str) and embedded_json(value) is not None:
        return change("", key)[1], _text(value, change)
    if isinstance(value, str | int) and not isinstance(value, bool):
        new_key, new = change(key, str(value))
        return new_key, value if new == str(value) else new
    return change("", key)[1], value


def _text(text: str, change: Change) -> str:
    # JSON may spell a name as \u0418\u0432…, so it is masked decoded.
    if (data := embedded_json(text)) is None:
        return change("", text)[1]
    changed = _data(data, "", change)[1]
    return text if changed == data else json.dumps(changed, ensure_ascii=False)


def _protocol(value: Any, key: str, change: Change) -> Any:
    if isinstance(value, str):
        return value if key in _STRUCTURE else _text(value, change)
    if isinstance(value, list):
        return [_protocol(inner, key, change) for inner in value]
    if not isinstance(value, dict):
        return value
    if key in ("metadata", "arguments"):
        return _data(value, "", change)[1]
    changed = {name: _protocol(inner, name, change) for name, inner in value.items()}
    if (
        key == "messages"
        and isinstance(speaker := value.get("name"), str)
        and value.get("role") not in ("tool", "function")
    ):
        changed["name"] = re.sub(r"[{}]", "", change("name", speaker)[1]).replace(" ", "_")
    return changed


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
        yield from _strings(list(value.values()))
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner)
    elif isinstance(value, str) and (data := embedded_json(value)) is not None:
        yield from _strings(data)
    else:
        yield str(value)


def _refuse_what_is_not_text(body: Any) -> None:
    messages = body.get("messages") if isinstance(body, dict) else None
    if (
        not isinstance(messages, list)
        or not messages
        or not all(isinstance(message, dict) for message in messages)
    ):
        raise RequestError("messages must be a list of objects")
    for message in messages:
        content = message.get("content")
        parts = content if isinstance(content, list) else []
        is_text = all(
            isinstance(part, dict)
            and part.get("type") in _TEXT_PARTS
            and part.keys() <= {"type", "cache_control", *_TEXT_PARTS}
            for part in parts
        )
        if (
            not is_text
            or not isinstance(content, str | list | None)
            or any(message.get(key) for key in ("audio", "images", "files", "attachments"))
        ):
            raise RequestError("only text can be masked; images, audio and files are refused")
    if any(re.search(r"data:[\w/+.-]+;base64,", string) for string in _strings(body)):
        raise RequestError("only text can be masked; embedded base64 data is refused")


def mask_request(body: Any, prepared: Prepared) -> MaskedRequest:
    _refuse_what_is_not_text(body)
    masker = Masker(prepared.settings_for("\n".join(_strings(body["messages"])))[0], None, prepared.label_key)
    recognized = {}

    def joined(key: str, text: str) -> str:
        return f"{key}: {text}" if key else text

    def learn(key: str, text: str) -> tuple[str, str]:
        if joined(key, text) not in recognized:
            recognized[joined(key, text)] = masker.learn(joined(key, text))
        return key, text

    def mask(key: str, text: str) -> tuple[str, str]:
        whole = joined(key, text)
        offset, found = len(whole) - len(text), masker.mask(whole, recognized[whole]).replacements
        in_text = [
            Replacement(max(0, start - offset), end - offset, label)
            for start, end, label in found
            if end > offset
        ]
        return apply(key, [r for r in found if r.start < len(key)]), apply(text, in_text)

    # A name that only a later message gives in full is hidden in the earlier ones too.
    _protocol(body, "", learn)
    masked = _protocol(body, "", mask)
    for string in {
        *_strings(
            {**masked, "model": "", "messages": [{**message, "role": ""} for message in masked["messages"]]}
        )
    } - _STRUCTURE:
        if survivors := masker.survivors(string):
            raise LeakError(
                f"the leak gate found a {survivors[0].type} value in the request, so nothing was sent"
            )
        prepared.check_case(string)
    masked["messages"].insert(0, {"role": "system", "content": INSTRUCTION})
    return MaskedRequest(
        json.dumps(masked, ensure_ascii=False).encode("utf-8", "replace"),
        masker.mapping,
        body.get("stream") is True,
    )
