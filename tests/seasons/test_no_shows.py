"""Deadlines, on a real server."""

import json
from pathlib import Path

import pytest

from tactics.domain.clocks import Clocks
from tactics.domain.seasons.events import season_id
from tactics.projections.logs import without_names
from tactics.projections.signatures import terms_signer
from tests.seasons.league import CONCEDE
from tests.server.answers import BLUE, choice
from tests.server.crowd import checked_log, execute, of_type, select
from tests.server.stage import eventually
from tests.server.test_downtime import HOUR, aged

TWO = ["Ada", "Grace"]
DAY = 24 * HOUR


def age(server, paired, ms):
    """Before the server has loaded the match."""
    execute(server.db, aged(paired["match"], ms))


def recorded(server, paired):
    """The match's log, once the server has put its result into the season's by itself."""
    eventually(
        lambda: not select(server.db, "SELECT 1 FROM awaited_results WHERE match = $1", paired["match"])
    )
    return checked_log(server.db, paired["match"])


def operator_finding(cli, server, paired):
    cli("export", paired["match"], "--out", "match.jsonl", "--db", server.db)
    ruling = cli("audit", "match.jsonl", "--json").json
    assert ruling["verdict"] == "upheld"
    return next(each["finding"] for each in ruling["findings"] if each["id"] == "operator")


def test_if_neither_player_joins_both_forfeit(league, server, cli):
    cup = league(TWO, server=server)
    [paired] = cup.pair()
    age(server, paired, 8 * DAY)
    assert recorded(server, paired)[-1]["result"] == {"winner": None, "reason": "no_show"}
    assert set(cup.table("points", "draws", "forfeits").values()) == {(0, 0, 1)}
    assert operator_finding(cli, server, paired) == "holds"
    late = server.post(f"/api/matches/{paired['match']}/join", invite=paired["invites"]["red"])
    assert late.json()["code"] == "match_over"


@pytest.mark.parametrize("game", ["versus", "sigil"])
def test_a_player_who_doesnt_join_forfeits_to_one_who_did(league, server, cli, game):
    cup = league(TWO, server=server, game=game)
    [paired] = cup.pair("--deadline", "6s")
    absent, present = paired["names"]
    [player] = cup.join(paired, present)
    terms = server.get(player.route).json()
    assert terms_signer(terms)
    assert (terms["options"]["season"]["join_clock"], terms["label"]) == (6, f"{cup.name}, round 1")
    assert recorded(server, paired)[-1]["result"] == {"winner": present, "reason": "no_show"}
    due = {paired["names"][present]: (1, 0), paired["names"][absent]: (0, 1)}
    assert cup.table("points", "forfeits") == due
    assert operator_finding(cli, server, paired) == "holds"


def test_a_player_who_misses_the_setup_clock_forfeits_unless_both_do(league, server):
    cup = league([*TWO, "Edsger", "Barbara"], "--set", "setup_clock=6", server=server)
    one, both = cup.pair()
    cup.join(both, "blue", "red")
    cup.join(one, "red", "blue")[1].act(choice(BLUE))
    results = [recorded(server, each)[-1]["result"] for each in (one, both)]
    assert results == [{"winner": "blue", "reason": "no_show"}, {"winner": None, "reason": "no_show"}]


def test_clocks_that_run_together_wait_for_the_last():
    clocks = Clocks({"a": 10, "b": 40}, {"a": 0, "b": 0}, together=True)
    assert (clocks.deadline, clocks.late(39), clocks.late(40)) == (40, None, "a")
    clocks.switch(["a"], 20)
    assert (clocks.deadline, clocks.late(20)) == (10, "a")


def test_the_deadline_stands_still_while_no_server_runs(league, servers, new_db, cli):
    server = servers(new_db(), warm=True)
    cup = league(TWO, "--deadline", "10m", server=server)
    [paired] = cup.pair()
    execute(server.db, ("UPDATE heartbeat SET beat = beat - $1", [HOUR]), aged(paired["match"], HOUR))
    server.start()
    blue, red = cup.join(paired, "blue", "red")
    assert blue.view()["clock"]["left"] == {"blue": 180_000, "red": 180_000}
    red.act(CONCEDE)
    assert [each.post("rematch").status_code for each in (blue, red)] == [200, 200]
    credits = of_type(recorded(server, paired), "credited")
    assert {each["seat"] for each in credits if each["amount"] >= HOUR} == {"blue", "red"}
    assert operator_finding(cli, server, paired) == "holds"


def test_the_server_shows_a_season_and_none_of_its_secrets(league, server):
    cup = league(TWO, server=server)
    [paired] = cup.pair()
    cup.rule(paired, "--winner", "red", reason="Blue was helped")
    page, data = (server.get(f"{route}/{cup.name.lower()}") for route in ("/seasons", "/api/seasons"))
    assert data.json()["standings"] == cup.ok("standings")
    assert all(words in page.text for words in ("Ada", "Not finished", "Blue was helped"))
    cup.ok("export", "--out", "site")
    [(opened,)] = select(
        server.db, "SELECT state FROM stored_events WHERE originator_id = $1", paired["match"]
    )
    files = (file.read_text("utf-8") for file in Path("site").rglob("*.*"))
    published = "".join([page.text, data.text, *files])
    assert not any(each in published for each in (*paired["invites"].values(), json.loads(opened)["secret"]))
    assert server.get("/seasons/nothing").status_code == 404


def test_a_player_with_no_name_is_paired_plays_and_is_ruled_on(league, server, cli):
    cup = league(TWO, server=server)
    row = "WHERE originator_id = $1 AND originator_version = 1"
    [(entered,)] = select(server.db, f"SELECT state FROM stored_events {row}", season_id(cup.name))
    nameless = json.dumps(*without_names([json.loads(entered)])).encode()
    execute(server.db, (f"UPDATE stored_events SET state = $2 {row}", (season_id(cup.name), nameless)))
    [paired] = cup.pair()
    assert paired["names"] == {"blue": None, "red": "Grace"}
    cup.join(paired, "blue", "red")[0].act(CONCEDE)
    cup.rule(paired, "--winner", "blue")
    assert cup.table("points") == {None: (1,), "Grace": (0,)}
    cup.ok("export", "--out", "site")
    assert cli("season", "verify", "site").status == 0


def test_an_outside_game_has_a_season_if_it_has_two_seats(league, plugins, servers, home, cli):
    plugins.example("liars-dice")
    server = servers(str(home / "matches.db")).start()
    cup = league(TWO, "--set", "players=2", server=server, game="liars_dice")
    three = cli(
        "season", "new", "Three", "--game", "liars_dice", "--players", "players.txt", "--set", "players=3"
    )
    assert (three.status, "has 3 seats" in three.err) == (2, True)
    [paired] = cup.pair()
    age(server, paired, 8 * DAY)
    assert recorded(server, paired)[-1]["result"] == {"winner": None, "reason": "no_show"}
    cup.ok("export", "--out", "site")
    assert cli("season", "verify", "site").status == 0
    plugins.uninstall("tactics-liars-dice")
    assert cli("season", "verify", "site", "--json").json["verdict"] == "unchecked"
