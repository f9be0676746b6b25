"""Long rows are stored compressed, and read back as they were."""

import orjson
import pytest

import tactics
from tactics.application.referee.new_match import OnlineMatchRequest, online_match
from tactics.application.storage.online_queries import seat_lines
from tests.helpers import as_file
from tests.server.crowd import execute, select


def test_a_match_takes_less_room_than_its_log(new_db):
    with tactics.Referee(db := new_db()) as referee:
        match = referee.new("versus", seed=1, bots={"blue": "greedy", "red": "greedy"})
        log = match.log()
    assert tactics.replay(as_file(log)).verdict == "verified"
    [(stored,)] = select(db, "SELECT sum(length(state)) FROM stored_events")
    assert stored < 0.9 * sum(len(orjson.dumps(line)) for line in log[:-1])


def test_a_seat_s_first_view_shrinks_and_damage_to_it_is_noticed(referee, db):
    request = OnlineMatchRequest("versus", bots={"blue": "greedy", "red": "greedy"})
    match = online_match(request, lambda game: []).create_in(referee.store)[0].id
    [text], where = seat_lines(referee.store, match, "red", -1, 0), "WHERE seat = 'red' AND n = 0"
    [(stored,)] = select(db, f"SELECT line FROM seat_lines {where}")
    assert orjson.loads(text)["as"] == "red"
    assert len(stored) < len(text)

    execute(db, (f"UPDATE seat_lines SET line = $1 {where}", [stored[:99] + b"??" + stored[101:]]))
    with pytest.raises(tactics.StoreError, match="damaged"):
        seat_lines(referee.store, match, "red")


def test_a_damaged_event_is_reported_and_the_rest_can_be_exported(referee, db):
    match = referee.new("versus", seed=1, bots={"blue": "greedy", "red": "greedy"})
    [(n,)] = select(db, "SELECT min(originator_version) FROM stored_events WHERE hex(state) LIKE '28B52FFD%'")
    execute(db, ("UPDATE stored_events SET state = substr(state, 1, 99) WHERE originator_version = $1", [n]))
    with pytest.raises(tactics.StoreError, match=f"Event {n} of {match.id} is damaged"):
        referee.store.history(match.id)
    assert [line["n"] for line in match.log() if line["type"] == "damaged"] == [n]
