"""Restores a model's reply, whole or as a stream."""

import json
import re
from collections import defaultdict
from typing import Any

from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.labels.syntax import sightings
from pii_ingest.mask.records import Replacement, apply
from pii_ingest.mask.restore.text import restore, restore_line

from . import json_text

_TEXTS = ("content", "refusal", "reasoning", "reasoning_content")
# The index that stands for a message's `function_call`, the older form of `tool_calls`.
_LEGACY_CALL = -1
# How far restoring looks around a name to tell its case.
_BEFORE, _AFTER = 250, 120
_LONGEST_LABEL = 60
# An end that the next chunk could turn into a label: a word, an open bracket, or a run of digits.
_UNFINISHED = re.compile(r"\S*(?:[{\[].*|[+\d][\d\s.()‐‑‒–—−-]*)?$")
_JSON_OPENINGS = ('{"', '["', "[{")


def _restore_text(text: str, mapping: Mapping) -> str:
    """A restored value may hold quotes, so JSON is restored decoded and stays valid."""

    def restore_value(_: str, value: str) -> str:
        return "\n".join(apply(line, restore_line(line, mapping)) for line in value.split("\n"))

    return json_text.changed(text, restore_value) if json_text.is_json(text) else restore(text, mapping).text


def _restore_field(value: Any, mapping: Mapping) -> Any:
    if isinstance(value, str):
        return _restore_text(value, mapping)
    return json.loads(_restore_text(json.dumps(value), mapping))


def _functions(message: dict[str, Any]) -> list[tuple[int, dict[str, Any]]]:
    calls = [(call.get("index", 0), call.get("function")) for call in message.get("tool_calls") or ()]
    calls.append((_LEGACY_CALL, message.get("function_call")))
    return [(index, function) for index, function in calls if function]


def restore_reply(reply: dict[str, Any], mapping: Mapping) -> dict[str, Any]:
    for choice in reply["choices"]:
        message = choice["message"]
        for key in message.keys() & _TEXTS:
            message[key] = _restore_field(message[key], mapping)
        for _, function in _functions(message):
            function["arguments"] = _restore_field(function.get("arguments", ""), mapping)
    return reply


class _GrowingText:
    """Gives out only what no later chunk can change."""

    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping
        self._line = ""
        self._given = 0  # how much of the line is out already
        self._is_prose = False  # until that is known, and for JSON, everything is held

    def add(self, chunk: str) -> str:
        if not self._is_prose:
            self._line += chunk
            opening = "".join(self._line[:200].split())[:2]
            if any(json_opening.startswith(opening) for json_opening in _JSON_OPENINGS):
                return ""
            self._is_prose, chunk, self._line = True, self._line, ""
        *ended, rest = chunk.split("\n")
        given = ""
        for piece in ended:
            self._line += piece
            given += self._give(len(self._line)) + "\n"
            self._line, self._given = "", 0
        self._line += rest
        return given + self._give(self._settled())

    def finish(self) -> str:
        return self._give(len(self._line)) if self._is_prose else _restore_text(self._line, self._mapping)

    def _settled(self) -> int:
        line = self._line
        unfinished = _UNFINISHED.search(line, max(0, len(line) - _LONGEST_LABEL))
        assert unfinished
        for seen in sightings(line):
            waits_for_case = seen.type == "PERSON" and seen.end + _AFTER > len(line)
            if seen.start >= self._given and (waits_for_case or seen.end >= unfinished.start()):
                return min(seen.start, unfinished.start())
        return unfinished.start()

    def _give(self, upto: int) -> str:
        start = self._given
        if upto <= start:
            return ""
        text = self._line[start:upto]
        # Choosing a case is costly, and most pieces have no label.
        if any(start <= seen.start < upto for seen in sightings(self._line)):
            found = [r for r in restore_line(self._line, self._mapping) if start <= r.start < upto]
            text = apply(text, [Replacement(r.start - start, r.end - start, r.text) for r in found])
        self._line, self._given = self._line[max(0, upto - _BEFORE) :], min(upto, _BEFORE)
        return text


class _Choice:
    """One of a stream's answers. A tool's arguments are held until they are whole."""

    def __init__(self, mapping: Mapping) -> None:
        self._mapping = mapping
        self._texts: dict[str, _GrowingText] = defaultdict(lambda: _GrowingText(mapping))
        self._arguments: dict[int, str] = defaultdict(str)

    def add(self, delta: dict[str, Any]) -> None:
        for key in _TEXTS:
            if not delta.get(key):
                continue
            if isinstance(delta[key], str):
                delta[key] = self._texts[key].add(delta[key])
            else:
                delta[key] = _restore_field(delta[key], self._mapping)
        for call, function in _functions(delta):
            self._arguments[call] += function.get("arguments") or ""
            function["arguments"] = ""

    def finish(self, delta: dict[str, Any]) -> dict[str, Any]:
        for key, text in self._texts.items():
            delta[key] = (delta.get(key) or "") + text.finish()
        present = dict(_functions(delta))
        for call, arguments in self._arguments.items():
            function = present.get(call, {})
            function["arguments"] = _restore_text(arguments, self._mapping)
            if call == _LEGACY_CALL:
                delta["function_call"] = function
            elif call not in present:
                delta["tool_calls"] = [
                    *(delta.get("tool_calls") or ()),
                    {"index": call, "function": function},
                ]
        return delta


class Stream:
    """Takes the chunks of a streamed reply, and gives them back restored."""

    def __init__(self, mapping: Mapping) -> None:
        self._choices: dict[int, _Choice] = defaultdict(lambda: _Choice(mapping))
        self._envelope: dict[str, Any] = {}

    def restore(self, chunk: dict[str, Any]) -> dict[str, Any]:
        for choice in chunk.get("choices") or ():
            self._envelope = {key: value for key, value in chunk.items() if key not in ("choices", "usage")}
            index, delta = choice.get("index", 0), choice.get("delta") or {}
            self._choices[index].add(delta)
            if choice.get("finish_reason"):
                choice["delta"] = self._choices.pop(index).finish(delta)
        return chunk

    def rest(self) -> dict[str, Any] | None:
        """What is still held if the stream ends without saying so."""
        held = {index: choice.finish({}) for index, choice in self._choices.items()}
        choices = [{"index": i, "delta": delta, "finish_reason": None} for i, delta in held.items() if delta]
        return {**self._envelope, "choices": choices} if choices else None
