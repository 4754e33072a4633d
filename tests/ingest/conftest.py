import openai
import pytest

from support.service import recording, serving


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def recorder():
    with recording() as recorder:
        yield recorder


@pytest.fixture
def upstream(recorder):
    recorder.reset()
    return recorder


@pytest.fixture(scope="session")
def server(recorder):
    with serving(recorder.url, "--upstream", recorder.url, "--max-body-mb", 2) as server:
        yield server
    # No request of any test, however bad, made it say a word.
    assert server.said.strip() in ("", "stopped")


@pytest.fixture(scope="session")
def client(server):
    with openai.OpenAI(base_url=f"{server.url}/v1", api_key="sk-test", max_retries=0) as client:
        yield client
