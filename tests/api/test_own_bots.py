"""Bots that users write: given as code, named on a command line, or registered by a package."""

import json
import subprocess
import sys
from contextlib import closing

import pytest

import tactics
from tests.server.stage import Server, eventually

SOURCE = """
import os, random
print("loading")

def noisy(view, actions):
    os.write(1, b"an engine's own output")
    return actions[-1]

def wanders(view, actions):
    return random.choice(actions[:-1])

def first(view, actions):
    print("thinking")
    return actions[0]

class Quitter:
    games = ("sigil",)
    turns = 0

    def __call__(self, view, actions):
        self.turns += 1
        return actions[0 if self.turns < 3 else -1]
"""


def first(view, actions):
    return actions[0]


@pytest.fixture
def module(tmp_path, monkeypatch):
    """In the folder that `cli` works in."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "my_bots.py").write_text(SOURCE)
    yield tmp_path / "my_bots.py"
    sys.modules.pop("my_bots", None)


@pytest.fixture
def installed(plugins):
    (plugins.site / "shop_bots.py").write_text(SOURCE)
    targets = {"first-1": "shop_bots:first", "quitter": "shop_bots:Quitter", "broken": "no_such_module:bot"}
    plugins.register("shop-bots", targets, group="tactics.bots")


def actions_of(log, seat):
    return [line["action"]["do"] for line in log if line["type"] == "acted" and line["seat"] == seat]


def test_a_function_gets_its_seat_s_view_and_actions_and_the_log_names_no_code(tmp_path):
    by_hand, shown = tactics.new("sigil", seed=1), []

    def spy(view, actions):
        shown.append((view["position"].copy(), actions.copy()))
        view["position"].clear()  # they are the bot's own
        return actions.pop(0)

    match = tactics.new("sigil", seed=1, bots={"B": spy})
    for each in match, by_hand:
        each.act("a", each.actions("a")[0])
    assert shown[0] == (by_hand.view("b")["position"], by_hand.actions("b"))
    match.export(tmp_path / "log.jsonl")
    assert tactics.replay(tmp_path / "log.jsonl").players == {"a": "a", "b": "custom"}
    assert "spy" not in (tmp_path / "log.jsonl").read_text()


def test_the_story_calls_a_nameless_bot_by_its_seat(cli):
    bots = {"a": "greedy", "b": lambda _view, actions: actions[0]}
    tactics.new("sigil", seed=1, options={"round_limit": 1}, bots=bots).export("match.jsonl")
    story = cli("show", "match.jsonl", "--at", "6").out
    assert "Greedy picks" in story
    assert "Player B picks" in story


def test_a_class_has_one_instance_for_each_seat_of_each_match():
    made = []

    class Bot:
        def __init__(self):
            made.append(self)
            self.seats = []

        def __call__(self, view, actions):
            self.seats.append(view["as"])
            return actions[0 if len(self.seats) < 4 else -1]

    for _ in range(2):
        assert tactics.new("sigil", bots={"a": Bot, "b": Bot}).result["reason"] == "conceded"
    assert [set(each.seats) for each in made] == [{"a"}, {"b"}] * 2


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda view, actions: view["nothing"], r"seat b, failed: KeyError: 'nothing' \(.*test_own_bots"),
        (lambda view: None, "takes 1 positional argument"),
        (lambda view, actions: None, "returned null"),
        (lambda view, actions: {"do": "fly"}, 'chose {"do": "fly"}, which was refused'),
        (lambda view, actions: {"do": object()}, "not JSON"),
        (lambda view, actions: sys.exit(), "SystemExit"),
    ],
)
def test_a_failing_bot_is_named_and_nothing_is_stored(referee, home, bot, message):
    match = referee.new("sigil", seed=1, bots={"b": bot})
    before = match.log()
    with pytest.raises(tactics.BotFailed, match=message):
        match.act("a", match.actions("a")[0])
    assert match.log() == before
    assert not (home / "incidents").exists()


def test_what_is_no_bot_is_refused():
    with pytest.raises(tactics.BotFailed, match="needs a method __call__"):
        tactics.new("sigil", bots={"b": dict})
    for bots in first, ["greedy"], "greedy":
        with pytest.raises(tactics.BadInput, match="bots: expected a dictionary whose keys are seats"):
            tactics.new("sigil", bots=bots)
    for bot in 7, "os:system", "custom":
        with pytest.raises(tactics.BadInput, match="There is no bot"):
            tactics.new("sigil", bots={"b": bot})


def test_a_stored_match_is_given_its_bot_again(referee, tmp_path):
    match_id = referee.new("sigil", seed=1, bots={"b": first}).id
    with tactics.Referee(tmp_path / "matches.db") as later:
        match = later.match(match_id)
        with pytest.raises(tactics.BotFailed, match="Give it again"):
            match.act("a", match.actions("a")[0])
        with pytest.raises(tactics.BadInput, match="Seat a was given to a person"):
            later.match(match_id, bots={"a": first})
        later.match(match_id[:8], bots={"b": first}).act("a", match.actions("a")[0])
        assert actions_of(match.log(), "b")


@pytest.mark.parametrize("spec", ["my_bots:first", "my_bots.py:first", "./my_bots.py:first"])
def test_simulate_takes_code_from_the_current_folder_and_keeps_its_json_clean(cli, module, spec):
    run = cli(
        "simulate", "sigil", "--bot", f"b={spec}", "--set", "round_limit=1", "--out", "m.jsonl", "--json"
    )
    assert run.json["result"]
    assert "thinking" in run.err
    assert tactics.replay("m.jsonl").verdict == "verified"


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "simulate sigil --out m.jsonl",
        "new sigil",
        "balance sigil --matches 2 --jobs 1",
        "arena sigil --bot random --matches 2 --jobs 2",
    ],
)
def test_nothing_that_a_bot_writes_reaches_a_command_s_json(module, command):
    words = [sys.executable, "-m", "tactics", *command.split(), "--bot", "a=my_bots:noisy", "--json"]
    run = subprocess.run(words, cwd=module.parent, capture_output=True, text=True, check=True)
    assert json.loads(run.stdout)
    assert "an engine's own output" in run.stderr


def test_a_seed_repeats_a_bot_that_uses_the_random_module(cli, module):
    command = (
        "simulate",
        "sigil",
        "--bot",
        "my_bots:wanders",
        "--seed",
        3,
        "--set",
        "round_limit=1",
        "--out",
        "-",
    )
    first, second = cli(*command), cli(*command)
    assert (first.status, first.out) == (0, second.out)


def test_act_remembers_where_a_bot_has_moved_to(cli, module):
    match = cli("new", "sigil", "--seed", 1, "--bot", "b=my_bots.py:first", "--json").json["match"]
    module.rename(module.with_name("moved.py"))
    del sys.modules[next(name for name in reversed(sys.modules) if name.startswith("my_bots_"))]
    for more in ["--bot", "b=moved.py:first"], []:
        action = cli("actions", match, "--as", "a", "--json").json[0]
        assert cli("act", match, "--as", "a", json.dumps(action), *more).status == 0


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("nowhere:bot", "No module named"),
        ("my_bots:nothing", "no attribute"),
        (":", "Empty"),
        ("no.py:bot", "No such file"),
        ("my_bots.first", "as module:name"),
    ],
)
def test_code_that_cannot_be_loaded_opens_no_match(cli, module, spec, cause):
    run = cli("new", "sigil", "--bot", f"b={spec}")
    assert (run.status, cause in run.err) == (2, True)
    assert cli("matches", "--json").json == []


def test_act_finds_the_bot_that_new_was_given_though_the_database_does_not_name_it(
    cli, module, home, monkeypatch
):
    match = cli("new", "sigil", "--seed", 1, "--bot", "b=my_bots:first", "--json").json["match"]
    monkeypatch.chdir(home)
    sys.path.remove(str(module.parent))
    del sys.modules["my_bots"]
    for _ in range(3):
        action = cli("actions", match, "--as", "a", "--json").json[0]
        assert cli("act", match, "--as", "a", json.dumps(action), "--json").json["facts"]
    with tactics.Referee() as referee:
        assert actions_of(referee.match(match).log(), "b")
    assert all(b"my_bots" not in file.read_bytes() for file in home.glob("matches.db*"))


def test_a_registered_bot_plays_by_name_the_games_that_it_lists(installed):
    match = tactics.new("sigil", bots={"a": "First-1", "b": "quitter"})
    assert actions_of(match.log(), "b") == ["pick", "pick", "concede"]
    assert [line["bot"] for line in match.log() if line["type"] == "joined"] == ["first-1", "quitter"]
    with pytest.raises(tactics.BotFailed, match="doesn't play versus"):
        tactics.new("versus", bots={"red": "quitter"})
    with pytest.raises(tactics.BotFailed, match=r"broken can't be loaded.*no_such_module"):
        tactics.new("sigil", bots={"b": "broken"})


@pytest.mark.slow
def test_a_server_runs_registered_bots_with_their_memory_and_no_other_code(installed, tmp_path):
    with closing(Server(tmp_path, str(tmp_path / "m.db"), "--limit=bot_workers=2").start()) as server:
        games = server.get("/api/games").json()["games"]
        assert games["sigil"]["bots"][-2:] == ["first-1", "quitter"]
        assert games["climb"]["bots"] == ["greedy", "random", "first-1"]
        for bot in "shop_bots:first", "custom", "broken":
            refusal = server.post("/api/matches", game="sigil", bots={"b": bot})
            assert refusal.status_code == 400
            assert "no_such_module" not in refusal.text
        match = server.post("/api/matches", game="sigil", bots={"a": "first-1", "b": "quitter"}).json()[
            "match"
        ]
        eventually(lambda: server.get(f"/api/matches/{match}").json()["result"])
        with tactics.Referee(server.db) as referee:
            assert actions_of(referee.match(match).log(), "b") == ["pick", "pick", "concede"]


def test_the_bot_command_plays_online_twice_from_one_folder_and_resumes(cli, module, server, tmp_path):
    for bot in "my_bots:first", "greedy":
        wanted = {"game": "sigil", "options": {"round_limit": 1}, "bots": {"b": "greedy"}}
        opened = server.post("/api/matches", **wanted).json()
        command = "bot", server.url, opened["match"], opened["invites"]["a"], "--json"
        assert cli(*command, "--bot", "nobody").status == 2  # and the invite is still good
        played = cli(*command, "--bot", bot).json
        assert (played["seat"], played["result"]["reason"]) == ("a", "round_limit")
        assert tactics.replay(tmp_path / played["receipt"]).verdict == "intact"
        assert cli(*command, "--bot", bot).json == played
