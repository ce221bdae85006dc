import pytest

from algebench_widgets.llm import proposer
from tests.llm.scripted_server import ScriptedServer


@pytest.fixture
def server(monkeypatch):
    """A scripted server that is the only place where a model's call can go."""
    proposer._cache.clear()
    with ScriptedServer() as server:
        server.configure(monkeypatch)
        yield server
