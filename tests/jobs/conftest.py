import pytest

from support.faults import Faults, small_disk


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


@pytest.fixture
def faults(tmp_path_factory):
    with Faults(tmp_path_factory.mktemp("notes")) as faults:
        yield faults


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        yield disk
