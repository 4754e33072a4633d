"""Results go to standard output as UTF-8, and messages to standard error."""

import re
import sys
from contextlib import suppress
from pathlib import Path


def say(message: str) -> None:
    # A file's name may hold anything, a terminal's control codes too.
    print(re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", message), file=sys.stderr)


def emit(text: str) -> None:
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    sys.stdout.buffer.flush()


def shown(path: Path) -> str:
    with suppress(ValueError, OSError):
        return str(path.relative_to(Path.cwd()))
    return str(path)
