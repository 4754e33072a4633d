"""A request that is refused. The message never echoes it."""

from pii_ingest.jobs.errors import JobError

# What picking a reply apart raises when it is not of the expected shape.
MALFORMED = (AttributeError, LookupError, TypeError, ValueError)


class RequestError(JobError):
    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


class ReplyError(RequestError):
    def __init__(self) -> None:
        super().__init__("the upstream's reply is not a chat completion", 502)


def error_body(cause: str) -> dict[str, object]:
    """`detail` is what FastAPI's clients read, and `error` what OpenAI's do."""
    return {"detail": cause, "error": {"message": cause, "type": "pii_ingest_error"}}
