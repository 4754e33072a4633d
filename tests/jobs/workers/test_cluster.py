"""A real Dask scheduler and workers, each its own process, on loopback."""

import json
import pickle
import socket
import sys

import psutil

from pii_ingest import Options
from pii_ingest.jobs.one_file import mask_and_write
from pii_ingest.jobs.records import Task
from support import needs
from support.command import pii_ingest
from support.faults import finish, is_alive, wait_until
from support.inbox import cli, fill, leftovers, masked_texts

pytestmark = [needs.dask, needs.posix]
IMPATIENT = {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "4s"}


class Cluster:
    def __init__(self, faults, workers):
        from distributed import Client

        def dask(*arguments):
            loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [sys.executable, "-m", "dask", *arguments, *loopback, "--scheduler-file", found]
            return faults.spawn(command, DASK_TEMPORARY_DIRECTORY=str(faults.folder))

        found = faults.folder / "scheduler.json"
        self.scheduler = dask("scheduler", "--port", 0)
        self.workers = [dask("worker", "--no-nanny", "--nthreads", 1) for _ in range(workers)]
        with Client(scheduler_file=found, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(workers, timeout=120)
        self.address = json.loads(found.read_text())["address"]

    def worker_above(self, process_id):
        return next(worker for worker in self.workers if worker.pid == psutil.Process(int(process_id)).ppid())


def test_a_run_outlives_one_killed_worker_and_fails_when_none_is_left(inbox, faults, tmp_path):
    names = ["a.txt", "b.txt", "crash.txt", "d.txt", "pause.txt", "sub/f.txt"]
    local = fill(tmp_path / "local", *names)
    cli("run", local, "--jobs", 1, "--exclude", "crash.txt")
    cluster = Cluster(faults, workers=2)

    running = faults.start("run", fill(inbox, *names), "--scheduler", cluster.address)
    (ours,) = faults.wait_for("paused")
    killed = cluster.worker_above(ours)
    killed.kill()
    wait_until(lambda: not is_alive(ours))
    faults.let_go()
    ran = finish(running)
    assert "crash.txt: failed: its worker crashed" in ran.err
    assert ran.err.endswith("5 masked, 1 failed\n")
    assert (masked_texts(inbox), leftovers(inbox)) == (masked_texts(local), [])
    (survivor,) = set(cluster.workers) - {killed}
    assert psutil.Process(survivor.pid).children() == []

    (inbox / "crash.txt").rename(inbox / "hang.txt")
    running = faults.start("run", inbox, "--scheduler", cluster.address, **IMPATIENT)
    faults.wait_for("hanging")
    survivor.kill()
    ran = finish(running)
    assert ran.code == 1
    assert "hang.txt: failed: the cluster has no workers left" in ran.err


def test_a_scheduler_that_is_mistyped_or_does_not_answer_is_one_line(inbox):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        impatient = dict.fromkeys(IMPATIENT, "0.2s")
        ran = pii_ingest("run", fill(inbox, "a.md"), "--scheduler", address, env=impatient)
        for mistake in ("nowhere://", "tcp://127.0.0.1", address.replace("tcp", "tls")):
            assert cli("run", inbox, "--scheduler", mistake).code == 2
    assert (ran.code, ran.err) == (1, f"error: cannot reach the scheduler at {address}\n")


def test_only_paths_and_counts_cross_the_wire(inbox, tmp_path):
    cli("keygen", tmp_path / "key")
    (tmp_path / "clients.txt").write_text("Валеев", "utf-8")
    options = Options(label_key=tmp_path / "key", case=tmp_path / "clients.txt")
    task = Task(fill(inbox, "a.md") / "a.md", options, inbox / "a.mapping.json", inbox / "a.masked.md")
    done = mask_and_write(task)
    assert done.result.counts == {"PERSON": 1, "PHONE": 1}
    wire = pickle.dumps((task, done))
    private = ["Валеев", "Договор", "555-01", (tmp_path / "key").read_text().strip()]
    assert not [text for text in private if text.encode() in wire]
