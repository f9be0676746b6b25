"""The pairing rules, and the fold's check of them."""

import random
from collections import Counter
from itertools import combinations

import pytest

from tactics.domain.canonical_json import digest
from tactics.domain.seasons.season import Season
from tactics.projections.seasons.standings import standings
from tests.helpers import refused

DAY = "2030-01-01"
TIMES = {"join_clock": 60, "deadline": f"{DAY}T00:00:00Z"}


def begun(players, system, rounds):
    terms = {"season": "7" * 32, "name": "Cup", "date": DAY, "game": "any", "seats": ["a", "b"]}
    season = Season.begin(
        "", **terms, options={}, watchers=False, system=system, rounds=rounds, join_clock=60
    )
    for number in range(players):
        season.record("entered", name_digest=digest(number))
    return season


def pair(season, planned=None):
    planned = planned or season.next_round()
    for number, match in enumerate(planned["matches"]):
        match |= {"match": digest([season.head, number])[:32], "commitment": "7" * 64}
    season.record("paired", **planned, **TIMES)
    return season.rounds[-1]


def finish(season, match, winner, reason="won"):
    season.record("finished", match=match.match, result={"winner": winner, "reason": reason}, log="7" * 64)


def play_round(season, choose):
    for match in pair(season).matches:
        finish(season, match, choose(match))


def earlier_entry(season):
    return lambda match: min(match.names, key=lambda seat: season.active.index(match.names[seat]))


def played_out(season, seed=0):
    dice = random.Random(seed)
    while not season.is_complete:
        play_round(season, lambda match: dice.choice(["a", "b", None]))
    return season


def meetings(season):
    return Counter(frozenset(each.paired.names.values()) for each in season.matches.values())


def seat_gap(season):
    seats = Counter(pair for each in season.matches.values() for pair in each.paired.names.items())
    return max(abs(seats["a", player] - seats["b", player]) for player in season.players)


def byes(season):
    return Counter(each.bye for each in season.rounds if each.bye)


@pytest.mark.parametrize("players", range(2, 12))
@pytest.mark.parametrize("cycles", [1, 2])
def test_in_a_round_robin_everybody_meets_everybody_on_balanced_sides(players, cycles):
    season = played_out(begun(players, "round-robin", cycles * (players if players % 2 else players - 1)))
    assert meetings(season) == {frozenset(two): cycles for two in combinations(season.players, 2)}
    assert seat_gap(season) == (1 if players % 2 == 0 and cycles == 1 else 0)
    assert byes(season) == (dict.fromkeys(season.players, cycles) if players % 2 else {})


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("players", "rounds"), [(2, 1), (3, 3), (4, 3), (5, 5), (6, 4), (6, 5), (7, 7), (8, 3), (10, 9), (21, 5)]
)
def test_a_swiss_season_has_all_its_rounds_with_no_rematch_and_no_second_bye(players, rounds, seed):
    season = played_out(begun(players, "swiss", rounds), seed)
    assert len(season.rounds) == rounds
    assert set(meetings(season).values()) == {1}
    assert sorted(byes(season).values()) == [1] * rounds * (players % 2)
    assert seat_gap(season) <= (2 if rounds <= players // 2 else 3)


def test_swiss_pairs_equal_scores():
    season = begun(8, "swiss", 3)
    for _ in range(3):
        play_round(season, earlier_entry(season))
    assert [row["points"] for row in standings(season)] == [3, 2, 2, 2, 1, 1, 1, 0]


def test_the_swiss_bye_is_worth_a_point_and_goes_to_a_player_who_trails():
    season = begun(5, "swiss", 3)
    play_round(season, lambda match: "a")
    assert sorted(row["points"] for row in standings(season)) == [0, 0, 1, 1, 1]
    assert pair(season).bye in [match.names["b"] for match in season.rounds[0].matches]


def test_tie_breaks():
    """Entry 1 beats 2 and 4, 2 beats 3 and 4, 3 beats 1, and 3 draws with 4."""
    winners = {(1, 2): 1, (1, 4): 1, (2, 3): 2, (2, 4): 2, (1, 3): 3, (3, 4): None}
    for system, due in ("round-robin", [2.5, 2, 2.25, 0.75]), ("swiss", [4, 4, 4.5, 5.5]):
        season = begun(4, system, 3)
        for _ in range(3):
            for match in pair(season).matches:
                seats = {season.active.index(player) + 1: seat for seat, player in match.names.items()}
                finish(season, match, seats.get(winners[tuple(sorted(seats))]))
        rows = standings(season)
        assert [(row["entry"], row["points"]) for row in rows] == [(1, 2), (2, 2), (3, 1.5), (4, 0.5)]
        assert [row["tie_break"] for row in rows] == due
        assert [row["rank"] for row in rows] == ([1, 1, 3, 4] if system == "swiss" else [1, 2, 3, 4])


def test_a_swiss_season_ends_early_rather_than_have_a_rematch():
    season = begun(4, "swiss", 3)
    play_round(season, lambda match: "a")
    for player in season.rounds[0].matches[0].names.values():
        season.record("withdrawn", name_digest=player, date=DAY)
    with refused("season_complete"):
        season.next_round()


def swap_seats(planned, season):
    names = planned["matches"][0]["names"]
    names["a"], names["b"] = names["b"], names["a"]


def repeat_last_round(planned, season):
    last = season.rounds[-1]
    planned["matches"] = [{"names": {"a": each.names["b"], "b": each.names["a"]}} for each in last.matches]


def easy_opponent(planned, season):
    leaders, trailers = planned["matches"][0]["names"], planned["matches"][-1]["names"]
    leaders["b"], trailers["b"] = trailers["b"], leaders["b"]


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.parametrize(
    "rig",
    [
        swap_seats,
        repeat_last_round,
        easy_opponent,
        lambda planned, season: planned["matches"].pop(),
        lambda planned, season: planned["matches"].append(dict(planned["matches"][0])),
        lambda planned, season: planned.update(round=3),
        lambda planned, season: planned.update(bye=season.active[0]),
        lambda planned, season: planned["walkovers"].append({"winner": digest(0), "loser": digest(1)}),
    ],
)
def test_the_fold_refuses_a_rigged_round(system, rig):
    season = begun(8, system, 3 if system == "swiss" else 7)
    for number, match in enumerate(pair(season).matches):
        finish(season, match, "ab"[number % 2])
    rig(planned := season.next_round(), season)
    with refused("bad_pairing"):
        pair(season, planned)


def test_the_fold_refuses_results_and_rulings_that_fit_no_match():
    season = begun(4, "swiss", 2)
    first, _ = pair(season).matches
    with refused("bad_result"):
        finish(season, first, "c")
    finish(season, first, "a")
    with refused("match_over"):
        finish(season, first, "b")
    with refused("round_unfinished"):
        season.next_round()
    with refused("bad_entry"):
        season.record("entered", name_digest=digest("late"))
    ruling = {"date": DAY, "reason_digest": "7" * 64}
    with refused("unknown_match"):
        season.record("ruled", match="0" * 32, ruling="void", winner=None, **ruling)
    with refused("bad_ruling"):
        season.record("ruled", match=first.match, ruling="win", winner=None, **ruling)
