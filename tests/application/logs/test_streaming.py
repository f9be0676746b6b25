"""`export`, `import`, `extract` and `/full-log` take no more memory for a long log than for a short one."""

import gc
import tracemalloc

import pytest

import tactics
from tactics.application.logs import spool
from tests.server.crowd import checked_log, execute

SHORT, LONG = 900, 2100
"""Events. Even the short log fills the reader's buffers several times."""


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """By their counts of events, all of one match."""
    folder, match = tmp_path_factory.mktemp("logs"), tactics.new("climb", seed=1)
    for count in SHORT, LONG:
        for n in range(match.events, count):
            match.act("player", {"do": "switch_set", "unit": 1, "set": 2 - n % 2})
        match.export(folder / f"{count}.jsonl")
    return {count: folder / f"{count}.jsonl" for count in (SHORT, LONG)}


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "import {log} --db {fresh}.db",
        "import {log} --db {count}.db",
        "export {match} --db {count}.db --out out.jsonl",
        "export {match} --db {count}.db --as player --out out.jsonl",
        "export {log} --as player --out out.jsonl",
        "extract {log} {last} --out out.toml",
    ],
)
def test_memory_does_not_grow_with_the_log(logs, cli, monkeypatch, command):
    monkeypatch.setattr(spool, "_IN_MEMORY", 1)

    def peak(count, fresh):
        match = cli("import", logs[count], "--db", f"{count}.db", "--json").json["match"]
        words = command.format(log=logs[count], count=count, match=match, last=count - 1, fresh=fresh).split()
        gc.collect()
        tracemalloc.start()
        try:
            assert cli(*words).status == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    _, short, long = peak(SHORT, "warm"), peak(SHORT, "short"), peak(LONG, "long")
    assert (long - short) / (LONG - SHORT) < 100, "bytes an event, where a parsed line takes over 1,000"


def test_a_long_import_extends_a_short_one_and_exports_the_same_bytes(logs, new_db, tmp_path):
    with tactics.Referee(new_db()) as referee:
        for count in SHORT, LONG:
            referee.import_log(logs[count]).export(tmp_path / "again.jsonl")
            assert (tmp_path / "again.jsonl").read_bytes() == logs[count].read_bytes()


def test_an_import_that_fails_in_its_last_statement_stores_nothing(logs, new_db):
    with tactics.Referee(db := new_db()) as referee:
        execute(db, ("ALTER TABLE matches RENAME COLUMN due TO renamed", []))
        with pytest.raises(tactics.StoreError, match="due"):
            referee.import_log(logs[SHORT])
        assert referee.store.database.select("SELECT count(*) FROM stored_events")[0][0] == 0


def test_the_server_sends_a_full_log_in_slices(server):
    player = server.seated("climb", options={"clock": "off"})["player"]
    for n in range(120):
        player.act({"do": "switch_set", "unit": 1, "set": 2 - n % 2})
    player.act({"do": "concede"})
    assert player.get("full-log").headers["Transfer-Encoding"] == "chunked"
    assert player.log("full-log") == checked_log(server.db, player.match)
