import pytest

from support.service import serving

TOKEN = "a-token"


@pytest.fixture(scope="session")
def journal(tmp_path_factory):
    return tmp_path_factory.mktemp("journal") / "journal.jsonl"


@pytest.fixture(scope="session")
def strict_server(recorder, journal):
    """As an administrator sets it up: a floor, a journal and a token."""
    options = ["--floor", "--cautious", "--journal", journal]
    with serving(recorder.url, *options, env={"PII_INGEST_TOKEN": TOKEN}) as server:
        server.http.headers["authorization"] = f"Bearer {TOKEN}"
        yield server
