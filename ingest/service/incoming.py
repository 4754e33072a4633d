"""Restores a model's reply, whole or as a stream."""

import json
from typing import Any

from pii_ingest.mask.labels import sightings
from pii_ingest.mask.mapping import Mapping
from pii_ingest.mask.records import Replacement, apply
from pii_ingest.mask.restore import restore, restore_line
from pii_ingest.service.outgoing import embedded_json

_TEXTS = ("content", "refusal", "reasoning", "reasoning_content")
# Longer than any label, and enough of what follows a name to tell its case.
_HELD_BACK = 60
_CONTEXT = 250


def _restore_data(value: Any, mapping: Mapping) -> Any:
    if isinstance(value, dict):
        return {_restore_data(key, mapping): _restore_data(inner, mapping) for key, inner in value.items()}
    if isinstance(value, list):
        return [_restore_data(inner, mapping) for inner in value]
    if not isinstance(value, str):
        return value
    return "\n".join(apply(line, restore_line(line, mapping)) for line in value.split("\n"))


def _restore_json(text: str, mapping: Mapping) -> str:
    """A restored value may hold quotes, so JSON is restored decoded and stays valid."""
    if (data := embedded_json(text)) is None:
        return restore(text, mapping).text
    restored = _restore_data(data, mapping)
    return text if restored == data else json.dumps(restored, ensure_ascii=False)


def _functions(message: dict[str, Any]) -> list[tuple[int, dict[str, Any]]]:
    calls = [(call.get("index", 0), call.get("function")) for call in message.get("tool_calls") or ()]
    return [(index, function) for index, function in (*calls, (-1, message.get("function_call"))) if function]


def restore_reply(reply: dict[str, Any], mapping: Mapping) -> dict[str, Any]:
    for choice in reply["choices"]:
        message = choice["message"]
        for key in _TEXTS:
            value = message.get(key)
            if value:
                message[key] = (
                    _restore_json(value, mapping) if isinstance(value, str) else _restore_data(value, mapping)
                )
        for _, function in _functions(message):
            function["arguments"] = _restore_json(function.get("arguments") or "", mapping)
    return reply


class _Text:
    """One growing text. It gives out only what no later chunk can change."""

    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping
        self._line = ""
        self._given = 0  # how much of the line is out already
        self._whole: bool | None = None  # JSON is held to its end

    def _give(self, upto: int) -> str:
        found = [
            r for r in restore_line(self._line, self._mapping) if self._given <= r.start and r.end <= upto
        ]
        text = apply(
            self._line[self._given : upto],
            [Replacement(a - self._given, b - self._given, new) for a, b, new in found],
        )
        self._line, self._given = self._line[max(0, upto - _CONTEXT) :], min(upto, _CONTEXT)
        return text

    def add(self, chunk: str, last: bool = False) -> str:
        if self._whole is None:
            chunk, self._line = self._line + chunk, ""
            opening = "".join(chunk[:200].split())[:2]
            if len(opening) < 2 and not last:
                self._line = chunk
                return ""
            self._whole = opening in ('{"', '["', "[{")
        if self._whole:
            self._line += chunk
            text, self._line = (_restore_json(self._line, self._mapping), "") if last else ("", self._line)
            return text
        *ended, rest = chunk.split("\n")
        given = ""
        for piece in ended:
            self._line += piece
            given += self._give(len(self._line)) + "\n"
            self._line, self._given = "", 0
        self._line += rest
        upto = len(self._line) - (0 if last else _HELD_BACK)
        upto = min(
            (seen.start for seen in sightings(self._line) if seen.start < upto < seen.end), default=upto
        )
        return given + (self._give(upto) if upto > self._given else "")


class Stream:
    """Takes the chunks of a streamed reply, and gives them back restored."""

    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping
        self._texts: dict[int, dict[str, _Text]] = {}
        self._arguments: dict[int, dict[int, str]] = {}
        self._envelope: dict[str, Any] = {}

    def _flush(self, index: int, delta: dict[str, Any]) -> dict[str, Any]:
        for key, text in self._texts.pop(index, {}).items():
            delta[key] = (delta.get(key) or "") + text.add("", last=True)
        present = dict(_functions(delta))
        for call, arguments in self._arguments.pop(index, {}).items():
            function = present.get(call, {})
            function["arguments"] = _restore_json(arguments, self._mapping)
            if call < 0:
                delta["function_call"] = function
            elif call not in present:
                delta["tool_calls"] = [
                    *(delta.get("tool_calls") or ()),
                    {"index": call, "function": function},
                ]
        return delta

    def restore(self, chunk: dict[str, Any]) -> dict[str, Any]:
        self._envelope = {key: value for key, value in chunk.items() if key not in ("choices", "usage")}
        for choice in chunk.get("choices") or ():
            index, delta = choice.get("index", 0), choice.get("delta") or {}
            for key in _TEXTS:
                if isinstance(delta.get(key), str):
                    delta[key] = (
                        self._texts.setdefault(index, {})
                        .setdefault(key, _Text(self._mapping))
                        .add(delta[key])
                    )
            for call, function in _functions(delta):
                held = self._arguments.setdefault(index, {})
                held[call], function["arguments"] = held.get(call, "") + (function.get("arguments") or ""), ""
            choice["delta"] = self._flush(index, delta) if choice.get("finish_reason") else delta
        return chunk

    def rest(self) -> dict[str, Any] | None:
        """What is still held if the stream ends without saying so."""
        unfinished = sorted({*self._texts, *self._arguments})
        choices = [
            {"index": index, "delta": self._flush(index, {}), "finish_reason": None} for index in unfinished
        ]
        return {**self._envelope, "choices": choices} if choices else None
