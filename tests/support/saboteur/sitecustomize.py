"""Makes things go wrong in any Python process that has this folder on its path. faults.py uses it.

Opening a .txt file under `inbox` whose name starts with a fault's name causes that fault.
"""

import faulthandler
import os
import re
import subprocess
import sys
import time
from pathlib import Path

NOTES = Path(os.environ["FAULT_NOTES"])
renames = 0
is_inside = False


def note(name, *values):
    with (NOTES / name).open("a") as file:
        file.write("".join(f"{value}\n" for value in values))


def hang(_):
    """As a library does: with a helper program running, and holding the interpreter."""
    helper = subprocess.Popen([sys.executable, "-I", "-c", "import time; time.sleep(600)"])
    note("hanging", os.getpid(), helper.pid)
    re.match(r"(a+)+$", "a" * 99 + "b")


def pause(_):
    note("paused", os.getpid())
    while not (NOTES / "go").exists():
        time.sleep(0.01)


def grow(path):
    with path.open("a", encoding="utf-8") as file:
        file.write("Ещё строка.\n")


def quote(path):
    print(path.read_text("utf-8"), flush=True)
    print(path.read_text("utf-8"), file=sys.stderr, flush=True)
    raise RuntimeError(path.read_text("utf-8"))


FAULTS = {
    "hang": hang,
    "pause": pause,
    "grow": grow,
    "quote": quote,
    "crash": lambda _: faulthandler._sigsegv(),
    "hungry": lambda _: b"x" * 2**31,
}


def on_open(path):
    if path.suffix == ".txt" and "inbox" in path.parts:
        note("opened", ascii(path.name))
        if fault := FAULTS.get(path.stem.partition("-")[0]):
            fault(path)


def on_rename(scratch, target):
    global renames
    if not Path(scratch).name.startswith(".pii-ingest"):
        return
    renames += 1
    from pii_ingest.extract.system import is_readable_by_others

    note("renamed", f"{'open' if is_readable_by_others(Path(scratch)) else 'private'} {Path(target).name!a}")
    if os.environ.get("FAULT_IGNORE_MODES"):
        Path(scratch).chmod(0o644)
    if renames == int(os.environ.get("FAULT_PAUSE_AT_RENAME", 0)):
        pause(scratch)


def hook(event, arguments):
    global is_inside
    if event == "import" and os.environ.get("FAULT_NOTE_IMPORTS"):
        note("imported", arguments[0])
    if is_inside or event not in ("open", "os.rename"):
        return
    is_inside = True
    try:
        if event == "os.rename":
            on_rename(*arguments[:2])
        elif isinstance(arguments[0], str | Path):
            on_open(Path(arguments[0]))
    finally:
        is_inside = False


sys.addaudithook(hook)
