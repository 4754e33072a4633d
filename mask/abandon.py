"""Lets a caller stop masking that runs in another thread, when nobody waits for its result any more."""

from contextvars import ContextVar
from threading import Event

# The caller puts an event here, in the working thread, and sets it to stop the work.
abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)


class Abandoned(BaseException):
    """Not an `Exception`, since the text has not failed, and no handler should report it."""


def stop_if_abandoned() -> None:
    """A long loop calls this between its steps."""
    if (event := abandoned.get()) and event.is_set():
        raise Abandoned
