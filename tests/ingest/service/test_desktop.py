"""`serve --open`."""

import socket
import sys
from pathlib import Path

import httpx
import pytest

from pii_ingest.service.desktop import free_port
from support.faults import Faults, finish, wait_until

_BROWSER = "import sys; print(sys.argv[2], file=open(sys.argv[1], 'a'))"


@pytest.fixture
def desk(tmp_path):
    """A user of its own, whose browser only notes what it is asked to open."""
    (tmp_path / "browser.py").write_text(_BROWSER)
    words = [Path(sys.executable), tmp_path / "browser.py", tmp_path / "shown"]
    browser = " ".join(f'"{path.as_posix()}"' for path in words) + " %s"
    with Faults(tmp_path) as faults:
        faults.env = {"BROWSER": browser, "XDG_CACHE_HOME": str(tmp_path), "LOCALAPPDATA": str(tmp_path)}
        yield faults


def shown(desk, count):
    wait_until(lambda: len(desk.notes("shown")) == count)
    return desk.notes("shown")[-1]


def test_a_second_start_shows_the_first_server_unless_it_is_dead_or_has_other_options(desk):
    command = ["serve", "--open", "--no-ner", "--port", 0]
    first = desk.start(*command)
    address = shown(desk, 1)
    second = finish(desk.start(*command))
    assert (second.code, second.err, shown(desk, 2)) == (0, f"already serving on {address}\n", address)

    desk.start(*command, "--types", "PHONE")
    assert shown(desk, 3) != address

    first.kill()
    first.wait()
    desk.start(*command)
    assert "<html" in httpx.get(shown(desk, 4), timeout=120, trust_env=False).text


def test_a_port_in_use_gives_way_to_any_free_one():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert free_port("127.0.0.1", port) == 0
    assert free_port("127.0.0.1", port) == port
