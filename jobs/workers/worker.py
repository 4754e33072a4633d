"""A worker process: it takes calls from standard input, and dies with its parent."""

import os
import pickle
import sys
import threading
from queue import SimpleQueue
from typing import BinaryIO

from pii_ingest.extract import system
from pii_ingest.extract.errors import ExtractError
from pii_ingest.mask.errors import MaskError

from ..errors import ChangedError, JobError, retold
from ..tuning import tune_process


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Gives the pipes for calls and for replies, and leaves libraries the null device in their place.

    Libraries quote documents in their warnings, and nothing may land among the replies. On Windows, loading
    NumPy touches standard input, and would wait for ever for the thread that reads it.
    """
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    system.die_when_closed(os.dup(2))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(nowhere, standard)
    return calls, replies


def _listen(pipe: BinaryIO, calls: SimpleQueue[bytes]) -> None:
    try:
        while True:
            calls.put(pickle.load(pipe))
    finally:  # the parent has closed the pipe, or is dead
        system.kill_own_group()


def _answer(call: bytes) -> tuple[object, bool]:
    """The result or a JobError, and whether this process is still fit for the next file."""
    try:
        function, arguments = pickle.loads(call)  # this imports the function's module, which can fail too
        return function(*arguments), True
    except ChangedError as error:
        return error, True
    except Exception as error:
        return retold(error, JobError), isinstance(error, JobError | ExtractError | MaskError | OSError)


def main(memory_mb: int) -> None:
    pipe, replies = _take_standard_streams()
    calls: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(pipe, calls), daemon=True).start()
    system.limit_own_process(memory_mb)
    tune_process()
    while True:
        replies.write(pickle.dumps(_answer(calls.get())))
        replies.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
