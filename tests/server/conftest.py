import pytest

from tests.server.stage import Server


@pytest.fixture(scope="session")
def _shared_servers():
    servers = {}
    yield servers
    for server in servers.values():
        server.close()


@pytest.fixture
def server(request, new_db, _shared_servers, tmp_path_factory, monkeypatch):
    """One for each store, shared by the tests that leave it running. Its key is this test's local key."""
    store = request.node.callspec.params["new_db"]
    if store not in _shared_servers:
        _shared_servers[store] = Server(tmp_path_factory.mktemp("server"), new_db()).start()
    monkeypatch.setenv("TACTICS_HOME", str(_shared_servers[store].home))
    return _shared_servers[store]


@pytest.fixture
def servers(home):
    """Makes servers of this test's own, not yet started, and ends them afterwards."""
    made = []

    def make(db, *arguments, **more):
        made.append(Server(more.pop("home", home), db, *arguments, **more))
        return made[-1]

    yield make
    for server in made:
        server.close()
