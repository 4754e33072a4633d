"""The command line, run as a user runs it."""

import os
import subprocess
import sys
from dataclasses import dataclass

COMMAND = [sys.executable, "-P", "-m", "pii_ingest"]


@dataclass
class Ran:
    code: int
    out: str
    err: str


def pii_ingest(*arguments, stdin="", cwd=None, env=None):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=stdin.encode(),
        capture_output=True,
        cwd=cwd,
        env=os.environ | (env or {}),
        timeout=300,
        check=False,
    )
    ran = Ran(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert "Traceback" not in ran.err
    return ran
