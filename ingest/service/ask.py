"""The gateway's work for one question from the terminal."""

import httpx

from pii_ingest.jobs.errors import JobError
from pii_ingest.jobs.prepared import Prepared
from pii_ingest.mask.restore import Restored, restore
from pii_ingest.service.outgoing import MaskedRequest, mask_request
from pii_ingest.service.upstream import Upstream


def masked_request(documents: list[str], question: str, model: str, prepared: Prepared) -> MaskedRequest:
    # File names stay here: they can be personal, and are too short to mask well.
    parts = [f"Document {number}:\n\n{text.strip()}" for number, text in enumerate(documents, 1)]
    message = {"role": "user", "content": "\n\n".join([*parts, f"Question: {question}"])}
    return mask_request({"model": model, "messages": [message]}, prepared)


def answer(request: MaskedRequest, upstream: Upstream, key: str | None) -> Restored:
    headers = {"Content-Type": "application/json"} | (
        {"Authorization": f"Bearer {key.strip()}"} if key else {}
    )
    try:
        with httpx.Client(**upstream.client_settings) as client:
            response = client.post(upstream.url, content=request.content, headers=headers)
    except httpx.HTTPError as error:
        raise JobError(f"cannot reach the upstream ({type(error).__name__})") from None
    if response.status_code != 200:
        advice = (
            "; check the key in the variable that --key-env names"
            if response.status_code in (401, 403)
            else ""
        )
        raise JobError(f"the upstream answered {response.status_code}{advice}")
    try:
        return restore(response.json()["choices"][0]["message"]["content"], request.mapping)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise JobError("the upstream's reply is not a chat completion") from None
