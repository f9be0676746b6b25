"""Every fact of a battle has a sentence."""

import pytest

from tactics.projections.battle import fog
from tactics.projections.battle.story import NARRATOR
from tests.domain.battle.stage import duel, hero, warrior

BLOW = {"unit": 1, "by": 2, "skill": "Fireball", "how": "skill"}
UNSEEN = {"unit": 1, "by": None, "skill": None, "how": None}
WOUND = {"damage": 7, "crit": False, "hp": 19, "shield": 0}
W, AT = {"unit": 1}, {"side": "red", "tile": [1, 0]}

SENTENCES = [
    ("team_chosen", {"side": "red"}, "Red has chosen a team."),
    ("battle_began", {"biome": "Crypt"}, "The battle begins: Crypt."),
    ("turn_began", {"side": "red", "turn": 2}, "Turn 2: Red to play."),
    ("turn_ended", {"side": "red"}, "Red ends the turn."),
    ("walked", W | {"path": [[0, 0], [1, 0]]}, "Ada's Warrior walks to (1,0)."),
    ("walked", {"unit": 3, "path": [[5, 0], [6, 0]]}, "A unit is last seen walking on (6,0)."),
    ("placed", W | {"to": [1, 0], "how": "push"}, "Ada's Warrior is pushed to (1,0)."),
    ("placed", {"unit": 2, "to": None, "how": None}, "Red's Mage passes out of sight."),
    ("halted", W, "Ada's Warrior runs into an enemy, and halts."),
    ("trapped", W, "Ada's Warrior springs a trap."),
    ("finished", W, "Ada's Warrior waits."),
    ("defended", W, "Ada's Warrior defends."),
    (
        "used_skill",
        W | {"skill": "Roll Out", "picks": [[1, 0], 2]},
        "Ada's Warrior uses Roll Out on (1,0) and Red's Mage.",
    ),
    ("used_skill", W | {"skill": "Shot", "picks": [None]}, "Ada's Warrior uses Shot on something unseen."),
    ("used_ability", W | {"skill": "Double Strike", "picks": []}, "Ada's Warrior uses Double Strike."),
    ("guarded", W | {"instead_of": 2}, "Ada's Warrior steps in for Red's Mage."),
    ("missed", BLOW, "Fireball misses Ada's Warrior."),
    ("hit", UNSEEN | WOUND, "An unseen attack hits Ada's Warrior for 7, leaving 19 HP."),
    (
        "hit",
        BLOW | WOUND | {"crit": True, "shield": 3, "how": "riposte"},
        "The riposte of Red's Mage hits Ada's Warrior critically for 7, leaving 19 HP and a shield of 3.",
    ),
    (
        "warded",
        UNSEEN | {"ward": "glacial_scales"},
        "An unseen attack does nothing to Ada's Warrior, thanks to Glacial Scales.",
    ),
    (
        "hurt",
        W | {"amount": 3, "hp": 9, "cause": "bleed"},
        "Ada's Warrior loses 3 HP to bleeding, leaving 9.",
    ),
    ("healed", W | {"amount": 3, "hp": 9, "cause": None}, "Ada's Warrior regains 3 HP and has 9."),
    ("shielded", W | {"shield": 4}, "Ada's Warrior has a shield of 4."),
    ("spared", W, "Ada's Warrior holds on with 1 HP."),
    ("status", W | {"status": "trap_mark", "count": 3}, "Ada's Warrior is under Trap Mark for 3 turns."),
    ("resisted", W | {"status": "stun"}, "Ada's Warrior shrugs off Stun."),
    ("status_ended", W | {"status": "stun"}, "Ada's Warrior is no longer stunned."),
    (
        "cooldowns_changed",
        W | {"cause": "Mana Burn"},
        "The cooldowns of Ada's Warrior change, thanks to Mana Burn.",
    ),
    ("acts_again", W | {"cause": None}, "Ada's Warrior may move and act again."),
    ("died", W, "Ada's Warrior falls."),
    ("revived", W | {"tile": [1, 0], "hp": 10}, "Ada's Warrior rises on (1,0) with 10 HP."),
    ("summoned", {"unit": 17, "name": "Wolf", "tile": [1, 0]}, "The Wolf appears on (1,0)."),
    ("faded", W, "Ada's Warrior fades."),
    ("fled", W, "Ada's Warrior flees."),
    ("seized", W, "Ada's Warrior seizes the throne."),
    ("field_laid", AT | {"field": "fire"}, "Red lays a fire field on (1,0)."),
    ("field_ended", AT | {"field": "fire"}, "The fire field on (1,0) is gone."),
    ("trap_set", AT, "A trap is hidden on (1,0)."),
    ("keg_set", AT, "A keg is set on (1,0)."),
    ("keg_blew", AT, "The keg on (1,0) blows up."),
    ("keg_fizzled", AT, "The keg on (1,0) is a dud."),
    ("equipped", W | {"item": "Cap"}, "Ada's Warrior puts on Cap."),
    ("unequipped", W | {"item": "Cap"}, "Ada's Warrior takes off Cap."),
    ("dropped", {"side": "red", "item": "Cap"}, "Red throws away Cap."),
    ("switched_set", W | {"set": 2}, "Ada's Warrior takes weapon set 2 in hand."),
    ("brought", W | {"skills": ["Rend"], "ultimate": "Meteor"}, "Ada's Warrior brings Rend and Meteor."),
    ("gained_xp", W | {"amount": 2}, "Ada's Warrior gains 2 XP."),
    ("levelled", W | {"level": 5}, "Ada's Warrior reaches level 5."),
    ("evolved", {"unit": 2, "form": "Archmage"}, "Red's Mage becomes an Archmage."),
    ("learned", W | {"skill": "Sunder"}, "Ada's Warrior learns Sunder."),
    ("bonded", W | {"kind": "Eyeball"}, "Ada's Warrior bonds with the spirit of an Eyeball."),
    ("ascended", W | {"ascension": "Paladin"}, "Ada's Warrior ascends as a Paladin."),
]


@pytest.fixture(scope="module")
def view():
    enemies = {"M": hero("Mage", side="red"), "T": hero("Tank", side="red")}
    return duel("W . M . . . . . T", W=warrior(), **enemies).match.view("blue")


@pytest.mark.parametrize(("kind", "details", "sentence"), SENTENCES)
def test_a_fact_s_sentence(view, kind, details, sentence):
    assert NARRATOR.sentences([{"fact": kind} | details], view, {"blue": "Ada"}) == [sentence]


def test_whatever_can_be_witnessed_is_told():
    shown = {*fog._OPEN_TO_ALL, *fog._FOR_ITS_SIDE, *fog._WHERE_SEEN, *fog._OF_A_SEEN_UNIT}
    assert shown <= {kind for kind, _, _ in SENTENCES}


def test_a_paragraph_leaves_out_the_end_of_a_busy_unit_s_turn_and_lists_its_units(view):
    facts = [{"fact": "used_skill", "skill": "Rend", "picks": [2, [1, 0]]} | W, {"fact": "finished"} | W]
    assert NARRATOR.sentences(facts, view, {"blue": "eve"}) == [
        "eve's Warrior uses Rend on Red's Mage and (1,0)."
    ]
    assert NARRATOR.units(facts) == [1, 2]


def test_a_unit_that_has_left_the_view_keeps_its_name_and_twins_keep_their_numbers():
    before = duel("W . M N", W=warrior(), M=hero("Mage", side="red"), N=hero("Mage", side="red")).match.view(
        "blue"
    )
    after = before | {"position": before["position"] | {"battle": None}}
    assert NARRATOR.sentences([{"fact": "died", "unit": 3}], after, before=before) == ["Red's Mage 3 falls."]
