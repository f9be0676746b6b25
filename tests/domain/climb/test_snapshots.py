"""Snapshots change how much is folded to open a stored climb, and nothing else."""

import json
import sqlite3
from contextlib import closing

import pytest

import tactics
from tactics.application.matches import snapshots
from tactics.application.matches.refolding import reopen
from tactics.application.verification.replay import replay_events
from tactics.domain.battle.state import Battle
from tactics.domain.canonical_json import digest, plain
from tactics.domain.match import Match
from tactics.domain.snapshots import restore_snapshot, take_snapshot
from tactics.games.versus.game import Versus
from tactics.projections.battle.fog import Fog
from tests.domain.climb.stage import climb
from tests.helpers import as_file

PACING = [{"do": "switch_set", "unit": 1, "set": number} for number in (2, 1)]


@pytest.fixture(autouse=True)
def _often(monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 10)


@pytest.fixture
def db(tmp_path):
    return tmp_path / "matches.db"


@pytest.fixture
def folded(monkeypatch):
    """The number of each event that has been folded."""
    numbers, fold = [], Match.fold

    def counted(match, event):
        numbers.append(event.originator_version)
        fold(match, event)

    monkeypatch.setattr(Match, "fold", counted)
    return numbers


def paced(match, last):
    """With cheap events, up to the one numbered `last`."""
    while match.events <= last:
        match.act("player", PACING[match.events % 2])
    return match


@pytest.fixture
def stored(referee):
    """A climb whose last event is 23, and whose snapshot follows event 20."""
    return paced(referee.new("climb", seed=1), 23)


def reopened(db, match):
    with tactics.Referee(db) as referee:
        return referee.match(match.id).view()


def execute(db, statement, *values):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(statement, values).fetchall()


def assert_goes_on_alike(log):
    """Restores at every event. Folding the next checks its facts, and the whole state must then agree."""
    twin = None
    for match, event in replay_events(log):
        snapshot = None if match.absent else plain(take_snapshot(match))
        if twin:
            twin.fold(event)
            assert plain(take_snapshot(twin)) == snapshot
        if snapshot:
            restore_snapshot(twin := reopen(match.opened), snapshot)
    assert twin.head == log[-2]["hash"]


@pytest.mark.slow
def test_a_climb_restored_at_any_point_goes_on_as_a_refold_does():
    options = {"floors": 2, "clock": 9999}
    assert_goes_on_alike(tactics.new("climb", seed=5, options=options, bots={"player": "greedy"}).log())


@pytest.mark.parametrize("scenario", ["curses", "fields", "tricks"])
@pytest.mark.slow
def test_so_does_a_fight_full_of_statuses_and_summons(scenario, monkeypatch):
    monkeypatch.setattr("tactics.application.bots.turns.MOST_ACTIONS", 30)
    assert_goes_on_alike(tactics.new("climb", seed=1, scenario=scenario, bots={"player": "random"}).log())


@pytest.mark.slow
def test_a_match_reopened_for_every_action_records_the_same_events(db, referee, tmp_path, folded):
    climb(7, gold=500).match.save(tmp_path / "shop.save")
    match = referee.load(tmp_path / "shop.save", seed=1)
    steps = [{"do": "buy", "item": 0}, {"do": "continue"}, *PACING * 3, {"do": "start"}]
    for action in [*steps, *[{"do": "end_turn"}] * 3, *[{"do": "travel", "floor": 7}, {"do": "start"}] * 5]:
        with tactics.Referee(db) as other:
            other.match(match.id).act("player", action)
    assert folded.count(2) < 10
    lines = match.log()
    refolded, _ = next(replay_events(lines))
    refolded.fold(match.service.runtime.store.history(match.id, 0)[0])
    for line in lines[2:-1]:
        refolded.act("player", line["action"], line["ms"], line["request"])
    assert [event.line() for event in refolded.pending_events] == lines[2:-1]


@pytest.mark.parametrize("last", [9, 10, 23, 49])
@pytest.mark.slow
def test_opening_folds_only_the_events_since_the_snapshot(db, referee, folded, last):
    match = paced(referee.new("climb", seed=1), last)
    assert reopened(db, match) == match.view()
    assert folded == list(range(last // 10 * 10 + 1, last + 1))
    assert len(execute(db, "SELECT * FROM snapshots")) == (last >= 10)


def test_a_snapshot_made_by_other_code_is_ignored_and_replaced_at_the_next_action(
    db, stored, folded, monkeypatch
):
    monkeypatch.setattr(snapshots, "rules_source_digest", lambda game: "a later release")
    with tactics.Referee(db) as referee:
        view = paced(referee.match(stored.id), 25).view()
    assert folded == list(range(1, 24))
    folded.clear()
    assert reopened(db, stored) == view
    assert folded == [25]


@pytest.mark.parametrize("code", [Battle, Fog, Versus])
def test_the_code_s_digest_follows_every_file_of_the_rules(tmp_path, monkeypatch, code):
    (file := tmp_path.joinpath(*code.__module__.split(".")[1:]).with_suffix(".py")).parent.mkdir(parents=True)
    monkeypatch.setattr(tactics.domain, "__file__", str(tmp_path / "domain" / "__init__.py"))
    digests = set()
    for text in "damage = 1", "damage = 2":
        file.write_text(text)
        digests.add(snapshots.source_digest.__wrapped__(Versus))
    assert len(digests) == 2


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE snapshots SET state = substr(state, 1, 500)",
        """UPDATE snapshots SET state = replace(state, '"potions":3', '"potions":9')""",
        "UPDATE snapshots SET state = x'ff00'",
        "UPDATE snapshots SET state = CAST(x'ff00' AS TEXT)",
        "UPDATE snapshots SET digest = ''",
        "DELETE FROM snapshots",
        "DROP TABLE snapshots",
    ],
)
@pytest.mark.slow
def test_a_damaged_or_missing_snapshot_is_ignored_and_made_again(db, stored, folded, damage):
    execute(db, damage)
    with tactics.Referee(db) as referee:
        match = referee.match(stored.id)
        assert match.view() == stored.view()
        assert folded == list(range(1, 24))
        paced(match, 24)
    folded.clear()
    reopened(db, stored)
    assert folded == []


@pytest.mark.parametrize(
    ("key", "value"),
    [("n", 22), ("n", 99), ("position", {}), ("dice", [7, 7]), ("joined", []), ("opened", {})],
)
@pytest.mark.slow
def test_a_snapshot_that_does_not_add_up_is_ignored(db, stored, folded, key, value):
    [(text,)] = execute(db, "SELECT state FROM snapshots")
    snapshot = json.loads(text) | {key: value}
    execute(db, "UPDATE snapshots SET state = ?, digest = ?", json.dumps(snapshot), digest(snapshot))
    assert reopened(db, stored) == stored.view()
    assert folded == list(range(1, 24))


def test_another_match_s_snapshot_is_ignored(db, referee, stored):
    other = paced(referee.new("climb", seed=2), 23)
    execute(db, "UPDATE OR REPLACE snapshots SET match = ? WHERE match = ?", stored.id, other.id)
    assert reopened(db, stored) == stored.view()


def test_replay_folds_every_event(stored, folded, monkeypatch):
    log = as_file(stored.log())
    monkeypatch.delattr(snapshots, "restore_snapshot")
    assert tactics.replay(log).verdict == "verified"
    assert folded == list(range(1, 24))
