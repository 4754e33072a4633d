"""What a dialect says about itself. The defaults are OpenAI's."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, NamedTuple

from ...errors import RequestError, error_body
from ..events import Event
from ..incoming import Restorer

Json = dict[str, Any]
INSTRUCTION = (
    "Personal data in this conversation was replaced by labels such as {{PERSON_N}} and {{ORG_N}}, by "
    "phones that start with +7 000, and by addresses at example.com. Treat each as the real value. Copy it "
    "exactly as it is written, braces included; never translate, inflect, explain or invent one."
)


class Attachment(NamedTuple):
    data: object  # base64, or a data URL
    name: object


class Stream(ABC):
    """Takes the events of one streamed reply, and gives them back restored and written out."""

    is_over = False  # whether the last event has come: the reply's end, or an error

    def __init__(self, restorer: Restorer) -> None:
        self._restorer = restorer

    @abstractmethod
    def restore(self, event: Event) -> Iterator[str]: ...

    @abstractmethod
    def break_off(self, error: Json) -> Iterator[str]:
        """Ends a stream that closed before it was over. `error` is in the dialect's own shape."""


class Dialect:
    routes: tuple[str, ...]
    turns_key = "messages"
    # The fields that the model reads before the turns.
    preamble: tuple[str, ...] = ("tools",)
    is_conversation = True
    text_part = "text"  # the type of a turn's part that holds plain text
    # A key that holds signed or encrypted state -> the types, roles or keys of the objects that have it.
    opaque: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # The fields that bring in turns which only the upstream has.
    upstream_state: tuple[str, ...] = ()
    # The client's headers that are passed on, and the one in which the provider expects its key.
    headers: tuple[str, ...] = ("openai-organization", "openai-project", "openai-beta")
    key_header = "authorization"
    # A key that every good reply has, unless it only counts tokens.
    reply_key: str
    stream: type[Stream] | None = None

    def turns(self, body: Json) -> list[Any]:
        turns = body.get(self.turns_key)
        if not isinstance(turns, list) or not turns or not all(isinstance(turn, dict) for turn in turns):
            raise RequestError("{name} must be a list of objects", code="bad-messages", name=self.turns_key)
        return turns

    def is_from_model(self, turn: Json) -> bool:
        return turn.get("role") == "assistant"

    def is_client_mark(self, text: str) -> bool:
        """Whether a text is no prose, but a mark by which the provider knows the client program."""
        return False

    def attachment(self, part: Json) -> Attachment | None:
        """The file that a part of a turn holds."""
        return None

    def with_text(self, part: Json, text: str) -> Json:
        """The part that goes up in place of one with a file."""
        return {"type": self.text_part, "text": text}

    def with_note(self, content: str | list[Any] | None, note: str) -> str | list[Any]:
        if isinstance(content, list):
            return [*content, {"type": self.text_part, "text": note}]
        return f"{content}\n\n{note}" if content else note

    def with_instruction(self, body: Json) -> Json:
        """The request with a word to the model on how to treat labels."""
        return body

    def restore(self, reply: Json, restorer: Restorer) -> Json:
        restored: Json = restorer.value(reply)
        return restored

    def error_body(self, cause: str, status: int) -> Json:
        return error_body(cause)


def upstream_state_error(name: str) -> RequestError:
    return RequestError(
        "{name} brings in turns that only the upstream has, so their labels could be restored wrongly; "
        "send the whole conversation with each request",
        code="upstream-state",
        name=name,
    )
