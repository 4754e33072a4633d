import os
import shutil
import threading

import pytest

from pii_ingest.extract.system import is_readable_by_others
from pii_ingest.jobs.storage.files import touch_secret, write_whole
from support.inbox import cli, fill, is_private, leftovers, letter, statuses
from support.needs import SAMPLES


def test_a_secret_is_private_and_another_file_is_not(tmp_path):
    inherited = os.umask(0o022)
    write_whole(tmp_path / "plain", b"1\n")
    write_whole(tmp_path / "secret", b"1\n", secret=True)
    touch_secret(tmp_path / "empty")
    touch_secret(tmp_path / "secret")
    os.umask(inherited)
    assert is_private(tmp_path / "secret") and is_private(tmp_path / "empty")
    assert is_readable_by_others(tmp_path / "plain")
    assert (tmp_path / "secret").read_bytes() == (tmp_path / "plain").read_bytes() == b"1\n"


def test_an_edit_that_keeps_the_size_and_the_time_is_seen(inbox):
    source = fill(inbox, "a.txt") / "a.txt"
    statuses(inbox)
    before = source.stat()
    source.write_bytes(letter().replace("Договор", "Реестры").encode())
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert statuses(inbox) == {"a.txt": "masked"}


def test_a_file_that_is_open_for_a_moment_is_waited_for(tmp_path):
    with (tmp_path / "a").open("wb") as scanner:
        threading.Timer(0.05, scanner.close).start()
        write_whole(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


@pytest.mark.parametrize("command", ["run", "mask"])
def test_an_output_that_stays_open_is_replaced_or_else_told_of(inbox, command):
    source, masked = fill(inbox, "a.txt") / "a.txt", inbox / "a.txt.masked.md"
    cli(command, source)
    source.write_bytes("Новый текст.".encode())
    with masked.open("rb"):
        ran = cli(command, source)
    if os.name == "nt":
        assert (ran.code, "is open in another program" in ran.err) == (1, True)
        assert cli(command, source).code == 0
    assert (masked.read_text("utf-8"), leftovers(inbox)) == ("Новый текст.", [])


def test_an_edited_copy_that_is_still_open_is_kept(inbox):
    command = ["mask", shutil.copy(SAMPLES / "invoice.xlsx", inbox / "a.xlsx"), "--keep-format"]
    cli(*command)
    (inbox / "a.masked.xlsx").write_bytes(b"a day's work")
    with (inbox / "a.masked.xlsx").open("rb"):
        ran = cli(*command)
    if os.name == "nt":
        assert (ran.code, "a.masked.xlsx is open in another program" in ran.err) == (1, True)
        assert cli(*command).code == 0
    assert (inbox / "a.edited-1.masked.xlsx").read_bytes() == b"a day's work"
