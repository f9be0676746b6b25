import gc
import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import tactics
from tactics.application.installation.home import cpu_count
from tactics.cli.main import main
from tests.backup.disaster import Host
from tests.needs import missing
from tests.server.cluster import Cluster, find_programs
from tests.server.stage import Server

gc.set_threshold(50_000, 20, 20)  # as the command does

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since the tests of servers spend much of their time waiting."""
    return cpu_count() + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks tests by the fixtures that they use. `slow` is also put on by hand."""
    for item in items:
        fixtures = set(item.fixturenames)
        values = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if "browser" in fixtures:
            item.add_marker("browser")
        if "postgres_programs" in fixtures or any(str(each).endswith("postgres") for each in values):
            item.add_marker("postgres")
        if fixtures & {"server", "servers", "new_db", "venue", "spawn"}:
            item.add_marker("slow")


@pytest.fixture(autouse=True, scope="session")
def _away_from_the_real_home(tmp_path_factory):
    """For fixtures that outlive a test, and so are set up before `home`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TACTICS_HOME", str(tmp_path_factory.mktemp("shared-home")))
        patch.delenv("TACTICS_DB", raising=False)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a key, a default database and an incident folder of its own."""
    monkeypatch.setenv("TACTICS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def referee(tmp_path):
    with tactics.Referee(tmp_path / "matches.db") as referee:
        yield referee


@pytest.fixture(scope="session")
def postgres_programs():
    return find_programs() or missing(
        "PostgreSQL", "`apt-get install postgresql` or `brew install postgresql`"
    )


@pytest.fixture(scope="session")
def postgres(postgres_programs):
    """Shared. A test that stops PostgreSQL makes a `Cluster` of its own."""
    cluster = Cluster(postgres_programs)
    cluster.start()
    yield cluster
    cluster.remove()


@pytest.fixture(scope="session", params=["sqlite", "postgres"])
def new_db(request, tmp_path_factory):
    """Makes an empty database. Whatever uses it runs once on each store."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres").new_database
    return lambda: str(tmp_path_factory.mktemp("db") / "matches.db")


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


@pytest.fixture
def host(cli, servers, new_db):
    """A running server of this test's own, to back up and to lose."""
    made = Host(cli, servers(new_db(), warm=True).start(), new_db)
    yield made
    for player in made.players:
        player.close()


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs a `tactics` command in this process, in the test's own folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
