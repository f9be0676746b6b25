import pytest


@pytest.fixture
def match(cli):
    """The id of a stored match, at the start of its draft."""
    return cli("new", "sigil", "--seed", 7, "--json").json["match"]


@pytest.fixture
def log(cli, tmp_path):
    """The log of a whole match, in the working folder."""
    assert cli("simulate", "sigil", "--seed", 7, "--out", "match.jsonl").status == 0
    return tmp_path / "match.jsonl"
