"""The real documents that the fuzz targets start from."""

from functools import cache

import tactics
from tactics.application.content.scenarios import bundled_scenarios
from tactics.application.content.tables import released
from tactics.application.installation.files import read_toml
from tactics.application.logs.reading import read_log
from tactics.projections.saves import make_save
from tests import ROOT
from tests.application.logs.handling import play_duel
from tests.fuzz.mutation import Lexicon

GAMES = ("sigil", "versus", "climb")

SIGIL_FIGHT = {
    "game": "sigil",
    "map": ". b2 b1 . . \n . ^ . . . \n . . a1 a2 . \n . . . . .",
    "units": {
        "a1": {"hero": "Berserker", "hp": 3, "facing": "north", "move": 2, "primed": True},
        "a2": {"hero": "Knight", "range": 2, "acted": False},
        "b1": {"hero": "Paladin", "max_hp": 4, "atk": 9},
        "b2": {"hero": "Knight", "init": 1},
    },
    "hands": {side: sorted(released("sigil").raw["cards"])[start::12] for start, side in enumerate("ab")},
    "round": 2,
    "go": "a",
    "options": {"suite": "full"},
}

QUESTIONS = [
    *({"ask": name} for name in ("cards", "forecast", "guide", "picker", "floors", "growth")),
    *({"ask": name, "unit": 1} for name in ("reach", "danger", "red", "skills", "gear", "ground")),
    {"ask": "forecast", "unit": "a1"},
    {"ask": "route", "unit": 2, "to": [3, 3]},
    {"ask": "tap", "unit": 1, "target": 9},
    {"ask": "aim", "unit": 3, "skill": "Strike", "picks": [], "set": 1, "at": [2, 2]},
    {"ask": "forecast", "unit": 1, "skill": "Strike", "picks": [9], "at": [2, 2]},
]


@cache
def golden(name):
    return list(read_log(ROOT / "logs" / name))


@cache
def scenarios():
    files = [*sorted((ROOT / "tests" / "scenarios").glob("*.toml")), *bundled_scenarios().values()]
    return [SIGIL_FIGHT, *map(read_toml, files)]


@cache
def full_logs():
    """Short ones, and the beginnings of long ones."""
    staged = [tactics.new(each["game"], seed=1, scenario=each).log() for each in scenarios()[:6]]
    names = ("sigil-mission.jsonl", "versus-hosted.jsonl.gz", "climb-from-a-save.jsonl.gz", "climb.jsonl.gz")
    return [play_duel().log(), *staged, *(golden(name)[:16] for name in names)]


@cache
def seat_logs():
    climb = tactics.new("climb", seed=1, scenario="floor-1")
    climb.act("player", {"do": "end_turn"})
    return [play_duel().log("a"), climb.log("player"), golden("versus-hosted.as-red.jsonl.gz")[:12]]


@cache
def saves():
    """A run before a battle and in one, a run with a history, and two practice fights."""
    fresh, begun = (tactics.new("climb", seed=3) for _ in range(2))
    begun.act("player", {"do": "start"})
    fights = [tactics.new("climb", seed=1, scenario=name) for name in ("floor-15", "fields")]
    made = [make_save(match.read(lambda live: live.match), None) for match in (fresh, begun, *fights)]
    return [*made, made[0] | {"position": golden("climb-from-a-save.jsonl.gz")[0]["setup"]["position"]}]


@cache
def lexicon():
    tables = [released(game).raw for game in ("sigil", "climb")]
    skills = [skill["name"] for each in tables[1]["classes"].values() for skill in each["skills"]]
    statuses = [{name: {"count": 2}} for name in tables[1]["statuses"]["traits"]]
    words = [{"skills": skills, "known": skills}, *({"statuses": each} for each in statuses)]
    words += [{"role": role} for role in ("pet", "skeleton", "spirit", "clone")]
    words += [{"phase": phase} for phase in ("shop", "won", "lost")]
    words += [{"choices": [{"unit": 1, "kind": kind}]} for kind in ("skill", "ascension", "spirit")]
    played = [golden(name) for name in ("sigil-every-option.jsonl.gz", "versus.jsonl.gz", "climb.jsonl.gz")]
    actions = [line.get("action") for log in played for line in log]
    return Lexicon(tables, words, actions, QUESTIONS, scenarios(), saves(), full_logs(), seat_logs())
