"""A request that is refused. The message never echoes it."""

from pii_ingest.jobs.errors import JobError


class RequestError(JobError):
    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status
