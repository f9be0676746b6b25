"""What is typed reaches an outside game's rules as it was meant."""

import pytest

from tactics.game import Model
from tests.cli.outside import games


@pytest.mark.parametrize(
    ("words", "sent"),
    [
        ("Move unit=A1", {"do": "Move", "unit": "A1"}),
        ("move UNIT=a1 tosquare=C3 from=D4", {"do": "Move", "unit": "a1", "toSquare": "C3", "origin": "D4"}),
        ("Move unit=1 steps=2", {"unit": "1", "steps": 2}),
        ("say text=007", {"text": "007"}),
        ("say text=1.50", {"text": "1.50"}),
        ("say text=true", {"text": "true"}),
        ("say text=[1]", {"text": "[1]"}),
        ("say text=null", {"text": None}),
        ('say text="null"', {"text": "null"}),
        ("say text=check", {"text": "check"}),
        ("say text=knight", {"text": "knight"}),
        ("declare text=CHECK mood=calm", {"text": "Check", "mood": "Calm"}),
        ("declare text=1", {"text": "1"}),
    ],
)
def test_an_action(cli, install, new, tmp_path, words, sent):
    (tmp_path / "data").mkdir()
    (tmp_path / "data/pieces.toml").write_text("Knight = 3")
    tables = type("Tables", (Model,), {"__annotations__": {"pieces": dict[str, int]}})
    install(data_folder=tmp_path / "data", tables_model=tables)
    [fact] = cli("act", new("odd"), "--as", "white", *words.split(), "--json").json["facts"]
    assert sent.items() <= fact["Sent"].items()


def test_a_question(cli, new):
    assert cli("ask", new("duel"), "--as", "BLACK", "echo", "text=42", "--json").json == {"text": "42"}


@pytest.mark.parametrize("key", ["MoveLimit", "movelimit"])
def test_options_with_capitals(cli, new, key):
    match = new("duel", "--set", f"{key}=6", "--set", "motto=1", "--set", "CLOCK=30")
    assert cli("view", match, "--json").json["options"] == {"MoveLimit": 6, "motto": "1", "clock": 30}


def test_a_key_in_two_letter_cases_is_given_twice(cli, install):
    assert "given twice" in cli("new", "duel", "--set", "MoveLimit=1", "--set", "movelimit=2").err


@pytest.mark.parametrize(
    "line",
    [
        "new odd --bot white=random --name BLACK=Ada",
        "simulate odd --bot white=random --bot greedy --out x",
        "balance odd --matches 2 --jobs 1",
        "operator open odd --bot white=random --name black=Ada",
    ],
)
def test_an_option_without_a_default_is_asked_for(cli, install, line):
    install(options_model=type("Options", (games.DuelOptions,), {"__annotations__": {"Stake": int}}))
    assert cli(*line.split()) == (2, "", "Error: Options: Stake is missing.\n")
    assert cli(*line.split(), "--set", "Stake=5").status == 0
    assert not any(each["fault"] for each in cli("game", "list", "--json").json)


@pytest.mark.parametrize("line", ["view", "actions", "report", "save --out x", "export --out x"])
def test_a_seat_in_any_letter_case(cli, new, line):
    command, *rest = line.split()
    assert cli(command, new("duel"), "--as", "white", *rest).status == 0


def test_a_seat_reads_its_own_log(cli, new):
    cli("export", new("duel"), "--as", "WHITE", "--out", "white.jsonl")
    assert cli("show", "white.jsonl", "--as", "white", "--json").json["as"] == "White"


def test_a_save_keeps_its_options(cli, install, new):
    install(games.SavedDuel)
    cli("save", new("odd", "--set", "MoveLimit=9"), "--out", "odd.save")
    match = cli("load", "odd.save", "--set", "motto=2", "--json").json["match"]
    assert cli("view", match, "--json").json["options"] == {"MoveLimit": 9, "motto": "2", "clock": "off"}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("new duel --scenario opening", "no such file"),
        ("act ? --as white Move A1", "as in `Move unit=A1`"),
        ("save ? --out x", "has no saves to play on from"),
    ],
)
def test_a_hint_is_not_another_game_s(cli, new, line, words):
    assert words in cli(*line.replace("?", new("duel")).split()).err
