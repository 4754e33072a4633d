"""Restores the texts of one reply, whole or in chunks, in any dialect."""

import json
import re
from enum import Enum, auto
from functools import partial
from typing import Any

from pii_ingest.mask.labels.mapping import Mapping
from pii_ingest.mask.labels.syntax import LABEL, sightings
from pii_ingest.mask.records import Replacement, apply
from pii_ingest.mask.restore.text import restore, restore_line

from . import json_text
from .growing import GrowingText
from .model_words import ModelWords
from .quotes import Quotes, with_non_overlapping
from .vocabulary import ARGUMENTS, IDENTIFIERS, THOUGHTS

# Opaque state, and the model's own tokens.
_NOT_RESTORED = re.compile(
    r"\w*signature|encrypted_\w+|data|logprobs|obfuscation|\w+_id|object|finish_reason"
)
# An argument that a tool will look for in a file, such as old_string.
_SEARCH_ARGUMENT = re.compile(r"(?:old|find|search|pattern|original|before)(?![a-z])")
_JSON_OPENINGS = ('{"', '["', "[{")


class Kind(Enum):
    """What a text of a reply is, which decides how it is restored."""

    PROSE = auto()  # restored by grammar
    THOUGHT = auto()  # label by label, so that masking it again gives the text that the provider signed
    ARGUMENT = auto()  # as the input spelt it, where it quotes the input


class Restorer:
    def __init__(
        self, mapping: Mapping, quotes: Quotes | None = None, words: ModelWords | None = None
    ) -> None:
        self._mapping, self._quotes, self._words = mapping, quotes or Quotes(), words
        # A stream may repeat whole what it gave in chunks, and the two must agree.
        self._restored: dict[tuple[Kind, str], str] = {}

    def line(self, kind: Kind, line: str) -> list[Replacement]:
        if kind is not Kind.THOUGHT:
            return self._quotes.repeated(line) or restore_line(line, self._mapping)
        entries = ((label, self._mapping.labels.get(label[0])) for label in LABEL.finditer(line))
        return [Replacement(*label.span(), entry.original) for label, entry in entries if entry]

    def _json_value(self, _: str, value: str) -> str:
        return "\n".join(apply(line, self.line(Kind.PROSE, line)) for line in value.split("\n"))

    def _argument(self, key: str, value: str) -> str:
        if not any(sightings(value)):
            return value
        quoted = self._quotes.spellings(value, is_sought=bool(_SEARCH_ARGUMENT.match(key)))
        is_one_line = "\n" not in value
        by_grammar = (
            self.line(Kind.PROSE, value) if is_one_line else restore(value, self._mapping).replacements
        )
        values = with_non_overlapping(quoted, by_grammar)
        restored = apply(value, values)
        if json_text.is_json(value) and not json_text.is_json(restored):  # a restored value has quotes
            return json_text.changed(value, self._argument)
        self._quotes.add_written(value, values)
        return restored

    def _whole(self, kind: Kind, text: str) -> str:
        if kind is Kind.THOUGHT:
            return apply(text, self.line(kind, text))
        # A restored value may hold quotes, so JSON is restored decoded, and stays valid.
        if json_text.is_json(text):
            is_prose = kind is Kind.PROSE
            return json_text.changed(text, self._json_value if is_prose else self._argument, nested=is_prose)
        if kind is Kind.ARGUMENT:
            return self._argument("", text)
        return restore(text, self._mapping).text if any(sightings(text)) else text

    def note(self, kind: Kind, text: str, restored: str) -> None:
        """Notes that the client was given `restored` for the model's `text`."""
        self._restored[kind, text] = restored
        if self._words and text:
            self._words.remember(text, restored, self._mapping)

    def text(self, kind: Kind, text: str) -> str:
        if (kind, text) not in self._restored:
            self.note(kind, text, self._whole(kind, text))
        return self._restored[kind, text]

    def value(self, value: Any, key: str = "", kind: Kind = Kind.PROSE) -> Any:
        """Any part of a reply, such as a message or an event. `key` is the one that it stands under."""
        if value is None or (isinstance(value, str) and key in IDENTIFIERS) or _NOT_RESTORED.fullmatch(key):
            return value
        if key in ARGUMENTS and isinstance(value, dict | list):
            return json.loads(self.text(Kind.ARGUMENT, json.dumps(value, ensure_ascii=False)))
        if isinstance(value, str):
            return self.text(Kind.ARGUMENT if key in ARGUMENTS else kind, value)
        if isinstance(value, list):
            return [self.value(inner, key, kind) for inner in value]
        if isinstance(value, dict):
            kind = Kind.THOUGHT if str(value.get("type")) in THOUGHTS else kind
            return {name: self.value(inner, name, kind) for name, inner in value.items()}
        return value


class HeldText:
    """One text of a stream. Prose goes out as it comes; an argument or a JSON answer, once it is whole."""

    def __init__(self, restorer: Restorer, kind: Kind, may_flow: bool = True) -> None:
        self._restorer, self._kind = restorer, kind
        self._may_flow = may_flow and kind is not Kind.ARGUMENT
        self._growing: GrowingText | None = None
        self._held = ""
        self._taken: list[str] = []
        self._given: list[str] = []

    def _release(self) -> str:
        held, self._held = self._held, ""
        return self._restorer.text(self._kind, held)

    def _next(self, chunk: str) -> str:
        if self._growing:
            return self._growing.add(chunk)
        self._held += chunk
        if self._kind is Kind.ARGUMENT:
            return self._release() if chunk.rstrip().endswith("}") and json_text.is_json(self._held) else ""
        opening = "".join(self._held[:200].split())[:2]
        may_be_json = self._kind is Kind.PROSE and any(one.startswith(opening) for one in _JSON_OPENINGS)
        if may_be_json or not self._may_flow:
            return ""
        self._growing = GrowingText(partial(self._restorer.line, self._kind))
        held, self._held = self._held, ""
        return self._growing.add(held)

    def add(self, chunk: str) -> str:
        self._taken.append(chunk)
        self._given.append(self._next(chunk))
        return self._given[-1]

    def finish(self, is_cut: bool = False) -> str:
        """The rest. If the stream was cut, what is held whole is dropped: a tool must not run on half."""
        if is_cut:
            return self._growing.break_off() if self._growing else ""
        rest = self._growing.finish() if self._growing else self._release()
        self._restorer.note(self._kind, "".join(self._taken), "".join([*self._given, rest]))
        return rest
