"""Real faults for real processes: see saboteur/sitecustomize.py, and a disk that fills up."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from support.command import COMMAND, Ran, pii_ingest

_PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]
needs_mounts = pytest.mark.skipif(
    not shutil.which("unshare") or subprocess.run([*_PRIVATE_MOUNTS, "true"], check=False).returncode != 0,
    reason="needs Linux user namespaces, to mount a small disk",
)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def is_alive(process_id):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(int(process_id)).status() != psutil.STATUS_ZOMBIE
    return False


def finish(process):
    out, err = process.communicate(timeout=120)
    assert b"Traceback" not in err
    return Ran(process.returncode, out.decode(), err.decode())


class Faults(ExitStack):
    """Runs commands under the saboteur, and on leaving kills those that are still running."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.env = {"PYTHONPATH": str(Path(__file__).with_name("saboteur")), "FAULT_NOTES": str(folder)}

    def run(self, *arguments, **env):
        return pii_ingest(*arguments, env=self.env | env)

    def spawn(self, command, **env):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        environment = os.environ | self.env | env
        process = self.enter_context(subprocess.Popen(list(map(str, command)), env=environment, **pipes))
        self.callback(process.kill)
        return process

    def start(self, *arguments, **env):
        return self.spawn([*COMMAND, *arguments], **env)

    def notes(self, name):
        path = self.folder / name
        return path.read_text().splitlines() if path.exists() else []

    def wait_for(self, name):
        return wait_until(lambda: self.notes(name))

    def let_go(self):
        (self.folder / "go").touch()


class SmallDisk:
    """Commands see it at `path`, and the test at `view`."""

    def __init__(self, path, holder_id):
        self.path, self.view = path, Path(f"/proc/{holder_id}/root{path}")
        self._enter = ["nsenter", f"--target={holder_id}", "--user", "--mount", "--preserve-credentials"]

    def run(self, *arguments):
        command = [*self._enter, *COMMAND, *map(str, arguments)]
        return finish(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE))

    def fill(self, leaving=0):
        filler = self.view / ".filler"
        filler.unlink(missing_ok=True)
        filler.write_bytes(b"x" * (shutil.disk_usage(self.view).free - leaving))

    def free(self):
        (self.view / ".filler").unlink()

    def make_read_only(self):
        subprocess.run([*self._enter, "mount", "-o", "remount,bind,ro", self.path], check=True)


@contextmanager
def small_disk(path):
    path.mkdir()
    script = 'mount -t tmpfs -o size=1m none "$0" && echo mounted && exec cat'
    command = [*_PRIVATE_MOUNTS, "sh", "-c", script, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"mounted\n"
        yield SmallDisk(path, holder.pid)
