"""The gateway's work for one question from the terminal."""

import asyncio
import json
import re
from typing import NamedTuple

from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.errors import SettingsError
from pii_ingest.mask.restore.text import Restored, restore

from ..errors import MALFORMED, ReplyError
from .outgoing import MaskedRequest, mask_request
from .upstream import Upstream, content_of

_REGION_ADVICE = "; it does not serve this country or network, so use another provider, or --upstream-proxy"
_ADVICE = {
    401: "; check the key in the variable that --key-env names",
    402: "; check the account's balance",
    403: "; it may not serve this country or network, or this account may not use the model",
    404: "; check --upstream and --model",
    413: "; the documents are too long for it",
    429: "; a limit or the account's balance has run out",
    451: _REGION_ADVICE,
}
# The upstream's own words are never shown, since they may quote the key.
_REGION_BLOCK = re.compile(
    rb"country|territory|(?:location|region) is not supported|in your region", re.IGNORECASE
)
_CUT_OFF = {
    "length": "the model reached its limit of length",
    "content_filter": "the provider's filter stopped it",
    "blacklist": "the provider's filter stopped it",
    "error": "the provider failed",
    "insufficient_system_resource": "the provider failed",
}


class Answer(NamedTuple):
    restored: Restored
    cut_off: str  # why it is not whole, or ""


def masked_request(documents: list[str], question: str, model: str, prepared: Prepared) -> MaskedRequest:
    # File names stay here: they can be personal, and are too short to mask well.
    parts = [f"Document {number}:\n\n{text.strip()}" for number, text in enumerate(documents, 1)]
    message = {"role": "user", "content": "\n\n".join([*parts, f"Question: {question}"])}
    return mask_request({"model": model, "messages": [message]}, prepared)


def key_headers(key: str | None) -> dict[str, str]:
    if key and not (key.isascii() and key.strip().isprintable()):
        raise SettingsError(
            "the key in the variable that --key-env names has characters that no key has", code="bad-api-key"
        )
    return {"authorization": f"Bearer {key.strip()}"} if key and key.strip() else {}


async def _post(request: MaskedRequest, upstream: Upstream, headers: dict[str, str]) -> tuple[int, bytes]:
    try:
        response = await upstream.send("chat/completions", headers, request.content)
        return response.status_code, await content_of(response)
    finally:
        await upstream.close()


def _refusal(status: int, content: bytes) -> JobError:
    is_region = status in (400, 403) and _REGION_BLOCK.search(content)
    advice = _REGION_ADVICE if is_region else _ADVICE.get(status, "")
    return JobError(
        "the upstream answered {answer}{advice}", code="upstream-refused", answer=status, advice=advice
    )


def answer(request: MaskedRequest, upstream: Upstream, headers: dict[str, str]) -> Answer:
    status, content = asyncio.run(_post(request, upstream, headers))
    if status != 200:
        raise _refusal(status, content)
    try:
        reply = json.loads(content)
        if reply.get("error") and not reply.get("choices"):  # OpenRouter gives the real status here
            raise _refusal(int(reply["error"]["code"]), content)
        choice = reply["choices"][0]
        cut_off, message = _CUT_OFF.get(choice.get("finish_reason"), ""), choice["message"]
        text = message.get("content") or message.get("refusal") or ""
        if not text and not cut_off:
            raise JobError("the model's answer is empty", code="empty-answer")
        return Answer(restore(text, request.mapping), cut_off)
    except MALFORMED:
        raise ReplyError from None
