"""What can go wrong around a job, and the one line that tells of any failure."""

import traceback
from pathlib import Path
from typing import TypeVar

from pii_ingest.extract.messages import CodedError, Notice
from pii_ingest.mask.errors import MaskError

E = TypeVar("E", bound=CodedError | MaskError)


class JobError(CodedError):
    """A file could not be done."""


class ChangedError(JobError):
    """Someone is still writing the file."""


class BusyError(JobError):
    """Another run holds the folder."""


def describe(error: BaseException) -> Notice:
    """Never the message of a foreign exception, which may quote the document."""
    if isinstance(error, CodedError | MaskError):
        return Notice(error.template, code=error.code, **error.values)
    if isinstance(error, MemoryError):
        return Notice("out of memory", code="out-of-memory")
    if isinstance(error, OSError) and error.strerror:
        reason = error.strerror[0].lower() + error.strerror[1:]
        if isinstance(error.filename, str):
            return Notice("{reason}: {path}", code="file-error", reason=reason, path=error.filename)
        return Notice("{reason}", code="system-error", reason=reason)
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else ""
    return Notice("internal error ({kind}{place})", code="internal", kind=type(error).__name__, place=place)


def retold(error: BaseException, as_: type[E]) -> E:
    """The same cause as an error of another class."""
    cause = describe(error)
    return as_(cause.template, code=cause.code, **cause.values)
