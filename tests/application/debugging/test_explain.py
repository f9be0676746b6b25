"""`tactics explain`: rolls, factors and reasons."""

from fractions import Fraction
from itertools import chain
from math import floor

import pytest

import tactics
from tactics.application.content.registry import GAMES
from tactics.application.verification.replay import open_replay
from tactics.projections.explanation import workings
from tests.application.debugging.stage import DUEL, LOGS, bot_log, first_with, golden, saved
from tests.application.logs.handling import edited
from tests.domain.battle.plain_units import striker
from tests.domain.battle.stage import duel
from tests.helpers import as_file, rechained


def worked_through(steps):
    for step in steps:
        if "is" in step:
            value = Fraction(step["is"])
        else:
            value = value * Fraction(step["times"]) if "times" in step else value + Fraction(step["plus"])
    return value


def explained(lines):
    """Each line, with its workings. The log must verify while they are kept."""
    replay = open_replay(as_file(lines))
    for line in replay:
        if line["type"] == "acted":
            yield line, workings(replay.log.match)
        replay.log.match.context.notes = []
    assert replay.report().verdict == "verified"


def test_a_hit_is_worked_out_from_its_sources(cli):
    run = cli("explain", saved(tactics.new("climb", scenario=DUEL).log()), 2)
    for words in (
        "Slash, by Warrior 1 on Goblin 2:",
        "taken: 20 (attack less defense) x 0.5 (defending) x 0.85 (ground) = 8.5",
        "damage: 8.5 (taken) x 1 (damage roll) -> 9 (rounded, at least 1)",
        "hit: 0.00 of 100, below ",
        "damage: 50.00 of 100\n",
        "hit: 99.99 of 100, not below ",
    ):
        assert words in run.out


@pytest.mark.slow
def test_the_factors_and_rolls_give_every_recorded_damage():
    hits = crits = 0
    for line, why in chain(explained(bot_log("versus")), explained(golden("climb.jsonl.gz"))):
        landed = [note["factors"] for note in why["notes"] if "damage" in note.get("factors", ())]
        facts = [fact for fact in line["facts"] if fact["fact"] in ("hit", "warded") and fact["skill"]]
        rolls = [Fraction(roll["output"], 2**32) for roll in why["rolls"] if roll["label"] == "damage"]
        struck = [(fact, roll) for fact, roll in zip(facts, rolls, strict=True) if fact["fact"] == "hit"]
        for factors, (fact, roll) in zip(landed, struck, strict=True):
            attack, defense, matchup = (worked_through(factors[k]) for k in ("attack", "defense", "matchup"))
            first, *rest = factors["taken"]
            assert float(first["is"]) == pytest.approx(float(attack - defense), abs=0.01)
            assert float(matchup) == pytest.approx(float(fact["matchup"]))
            exact = worked_through([first, *rest]) * (Fraction("0.9") + Fraction("0.2") * roll)
            damage = max(1, floor(exact + Fraction(1, 2)))
            if fact["crit"]:
                damage = floor(damage * worked_through(factors["crit_factor"]) + Fraction(1, 2))
            assert damage == fact["damage"] == worked_through(factors["damage"])
            hits, crits = hits + 1, crits + fact["crit"]
    assert hits > 80
    assert crits


@pytest.mark.slow
def test_a_roll_came_just_when_it_was_below_its_odds():
    rolls = [roll for _, why in explained(bot_log("versus")) for roll in why["rolls"] if "came" in roll]
    assert {roll["label"].split()[0] for roll in rolls} >= {"hit", "crit", "ward"}
    for roll in rolls:
        assert roll["came"] == (Fraction(roll["output"] * 100, 2**32) < Fraction(roll["needed_below"]))


def test_a_monster_says_why_it_chose_its_skill_its_tile_and_its_target(cli):
    units = {
        "W": {"hero": "Warrior"},
        "M": {"hero": "Mage", "hp": 1},
        "g": {"monster": "Goblin"},
    }
    turn = [{"seat": "player", "action": {"do": "end_turn"}}]
    fight = {"game": "climb", "map": "W . . \n . . g \n M . .", "units": units, "actions": turn}
    lines = tactics.new("climb", seed=1, scenario=fight).log()
    notes = cli("explain", saved(lines), 2, "--json").json["notes"]
    skill, tile, target = [note["text"] for note in notes if note["note"] == "reason"]
    (_, used), (_, walked) = first_with(lines, "used_skill", unit=3), first_with(lines, "walked", unit=3)
    assert skill.startswith(f"Goblin 3 chooses {used['skill']}: ")
    assert "({},{}) scores".format(*walked["path"][-1]) in tile
    assert target.startswith("Goblin 3 goes for ")


def test_sigils_arcs_high_ground_and_passives_are_named(cli):
    fight = {
        "game": "sigil",
        "map": ". . . . . \n . a2 b1 . . \n . . a1^ . . \n . . . . .",
        "units": {
            "a1": {"hero": "Assassin"},
            "a2": {"hero": "Necromancer"},
            "b1": {"hero": "Knight", "facing": "north"},
        },
        "actions": [
            {"seat": "a", "action": {"do": "activate", "unit": "a1"}},
            {"seat": "a", "action": {"do": "attack", "target": "b1"}, "facts": [{"amount": 9}]},
        ],
    }
    run = cli("explain", saved(tactics.new("sigil", scenario=fight).log()), 4)
    assert "damage: 2 (atk) + 1 (high ground) x 2.5 (rear arc) -> 8 (rounding)" in run.out
    assert "Death Touch of Necromancer a2 changes amount from 8 to 9." in run.out


def test_explaining_changes_no_fact_of_sigil():
    assert any(why["notes"] for _, why in list(explained(bot_log("sigil", "random"))))


def test_a_bad_line_is_explained_by_the_rules_beside_what_it_records(cli):
    lines = rechained(edited(tactics.new("climb", scenario=DUEL).log(), (2, "facts", 1, "damage"), 90))
    found = cli("explain", saved(lines), 2, "--json").json
    assert found["facts"][1]["damage"] == 9
    assert all(part in found["diverged"] for part in ("facts[1].damage", "90", "9"))


def test_a_line_after_a_bad_one_is_not_explained(cli):
    lines = edited(bot_log("sigil"), (3, "ms"), 5)
    run = cli("explain", saved(lines), 20)
    assert (run.status, "tampered. At n=3" in run.err) == (1, True)


def test_each_part_of_a_loss_is_shown_beside_its_forecast(cli):
    blue = striker("Mage", statuses={"beast_mode": 2})
    board = duel("A X", A=blue, X=striker("Mage", side="red", hp=130, bonuses={"thorns": 50}))
    board.attack("A", "X")
    log = saved(board.match.log())
    out = cli("explain", log, 3).out
    for words in (
        "Mage 2 loses 113 to 130 HP, and may fall\n    skill: loses 90 to 110 HP\n",
        "added by beast mode: 100 (damage) x 0.25 (beast mode) -> 25 (rounded, at least 1)",
        "Mage 2 loses 125 HP\n    skill: loses 100 HP\n    beast mode: loses 25 HP\n",
        "Mage 1 loses 150 HP\n    thorns: loses 50 HP\n    counter: loses 100 HP\n",
    ):
        assert words in out
    assert cli("explain", log, 3, "--json").json["forecast"]["loss"] == [113, 130]


def test_a_log_of_older_rules_is_explained_with_what_was_mended_since(cli):
    mends = GAMES["climb"].mends
    old, new = LOGS / "climb.jsonl.gz", saved(tactics.new("climb", scenario=DUEL).log())
    found = cli("explain", old, 13, "--json").json
    assert (found["revision"], found["mended_since"]) == (1, [mend._asdict() for mend in mends])
    said = " ".join(cli("explain", old, 13).out.split())
    assert "played under revision 1" in said
    assert all(mend.sentence in said for mend in mends)
    assert cli("explain", new, 2, "--json").json["mended_since"] == []
    assert "revision" not in cli("explain", new, 2).out
