"""OpenAI's Embeddings. Each input is a text of its own, and the reply holds none."""

from typing import Any

from ...errors import RequestError
from ..incoming import Restorer
from .base import Dialect, Json


class Embeddings(Dialect):
    routes = ("embeddings",)
    turns_key = "input"
    preamble = ()
    is_conversation = False
    reply_key = "data"

    def turns(self, body: Json) -> list[Any]:
        given = body.get("input")
        texts = given if isinstance(given, list) else [given]
        if not texts or not all(isinstance(text, str) for text in texts):
            raise RequestError(
                "input must be a text or a list of texts; token numbers cannot be masked", code="not-texts"
            )
        return texts

    def restore(self, reply: Json, restorer: Restorer) -> Json:
        return reply
