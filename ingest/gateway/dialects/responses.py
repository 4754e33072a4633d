"""OpenAI's Responses."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from ..events import Event, as_event
from ..incoming import HeldText, Kind, Restorer
from .base import INSTRUCTION, Attachment, Dialect, Json, Stream, upstream_state_error

# Any other text that comes in deltas is for a tool.
_KINDS = {
    "response.output_text": Kind.PROSE,
    "response.refusal": Kind.PROSE,
    "response.reasoning": Kind.THOUGHT,
    "response.reasoning_text": Kind.THOUGHT,
    "response.reasoning_summary_text": Kind.THOUGHT,
}
_PLACE_KEYS = ("type", "output_index", "content_index", "summary_index", "command_index")
_ENDINGS = ("response.completed", "response.incomplete")
_FAILURES = ("response.failed", "error")


def _restored(response: Json, restorer: Restorer) -> Json:
    """A response repeats the request's instructions, where the client expects only its own."""
    if isinstance(instructions := response.get("instructions"), str):
        response["instructions"] = instructions.removesuffix(INSTRUCTION).removesuffix("\n\n") or None
    restored: Json = restorer.value(response)
    return restored


class _Stream(Stream):
    def __init__(self, restorer: Restorer) -> None:
        super().__init__(restorer)
        self._held: dict[tuple[object, ...], tuple[HeldText, Json]] = {}  # each with its first event
        self._next_number: int | None = None

    def _numbered_event(self, data: Json, name: str) -> str:
        """Events are numbered anew, since some are added."""
        number = data.get("sequence_number", 0) if self._next_number is None else self._next_number
        self._next_number = number + 1
        return as_event(data | {"sequence_number": number}, name)

    def _release_held(self, item: object = None, is_cut: bool = False) -> Iterator[str]:
        for place, (text, first) in list(self._held.items()):
            if item in (None, first.get("output_index")):
                del self._held[place]
                if rest := text.finish(is_cut):
                    logprobs: Json = {"logprobs": []} if "logprobs" in first else {}
                    yield self._numbered_event(first | logprobs | {"delta": rest}, first["type"])

    def restore(self, event: Event) -> Iterator[str]:
        if event.data == b"[DONE]":  # some providers add it
            return
        data = json.loads(event.data)
        type_ = data.get("type", "error")
        stem, _, stage = type_.rpartition(".")
        if stage == "delta" and isinstance(data.get("delta"), str):
            if (place := tuple(map(data.get, _PLACE_KEYS))) not in self._held:
                self._held[place] = HeldText(self._restorer, _KINDS.get(stem, Kind.ARGUMENT)), data
            data["delta"] = self._held[place][0].add(data["delta"])
        else:
            if stage == "done":
                yield from self._release_held(data.get("output_index"))
            elif type_ in (*_ENDINGS, *_FAILURES):
                yield from self._release_held(is_cut=type_ in _FAILURES)
                self.is_over = True
            if data.get("response"):
                data["response"] = _restored(data["response"], self._restorer)
            else:
                data = self._restorer.value(data, kind=_KINDS.get(stem, Kind.PROSE))
        yield self._numbered_event(data, event.name)

    def break_off(self, error: Json) -> Iterator[str]:
        yield from self._release_held(is_cut=True)
        # The protocol has the message at the top, but OpenAI's SDK raises only on `error`.
        event = {"type": "error", "code": "server_error", "message": error["detail"], "param": None}
        yield self._numbered_event(error | event, "error")


class Responses(Dialect):
    routes = ("responses", "responses/input_tokens")
    turns_key = "input"
    preamble = ("tools", "instructions")
    text_part = "input_text"
    opaque: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "encrypted_content": ("reasoning",),
        "fingerprint": ("program",),
    }
    upstream_state = ("previous_response_id", "conversation", "background", "context_management")
    reply_key = "output"
    stream = _Stream

    def turns(self, body: Json) -> list[Any]:
        if isinstance(text := body.get("input") or "", str):
            return [text]
        items = super().turns(body)
        for item in items:
            if item.get("type") == "compaction":
                raise upstream_state_error("compaction")
            if item.get("type") == "item_reference" or {key for key in item if item[key]} == {"id"}:
                raise upstream_state_error("item_reference")
        return items

    def is_from_model(self, turn: Json) -> bool:
        return super().is_from_model(turn) or str(turn.get("type")).endswith(
            ("reasoning", "program", "_call")
        )

    def attachment(self, part: Json) -> Attachment | None:
        if part.get("type") == "input_file" and part.get("file_data"):
            return Attachment(part["file_data"], part.get("filename"))
        return None

    def with_instruction(self, body: Json) -> Json:
        return body | {"instructions": self.with_note(body.get("instructions"), INSTRUCTION)}

    def restore(self, reply: Json, restorer: Restorer) -> Json:
        return _restored(reply, restorer)
