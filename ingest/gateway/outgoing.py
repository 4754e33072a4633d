"""Masks a request: every turn, tool and setting under one mapping."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.labels.mapping import Mapping

from ..errors import RequestError
from .conversation import MaskedTurn, Turn, check_identifiers
from .dialects import CHAT
from .dialects.base import Dialect, Json, upstream_state_error
from .fields import TextWalk
from .history import History, Memories
from .incoming import Restorer
from .separate import mask_separately
from .together import Piece


@dataclass(frozen=True, repr=False)
class MaskedRequest:
    content: bytes  # the very body to send
    mapping: Mapping
    counts: Counter[str]
    doubts: int
    restorer: Restorer
    # Lets the next turn continue from this one. After it, the mapping may be another request's.
    keep: Callable[[], None] = lambda: None


class _Part(NamedTuple):
    """The preamble, a turn or the settings."""

    key: str  # the one that a turn stands under; "" for the others, which are fields of the request itself
    value: Any
    is_from_model: bool = False


def _parts(body: Json, dialect: Dialect) -> list[_Part]:
    """In the order in which the model reads them, and then the settings."""
    if not isinstance(body.get("model", ""), str):
        raise RequestError("model must be a string", code="bad-model")
    if name := next(filter(body.get, dialect.upstream_state), None):
        raise upstream_state_error(name)
    turns = [
        _Part(dialect.turns_key, turn, isinstance(turn, dict) and dialect.is_from_model(turn))
        for turn in dialect.turns(body)
    ]
    preamble = {key: body[key] for key in dialect.preamble if key in body}
    settings = {key: value for key, value in body.items() if key not in (*preamble, dialect.turns_key)}
    return [_Part("", preamble), *turns, _Part("", settings)]


def _turn(part: _Part, dialect: Dialect, identifiers: set[str]) -> Turn:
    pieces: dict[Piece, str] = {}

    def note(cue: str, text: str) -> str:
        return pieces.setdefault(Piece(cue, text), text)

    TextWalk(dialect, note, identifiers.add, bool(part.key), part.is_from_model).value(part.key, part.value)
    return Turn(list(pieces), part.is_from_model)


def _masked(part: _Part, dialect: Dialect, masked: MaskedTurn) -> Any:
    def change(cue: str, text: str) -> str:
        return masked.texts[Piece(cue, text)]

    walk = TextWalk(dialect, change, is_turn=bool(part.key), is_from_model=part.is_from_model)
    value = walk.value(part.key, part.value)
    if masked.legend and isinstance(value, str):
        return dialect.with_note(value, masked.legend)
    if masked.legend and part.key and value.get("role") == "user":
        value["content"] = dialect.with_note(value.get("content"), masked.legend)
    return value


def _content(body: Json, dialect: Dialect, parts: list[_Part], masked: list[MaskedTurn]) -> bytes:
    preamble, *turns, settings = (
        _masked(part, dialect, one) for part, one in zip(parts, masked, strict=True)
    )
    request = settings | preamble
    if body.get(dialect.turns_key) is not None:
        request[dialect.turns_key] = turns if isinstance(body[dialect.turns_key], list) else turns[0]
    return json.dumps(dialect.with_instruction(request), ensure_ascii=False).encode("utf-8", "replace")


def mask_request(
    body: Json,
    prepared: Prepared,
    dialect: Dialect = CHAT,
    memories: Memories | None = None,
    caller: str = "",
) -> MaskedRequest:
    """`caller` stands for the client's credentials. It shares no memories with another."""
    parts, identifiers = _parts(body, dialect), set[str]()
    turns = [_turn(part, dialect, identifiers) for part in parts]
    if not dialect.is_conversation:
        masking, results = mask_separately([piece for turn in turns for piece in turn.pieces], prepared)
        check_identifiers(identifiers, masking)
        content = _content(body, dialect, parts, [MaskedTurn(results.texts, "")] * len(parts))
        return MaskedRequest(
            content, masking.mapping, results.counts, results.doubts, Restorer(masking.mapping)
        )
    history = History(turns[:-1], memories or Memories(), caller)
    conversation, settings = history.mask(turns[-1].pieces, prepared)
    conversation.check_new_identifiers(identifiers)
    return MaskedRequest(
        _content(body, dialect, parts, [*conversation.turns, MaskedTurn(settings.texts, "")]),
        conversation.mapping,
        conversation.counts + settings.counts,
        conversation.doubts + settings.doubts,
        Restorer(conversation.mapping, conversation.quotes, history.reply_words),
        partial(history.keep, conversation),
    )
