"""Every fact of a battle has a sentence."""

import pytest

from tactics.projections.battle import fog
from tactics.projections.battle.story import describe_fact
from tests.domain.battle.stage import duel, hero, warrior

BLOW = {"unit": 1, "by": 2, "skill": "Fireball", "how": "skill"}
UNSEEN = {"unit": 1, "by": None, "skill": None, "how": None}
WOUND = {"damage": 7, "crit": False, "hp": 19, "shield": 0}
W, AT = {"unit": 1}, {"side": "red", "tile": [1, 0]}

SENTENCES = [
    ("team_chosen", {"side": "red"}, "Side red has chosen its team."),
    ("battle_began", {"biome": "Crypt"}, "The battle begins: Crypt."),
    ("turn_began", {"side": "red", "turn": 2}, "Turn 2: red to play."),
    ("turn_ended", {"side": "red"}, "Side red ends its turn."),
    ("walked", W | {"path": [[0, 0], [1, 0]]}, "Warrior 1 walks to (1,0)."),
    ("walked", {"unit": 3, "path": [[5, 0], [6, 0]]}, "Unit 3 is last seen walking on (6,0)."),
    ("placed", W | {"to": [1, 0], "how": "push"}, "Warrior 1 is pushed to (1,0)."),
    ("placed", {"unit": 2, "to": None, "how": None}, "Mage 2 is moved out of sight."),
    ("halted", W, "Warrior 1 runs into an enemy, and halts."),
    ("trapped", W, "Warrior 1 springs a trap."),
    ("finished", W, "Warrior 1 is done for this turn."),
    ("defended", W, "Warrior 1 defends."),
    (
        "used_skill",
        W | {"skill": "Roll Out", "picks": [[1, 0], 2]},
        "Warrior 1 uses Roll Out on (1,0) and Mage 2.",
    ),
    ("used_skill", W | {"skill": "Shot", "picks": [None]}, "Warrior 1 uses Shot on something unseen."),
    ("used_ability", W | {"skill": "Double Strike", "picks": []}, "Warrior 1 uses Double Strike."),
    ("guarded", W | {"instead_of": 2}, "Warrior 1 steps in for Mage 2."),
    ("missed", BLOW, "The Fireball of Mage 2 misses Warrior 1."),
    ("hit", UNSEEN | WOUND, "An unseen attack hits Warrior 1 for 7 (19 HP left)."),
    (
        "hit",
        BLOW | WOUND | {"crit": True, "shield": 3, "how": "riposte"},
        "The riposte of Mage 2 crits Warrior 1 for 7 (19 HP and 3 shield left).",
    ),
    (
        "warded",
        UNSEEN | {"ward": "glacial_scales"},
        "An unseen attack does nothing to Warrior 1, thanks to glacial scales.",
    ),
    ("hurt", W | {"amount": 3, "hp": 9, "cause": "bleed"}, "Warrior 1 loses 3 HP from bleed (9 left)."),
    ("healed", W | {"amount": 3, "hp": 9, "cause": None}, "Warrior 1 heals 3 HP (now 9)."),
    ("shielded", W | {"shield": 4}, "The shield of Warrior 1 is now 4."),
    ("spared", W, "Warrior 1 holds on with 1 HP."),
    ("status", W | {"status": "trap_mark", "count": 3}, "Warrior 1 has trap mark 3."),
    ("resisted", W | {"status": "stun"}, "Warrior 1 shrugs off stun."),
    ("status_ended", W | {"status": "stun"}, "Warrior 1 no longer has stun."),
    (
        "cooldowns_changed",
        W | {"cause": "Mana Burn"},
        "The cooldowns of Warrior 1 change, through Mana Burn.",
    ),
    ("acts_again", W | {"cause": None}, "Warrior 1 may move and act again."),
    ("died", W, "Warrior 1 falls."),
    ("revived", W | {"tile": [1, 0], "hp": 10}, "Warrior 1 rises on (1,0) with 10 HP."),
    ("summoned", {"unit": 17, "name": "Wolf", "tile": [1, 0]}, "Wolf 17 appears on (1,0)."),
    ("faded", W, "Warrior 1 fades."),
    ("fled", W, "Warrior 1 flees."),
    ("seized", W, "Warrior 1 seizes the throne."),
    ("field_laid", AT | {"field": "fire"}, "Side red lays a fire field on (1,0)."),
    ("field_ended", AT | {"field": "fire"}, "The fire field on (1,0) is gone."),
    ("trap_set", AT, "A trap is hidden on (1,0)."),
    ("keg_set", AT, "A keg is set on (1,0)."),
    ("keg_blew", AT, "The keg on (1,0) blows up."),
    ("keg_fizzled", AT, "The keg on (1,0) is a dud."),
    ("equipped", W | {"item": "Cap"}, "Warrior 1 puts on Cap."),
    ("unequipped", W | {"item": "Cap"}, "Warrior 1 takes off Cap."),
    ("dropped", {"side": "red", "item": "Cap"}, "Side red throws away Cap."),
    ("switched_set", W | {"set": 2}, "Warrior 1 takes weapon set 2 in hand."),
    ("brought", W | {"skills": ["Rend"], "ultimate": "Meteor"}, "Warrior 1 brings Rend, Meteor."),
    ("gained_xp", W | {"amount": 2}, "Warrior 1 gains 2 XP."),
    ("levelled", W | {"level": 5}, "Warrior 1 reaches level 5."),
    ("evolved", {"unit": 2, "form": "Archmage"}, "Mage 2 becomes an Archmage."),
    ("learned", W | {"skill": "Sunder"}, "Warrior 1 learns Sunder."),
    ("bonded", W | {"kind": "Eyeball"}, "Warrior 1 bonds with the spirit of an Eyeball."),
    ("ascended", W | {"ascension": "Paladin"}, "Warrior 1 ascends as a Paladin."),
]


@pytest.fixture(scope="module")
def view():
    enemies = {"M": hero("Mage", side="red"), "T": hero("Tank", side="red")}
    return duel("W . M . . . . . T", W=warrior(), **enemies).match.view("blue")


@pytest.mark.parametrize(("kind", "details", "sentence"), SENTENCES)
def test_a_fact_s_sentence(view, kind, details, sentence):
    assert describe_fact({"fact": kind} | details, view) == sentence


def test_whatever_can_be_witnessed_is_told():
    shown = {*fog._OPEN_TO_ALL, *fog._FOR_ITS_SIDE, *fog._WHERE_SEEN, *fog._OF_A_SEEN_UNIT}
    assert shown <= {kind for kind, _, _ in SENTENCES}
