"""An action is acknowledged only once it is committed, and what isn't committed leaves no trace."""

import sqlite3
from contextlib import closing
from functools import partial

import pytest

import tactics
from tactics.games.sigil.game import Sigil
from tests.helpers import as_file, next_step, play

PLAYER = """
    match = tactics.Referee(sys.argv[1]).match(sys.argv[2])
    while True:
        seat = match.to_act[0]
        peaceful = [each for each in match.actions(seat) if each["do"] in ("pick", "activate", "end_turn")]
        say(match.act(seat, peaceful[0], request=str(match.events))["request"])
"""


def execute(db, statement):
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_acknowledged_actions_survive_a_kill(db, spawn):
    with tactics.Referee(db) as referee:
        match_id = referee.new("sigil", options={"round_limit": 10**6}).id
    stored = []
    for count in 3, 25:
        player = spawn(PLAYER, db, match_id)
        said = [player.stdout.readline() for _ in range(count)]
        player.kill()
        acknowledged = stored + "".join([*said, player.stdout.read()]).split()
        assert player.wait() != 0
        assert all(said)

        with tactics.Referee(db) as referee:
            log = referee.match(match_id).log()
            assert referee.matches()[0]["events"] == len(log) - 1
        stored = [line["request"] for line in log if line["type"] == "acted"]
        assert acknowledged in (stored, stored[:-1]), "one more may be stored and never acknowledged"
        assert tactics.replay(as_file(log)).verdict == "verified"


def test_commits_wait_for_the_disk(db, monkeypatch):
    """`fullfsync` matters only on macOS."""
    settings, full = set(), 2

    class Watched(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement == "COMMIT":
                settings.update(self.execute("SELECT * FROM pragma_synchronous, pragma_fullfsync"))
            return super().execute(statement, *values)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    with tactics.Referee(db) as referee:
        referee.new("sigil")
    assert settings == {(full, True)}


def test_a_copy_by_vacuum_is_served_with_a_write_ahead_log(referee, db, tmp_path):
    match, copy = referee.new("sigil"), tmp_path / "copy.db"
    execute(db, f"VACUUM INTO '{copy}'")
    assert execute(copy, "PRAGMA journal_mode") == [("delete",)]
    with tactics.Referee(copy) as restored:
        assert restored.match(match.id).log() == match.log()
    assert execute(copy, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize("table", ["stored_events", "matches", "answers"])
def test_a_failed_commit_leaves_the_match_as_it_was(referee, db, table):
    match = play(referee.new("sigil", seed=1), 9)
    before, step = (match.log(), match.view("a"), referee.matches()), next_step(match)
    execute(db, f"CREATE TRIGGER fault BEFORE INSERT ON {table} BEGIN SELECT abs(-9223372036854775808); END")
    with pytest.raises(tactics.StoreError, match="can't be used"):
        match.act(*step, request="r")
    assert (match.log(), match.view("a"), referee.matches()) == before

    execute(db, "DROP TRIGGER fault")
    match.act(*step, request="r")
    assert match.view("a")["position"] == play(tactics.new("sigil", seed=1), 10).view("a")["position"]
    assert tactics.replay(as_file(match.log())).verdict == "verified"


def test_a_closed_referee_acknowledges_nothing(db):
    with tactics.Referee(db) as referee:
        match = referee.new("sigil")
    with pytest.raises(tactics.StoreError, match="closed"):
        match.act("a", {"do": "concede"})


class TestOneLiveAggregate:
    """So an action costs the same however long the match has run."""

    @pytest.fixture
    def applied(self, monkeypatch):
        """Every action that the rules apply from now on, whether played or refolded."""
        actions, apply = [], Sigil.apply

        def counting(game, state, seat, action, context):
            actions.append(action)
            apply(game, state, seat, action, context)

        monkeypatch.setattr(Sigil, "apply", counting)
        return actions

    def test_each_action_is_applied_once(self, referee, applied):
        match_id = referee.new("sigil", seed=1).id
        for _ in range(30):
            match = play(referee.match(match_id[:8]), 1)
            match.view("a")
            with pytest.raises(tactics.Refusal):
                match.act("a", {"do": "pick", "hero": "Nobody"})
        assert len(applied) == 30

    def test_another_writer_s_events_are_folded_once(self, referee, db, applied):
        match = play(referee.new("sigil", seed=1), 20)
        with tactics.Referee(db) as other:
            theirs = play(other.match(match.id), 3)
            applied.clear()
            assert match.view("a") == match.view("a") == theirs.view("a")
        assert len(applied) == 3
