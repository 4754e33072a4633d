"""Each fault happens for real, to the real command."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import psutil
import pytest

from pii_ingest import JobError, load_mapping, unmask_text
from pii_ingest.jobs.storage.files import clear_leftovers
from pii_ingest.jobs.workers.pool import Worker
from support import needs
from support.faults import finish, is_alive, needs_mounts, wait_until
from support.inbox import (
    PEOPLE,
    cli,
    fill,
    is_private,
    leftovers,
    letter,
    make_old,
    masked_letter,
    masked_texts,
    named,
    restored,
    statuses,
)


def causes(ran):
    return {file["path"].rpartition(os.sep)[2]: file["cause"] for file in json.loads(ran.out)["files"]}


def assert_whole_or_absent(inbox):
    for mapping in inbox.rglob("*.mapping.json"):
        assert load_mapping(mapping).labels
        assert is_private(mapping)
    for masked in inbox.rglob("*.masked.md"):
        assert restored(masked) == masked.with_name(masked.name.removesuffix(".masked.md")).read_text("utf-8")


@needs.linux
def test_a_worker_that_crashes_or_runs_out_of_memory_fails_only_its_file(inbox, faults):
    fill(inbox, "crash.txt", "hungry.txt", "quote.txt", "z.txt")
    ran = faults.run("run", inbox, "--jobs", 1, "--worker-memory-mb", 1500, "--report", "-")
    found = causes(ran)
    assert found["crash.txt"] == "its worker crashed or ran out of memory (exit -11)"
    assert found["hungry.txt"] == "out of memory"
    assert found["quote.txt"].startswith("internal error (RuntimeError")
    assert (ran.code, masked_texts(inbox)) == (1, {"z.txt.masked.md": masked_letter()})
    assert "Ремизов" not in ran.out + ran.err


def test_a_worker_that_hangs_is_killed_with_its_helper_at_the_deadline(inbox, faults):
    statuses(fill(inbox, "hang.txt"))
    ran = faults.run("run", inbox, "--force", "--timeout", 1, "--report", "-")
    assert (ran.code, causes(ran)) == (1, {"hang.txt": "not done in 1 s; raise --timeout"})
    assert masked_texts(inbox) == {}
    wait_until(lambda: not any(map(is_alive, faults.notes("hanging"))))


def test_the_call_after_one_that_is_late_is_still_done():
    with closing(Worker(timeout=0.1, memory_mb=None)) as worker:
        with pytest.raises(JobError, match="not done in"):
            worker.call(time.sleep, 600)
        worker._timeout = 120  # however slowly this machine starts the next process
        assert worker.call(abs, -1) == 1


def test_a_worker_killed_while_it_writes_is_replaced_and_leaves_nothing(inbox, faults):
    running = faults.start("run", fill(inbox, "a.txt", "b.txt"), "--jobs", 1, FAULT_PAUSE_AT_RENAME="2")
    psutil.Process(int(faults.wait_for("paused")[0])).kill()  # as the kernel does when memory runs out
    faults.let_go()
    assert finish(running).code == 1
    assert (named(inbox, "*.masked.md"), leftovers(inbox)) == (["b.txt.masked.md"], [])


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS cannot end a hung process with its parent")
def test_no_worker_or_helper_outlives_a_killed_run(inbox, faults):
    running = faults.start("run", fill(inbox, "hang.txt"))
    hanging = faults.wait_for("hanging")
    assert list(map(is_alive, hanging)) == [True, True]
    running.kill()
    wait_until(lambda: not any(map(is_alive, hanging)))


@pytest.mark.parametrize("rename", [1, 2, 3, 4])
def test_after_kill_9_at_any_write_the_next_run_finishes_the_job(inbox, faults, rename):
    fill(inbox, "a.txt", "sub/b.txt")
    running = faults.start("run", inbox, "--jobs", 1, FAULT_PAUSE_AT_RENAME=str(rename))
    (worker,) = faults.wait_for("paused")
    running.kill()
    wait_until(lambda: running.poll() and not is_alive(worker))
    assert_whole_or_absent(inbox)
    assert (len(masked_texts(inbox)), len(leftovers(inbox))) == ((rename - 1) // 2, 1)
    assert all(note.startswith("private") for note in faults.notes("renamed") if "mapping" in note)

    assert cli("run", inbox, "--jobs", 1).code == 0
    assert masked_texts(inbox) == dict.fromkeys(["a.txt.masked.md", "sub/b.txt.masked.md"], masked_letter())
    assert_whole_or_absent(inbox)
    assert leftovers(inbox) == []


def test_kill_9_never_leaves_a_text_that_its_shared_mapping_cannot_restore(inbox, faults):
    shared = inbox / "all.mapping.json"
    fill(inbox, "a.txt", "b.txt", "c.txt")
    running = faults.start("run", inbox, "--mapping", shared, "--jobs", 1, FAULT_PAUSE_AT_RENAME="3")
    faults.wait_for("paused")
    running.kill()
    running.wait()
    assert [unmask_text(text, load_mapping(shared)).text for text in masked_texts(inbox).values()] == [
        letter()
    ]
    assert cli("run", inbox, "--mapping", shared, "--jobs", 1).code == 0
    assert list(masked_texts(inbox).values()) == [masked_letter(number) for number in (1, 2, 3)]
    assert leftovers(inbox) == []


@needs.posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_and_sigterm_stop_cleanly(inbox, faults, stop):
    fill(inbox, "a.txt", "b.txt", "c.txt", "d.txt")
    # A shell starts background jobs deaf to Ctrl-C, and their children inherit that.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    running = faults.start("run", inbox, "--jobs", 1, FAULT_PAUSE_AT_RENAME="5")
    signal.signal(signal.SIGINT, inherited)
    (worker,) = faults.wait_for("paused")
    running.send_signal(stop)
    ran = finish(running)
    assert (ran.code, ran.err) == (128 + stop, "stopped\n")
    assert (is_alive(worker), leftovers(inbox)) == (False, [])
    assert_whole_or_absent(inbox)
    due = statuses(inbox, "--dry-run")
    assert (due["c.txt"], due["d.txt"]) == ("planned", "planned")


def test_a_second_run_or_a_purge_on_the_same_folder_exits_4(inbox, faults, tmp_path):
    running = faults.start("run", fill(inbox, "pause.txt"))
    faults.wait_for("paused")
    for more in ([], ["--out", tmp_path / "out"], ["--mapping-dir", tmp_path / "maps"]):
        ran = cli("run", inbox, *more)
        assert (ran.code, ran.err) == (4, f"error: another run holds {inbox}\n")
    assert cli("mask", "-", "--mapping", inbox / "chat.mapping.json", stdin=letter()).code == 0
    assert cli("purge", inbox, "--older-than", "0s").code == 4
    faults.let_go()
    assert finish(running).code == 0
    assert statuses(inbox) == {"pause.txt": "unchanged"}


def test_mask_calls_that_share_a_mapping_take_turns(inbox, faults):
    names, shared = ["a.txt", "b.txt", "c.txt"], inbox / "chat.mapping.json"
    fill(inbox, *names)
    calls = [faults.start("mask", inbox / names[0], "--mapping", shared, FAULT_PAUSE_AT_RENAME="1")]
    faults.wait_for("paused")  # the first has given its labels, and not yet saved them
    calls += [faults.start("mask", inbox / name, "--mapping", shared) for name in names[1:]]
    wait_until(lambda: len(faults.notes("opened")) == len(names))
    faults.let_go()
    assert [finish(call).code for call in calls] == [0, 0, 0]
    assert sorted(masked_texts(inbox).values()) == [masked_letter(number) for number in (1, 2, 3)]
    people = [entry.original for entry in load_mapping(shared).labels.values() if entry.type == "PERSON"]
    assert sorted(people) == sorted(PEOPLE[:3])


def test_a_file_that_changes_while_it_is_read_waits_for_the_next_run(inbox, faults):
    ran = faults.run("run", fill(inbox, "grow.txt"))
    assert (ran.code, masked_texts(inbox)) == (0, {})
    assert "grow.txt: left for the next run: it changed while it was read" in ran.err
    assert statuses(inbox) == {"grow.txt": "masked"}


def test_a_file_that_is_taken_away_during_the_run_is_no_failure(inbox, faults):
    running = faults.start("run", fill(inbox, "pause.txt", "z.txt"), "--jobs", 1, "--report", "-")
    faults.wait_for("paused")
    (inbox / "z.txt").unlink()
    faults.let_go()
    ran = finish(running)
    assert (ran.code, causes(ran)) == (0, {"pause.txt": "", "z.txt": "it is gone"})


@needs.posix
def test_a_file_system_that_ignores_0600_is_told_of_once(inbox, faults):
    ran = faults.run("run", fill(inbox, "a.txt", "b.txt"), "--jobs", 1, FAULT_IGNORE_MODES="1")
    assert ran.err.count("encrypt them with --mapping-key") == 1


@needs_mounts
def test_a_full_disk_spoils_nothing_and_the_next_run_finishes(disk):
    fill(disk.view, "a.txt", "b.txt")
    disk.fill()
    ran = disk.run("run", disk.path, "--jobs", 1)
    assert (ran.code, ran.err.count("failed: no space left on device")) == (1, 2)
    assert named(disk.view, "*.txt.*") == []

    disk.free()
    assert disk.run("run", disk.path, "--jobs", 1).code == 0
    fill(disk.view, "c.txt", "a.txt", "b.txt")
    (disk.view / "a.txt").write_text(letter(1) + "Без имён.\n" * 2000)
    disk.fill(leaving=8192)  # room for a mapping, and not for the long text
    assert disk.run("run", disk.path, "--jobs", 1).code == 1
    assert "a.txt.masked.md" not in masked_texts(disk.view)
    assert_whole_or_absent(disk.view)
    assert leftovers(disk.view) == []

    disk.free()
    assert disk.run("run", disk.path, "--jobs", 1).code == 0
    assert len(masked_texts(disk.view)) == 3
    assert_whole_or_absent(disk.view)
    assert unmask_text("{{PERSON_1}}", load_mapping(disk.view / "a.txt.mapping.json")).text == PEOPLE[0]


@needs_mounts
def test_on_a_full_disk_nothing_is_printed_or_purged_without_its_record(disk):
    source, mapping = fill(disk.view, "a.txt") / "a.txt", disk.view / "a.txt.mapping.json"
    assert (
        cli("mask", "-", "--mapping", disk.path.parent / "first.json", stdin=source.read_text("utf-8")).code
        == 0
    )
    mapping.write_bytes((disk.path.parent / "first.json").read_bytes())
    disk.fill()
    ran = disk.run("mask", disk.path / "a.txt", "-o", "-")
    assert (ran.code, ran.out) == (1, "")
    assert disk.run("purge", disk.path, "--older-than", "0s").code == 1
    assert mapping.read_bytes() == (disk.path.parent / "first.json").read_bytes()


@needs_mounts
def test_a_read_only_source_needs_an_outbox_and_a_mapping_folder(disk, tmp_path):
    fill(disk.view, "a.txt")
    disk.make_read_only()
    for command in (["run", disk.path], ["mask", disk.path / "a.txt"]):
        ran = disk.run(*command)
        assert (ran.code, ran.err.count("\n")) == (2, 1)
        assert f"cannot write to {disk.path}" in ran.err
    assert disk.run("run", disk.path, "--out", tmp_path / "out", "--mapping-dir", tmp_path / "maps").code == 0
    assert list(masked_texts(tmp_path / "out").values()) == [masked_letter()]


def test_only_a_dead_writers_temporary_files_are_cleared(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as dead:
        pass
    in_use, reused_id = (f".pii-ingest-tmp-{os.getpid()}-{name}" for name in ("a", "b"))
    fill(tmp_path, in_use, reused_id, ".notes", f".pii-ingest-tmp-{dead.pid}-c/in.doc")
    make_old(tmp_path / reused_id)
    clear_leftovers(list(tmp_path.iterdir()))
    assert sorted(path.name for path in tmp_path.iterdir()) == [".notes", in_use]
