"""A worker process: it takes calls from standard input, and dies with its parent."""

import gc
import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from typing import Any

from pii_ingest.extract.errors import ExtractError
from pii_ingest.mask.errors import MaskError

from ..errors import ChangedError, JobError, retold

Call = tuple[str, tuple[Any, ...]]


def _die_when_closed(pipe: int) -> None:
    """Has Linux kill the whole process group, even while a library hangs and holds the interpreter."""
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(pipe, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)


def _listen(calls: SimpleQueue[Call]) -> None:
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:  # the parent has closed the pipe, or is dead
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)


def _limit(memory_mb: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the document
        if memory_mb:
            resource.setrlimit(resource.RLIMIT_DATA, (memory_mb * 2**20,) * 2)


def _answer(function: str, arguments: tuple[Any, ...]) -> tuple[object, bool]:
    """The result or a JobError, and whether this process is still fit for the next file."""
    try:
        from .. import one_file

        return getattr(one_file, function)(*arguments), True
    except ChangedError as error:
        return error, True
    except Exception as error:
        return retold(error, JobError), isinstance(error, JobError | ExtractError | MaskError | OSError)


def main(memory_mb: int) -> None:
    replies = os.fdopen(os.dup(1), "wb")
    _die_when_closed(os.dup(2))
    # Libraries quote documents in their warnings, and nothing may land among the replies.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    calls: SimpleQueue[Call] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    _limit(memory_mb)
    # Masking makes many small records and hardly any cycles.
    gc.set_threshold(200_000, 20, 100)
    while True:
        replies.write(pickle.dumps(_answer(*calls.get())))
        replies.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
