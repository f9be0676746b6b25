"""In every command, a game, a seat or a hero may be in any letter case, and a slip gets a suggestion."""

import json
from pathlib import Path

import pytest

import tactics
from tactics.application.content.case_correction import correct_case
from tests import ROOT
from tests.application.logs.handling import play_duel
from tests.domain.versus.opening import BLUE, choice

LOGS = ROOT / "logs"
SIGIL, VERSUS = LOGS / "sigil-skirmish.jsonl", LOGS / "versus-hosted.jsonl.gz"


@pytest.fixture
def named(cli):
    """Runs a command in which ? stands for a name: as shouted, and with its last letter doubled."""

    def run(words, name):
        def typed(text):
            return cli(*(str(word).replace("?", text) for word in words))

        slip = typed(name + name[-1])
        assert slip.status
        assert f"Did you mean {name}?" in slip.err
        return typed(name.swapcase())

    return run


def last_action(cli, match):
    cli("export", match, "--full", "--out", "match.jsonl")
    return json.loads(Path("match.jsonl").read_text().splitlines()[-2])["action"]


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["new", "?"], "sigil"),
        (["new", "versus", "--name", "?=Ada"], "blue"),
        (["new", "versus", "--bot", "?=greedy"], "red"),
        (["simulate", "?", "--set", "round_limit=1", "--out", "out.jsonl"], "sigil"),
        (["balance", "?", "--set", "round_limit=1", "--matches", 1, "--jobs", 1], "sigil"),
        (["schema", "?", "action"], "sigil"),
        (["operator", "open", "?"], "versus"),
        (["operator", "open", "versus", "--name", "?=Ada"], "red"),
        (["show", VERSUS, "--at", 2, "--as", "?"], "blue"),
        (["export", VERSUS, "--as", "?", "--out", "out.jsonl"], "blue"),
        (["export", LOGS / "versus-hosted.as-red.jsonl.gz", "--as", "?", "--out", "out.jsonl"], "red"),
        (["show", LOGS / "versus-hosted.as-red.jsonl.gz", "--at", 1, "--as", "?"], "red"),
    ],
)
def test_a_game_or_a_seat(named, words, name):
    assert named(words, name).status == 0


def test_the_seat_of_an_audit(named):
    assert "blue" in named(["audit", VERSUS, "--at", 5, "--as", "?"], "blue").out


@pytest.mark.parametrize(
    "words",
    [["view"], ["actions"], ["ask", "guide"], ["act", "concede"], ["report"], ["save", "--out", "out.json"]],
)
def test_the_seat_of_a_stored_match(cli, named, words):
    match = cli("new", "versus", "--json").json["match"]
    assert named([words[0], match, "--as", "?", *words[1:]], "blue").status == 0


@pytest.mark.parametrize("words", [["credit", "--seconds", 5], ["reinvite"], ["award"]])
def test_the_seat_of_an_operator_s_decision(cli, named, words):
    match = cli("operator", "open", "versus", "--json").json["match"]
    assert (
        named(["operator", words[0], match, "--seat", "?", "--reason", "So", *words[1:]], "red").status == 0
    )


def test_a_hero_in_a_draft(cli, named):
    opened = cli("new", "sigil", "--json").json
    named(["act", opened["match"], "--as", opened["to_act"][0], "Pick", "hero=?"], "Knight")
    assert last_action(cli, opened["match"]) == {"do": "pick", "hero": "Knight"}


@pytest.mark.parametrize("key", ["hero", "ascension"])
def test_a_versus_team(cli, named, key):
    match, exact = cli("new", "versus", "--json").json["match"], choice(BLUE)
    name = exact["team"][0][key]
    named(["act", match, "--as", "blue", json.dumps(exact).replace(f'"{name}"', '"?"')], name)
    assert last_action(cli, match) == exact


def test_a_climb_team(cli, named):
    match, others = cli("new", "climb", "--json").json["match"], ["Tank", "Mage", "Healer", "Witch"]
    named(
        ["act", match, "--as", "player", "choose_team", f"team={json.dumps(['?', *others])}"], "Dragon Knight"
    )
    assert last_action(cli, match)["team"] == ["Dragon Knight", *others]


def test_a_skill_in_a_question(cli):
    match = cli("new", "climb", "--scenario", "floor-1", "--json").json["match"]
    exact, typed = (
        cli("ask", match, "--as", "player", "aim", "unit=1", f"skill={s}") for s in ("Strike", "strike")
    )
    assert typed == exact
    assert exact.status == 0


def test_a_mission_s_team(cli, named):
    options = json.loads(SIGIL.with_name("sigil-mission.jsonl").read_text().splitlines()[0])["setup"][
        "options"
    ]
    first, *others = options["team"]
    assert (
        named(["new", "sigil", "--set", "mission=1", "--set", f"team=?,{','.join(others)}"], first).status
        == 0
    )


def test_a_unit_and_a_word_of_the_action_s_own():
    """`A1` is no name in the data, and `slot` takes one of its model's literals."""
    sigil, climb = play_duel(finish=False).opened, tactics.new("climb").opened
    assert correct_case({"do": "Attack", "target": "B1"}, sigil) == {"do": "attack", "target": "b1"}
    assert correct_case({"do": "unequip", "slot": "Helm"}, climb) == {"do": "unequip", "slot": "helm"}
