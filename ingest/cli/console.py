"""Results go to standard output, and messages to standard error, both as UTF-8."""

import io
import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

# A file's name may hold anything: a terminal's control codes, or bytes that are not UTF-8.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def use_utf8() -> None:
    """Windows would write a redirected stream in its own code page, and with its own line ends."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _printable(line: str) -> str:
    return _UNPRINTABLE.sub("?", line)


def say(message: str) -> None:
    print(_printable(message), file=sys.stderr)


def emit(text: str) -> None:
    try:
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
        sys.stdout.buffer.flush()
    except OSError:
        # Or Python would fail again on what is left in the buffer, as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def emit_paths(paths: Iterable[Path]) -> None:
    emit("".join(f"{_printable(shown(path))}\n" for path in paths))


def shown(path: Path) -> str:
    with suppress(ValueError, OSError):
        return str(path.relative_to(Path.cwd()))
    return str(path)
