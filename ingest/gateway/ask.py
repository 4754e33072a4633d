"""The gateway's work for one question from the terminal."""

import asyncio
import json

from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.errors import SettingsError
from pii_ingest.mask.restore.text import Restored, restore

from ..errors import MALFORMED, ReplyError
from .outgoing import MaskedRequest, mask_request
from .upstream import Upstream, content_of

_KEY_ADVICE = "; check the key in the variable that --key-env names"
_ADVICE = {401: _KEY_ADVICE, 403: _KEY_ADVICE, 404: "; check --upstream and --model"}


def masked_request(documents: list[str], question: str, model: str, prepared: Prepared) -> MaskedRequest:
    # File names stay here: they can be personal, and are too short to mask well.
    parts = [f"Document {number}:\n\n{text.strip()}" for number, text in enumerate(documents, 1)]
    message = {"role": "user", "content": "\n\n".join([*parts, f"Question: {question}"])}
    return mask_request({"model": model, "messages": [message]}, prepared)


async def _post(request: MaskedRequest, upstream: Upstream, headers: dict[str, str]) -> tuple[int, bytes]:
    try:
        response = await upstream.send("POST", "chat/completions", headers, request.content)
        return response.status_code, await content_of(response)
    finally:
        await upstream.close()


def answer(request: MaskedRequest, upstream: Upstream, key: str | None) -> Restored:
    if key and not key.isascii():
        raise SettingsError(
            "the key in the variable that --key-env names has characters that no key has", code="bad-api-key"
        )
    headers = {"authorization": f"Bearer {key.strip()}"} if key else {}
    status, content = asyncio.run(_post(request, upstream, headers))
    if status != 200:
        raise JobError(
            "the upstream answered {answer}{advice}",
            code="upstream-refused",
            answer=status,
            advice=_ADVICE.get(status, ""),
        )
    try:
        return restore(json.loads(content)["choices"][0]["message"]["content"], request.mapping)
    except MALFORMED:
        raise ReplyError from None
