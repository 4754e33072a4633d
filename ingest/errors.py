"""A request that is refused. The message never echoes it."""

from pii_ingest.jobs.errors import JobError

from .wording import as_json, for_http

# What picking a reply apart raises when it is not of the expected shape.
MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


class RequestError(JobError):
    def __init__(self, template: str, status: int = 400, /, *, code: str = "", **values: object) -> None:
        super().__init__(template, code=code, **values)
        self.status = status


class ReplyError(RequestError):
    def __init__(self) -> None:
        super().__init__("the upstream's reply is not of the expected shape", 502, code="bad-reply")


def error_body(cause: str) -> dict[str, object]:
    """`detail` is what most clients read, `error` what OpenAI's do, and `cause` what the page does."""
    message = for_http(cause)
    return {
        "detail": message,
        "error": {"message": message, "type": "pii_ingest_error"},
        "cause": as_json(cause),
    }
