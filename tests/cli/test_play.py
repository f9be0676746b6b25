"""`new`, `view`, `actions`, `act`, `matches` and `simulate`."""

import json
import sys

import pytest

import tactics
from tests.helpers import play

KNIGHT = '{"do": "pick", "hero": "Knight"}'


def lines_of(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.mark.slow
def test_a_script_plays_a_match_to_a_log_that_verifies(cli):
    team = "team=Knight,Berserker,Assassin,Ranger,Mage"
    match = cli("new", "sigil", "--set", "mission=1", "--set", team, "--set", "round_limit=1", "--json").json[
        "match"
    ]
    while to_act := cli("view", match, "--json").json["to_act"]:
        action = cli("actions", match, "--as", to_act[0], "--json").json[0]
        assert cli("act", match, "--as", to_act[0], json.dumps(action)).status == 0
    assert cli("export", match, "--out", "played.jsonl").status == 0
    report = cli("replay", "played.jsonl", "--json").json
    assert (report["verdict"], report["trusted"]) == ("verified", True)
    assert report["result"] == cli("matches", "--json").json[0]["result"]


def test_new_says_what_to_type_next(cli):
    opened, advice = cli("new", "sigil").out.splitlines()
    assert cli("matches", "--json").json[0]["match"] in opened
    assert "To act: a." in cli(*advice.removeprefix("Next: tactics ").split()).out


def test_new_takes_options_as_typed(cli):
    settings = [
        "--set",
        "suite=full",
        "--set",
        "roster=9",
        "--set",
        "high_ground=0,0 1,2",
        "--set",
        "clock=90",
    ]
    match = cli("new", "Sigil", *settings, "--json").json["match"]
    options = cli("view", match, "--json").json["options"]
    assert (options["suite"], options["roster"], options["high_ground"]) == ("full", 9, [[0, 0], [1, 2]])
    assert "Clocks: a 1:30, b 1:30." in cli("view", match).out


def test_new_begins_from_a_scenario(cli, tmp_path):
    (tmp_path / "duel.toml").write_text('''
        game = "sigil"
        map = """
        .  . . . .
        b1 . . . .
        .  . . . .
        a1 . . . .
        """
        units = { a1 = { hero = "Knight" }, b1 = { hero = "Mage", hp = 1 } }
    ''')
    match = cli("new", "sigil", "--scenario", "duel.toml", "--json").json["match"]
    cli("act", match, "--as", "a", "activate", "unit=a1")
    assert "Player A's Knight moves to (2,0)." in cli("act", match, "--as", "a", "move", "to=[2,0]").out
    run = cli("act", match, "--as", "a", "attack", "target=b1")
    assert "Player B's Mage falls." in run.out
    assert "Player A wins" in run.out


def test_a_view_shows_only_the_seat_s_own_hand(cli, match):
    with tactics.Referee() as referee:
        stored = play(referee.match(match), 10)
        views = {seat: stored.view(seat) for seat in ("a", "b", "watcher")}
    hands = {seat: {*views[seat]["position"][seat]["hand"]} for seat in "ab"}
    for seat, view in views.items():
        assert cli("view", match[:6], "--as", seat, "--json").json == view
        text = cli("view", match[:6], "--as", seat).out
        assert "Round 1 of 30" in text
        assert {card for card in hands["a"] | hands["b"] if card in text} == hands.get(seat, set())


def test_actions_are_listed_one_a_line_as_act_takes_them(cli, match):
    text = cli("actions", match, "--as", "a").out
    assert lines_of(text) == cli("actions", match, "--as", "a", "--json").json
    assert cli("act", match, "--as", "a", text.splitlines()[0]).status == 0


def test_an_idle_seat_has_no_actions_and_is_told_why(cli, match):
    assert cli("actions", match, "--as", "b", "--json").json == []
    assert cli("actions", match, "--as", "b") == (0, "Seat b has nothing to do now.\nTo act: a.\n", "")


@pytest.mark.parametrize("words", [[KNIGHT], KNIGHT.split(), ["pick", "hero=Knight"]])
def test_act_tells_what_happened_and_who_is_next(cli, match, words):
    assert cli("act", match, "--as", "a", *words) == (0, "Player A picks the Knight.\nTo act: b.\n", "")


def test_act_with_a_request_id_is_safe_to_repeat(cli, match):
    first, again = (cli("act", match, "--as", "a", KNIGHT, "--request", "r1", "--json") for _ in range(2))
    assert first == again
    assert first.json == {"request": "r1", "facts": [{"fact": "picked", "side": "a", "hero": "Knight"}]}
    assert cli("matches", "--json").json[0]["events"] == 4


def test_a_refusal_exits_with_1_and_gives_its_code(cli, match):
    assert cli("act", match, "--as", "b", KNIGHT) == (
        1,
        "",
        "Refused (not_your_go): It is Player A's go.\n",
    )
    run = cli("act", match, "--as", "b", KNIGHT, "--json")
    assert (run.status, run.json) == (1, {"code": "not_your_go", "message": "It is Player A's go."})


@pytest.mark.parametrize(
    ("words", "status", "mend"),
    [
        (["end-turn"], 1, "Did you mean end_turn?"),
        (["pick"], 1, "hero is missing"),
        (["[]"], 1, "An action is a JSON object"),
        (["pick", "Knight"], 2, "pick hero=Knight"),
        (["{do: pick}"], 2, "Quote it"),
        ([""], 2, "Quote it"),
        (["[" * 5000], 2, "not valid JSON"),
    ],
)
def test_a_mistyped_action_gets_its_mend(cli, match, words, status, mend):
    run = cli("act", match, "--as", "a", *words)
    assert (run.status, run.out) == (status, "")
    assert mend in run.err


def test_act_takes_the_time(cli):
    match = cli("new", "sigil", "--set", "clock=5", "--json").json["match"]
    with tactics.Referee() as referee:
        play(referee.match(match), 10)
    run = cli("act", match, "--as", "a", "concede", "--ms", 5000, "--json")
    assert (run.status, run.json["code"]) == (1, "out_of_time")
    assert "runs out of time" in cli("view", match).out


def test_a_bot_s_reply_is_told_with_the_action(cli):
    match = cli("new", "sigil", "--bot", "b=greedy", "--json").json["match"]
    run = cli("act", match, "--as", "a", KNIGHT)
    assert run.out.count("Greedy picks") == 2
    assert run.out.endswith("To act: a.\n")


def test_matches_lists_each_with_its_players_and_standing(cli):
    assert "No matches yet" in cli("matches").out
    ids = [cli("new", "sigil", "--name", f"a={name}", "--json").json["match"] for name in ("Ada", "Bo")]
    cli("act", ids[0], "--as", "a", "concede")
    assert [each["match"] for each in cli("matches", "--json").json] == ids
    *_, first, second = (row.split() for row in cli("matches").out.splitlines())
    assert ids[0].startswith(first[0])
    assert (first[3:], second[3:]) == (["Ada", "v", "b", "4", "b", "won"], ["Bo", "v", "b", "3", "running"])


def test_db_beats_tactics_db_which_beats_the_default(cli, match, monkeypatch):
    monkeypatch.setenv("TACTICS_DB", "env.db")
    assert cli("view", match).status == 2
    chosen = cli("new", "sigil", "--db", "flag.db", "--json").json["match"]
    assert cli("matches", "--json").json == []
    assert cli("view", chosen, "--db", "flag.db").status == 0


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[bold]Ada", "[bold]Ada"),
        ("[/]", "[/]"),
        (":smile:", ":smile:"),
        ("\x1b[2J\x9b\a", r"\x1b[2J\x9b\x07"),
    ],
    ids=ascii,
)
@pytest.mark.slow
def test_a_name_is_never_markup_or_an_order_to_the_terminal(cli, monkeypatch, terminal, name, shown):
    for stream in sys.stdout, sys.stderr:
        monkeypatch.setattr(stream, "isatty", lambda: terminal)
    monkeypatch.setenv("COLUMNS", "120")
    cli("new", "sigil", "--name", f"a={name}")
    listings = [cli("matches"), cli("campaign", "new", name), cli("campaign", "list"), cli("replay", name)]
    for run in listings:
        assert shown in run.out
    as_json = cli("matches", "--json")
    assert as_json.json[0]["players"]["a"] == name
    for run in [*listings, as_json, cli("new", name), cli("campaign", "new", name)]:
        assert not any(order in run.out + run.err for order in ("\x1b[2J", "\x9b", "\a"))


class TestSimulate:
    def test_it_reports_the_log_that_it_wrote(self, cli):
        played = cli("simulate", "sigil", "--seed", 7, "--out", "new/folder/m.jsonl", "--json").json
        report = cli("replay", played["log"], "--json").json
        assert report["verdict"] == "verified"
        assert all(played[key] == report[key] for key in ("match", "events", "result"))

    def test_the_seed_that_it_prints_repeats_the_match(self, cli, tmp_path):
        seed = cli("simulate", "sigil", "--out", "first").out.split("seed ")[1].split(",")[0]
        cli("simulate", "sigil", "--seed", seed, "--out", "again")
        assert (tmp_path / "first").read_bytes() == (tmp_path / "again").read_bytes()

    def test_many_matches_go_to_a_folder(self, cli, log, tmp_path):
        played = cli("simulate", "sigil", "--seed", 7, "--matches", 3, "--out", "runs", "--json").json
        assert len({each["match"] for each in played}) == len(list((tmp_path / "runs").iterdir())) == 3
        assert (tmp_path / played[0]["log"]).read_bytes() == log.read_bytes()
        assert "names a folder" in cli("simulate", "sigil", "--matches", 2, "--out", log).err

    def test_it_takes_a_bot_and_options(self, cli):
        run = cli("simulate", "sigil", "--bot", "random", "--set", "round_limit=1", "--out", "-")
        opened, joined, *_, sealed = lines_of(run.out)
        assert (opened["setup"]["options"]["round_limit"], joined["bot"]) == (1, "random")
        assert sealed["result"]

    def test_a_dash_is_standard_output(self, cli, log, tmp_path):
        assert cli("simulate", "sigil", "--seed", 7, "--out", "-").out == log.read_text()
        assert not (tmp_path / "-").exists()

    @pytest.mark.slow
    def test_long_work_has_a_progress_bar_on_a_terminal_only(self, cli, monkeypatch):
        line = ["simulate", "sigil", "--matches", 10, "--set", "round_limit=1", "--out", "runs", "--json"]
        assert cli(*line).err == ""
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        run = cli(*line)
        assert "Playing" in run.err
        assert len(run.json) == 10


@pytest.mark.parametrize(
    ("given", "seated"),
    [
        ("", ["greedy", "greedy"]),
        ("--bot random", ["random", "random"]),
        ("--bot greedy --bot random", ["greedy", "random"]),
        ("--bot random --bot greedy", ["random", "greedy"]),
        ("--bot B=random", ["greedy", "random"]),
        ("--bot a=greedy --bot random", ["greedy", "random"]),
    ],
)
def test_simulate_seats_the_bots_that_are_named(cli, given, seated):
    run = cli("simulate", "sigil", "--set", "round_limit=1", "--out", "-", *given.split())
    joins = [line for line in map(json.loads, run.out.splitlines()) if line["type"] == "joined"]
    assert {line["seat"]: line["bot"] for line in joins} == dict(zip("ab", seated, strict=True))
