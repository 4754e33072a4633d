"""Finds the texts of a request. A field that `vocabulary` lacks is masked whole, with its key."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..errors import RequestError
from .dialects.base import Dialect, Json
from .json_text import Change
from .vocabulary import (
    ARGUMENTS,
    BINARY_FIELDS,
    BINARY_TYPES,
    BLOCKS,
    IDENTIFIERS,
    KEYWORDS,
    OBJECTS,
    SCHEMA_DATA,
    SCHEMAS,
    TEXTS,
    TOOL_NAME_HOLDERS,
)

_PLAIN_FIELDS = TEXTS | BLOCKS | OBJECTS | IDENTIFIERS
_IDENTIFIER = re.compile(r"(?![\d+.:/-]{7,}$)[\w.:/#$+=|-]*", re.ASCII)  # but not a long number
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")
_MODEL = re.compile(r"[!-~]*")
# Settings whose numbers may look like an INN, or like the value of a secret token.
_NUMERIC = re.compile(r"seed|logit_bias|dimensions|temperature|top_[pk]|n|index|\w+_(?:tokens|index|penalty)")
# Signed or encrypted state. A shorter string is masked, so that no bare number or login passes for it.
_OPAQUE = re.compile(r"(?=.*[A-Za-z])[\w+/=.:~#-]{20,}", re.ASCII)


def _to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _is_numeric(value: object) -> bool:
    if isinstance(value, dict):  # logit_bias
        return all(key.isdigit() and _is_numeric(inner) for key, inner in value.items())
    return isinstance(value, int | float)


def _refuse_binary(holder: Json) -> None:
    if str(holder.get("type")) in BINARY_TYPES or any(map(holder.get, BINARY_FIELDS)):
        raise RequestError(
            "only text can be masked; images, audio, and files that the request does not hold are refused",
            code="not-text",
        )


@dataclass(frozen=True)
class TextWalk:
    """Rebuilds a part of a request, with `change` applied to each text."""

    dialect: Dialect
    change: Change
    note_identifier: Callable[[str], None] = lambda _: None
    is_turn: bool = False  # a message or an item, and not the tools or the settings
    is_from_model: bool = False  # a turn that the model wrote

    def value(self, key: str, value: Any) -> Any:
        """For what stands under one of the protocol's keys."""
        if isinstance(value, str):
            return self._string(key, value)
        if isinstance(value, list):
            return [self.value(key, inner) for inner in value]
        if isinstance(value, dict):
            if self.is_turn:
                _refuse_binary(value)
            if key in OBJECTS or key in ("", self.dialect.turns_key) or (key in BLOCKS and "type" in value):
                return dict(self._field(name, value, key) for name in value)
        return value if value is None or isinstance(value, bool) else self._data(value)

    def _is_identifier(self, text: str) -> bool:
        if text in KEYWORDS:
            return True
        if is_identifier := bool(_IDENTIFIER.fullmatch(text)):
            self.note_identifier(text)
        return is_identifier

    def _string(self, key: str, text: str) -> str:
        if not text or (key in IDENTIFIERS and self._is_identifier(text)):
            return text
        is_session = key == "prompt_cache_key" and _UUID.fullmatch(text)
        if is_session or (key == "text" and self.dialect.is_client_mark(text)):
            self.note_identifier(text)
            return text
        return self.change("", text)

    def _data(self, value: Any) -> Any:
        """A user's own JSON, where keys and numbers can be personal, and a key says what its value is."""
        if isinstance(value, dict | list):
            return json.loads(self.change("", _to_json(value)))
        return self._data([value])[0]

    def _is_opaque_place(self, key: str, holder: Json, parent: str) -> bool:
        """Whether a provider puts its signed or encrypted state here."""
        places = self.dialect.opaque.get(key, ())
        return self.is_from_model and any(
            place in places for place in (parent, holder.get("type"), holder.get("role"))
        )

    def _name(self, name: str, holder: Json, parent: str) -> str:
        role = holder.get("role")
        if (
            parent in TOOL_NAME_HOLDERS
            or role in ("tool", "function")
            or holder.keys() & {"call_id", *ARGUMENTS}
        ):
            return self._string("name", name)
        masked = self.change("name", name)
        # The protocol allows no braces or spaces in a speaker's name.
        return re.sub(r"[{}]", "", masked).replace(" ", "_") if role else masked

    def _field(self, key: str, holder: Json, parent: str) -> tuple[str, Any]:
        if isinstance(value := holder[key], str):
            if key in self.dialect.opaque and self._is_opaque_place(key, holder, parent):
                return key, value if _OPAQUE.fullmatch(value) else self._string(key, value)
            if key == "model" and not parent and _MODEL.fullmatch(value):
                return key, value
            if key == "name":
                return key, self._name(value, holder, parent)
        if key in _PLAIN_FIELDS:
            return key, self.value(key, value)
        if key in ARGUMENTS:
            return key, self._string(key, value) if isinstance(value, str) else self._data(value)
        if key in SCHEMAS and not self.is_turn and parent:
            return key, self._schema(key, value)
        is_empty = value is None or isinstance(value, bool) or value in ("", [], {})
        if (is_empty and self._is_identifier(key)) or (_NUMERIC.fullmatch(key) and _is_numeric(value)):
            return key, value
        ((key, value),) = self._data({key: value}).items()
        return key, value

    def _schema(self, key: str, value: Any) -> Any:
        """In a JSON schema, the names of properties are identifiers, and numbers are limits."""
        if key in SCHEMA_DATA:
            return self._data(value)
        if isinstance(value, list):
            return [self._schema(key, inner) for inner in value]
        if isinstance(value, dict):
            return {self._string("name", name): self._schema(name, inner) for name, inner in value.items()}
        return self._string(key, value) if isinstance(value, str) else value
