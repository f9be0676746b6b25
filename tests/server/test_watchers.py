"""Watchers of a match with secrets are two full rounds late, whichever way they come in."""

import io

import pytest

import tactics
from tactics.projections.json_patch import patched
from tests.server.answers import BLUE, CONCEDE, END_TURN, RED, choice, duel, refusal
from tests.server.stage import OPERATOR, Seat

NO_TEAMS = {"teams": {"blue": None, "red": None}, "biome": None, "battle": None}
VOTES = """
    from tests.games.api.votes import Votes

    class Open(Votes):
        watchers_see_secrets = True

        def view(self, state, seat):
            return {{"round": state.round, "votes": state.votes if seat == "watcher" else None}}

        {more}
"""


def watcher_of(seat, server=None, token=None):
    return Seat(server or seat.server, seat.match, "watcher", token)


def play_round(*seats):
    for seat in seats:
        seat.act(END_TURN)


def unsigned(lines):
    return [{key: value for key, value in line.items() if key != "signature"} for line in lines]


def everything_shown(watcher):
    """The view, once the log, the socket and the cursor's check have all agreed with it."""
    lines, view = watcher.log(), watcher.view()
    last, built = lines[-1]["n"], lines[0]["view"]
    for line in lines[1:]:
        built = patched(built, line.get("patch", []))
    assert built == view
    assert refusal(watcher.get("log", after=last + 1)) == (409, "bad_cursor")
    with watcher.socket(story=True) as live:
        assert live.next("welcome")["last"] == last
        live.send(type="actions", request="r")
        told = []
        while (message := live.next("story", "answer"))["type"] == "story":
            told += message["lines"]
    assert (unsigned(live.lines), message["answer"]) == (unsigned(lines), [])
    assert all(line["n"] <= last for line in told)
    return view


def test_a_player_who_watches_learns_no_team(server):
    blue, red = server.seated("versus", watchers=True).values()
    red.act(choice(RED))
    watcher = watcher_of(blue)
    view = everything_shown(watcher)
    assert (view["absent"], view["position"]) == ([], NO_TEAMS)
    assert server.get(blue.route).json()["watcher_delay"] == 2
    for what in "save", "report", "full-log":
        assert watcher.get(what).status_code == 403
    blue.act(choice(BLUE))
    assert everything_shown(watcher) == view
    assert refusal(watcher.post("ask", question={"ask": "reach", "unit": 1})) == (409, "not_in_battle")


def test_watchers_see_everything_two_full_rounds_late_and_the_rest_at_the_end(server):
    blue, red = duel(server, watchers=True)
    watcher, operator = watcher_of(blue), watcher_of(blue, token=OPERATOR)
    at_start = {-1: NO_TEAMS, 0: NO_TEAMS}
    with watcher.socket() as live:
        for turn in 1, 2, 3, 4:
            at_start[turn] = operator.view()["position"]
            assert at_start[turn]["battle"]["turn"] == turn
            late = at_start[turn - 2]
            for seat in blue, red:
                assert everything_shown(watcher)["position"] == late
                seat.act(next(each for each in seat.actions() if each["do"] == "move"))
                seat.act(END_TURN)
        assert len(late["battle"]["units"]) == 16
        early = watcher.log()
        assert len(operator.log()) > len(early)
        red.act(CONCEDE)
        live.next("sealed")
    assert unsigned(live.lines) == unsigned(watcher.log()) == unsigned(operator.log())
    assert unsigned(live.lines[: len(early)]) == unsigned(early)
    assert tactics.replay(io.BytesIO(watcher.get("log").content)).verdict == "intact"
    assert everything_shown(watcher)["result"]["winner"] == "blue"


def test_answers_drawings_and_times_are_as_late_as_the_view(server):
    blue, red = duel(server, watchers=True)
    move = next(each for each in blue.actions() if each["do"] == "move")

    def shown(watcher):
        with watcher.socket() as live:
            live.send(type="ask", question={"ask": "reach", "unit": move["unit"]})
            live.send(type="drawing")
            answer, drawing = live.next("answer", "error"), live.next("drawing")
        assert watcher.post("ask", question={"ask": "reach", "unit": move["unit"]}).json() == answer["answer"]
        return answer, drawing

    watcher, operator = watcher_of(blue), watcher_of(blue, token=OPERATOR)
    first = shown(operator)
    blue.act(move)
    play_round(blue, red, blue, red)
    assert shown(watcher) == first != shown(operator)
    began = watcher.view()["clock"]["since"]
    with watcher.socket() as live:
        assert live.next("welcome")["ms"] == int(watcher.get("log").headers["Tactics-Ms"]) == began


def test_a_long_poll_on_another_server_gets_only_what_is_due(servers, new_db):
    db = new_db()
    first, second = (servers(db, warm=True).start() for _ in range(2))
    blue, red = duel(first, watchers=True)
    watcher = watcher_of(blue, second)
    last = watcher.log()[-1]["n"]
    play_round(blue, red, blue)
    assert watcher.log(after=last, wait=1) == []
    with watcher.socket(after=last) as live:
        live.next("welcome")
        play_round(red)
        live.next("saw")
    assert watcher.log(after=last, wait=30) == watcher_of(blue).log(after=last)
    assert watcher.view()["position"]["battle"]["turn"] == 1


@pytest.mark.parametrize("game", ["sigil", "climb"])
def test_a_game_that_shows_watchers_no_secret_is_live(server, game):
    seats = server.seated(game, watchers=True)
    first = next(iter(seats.values()))
    watcher = watcher_of(first)
    before = watcher.log()
    seats[first.view()["to_act"][0]].act()
    assert len(watcher.log()) == len(before) + 1
    assert "watcher_delay" not in server.get(first.route).json()


@pytest.mark.parametrize(
    ("more", "players", "seen"),
    [
        ("", 3, [None, None, 1, 2, 3, 4]),
        ("", 1, [None, None, 1, 2, 3, 4]),
        ("has_secrets = False", 2, [1, 2, 3, 4, 5, 6]),
        ("def watcher_delay(self): return 1", 2, [None, 1, 2, 3, 4, 5]),
        ("def current_round(self, state): return (state.round + 1) // 2 % 2", 2, [None] * 4 + [1, 1]),
    ],
)
def test_an_outside_game_is_late_unless_it_says_otherwise(plugins, servers, tmp_path, more, players, seen):
    plugins.source("open", VOTES.format(more=more), "Open")
    server = servers(tmp_path / "db").start()
    seats = server.seated("open", options={"players": players, "rounds": 9}, watchers=True)
    watcher = watcher_of(seats["a"])
    for expected in seen:
        for seat in seats.values():
            assert watcher.view()["position"].get("round") == expected
            seat.act({"do": "vote", "number": 1})
