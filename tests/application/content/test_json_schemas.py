"""The schemas are true of all that the games say, and false of nonsense."""

import ast
import subprocess
import sys
from contextlib import suppress
from random import Random

import jsonpatch
import pytest
from jsonschema import Draft202012Validator

import tactics
from tactics.application.content.json_schemas import SCHEMAS, schema, schemas
from tactics.application.content.registry import GAMES, BrokenGame
from tactics.application.logs.reading import read_log
from tactics.application.protocol import facts as core
from tactics.domain.actions import by_tag, question_models
from tests import ROOT
from tests.helpers import play
from tests.schemas import Document, check, shipped, validator
from tests.soak.openings import OPENINGS

SHIPPED = ("sigil", "versus", "climb")


def check_log(game, lines):
    """A full log or a seat log, with its facts, and each view that its patches lead to."""
    view = lines[0].get("view")
    check(game, "seat-log" if view else "log", *lines)
    for line in lines:
        check(game, "fact", *line.get("facts", []))
        if view and line.get("patch"):
            check(game, "view", view := jsonpatch.apply_patch(view, line["patch"]))


@pytest.mark.parametrize("path", sorted((ROOT / "logs").glob("*.jsonl*")), ids=lambda path: path.name)
def test_the_golden_logs_fit(path):
    with path.open("rb") as file:
        lines = list(read_log(file))
    check_log(lines[0]["game"], lines)


def questions(game, action, chance):
    """Every question, about what this action is about."""
    about = (
        {"unit": 1, "target": chance.randint(1, 10), "to": [0, 0], "items": [0, 1]} if game != "sigil" else {}
    )
    about |= {} if game == "sigil" else action
    for ask, model in question_models(GAMES[game]).items():
        yield {key: about[key] for key in model.model_fields if key in about} | {"ask": ask}
    if "skill" in action:
        yield {"ask": "aim", "unit": action["unit"], "skill": action["skill"]}


@pytest.mark.slow
@pytest.mark.parametrize("game", SHIPPED)
def test_random_matches_and_every_answer_fit(game):
    chance, answered = Random(3), set()
    answers = schema(game, "answer")["$defs"]
    document = Document({"paths": {}, "components": {"schemas": {}}})
    plain = tactics.new(game, seed=1)
    for match in [plain, *(OPENINGS[game](chance, seed) for seed in range(4))]:
        for step in range(60 if game == "sigil" else 20):
            if match.over:
                break
            seat = match.to_act[0]
            *actions, _ = match.actions(seat)
            check(game, "action", *actions)
            kind = chance.choice(sorted({each["do"] for each in actions}))
            action = chance.choice([each for each in actions if each["do"] == kind])
            for question in questions(game, action, chance) if step % 4 == 0 else ():
                check(game, "question", question)
                with suppress(tactics.Refusal):
                    answer, ask = match.ask(seat, question), question["ask"]
                    own = answers["Answers"]["properties"][ask] | {"$defs": answers}
                    assert document.allows(own, answer), (question, answer)
                    check(game, "answer", answer)
                    answered.add(ask)
            match.act(seat, action)
        for seat in (None, *match.seats):
            check_log(game, match.log(seat))
    assert answered == question_models(GAMES[game]).keys()


COMPUTED_KINDS = {
    ("health.py", "fact"): ["faded", "fled"],
    ("skill_use.py", "fact"): ["used_skill", "used_ability"],
    ("turns.py", "'keg_blew' if owner else 'keg_fizzled'"): ["keg_blew", "keg_fizzled"],
    ("progression.py", "f'battle_{run.phase}'"): ["battle_won", "battle_lost"],
    ("match.py", "event.type"): ["credited", "awarded", "voided", "reinvited", "looked", "restored"],
}


def emitted(*patterns):
    """Each kind of fact that this source emits, with its keys. A key of None stands for `**more`."""
    for path in (path for pattern in patterns for path in ROOT.glob(pattern)):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            match call:
                case ast.Call(ast.Attribute(attr="emit" | "_announce"), [ast.Constant(kind)]):
                    yield kind, {each.arg for each in call.keywords}
                case ast.Call(ast.Attribute(attr="emit" | "_announce"), [computed]):
                    for kind in COMPUTED_KINDS[path.name, ast.unparse(computed)]:
                        yield kind, {each.arg for each in call.keywords}


@pytest.mark.parametrize("game", [*SHIPPED, None])
def test_the_models_are_of_just_the_facts_that_the_rules_can_emit(game):
    """Even of those too rare for a test's matches to meet."""
    folders = ["sigil"] if game == "sigil" else [game, "battle"]
    sources = [f"{layer}/{each}/**/*.py" for layer in ("domain", "games") for each in folders]
    found = list(emitted(*sources if game else ["domain/match.py"]))
    models = by_tag("fact", GAMES[game].fact_models() if game else core.FACTS)
    assert {kind for kind, _ in found} == models.keys()
    for kind, keys in found:
        fields = models[kind].model_fields.keys() - {"fact"}
        assert keys - {None} <= fields if None in keys else keys == fields, kind


def spoilt(value):
    """Copies of an object with one key too many, or with one value of a wrong type."""
    yield value | {"nonsense": 1}
    for key, old in value.items():
        yield value | {key: {"nonsense": [1.5]} if isinstance(old, list) else [{"nonsense": 1}]}


@pytest.mark.parametrize("name", ["sigil-every-option", "versus", "climb"])
def test_no_spoilt_fact_or_action_fits(name):
    with (ROOT / "logs" / f"{name}.jsonl.gz").open("rb") as file:
        first, *events, _ = read_log(file)
    facts = {fact["fact"]: fact for event in events for fact in event["facts"]}
    actions = {event["action"]["do"]: event["action"] for event in events if "action" in event}
    for of, real in ("fact", facts), ("action", actions):
        allowed = shipped(first["game"], of).is_valid
        assert [each for value in real.values() for each in spoilt(value) if allowed(each)] == []


@pytest.mark.parametrize(
    ("game", "of", "nonsense"),
    [
        ("sigil", "action", {"do": "fly"}),
        ("sigil", "action", {"do": "move"}),
        ("sigil", "fact", {"fact": "exploded"}),
        ("sigil", "fact", {"fact": "died"}),
        ("sigil", "fact", {"fact": "drew", "side": "a", "card": None}),
        ("sigil", "answer", {"choices": [{"action": {"do": "fly"}, "facts": []}], "barred": {}}),
        ("sigil", "options", {"suite": "huge"}),
        ("sigil", "message", {"type": "act", "request": "1", "action": {"do": "fly"}}),
        ("sigil", "client-message", {"type": "heartbeat", "ms": 0}),
        ("sigil", "server-message", {"type": "actions"}),
        ("versus", "answer", {}),
        ("versus", "answer", {"tiles": [[1, 2, 3]]}),
        ("versus", "question", {"ask": "floors"}),
        ("versus", "fact", {"fact": "earned", "gold": 1}),
        ("climb", "fact", {"fact": "spared", "unit": 1, "by": None}),  # it has no fog
        ("climb", "options", {"clock": 0}),
    ],
)
def test_nonsense_does_not_fit(game, of, nonsense):
    assert not shipped(game, of).is_valid(nonsense)


@pytest.mark.parametrize(
    ("game", "full", "witnessed"),
    [
        ("sigil", {"fact": "drew", "side": "a", "card": "Fireball"}, {"fact": "drew", "side": "a"}),
        ("versus", {"fact": "spared", "unit": 1, "by": 2}, {"fact": "spared", "unit": 1, "by": None}),
        ("climb", {"fact": "joined", "seat": "a"}, {"fact": "joined", "seat": "a", "nonce": "0f"}),
    ],
)
def test_a_full_log_has_whole_facts_and_a_seat_log_witnessed_ones(game, full, witnessed):
    line = {"n": 1, "hash": "0" * 64}
    event = line | {"type": "timed_out", "seat": "a", "ms": 0, "check": ""}
    check(game, "fact", full, witnessed)
    check(game, "log", event | {"facts": [full]})
    check(game, "seat-log", line | {"type": "saw", "facts": [witnessed], "patch": []})
    assert not shipped(game, "log").is_valid(event | {"facts": [witnessed]})


@pytest.mark.slow
def test_playing_and_starting_a_server_load_no_model_of_a_fact_or_an_answer():
    program = """
import sys, tactics, tactics.server.app
for game in "sigil", "versus", "climb":
    match = tactics.new(game, seed=1)
    match.act(match.to_act[0], match.actions(match.to_act[0])[0])
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    heavy = (
        "fact_models",
        "answer_models",
        "protocol.facts",
        "protocol.logs",
        "json_schemas",
        "server.openapi",
    )
    assert [module for module in loaded if module.endswith(heavy)] == []


DESCRIBED = """
from typing import Literal

from nim import Nim
from tactics.game import Model

class View(Model):
    stones: int

class Fact(Model):
    fact: Literal["took"] = "took"
    seat: str
    stones: int

class Left(Model):
    ask: Literal["left"] = "left"

class Hint(Model):
    ask: Literal["hint"]

class Described(Nim):
    position_model = View
    question_models = (Left, Hint)
    fact_models = classmethod(lambda cls: [Fact])
    answer_models = classmethod(lambda cls: {"left": View})
"""

INDESCRIBABLE = """
from collections.abc import Callable

from nim import Nim
from tactics.game import Model

class Position(Model):
    stones: Callable[[], int]

class Indescribable(Nim):
    position_model = Position
"""


def test_a_game_that_declares_no_models_has_open_schemas_and_exact_actions(plugins):
    plugins.example("liars-dice")
    match = play(tactics.new("liars_dice", seed=1, options={"players": 3}), 4)
    match.act("c", {"do": "concede"})
    play(match, 1).act(match.to_act[0], {"do": "concede"})
    allowed = {of: validator("liars_dice", of).is_valid for of in SCHEMAS}
    assert all(map(allowed["log"], match.log()))
    assert all(map(allowed["seat-log"], match.log("a")))
    assert allowed["view"](match.view("a"))
    assert allowed["fact"]({"fact": "anything", "at": "all"})
    assert not allowed["fact"]({"at": "all"})
    assert not allowed["action"]({"do": "fly"})
    assert not allowed["action"]({"count": 1, "face": 2})
    assert not allowed["options"]({"players": 7})
    assert not allowed["question"]({"ask": "anything"})
    for each in schemas("liars_dice", None).values():
        Draft202012Validator.check_schema(each)


def test_a_game_s_models_may_have_the_names_of_the_core_s(plugins):
    plugins.example("nim")
    plugins.source("described", DESCRIBED, "Described")
    match = play(tactics.new("described", seed=1), 2)
    allowed = {of: validator("described", of).is_valid for of in SCHEMAS}
    assert all(map(allowed["seat-log"], match.log("a")))  # its first position is empty
    assert allowed["view"](match.view("a"))
    assert not allowed["view"](match.view("a") | {"position": {"stones": "many"}})
    assert allowed["fact"]({"fact": "forfeited", "seat": "a", "reason": "time"})
    assert not allowed["fact"]({"fact": "took", "seat": "a"})
    assert not allowed["question"]({})
    assert allowed["answer"]({"any": "hint"})


def test_a_game_whose_models_give_no_schema_is_named_and_stops_no_other(plugins):
    plugins.example("nim")
    plugins.source("odd", INDESCRIBABLE, "Indescribable")
    with pytest.raises(BrokenGame, match="The game odd, of the package odd-game"):
        schemas("odd", "view")
    everything = schemas(None, None)
    assert list(everything["odd"]) == ["error"]
    assert list(everything["nim"]) == list(SCHEMAS)
