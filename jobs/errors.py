"""What can go wrong around a job, and the one line that tells of any failure."""

import traceback
from pathlib import Path

from pii_ingest.extract.errors import ExtractError
from pii_ingest.mask.errors import MaskError


class JobError(Exception):
    """A file could not be done."""


class ChangedError(JobError):
    """Someone is still writing the file."""


class BusyError(JobError):
    """Another run holds the folder."""


def describe(error: BaseException) -> str:
    """Never the message of a foreign exception, which may quote the document."""
    if isinstance(error, JobError | ExtractError | MaskError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError) and error.strerror:
        cause = error.strerror[0].lower() + error.strerror[1:]
        return f"{cause}: {error.filename}" if isinstance(error.filename, str) else cause
    kind = type(error).__name__
    if frames := traceback.extract_tb(error.__traceback__):
        return f"internal error ({kind} at {Path(frames[-1].filename).name}:{frames[-1].lineno})"
    return f"internal error ({kind})"
