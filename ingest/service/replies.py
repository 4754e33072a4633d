"""Parts of a reply that several routes share."""

import base64
from collections import Counter

from pii_ingest.jobs.masking import Outcome
from pii_ingest.jobs.storage.journal import Journal

from ..wording import as_json, for_http
from .bodies import Body

# What the journal calls the destination of a reply.
DESTINATION = "http"


def in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def notice_body(notice: object) -> Body:
    """A notice in the shape of an error, so that a client words both in one way."""
    return {"detail": for_http(notice), "cause": as_json(notice)}


def record_output(journal: Journal, output: str | bytes, *outcomes: Outcome) -> None:
    """Writes the journal's line for an output that was made of these masked texts."""
    journal.given(
        output if isinstance(output, bytes) else output.encode("utf-8", "replace"),
        DESTINATION,
        counts=Counter(finding.type for outcome in outcomes for finding in outcome.masked.findings),
        doubts=sum(len(outcome.masked.doubts) for outcome in outcomes),
        settings=outcomes[0].choice.settings,
    )
