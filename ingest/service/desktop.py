"""`serve --open`: shows the page in a browser, and starts a server only if this user has none like it."""

import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from pii_ingest.extract import system
from pii_ingest.jobs.errors import BusyError
from pii_ingest.jobs.storage.files import make_writable_folder, write_whole
from pii_ingest.jobs.storage.locks import folder_lock

# Runs the server until it is stopped. It calls its argument with its address once it listens.
Start = Callable[[Callable[[str], None]], None]
_POLL_SECONDS = 0.2


def free_port(host: str, preferred: int) -> int:
    """`preferred`, or else 0, which lets the system choose. A browser keeps a page's settings by port."""
    try:
        with socket.create_server((host, preferred)):
            return preferred
    except OSError:
        return 0


def _address_of_earlier(note: Path, stack: ExitStack) -> str | None:
    """None if no earlier server runs. `stack` then holds the lock that tells later ones of ours."""
    while True:
        try:
            stack.enter_context(folder_lock(note.parent))
        except BusyError:
            if note.exists():
                return note.read_text("utf-8")
            time.sleep(_POLL_SECONDS)  # it is still starting
        else:
            note.unlink(missing_ok=True)  # a server that was killed left it
            return None


def open_page(start: Start, settings: str, say: Callable[[str], None]) -> None:
    """`settings` is a hash of all the server's options: one that runs with others would mask differently.

    The earlier server is found by a note in this user's own folder, and not by trying the port. On a machine
    that many people share, the port may be another person's.
    """
    note = system.cache_folder() / "pii-ingest" / f"serve-{settings[:16]}" / "address"
    make_writable_folder(note.parent, secret=True)

    def announce(address: str) -> None:
        write_whole(note, address.encode(), secret=True)
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with ExitStack() as stack:
        earlier = _address_of_earlier(note, stack)
        if not earlier:
            stack.callback(note.unlink, missing_ok=True)
            start(announce)
            return
    say(f"already serving on {earlier}")
    webbrowser.open(earlier)
