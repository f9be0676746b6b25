"""`tactics arena`."""

import os
import signal
import subprocess
import sys
from math import log, log10, sqrt
from pathlib import Path

import pytest

import tactics
from tactics.application.arena.ratings import ratings
from tactics.application.bots import turns

BOTS = """
import random, threading
def first(view, actions): return actions[0]
def last(view, actions): return actions[-2]
def quits(view, actions): return actions[-1]
def wanders(view, actions): return random.choice(actions[:-1])
def raises(view, actions): return 1 / 0
def hangs(view, actions):
    print("thinking", flush=True)
    threading.Event().wait()
def raises_or_hangs(view, actions): return (raises if view["as"] == "a" else hangs)(view, actions)
def cheats(view, actions): return {"do": "end_turn"}
"""


@pytest.fixture
def arena(cli, monkeypatch):
    Path("arena_bots.py").write_text(BOTS)
    monkeypatch.syspath_prepend(Path.cwd())

    def arena(game, bots, *more, jobs=1):
        named = [
            each if each in ("greedy", "random", "search") else f"arena_bots:{each}" for each in bots.split()
        ]
        return cli("arena", game, *(f"--bot={each}" for each in named), "--jobs", jobs, *more)

    yield arena
    sys.modules.pop("arena_bots", None)


def records(rows):
    return [
        (row["bot"].removeprefix("arena_bots:"), row["wins"], row["draws"], row["losses"]) for row in rows
    ]


@pytest.mark.parametrize(("won", "lost"), [(75, 25), (10, 0), (100_000, 0), (0.5, 0.5)])
def test_two_ratings_follow_from_the_odds(won, lost):
    """With the added draw. The variance of log-odds is 1/wins + 1/losses, and each bot has half the gap."""
    lead = 200 * log10((won + 0.5) / (lost + 0.5))
    half = 1.96 * 200 / log(10) * sqrt(1 / (won + 0.5) + 1 / (lost + 0.5))
    for rating, middle in zip(ratings([[0, won], [lost, 0]]), (1500 + lead, 1500 - lead), strict=True):
        assert rating == pytest.approx((middle, middle - half, middle + half), abs=0.6)


def test_ratings_are_recovered_from_the_scores_that_they_predict():
    true = [1900, 1500, 1400, 1200]
    points = [[100_000 / (1 + 10 ** ((other - own) / 400)) for other in true] for own in true]
    assert [each.rating for each in ratings(points)] == true


def test_a_run_replaces_only_identical_logs(arena):
    counts = []
    for bot in "greedy", "greedy", "random":
        arena("sigil", "quits", "--bot", f"mine={bot}", "--matches", 2, "--jobs", 1, "--out", "runs")
        counts.append(len(list(Path("runs").iterdir())))
    assert counts == [2, 2, 4]


def test_every_pair_plays_each_seed_from_both_sides(arena):
    found = arena("sigil", "quits greedy first", "--matches", 4, "--seed", 7, "--out", "runs", "--json").json
    reports = [tactics.replay(path) for path in Path("runs").iterdir()]
    assert len({report.match for report in reports if report.ok}) == found["played"] == 12
    assert {path.name.rpartition("-")[0] for path in Path("runs").glob("*greedy*first*")} == {
        f"sigil-{seed}-2.greedy-vs-3.arena_bots_first" for seed in (7, 8)
    }
    for row in found["bots"]:
        won = [each for each in reports if each.players.get(each.result["winner"]) == row["bot"]]
        assert sum(each.players["a"] == row["bot"] for each in reports) == 4
        assert (row["wins"], row["wins"] + row["draws"] + row["losses"]) == (len(won), 8)
        assert row["low"] < row["rating"] < row["high"]
    assert records(found["bots"])[-1] == ("quits", 0, 0, 8)
    assert [row["wins"] for row in found["pairs"] if row["against"].endswith("quits")] == [4, 4]


@pytest.mark.slow
def test_results_do_not_depend_on_jobs(arena):
    one, two = (
        arena("sigil", "wanders random", "--matches", 7, "--set", "round_limit=2", "--out", jobs, jobs=jobs)
        for jobs in (1, 2)
    )
    assert (one.status, one.out) == (0, two.out)
    assert "7 matches for each pair. They play with sides swapped, on seeds 1 to 4." in one.out
    assert all(log.read_bytes() == Path("2", log.name).read_bytes() for log in Path("1").iterdir())


def test_a_bot_is_even_with_itself(arena):
    rows = arena("sigil", "greedy greedy", "--matches", 2, "--json").json["bots"]
    assert [(row["bot"], row["rating"]) for row in rows] == [("greedy", 1500), ("greedy#2", 1500)]


@pytest.mark.parametrize(
    ("bot", "cause", "jobs"),
    [
        ("cheats", "which was refused", 1),
        pytest.param("raises", "ZeroDivisionError", 2, marks=pytest.mark.slow),
    ],
)
def test_a_failing_bot_is_named_with_the_seed(arena, bot, cause, jobs):
    run = arena("sigil", f"greedy {bot}", "--matches", 2, "--seed", 41, jobs=jobs)
    assert (run.status, cause in run.err) == (2, True)
    assert f"seed 41: The bot arena_bots:{bot}, in seat b," in run.err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C is sent to a process group")
@pytest.mark.parametrize(("bot", "status"), [("hangs", 130), ("raises_or_hangs", 2)])
def test_ctrl_c_and_a_failure_wait_for_no_bot(arena, bot, status):
    words = [
        sys.executable,
        "-m",
        "tactics",
        "arena",
        "sigil",
        f"--bot=arena_bots:{bot}",
        "--bot=random",
        "--jobs=2",
    ]
    with subprocess.Popen(
        words,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        try:
            if bot == "hangs":
                assert "thinking" in process.stderr.readline()
                os.killpg(process.pid, signal.SIGINT)
            said = process.communicate(timeout=120)[1]  # which ends only once every worker has
        finally:
            process.kill()
    assert process.returncode == status
    assert bot == "hangs" or "ZeroDivisionError" in said


def test_files_of_one_name_are_different_bots_and_can_be_labelled(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for folder, index in ("old", -1), ("new", 0):
        Path(folder).mkdir()
        Path(folder, "bot.py").write_text(f"def choose(view, actions): return actions[{index}]")
    bots = "--bot=old/bot.py:choose", "--bot=b=new/bot.py:choose"
    found = cli("arena", "sigil", *bots, "--matches=2", "--jobs=1", "--json").json
    assert records(found["bots"]) == [("b", 2, 0, 0), ("old/bot.py:choose", 0, 0, 2)]


def test_a_bot_is_not_given_the_helper_module_of_another(cli, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for folder in "old", "new":
        Path(folder).mkdir()
        Path(folder, "bot.py").write_text("from bot_helper import choose")
        Path(folder, "bot_helper.py").write_text("def choose(view, actions): return actions[-1]")
    run = cli("arena", "sigil", "--bot=old/bot.py:choose", "--bot=new/bot.py:choose")
    del sys.modules["bot_helper"]
    assert (run.status, "bot_helper.py, which another bot uses" in run.err) == (2, True)


def test_a_match_stopped_at_the_limit_is_a_draw(arena, monkeypatch):
    monkeypatch.setattr(turns, "MOST_ACTIONS", 20)
    found = arena("sigil", "greedy random", "--matches", 2, "--json").json
    assert (found["unfinished"], records(found["bots"])) == (2, [("greedy", 0, 2, 0), ("random", 0, 2, 0)])


def test_bots_that_play_alone_are_compared_seed_by_seed(arena):
    run = arena("climb", "quits search quits", "--matches", 1, "--set", "floors=1", "--json")
    assert "climb has no bot search, so greedy plays" in run.err
    assert records(run.json["bots"]) == [("greedy", 2, 0, 0), ("quits", 0, 1, 1), ("quits#2", 0, 1, 1)]


def test_with_four_seats_each_bot_has_a_team(arena, plugins):
    """The team that bids higher wins."""
    plugins.register("odd-games", {"bridge": "tests.cli.outside.games:Bridge"}, "1.0")
    found = arena("bridge", "first last", "--matches", 4, "--json").json
    assert records(found["bots"]) == [("last", 4, 0, 0), ("first", 0, 0, 4)]


def test_one_bot_is_not_enough(arena):
    assert "Give two or more bots" in arena("sigil", "greedy").err
