"""Anthropic's Messages."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from ...wording import for_http
from ..events import Event, as_event
from ..incoming import HeldText, Kind, Restorer
from .base import INSTRUCTION, Attachment, Dialect, Json, Stream, upstream_state_error

# The type of a delta -> the key of its text, and what that is.
_DELTAS = {
    "text_delta": ("text", Kind.PROSE),
    "thinking_delta": ("thinking", Kind.THOUGHT),
    "input_json_delta": ("partial_json", Kind.ARGUMENT),
}
_ERROR_TYPES = {
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    504: "timeout_error",
}
# Claude Code's first system block. It changes from request to request.
_ATTRIBUTION = re.compile(r"x-anthropic-billing-header:(?: cc\w*=[\w.-]{0,40};){1,10}\s*", re.ASCII)


class _Stream(Stream):
    def __init__(self, restorer: Restorer) -> None:
        super().__init__(restorer)
        self._held: dict[tuple[int, str], HeldText] = {}  # by a block's index and the type of its deltas

    def _add(self, index: int, type_: str, text: str) -> str:
        if (index, type_) not in self._held:
            self._held[index, type_] = HeldText(self._restorer, _DELTAS[type_][1])
        return self._held[index, type_].add(text)

    def _release_held(self, block: int | None = None, is_cut: bool = False) -> Iterator[str]:
        for index, type_ in [place for place in self._held if block in (None, place[0])]:
            if rest := self._held.pop((index, type_)).finish(is_cut):
                delta = {"type": type_, _DELTAS[type_][0]: rest}
                yield as_event(
                    {"type": "content_block_delta", "index": index, "delta": delta}, "content_block_delta"
                )

    def restore(self, event: Event) -> Iterator[str]:
        data = json.loads(event.data)
        type_, delta, block = data.get("type"), data.get("delta") or {}, data.get("content_block") or {}
        if type_ == "content_block_delta" and delta["type"] in _DELTAS:
            # The event goes on even if its text is held, so that the client sees the model at work.
            key = _DELTAS[delta["type"]][0]
            delta[key] = self._add(data["index"], delta["type"], delta[key])
        elif block.get("type") in ("text", "thinking") and block.get(key := block["type"]):
            block[key] = self._add(data["index"], f"{key}_delta", block[key])
        else:
            if type_ == "content_block_stop" or delta.get("type") == "signature_delta":
                yield from self._release_held(data["index"])
            elif type_ in ("message_stop", "error"):
                yield from self._release_held(is_cut=type_ == "error")
                self.is_over = True
            data = self._restorer.value(data)
        yield as_event(data, event.name)

    def break_off(self, error: Json) -> Iterator[str]:
        yield from self._release_held(is_cut=True)
        yield as_event(error, "error")


class Messages(Dialect):
    routes = ("messages", "messages/count_tokens")
    preamble = ("tools", "system")
    opaque: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "signature": ("thinking",),
        "data": ("redacted_thinking",),
        "encrypted_content": ("web_search_result", "advisor_redacted_result"),
        "encrypted_index": ("web_search_result_location",),
        "encrypted_stdout": ("encrypted_code_execution_result",),
    }
    upstream_state = ("thread",)
    headers = ("anthropic-version", "anthropic-beta", "anthropic-workspace-id")
    key_header = "x-api-key"
    reply_key = "content"
    stream = _Stream

    def turns(self, body: Json) -> list[Any]:
        turns = super().turns(body)
        for block in (
            one for turn in turns if isinstance(turn.get("content"), list) for one in turn["content"]
        ):
            is_compaction = isinstance(block, dict) and block.get("type") == "compaction"
            if is_compaction and (block.get("encrypted_content") or block.get("signature")):
                raise upstream_state_error("compaction")
        return turns

    def is_client_mark(self, text: str) -> bool:
        return bool(_ATTRIBUTION.fullmatch(text))

    def attachment(self, part: Json) -> Attachment | None:
        source: Any = part.get("source") if part.get("type") == "document" else None
        if isinstance(source, dict) and source.get("type") == "base64":
            return Attachment(source.get("data"), part.get("title"))
        return None

    def with_text(self, part: Json, text: str) -> Json:
        return part | {"source": {"type": "text", "media_type": "text/plain", "data": text}}

    def with_instruction(self, body: Json) -> Json:
        # It goes last, since the provider knows Claude Code by the first block.
        return body | {"system": self.with_note(body.get("system"), INSTRUCTION)}

    def error_body(self, cause: str, status: int) -> Json:
        type_ = _ERROR_TYPES.get(status, "invalid_request_error" if status < 500 else "api_error")
        error = {"type": type_, "message": for_http(cause)}
        return super().error_body(cause, status) | {"type": "error", "error": error}
