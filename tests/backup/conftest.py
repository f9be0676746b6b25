import pytest

from tests.backup.disaster import Host


@pytest.fixture
def host(cli, servers, new_db):
    made = Host(cli, servers(new_db(), warm=True).start(), new_db)
    yield made
    for player in made.players:
        player.close()
