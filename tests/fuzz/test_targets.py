"""A short, seeded run of every fuzz target. `make fuzz` is the long one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

import tactics
from tactics.application.installation.keys import Key
from tactics.application.protocol.requests import Hello
from tactics.domain.battle.mechanics import skill_use
from tests.application.logs.handling import edited, jsonl
from tests.application.logs.outsider import rechained
from tests.fuzz import samples
from tests.fuzz.hostile import STRIKE, claiming, fight, put, strike
from tests.fuzz.mutation import Choices
from tests.fuzz.targets import MESSAGES, TARGETS, clear_errors, judge, socket_text
from tests.server.answers import climber
from tests.server.stage import Live, Server

pytestmark = pytest.mark.slow

choices = st.binary(min_size=160, max_size=160).map(Choices)
RUNS = {"message": 100, "save": 15, "data": 15, "log": 15, "seat_log": 15}
CRASHES = ("failed", "incident", "damaged")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", TARGETS)
def test_the_only_outcomes_are_a_verdict_or_a_clear_error(name):
    @settings(max_examples=RUNS.get(name, 6))
    @given(choices)
    def run(choices):
        TARGETS[name](choices)

    run()


def test_a_crash_cannot_hide_behind_an_incident_or_a_divergence(monkeypatch, tmp_path):
    scenario = fight(edits=strike())
    (tmp_path / "log").write_bytes(jsonl(claiming(scenario, STRIKE)))
    monkeypatch.setattr(skill_use, "run", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError), clear_errors():
        tactics.new("climb", scenario=scenario).act("player", STRIKE)
    with pytest.raises(ZeroDivisionError):
        judge(tmp_path / "log")


def test_a_server_answers_every_message_and_never_fails(home):
    server = Server(home, str(home / "matches.db"), warm=True).start()

    @settings(max_examples=10)
    @given(choices)
    def greet(choices):
        with connect(f"ws://127.0.0.1:{server.port}{seat.route}/live", proxy=None, max_size=None) as raw:
            raw.send(socket_text(choices, MESSAGES[Hello] | {"token": seat.token}))
            assert Live(raw).next("welcome", "error").get("code") not in CRASHES

    @settings(max_examples=50)
    @given(choices)
    def talk(choices):
        ask = {"type": "ask", "request": "r", "question": choices.pick(samples.QUESTIONS)}
        act = {"type": "act", "request": choices.take(4).hex(), "action": choices.pick(legal)}
        live.raw.send(socket_text(choices, choices.pick([act, ask, *MESSAGES.values()])))
        assert live.next("accepted", "answer", "error").get("code") not in CRASHES

    try:
        seat = climber(server)
        legal = seat.actions()[:-1]
        greet()
        with seat.socket() as live:
            talk()
    finally:
        server.close()


# What the long run has found, and its kin


@pytest.mark.parametrize(
    ("place", "value", "words"),
    [
        (("map", 0), "ggg", "rows of one length"),
        (("choices",), [{"unit": 2, "kind": "ascension"}], "each a hero"),
        (("choices",), [{"unit": 1, "kind": "skill"}], "suit each one's kind"),
        (("units", "1", "undo"), {"tile": [9, 9], "walked": 0}, r"undo: \(9,9\) is off the map"),
        (("units", "1", "skills"), ["Strike"] * 41, "at most 40 entries"),
    ],
)
def test_a_position_that_the_rules_cannot_go_on_from(place, value, words):
    position = tactics.new("climb", scenario=fight()).log()[0]["setup"]["position"]
    text = jsonl([edited(position, ("battle", *place), value)]).decode()
    with pytest.raises(tactics.BadInput, match=words):
        tactics.new("climb", scenario={"game": "climb", "world": "0" * 64, "position": text})


def test_a_signed_receipt_whose_fact_is_no_object(cli, tmp_path):
    lines = rechained(edited(samples.golden("versus-hosted.as-red.jsonl.gz"), (1, "facts"), ["joined"]))
    (tmp_path / "red").write_bytes(jsonl([*lines[:-1], Key.local().sign(lines[-1], seat_log=True)]))
    assert (
        cli("audit", samples.ROOT / "logs" / "versus-hosted.jsonl.gz", "red", "--json").json["verdict"]
        == "failed"
    )


def test_a_fallen_unit_cannot_share_an_id():
    scenario = fight()
    scenario["units"]["late"] = {"hero": "Mage", "fallen": True, "id": 1}
    with pytest.raises(tactics.BadInput, match="unit 1: another unit has that id"):
        tactics.new("climb", scenario=scenario)


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ([{"op": "remove", "path": "/rules/grounds/g/cost"}], "grounds.g.cost is missing"),
        ([put("/gear/legendaries", [])], "at least one charm"),
        ([{"op": "remove", "path": "/gear/legendaries/11"}], "at least one weapon for the Warrior"),
        ([put("/rules/levels/bar", 41)], "bar: expected at most 40"),
        (strike(effects=[{"do": "give", "status": "burn", "turns": 0}]), "turns: expected 1 to 999"),
        (strike(effects=[{"do": "push", "tiles": -1}]), "tiles: expected 0 to 999"),
    ],
)
def test_data_that_the_rules_cannot_play_by(edits, words):
    with pytest.raises(tactics.BadInput, match=words):
        tactics.new("climb", scenario=fight(edits=edits))
