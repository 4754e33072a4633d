"""A worker process: it takes calls from standard input, and dies with its parent."""

import ctypes
import gc
import os
import pickle
import queue
import signal
import sys
import threading
from typing import Any

from pii_ingest.jobs.errors import ChangedError, JobError, describe

_PR_SET_PDEATHSIG = 1


def _listen(calls: "queue.SimpleQueue[tuple[str, tuple[Any, ...]]]") -> None:
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)  # the parent has closed the pipe, or is dead


def main(memory_mb: int) -> None:
    if sys.platform == "linux":
        # This works even while a library hangs and holds the interpreter.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the document
        if memory_mb:
            resource.setrlimit(resource.RLIMIT_DATA, (memory_mb * 2**20,) * 2)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the replies
    calls: queue.SimpleQueue[tuple[str, tuple[Any, ...]]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    # Masking makes many small records and hardly any cycles.
    gc.set_threshold(200_000, 20, 100)
    while True:
        function, arguments = calls.get()
        try:
            from pii_ingest.jobs import one_file

            reply = getattr(one_file, function)(*arguments)
        except Exception as error:
            reply = (ChangedError if isinstance(error, ChangedError) else JobError)(describe(error))
        replies.write(pickle.dumps(reply))
        replies.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
