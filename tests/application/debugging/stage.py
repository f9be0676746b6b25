"""Matches to work on, edited data, and faults to plant in the rules."""

import json
import re
import tomllib
from functools import cache
from pathlib import Path

import tactics
from tactics.application.content.registry import GAMES
from tactics.application.logs.reading import read_log
from tactics.data import FOLDER
from tactics.domain.battle.mechanics import hits
from tactics.domain.sigil import combat
from tests import ROOT
from tests.application.logs.handling import jsonl

LOGS = ROOT / "logs"
HOSTILE = ["</script><img src=x onerror=alert(1)>", "[bold]", "=1+1", "\x1b[31mred\x1b]0;title\x07"]

DUEL = {
    "game": "climb",
    "map": "W g:f . \n . h w",
    "rolls": [0, 2**31, 2**32 - 1],
    "units": {
        "W": {"hero": "Warrior", "atk": 24},
        "g": {"monster": "Goblin", "defense": 4, "defending": True},
    },
    "actions": [{"seat": "player", "action": {"do": "use_skill", "unit": 1, "skill": "Slash", "picks": [2]}}],
}
"""A hit for (24 - 4) x 0.5 x 0.85, and a counter that misses, at n=2."""


@cache
def bot_log(game, bot="greedy", seed=1, **options):
    bots = dict.fromkeys(GAMES[game].seats, bot)
    return tactics.new(game, seed=seed, options=options, bots=bots).log()


@cache
def golden(name):
    return list(read_log(LOGS / name))


def saved(lines, name="match.jsonl"):
    Path(name).write_bytes(jsonl(lines))
    return name


def lines_of(file):
    """With a report's cover, which `read_log` leaves out."""
    return [json.loads(line) for line in Path(file).read_text("utf-8").splitlines()]


def first_with(lines, kind, **details):
    """The first line with such a fact, and that fact."""
    wanted = {"fact": kind, **details}.items()
    return next((line, fact) for line in lines for fact in line.get("facts", []) if wanted <= fact.items())


def scenario_in(file):
    return tomllib.loads(Path(file).read_text("utf-8"))


def play_scenario(file):
    """As tests/application/content/test_scenarios.py plays it."""
    return tactics.new(scenario_in(file)["game"], scenario=file)


def edited_data(folder, file, pattern, replacement):
    """A folder with one edited file."""
    text, count = re.subn(pattern, replacement, (FOLDER / file).read_text("utf-8"), count=1)
    assert count
    (copy := Path(folder, file)).parent.mkdir(parents=True)
    copy.write_text(text, "utf-8")
    return folder


def crash(amount):
    raise ZeroDivisionError("a planted fault")


def one_more(amount):
    return amount + 1


def plant_in_battle(patch, fault, when=lambda hit: True):
    real = hits.damage_at
    patch.setattr(hits, "damage_at", lambda hit, roll: (fault if when(hit) else int)(real(hit, roll)))


def plant_in_sigil(patch, fault, when=lambda attacker: True):
    """In a basic attack as it is played, and not as a bot weighs it."""
    real = combat.deal

    def deal(state, dealer, victim, amount, cause):
        real(state, dealer, victim, fault(amount) if when(dealer) else amount, cause)

    patch.setattr(combat, "deal", deal)
