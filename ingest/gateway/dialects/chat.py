"""OpenAI's Chat Completions, as most other providers speak it too."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from ..events import Event, as_event
from ..incoming import HeldText, Kind, Restorer
from .base import INSTRUCTION, Attachment, Dialect, Json, Stream

_TEXTS = ("content", "refusal", "reasoning", "reasoning_content")
_THINKING = ("reasoning", "reasoning_content", "reasoning_details")
_CALL_TEXTS = {"function": "arguments", "custom": "input"}


class _Place(NamedTuple):
    """Where a text lies in a delta."""

    field: str
    key: str  # in the object that holds the text
    number: int = 0  # of a tool call or a reasoning detail
    type: str = ""  # that call's or detail's

    def add_holder(self, delta: Json) -> Json:
        """Makes the object that holds the text, in a delta that lacks it."""
        if self.field in _TEXTS:
            return delta
        holder: Json = {}
        if self.field == "function_call":
            delta[self.field] = holder
        elif self.field == "tool_calls":
            delta[self.field] = [*(delta.get(self.field) or ()), {"index": self.number, self.type: holder}]
        else:
            holder |= {"type": self.type, "index": self.number}
            delta[self.field] = [holder, *(delta.get(self.field) or ())]
        return holder


class _Choice:
    """One of a stream's answers."""

    def __init__(self, restorer: Restorer) -> None:
        self._restorer = restorer
        self._held: dict[_Place, HeldText] = {}
        self._call_ids: dict[int, str] = {}
        self._latest_call: dict[object, int] = {}  # the upstream's index -> ours
        self._has_role = False

    def _number(self, call: Json) -> int:
        """Some providers give no index, or one for all calls. A new id or name then starts a new call."""
        index, call_id = call.get("index"), call.get("id")
        number = self._latest_call.get(index)
        if index is None and call_id:
            number = next((known for known, its_id in self._call_ids.items() if its_id == call_id), None)
        elif index is None and any((call.get(type_) or {}).get("name") for type_ in _CALL_TEXTS):
            number = None
        if number is None or (call_id and self._call_ids[number] not in ("", call_id)):
            is_free = isinstance(index, int) and index not in self._call_ids
            number = call["index"] if is_free else max(self._call_ids, default=-1) + 1
            self._call_ids[number] = call_id or ""
        self._latest_call[index] = self._latest_call[None] = number
        return number

    def _holders(self, delta: Json) -> Iterator[tuple[_Place, Json]]:
        yield from ((_Place(field, field), delta) for field in _TEXTS if field in delta)
        if delta.get("function_call"):
            yield _Place("function_call", "arguments"), delta["function_call"]
        for call in delta.get("tool_calls") or ():
            call["index"] = self._number(call)
            for type_ in filter(call.get, _CALL_TEXTS):
                yield _Place("tool_calls", _CALL_TEXTS[type_], call["index"], type_), call[type_]
        for detail in delta.get("reasoning_details") or ():
            key = "summary" if "summary" in detail else "text"
            yield _Place("reasoning_details", key, detail.get("index", 0), detail.get("type", "")), detail

    def _text_at(self, place: _Place) -> HeldText:
        if place not in self._held:
            # A detail is held until it is whole: a client may send its chunks back one by one,
            # and `ModelWords` knows only whole texts.
            kind = Kind.THOUGHT if place.field == "reasoning_details" else Kind.ARGUMENT
            is_prose = place.field in _TEXTS
            self._held[place] = HeldText(self._restorer, Kind.PROSE if is_prose else kind, may_flow=is_prose)
        return self._held[place]

    def restore(self, delta: Json, is_last: bool, is_cut: bool = False) -> Json:
        if self._has_role:  # Ollama repeats it, and OpenAI's SDK would then send back "assistantassistant"
            delta.pop("role", None)
        self._has_role |= bool(delta.get("role"))
        is_thinking_over = any(map(delta.get, ("content", "tool_calls"))) or any(
            detail.get("signature") or detail.get("data") for detail in delta.get("reasoning_details") or ()
        )
        for field in delta.keys() - {*_TEXTS, "function_call", "tool_calls", "reasoning_details"}:
            delta[field] = self._restorer.value(delta[field], field)
        holders: dict[_Place, Json] = {}
        for place, holder in self._holders(delta):
            holders[place] = holder
            if isinstance(text := holder.get(place.key), str) and text:
                holder[place.key] = self._text_at(place).add(text)
            elif text:  # GigaChat's arguments are an object, and come whole
                holder[place.key] = self._restorer.value(text, place.key)
        for place in [one for one in self._held if is_last or (is_thinking_over and one.field in _THINKING)]:
            if rest := self._held.pop(place).finish(is_cut):
                holder = holders.get(place) or place.add_holder(delta)
                holder[place.key] = (holder.get(place.key) or "") + rest
        return delta


class _Stream(Stream):
    def __init__(self, restorer: Restorer) -> None:
        super().__init__(restorer)
        self._open: defaultdict[int, _Choice] = defaultdict(lambda: _Choice(restorer))
        self._envelope: Json = {}
        self._is_whole = False

    def restore(self, event: Event) -> Iterator[str]:
        if event.data == b"[DONE]":
            yield from self._done()
            return
        chunk = json.loads(event.data)
        for choice in chunk.get("choices") or ():
            self._envelope = {key: value for key, value in chunk.items() if key not in ("choices", "usage")}
            index, is_last = choice.get("index", 0), bool(choice.get("finish_reason"))
            is_cut = choice.get("finish_reason") == "error"
            choice["delta"] = self._open[index].restore(choice.get("delta") or {}, is_last, is_cut)
            if is_last:
                del self._open[index]
                self._is_whole = not self._open
        if chunk.get("error"):
            self.is_over = True
            yield from self._release_held(is_cut=True)
        yield as_event(chunk, event.name)

    def _release_held(self, is_cut: bool) -> Iterator[str]:
        held = {index: choice.restore({}, True, is_cut) for index, choice in self._open.items()}
        if choices := [
            {"index": i, "delta": delta, "finish_reason": None} for i, delta in held.items() if delta
        ]:
            yield as_event({**self._envelope, "choices": choices})

    def _done(self) -> Iterator[str]:
        self.is_over = True
        yield from self._release_held(is_cut=False)
        yield "data: [DONE]\n\n"

    def break_off(self, error: Json) -> Iterator[str]:
        if self._is_whole and not self._open:  # some providers never send [DONE]
            yield from self._done()
        else:
            yield from self._release_held(is_cut=True)
            yield as_event(error)


class Chat(Dialect):
    routes = ("chat/completions",)
    preamble = ("tools", "functions")
    opaque: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "thought_signature": ("google", "provider_specific_fields", "function"),  # Gemini
        "signature": ("reasoning_details", "thinking_blocks"),  # OpenRouter, LiteLLM
        "data": ("reasoning.encrypted", "redacted_thinking"),
        "functions_state_id": ("assistant",),  # GigaChat
    }
    reply_key = "choices"
    stream = _Stream

    def attachment(self, part: Json) -> Attachment | None:
        file: Any = part.get("file") if part.get("type") == "file" else None
        if isinstance(file, dict) and file.get("file_data"):
            return Attachment(file["file_data"], file.get("filename"))
        return None

    def with_instruction(self, body: Json) -> Json:
        first, *rest = messages = body["messages"]
        # Some models take only one system message.
        if first.get("role") in ("system", "developer") and isinstance(first.get("content"), str | list):
            messages = [first | {"content": self.with_note(first["content"], INSTRUCTION)}, *rest]
        else:
            messages = [{"role": "system", "content": INSTRUCTION}, *messages]
        return body | {"messages": messages}
