"""Any number of seats, acting at once, and what follows when one of them leaves."""

import pytest

import tactics
from tactics.game import Result
from tests.games.api.votes import PlayOn, Votes
from tests.helpers import as_file, refused

CONCEDE = {"do": "concede"}


def vote(number):
    return {"do": "vote", "number": number}


def verified(match):
    reports = [tactics.replay(as_file(match.log(seat))) for seat in (None, *match.seats)]
    return all(report.ok and report.result == match.result for report in reports)


def test_the_option_players_chooses_up_to_eight_seats(variant):
    new = variant()
    assert (new(players=2).seats, new(players=8).seats) == (["a", "b"], list("abcdefgh"))
    for players in 0, -1, 9, 10**9:
        with pytest.raises(tactics.BadInput, match="1 to 8 seats"):
            new(players=players)


@pytest.mark.parametrize("seats", [("a", "A"), ("a", "Watcher"), ("a", "b c"), ("a", "é"), ("a", 1), "ab"])
def test_seats_that_could_be_confused_are_refused(variant, seats):
    with pytest.raises(tactics.BadInput, match=r"(?i)seat"):
        variant(seats=seats)()


def test_seats_keep_their_letter_case_and_are_found_in_any(variant, cli, tmp_path):
    match = variant(seats=("White", "BLACK"))()
    match.act("white", vote(2))
    assert (match.view("WHITE")["as"], match.to_act) == ("White", ["BLACK"])
    match.act("Black", vote(3))
    match.export(tmp_path / "white.jsonl", "white")
    assert "Side BLACK wins" in cli("show", "white.jsonl", "--as", "White").out


def test_seats_act_at_once_and_in_secret(variant):
    new = variant()
    one, other = new(), new()
    one.act("b", vote(1))
    other.act("b", vote(3))
    assert one.to_act == ["a", "c"]
    for seat in "a", "watcher":
        told = [(match.log(seat)[-1]["facts"], match.log(seat)[-1]["patch"]) for match in (one, other)]
        assert told[0] == told[1]
    with refused("not_your_turn"):
        one.act("b", vote(2))


def test_each_seat_to_act_is_charged_its_own_time(variant):
    match = variant()(clock=10, rounds=2)
    match.act("c", vote(1), ms=1_000)
    assert match.view("b")["clock"] == {
        "left": {"a": 10_000, "b": 10_000, "c": 9_000},
        "running": "b",
        "since": 0,
        "all_running": {"a": 0, "b": 0},
    }
    match.act("a", vote(1), ms=2_500)
    match.act("b", vote(1), ms=4_000)
    match.act("b", vote(1), ms=4_500)
    assert match.view()["clock"]["left"] == {"a": 7_500, "b": 5_500, "c": 9_000}


def test_equal_scores_share_a_place_and_nobody_wins_alone(variant):
    match = variant()()
    for seat, number in zip("abc", (3, 1, 3), strict=True):
        match.act(seat, vote(number))
    assert match.result == {"winner": None, "reason": "counted", "ranks": {"a": 1, "b": 3, "c": 1}}
    assert verified(match)


TEAMS = {"North": ["a", "c"], "South": ["b", "d"]}
SOUTH_WINS = {"winner": None, "ranks": {"a": 2, "b": 1, "c": 2, "d": 1}, "teams": TEAMS}


def test_an_award_to_a_seat_goes_to_its_team_even_before_play(variant, cli):
    variant(teams=TEAMS)
    match = cli("operator", "open", "votes", "--set", "players=4", "--json").json["match"]
    awarded = cli("operator", "award", match, "--seat", "d", "--reason", "North never came", "--json")
    assert awarded.json["result"] == SOUTH_WINS | {"reason": "awarded"}
    cli("export", match, "--out", "awarded.jsonl")
    assert "Team South wins" in cli("replay", "awarded.jsonl").out


def test_a_seat_that_concedes_loses_for_its_team(variant):
    match = variant(teams=TEAMS)(players=4)
    match.act("c", {"do": "concede"})
    assert match.result == SOUTH_WINS | {"reason": "conceded"}


def test_a_team_wins_together(variant, cli, tmp_path):
    teams = {"North": ("a", "c"), "South": ("b", "d")}
    won = Result.from_scores({"North": 2, "South": 5}, "points", teams)
    match = variant(result=lambda game, state: won if state.votes else None)(players=4)
    match.act("a", vote(1))
    assert match.result == {
        "winner": None,
        "reason": "points",
        "ranks": {"a": 2, "b": 1, "c": 2, "d": 1},
        "teams": {"North": ["a", "c"], "South": ["b", "d"]},
    }
    match.export(tmp_path / "teams.jsonl")
    assert "Team South wins" in cli("replay", "teams.jsonl").out


def test_local_bots_that_act_at_once_pay_only_for_their_own_thought(variant):
    match = variant()(clock=5, players=8, bots=dict.fromkeys("abcdefgh", "random"))  # each takes under 4.1 s
    assert (match.result["reason"], "forfeited" in match.view()) == ("counted", False)


class TestForfeits:
    def test_of_two_seats_the_other_wins(self, variant):
        match = variant()(players=2)
        match.act("a", CONCEDE)
        assert match.result == {"winner": "b", "reason": "conceded"}

    def test_of_more_the_match_ends_with_that_seat_last_and_no_winner(self, variant):
        match = variant()(players=4)
        match.act("b", CONCEDE)
        ranks = {"a": 1, "b": 4, "c": 1, "d": 1}
        assert match.result == {"winner": None, "reason": "conceded", "ranks": ranks}
        assert verified(match)

    def test_and_so_it_does_when_one_runs_out_of_time(self, variant):
        match = variant()(clock=10)
        match.act("a", vote(1), ms=1)
        match.act("b", vote(1), ms=2)
        with refused("out_of_time"):
            match.act("c", vote(1), ms=10_000)
        assert match.result == {"winner": None, "reason": "time", "ranks": {"a": 1, "b": 1, "c": 3}}

    def test_a_game_can_let_the_rest_play_on(self, variant):
        match = variant(PlayOn)()
        assert match.act("b", CONCEDE)["facts"] == [{"fact": "forfeited", "seat": "b", "reason": "conceded"}]
        assert (match.to_act, match.actions("b")) == (["a", "c"], [])
        for action in CONCEDE, vote(1):
            with refused("forfeited"):
                match.act("b", action)
        match.act("a", vote(1))
        match.act("c", vote(2))
        assert match.result["ranks"] == {"a": 2, "b": 3, "c": 1}
        assert verified(match)

    def test_the_next_clock_starts_when_a_seat_concedes(self, variant):
        match = variant(PlayOn)(clock=10, rounds=2)
        match.act("a", vote(1))
        match.act("b", vote(1))
        match.act("c", CONCEDE, ms=6_000)
        assert match.view()["clock"]["all_running"] == {"a": 6_000, "b": 6_000}

    def test_every_clock_that_is_due_runs_out_in_order(self, variant):
        match = variant(PlayOn)(clock=10, players=4, rounds=2)
        for seat in "ab":
            match.act(seat, vote(1))
        match.act("a", vote(1), ms=15_000)
        late = [(line["seat"], line["ms"]) for line in match.log() if line["type"] == "timed_out"]
        assert (late, match.to_act) == ([("c", 10_000), ("d", 10_000)], ["b"])
        assert verified(match)

    def test_local_bots_play_on_after_a_time_out_and_are_not_charged_for_the_wait(self, variant):
        match = variant(PlayOn)(clock=10, rounds=2, bots={"b": "random", "c": "random"})
        with refused("out_of_time"):
            match.act("a", vote(1), ms=10**6)
        assert (match.result["reason"], match.view()["forfeited"]) == ("counted", {"a": "time"})

    def test_a_game_that_would_wait_for_the_seat_that_left_ends_instead(self, variant):
        match = variant(Votes, on_forfeit=lambda *_: None)()
        match.act("a", CONCEDE)
        assert match.result["ranks"] == {"a": 3, "b": 1, "c": 1}


@pytest.mark.slow
def test_online_another_seat_s_secret_action_does_not_make_mine_stale(variant, servers, plugins, tmp_path):
    plugins.register("vote-games", {"votes": "tests.games.api.votes:PlayOn"})
    server = servers(tmp_path / "db").start()
    a, b, c = server.seated("votes", options={"rounds": 2}).values()
    at = {seat: seat.log()[-1]["n"] for seat in (a, b, c)}
    for seat in a, b:
        seat.act(vote(1), at=at[seat])
    server.kill()
    server.start()
    c.act(vote(1), at=at[c])
    for seat in a, c:  # a new round has begun since
        assert seat.send(vote(1), at=at[seat]).json()["code"] == "stale"
