"""The skills that only monsters have, each used by a monster in its own turn."""

import pytest

from tests.domain.battle.plain_units import brute, post
from tests.domain.battle.stage import LOW, dummy, fight, monster
from tests.rulebook import proves


def attack(name, power, span, cooldown=0, area=0, magic=False, elemental=False, drain=0, **statuses):
    figures = (name, power, span, cooldown, area, magic, elemental, drain, statuses)
    return pytest.param(*figures, id=name, marks=proves(skill=name))


ATTACKS = [
    attack("Savage Claw", 1.2, (1, 1), cooldown=2, bleed=3),
    attack("Rampage", 1.5, (1, 1), cooldown=3, area=1),
    attack("Shell Slam", 1.5, (1, 1), cooldown=3, stun=1),
    attack("Stone Quake", 1.2, (1, 1), cooldown=3, area=1),
    attack("Venom Spit", 0.9, (2, 5), cooldown=2, bleed=3),
    attack("Barrage", 1.2, (3, 7), cooldown=4, area=2),
    attack("Greater Spell", 1.5, (2, 5), cooldown=3, area=1, magic=True, elemental=True),
    attack("Cataclysm", 2.0, (1, 5), cooldown=4, area=2, magic=True, elemental=True),
    attack("Spore Bolt", 0.9, (1, 3)),
    attack("Toxic Spores", 1.0, (1, 3), cooldown=3, bleed=4),
    # Elites' and bosses'
    attack("Heavy Slash", 1.2, (1, 1)),
    attack("Shield Crush", 0.8, (1, 1), cooldown=3, stun=1),
    attack("Claw", 1.0, (1, 1)),
    attack("Fire Breath", 1.2, (1, 3), cooldown=2),
    attack("Backstab", 1.3, (1, 1)),
    attack("Poison Blade", 0.7, (1, 1), bleed=3),
    attack("Smash", 1.4, (1, 1)),
    attack("Ground Slam", 0.8, (1, 1), cooldown=3, area=1, stun=1),
    attack("Flail Smash", 1.3, (1, 1)),
    attack("Shackle", 0.8, (1, 2), cooldown=2, snare=2),
    attack("Club Smash", 1.4, (1, 1)),
    attack("War Stomp", 0.9, (1, 1), cooldown=3, area=1, stun=1),
    attack("Grave Bolt", 1.2, (1, 4), magic=True),
    attack("Plague Mist", 0.7, (1, 3), cooldown=2, area=1, magic=True, bleed=3),
    attack("Dive Claw", 1.3, (1, 2)),
    attack("Bone Storm", 0.8, (1, 1), cooldown=2, area=1),
    attack("Glacier Fist", 1.4, (1, 1), snare=1),
    attack("Frost Nova", 1.0, (1, 2), cooldown=3, area=1, magic=True, stun=1),
    attack("Crown Slam", 1.2, (1, 1)),
    attack("Acid Bite", 1.1, (1, 1), cooldown=2),
    attack("Jagged Cut", 1.2, (1, 1)),
    attack("War Chop", 1.0, (1, 1), cooldown=2),
    attack("Grave Slash", 1.2, (1, 1)),
    attack("Shield Crash", 0.8, (1, 1), cooldown=3, stun=1),
    attack("Twin Bite", 1.2, (1, 1)),
    attack("Pounce", 1.3, (1, 2), cooldown=2),
    attack("Chain Axe", 1.3, (1, 1)),
    attack("Horn Rush", 1.1, (1, 1), cooldown=2, stun=1),
    attack("Blight Bolt", 1.1, (1, 3), magic=True),
    attack("Scythe Sweep", 1.3, (1, 1), cooldown=2),
    attack("Wing Slash", 1.1, (1, 1)),
    attack("Blood Drain", 1.0, (1, 1), drain=0.6),
    attack("Dive Strike", 1.5, (2, 4), cooldown=3),
    attack("Soul Bolt", 1.2, (1, 4)),
    attack("Withering Curse", 0.6, (1, 4), cooldown=2, bleed=4, snare=1),
    attack("Shadow Nova", 0.9, (1, 4), cooldown=3, area=1),
    attack("Claw Swipe", 1.1, (1, 1)),
    attack("Flame Breath", 1.0, (1, 3), cooldown=2, area=1),
    attack("Tail Slam", 1.4, (1, 1), cooldown=3, stun=1),
    attack("Death Bolt", 1.2, (1, 4), magic=True),
    attack("Soul Rend", 1.0, (1, 3), magic=True, drain=0.5),
    attack("Grave Nova", 1.0, (1, 4), cooldown=3, area=2, magic=True),
    attack("Constrict", 1.2, (1, 1), cooldown=2, stun=1),
    attack("Venom Wave", 0.9, (1, 3), cooldown=2, area=1, bleed=4),
    attack("Tidal Crush", 1.4, (1, 4), cooldown=3, area=1, magic=True),
    attack("Infernal Claw", 1.3, (1, 1)),
    attack("Hellfire", 1.0, (1, 4), cooldown=3, area=2, magic=True),
    attack("Triple Bite", 1.2, (1, 1)),
    attack("Venom Breath", 0.9, (1, 3), cooldown=2, area=1, bleed=3),
    attack("Spear of Ash", 1.3, (1, 2)),
    attack("Fallen Light", 1.0, (1, 4), cooldown=3, area=1, magic=True),
    attack("Leg Spike", 1.2, (1, 1)),
    attack("Web", 0.7, (1, 3), cooldown=2, snare=2),
    attack("Hammer Fall", 1.4, (1, 1)),
    attack("Ash Storm", 1.0, (1, 3), cooldown=3, area=1, magic=True),
]
ULTIMATES = ("Rampage", "Stone Quake", "Barrage", "Cataclysm")


@pytest.mark.parametrize(
    ("name", "power", "span", "cooldown", "area", "magic", "elemental", "drain", "statuses"), ATTACKS
)
def test_an_attack(name, power, span, cooldown, area, magic, elemental, drain, statuses):
    # A is at the skill's greatest range, and B, C and D are 1, 2 and 3 tiles behind A.
    heroes = {label: post(defense=20, element="ice") for label in "ABCD"}
    slot = {"ultimate": name} if name in ULTIMATES else {"skills": [name]}
    user = brute(size="elite", element="fire", hp=500, **slot)
    board = fight(f"X {'. ' * (span[1] - 1)}A B C D", X=user, **heroes)
    listed = board.ask("skills", "X")["bar"][0]
    assert (listed["range"], listed["ultimate"]) == (list(span), name in ULTIMATES)

    outcome = board.end_turn()
    damage = (round(100 * power) - (10 if magic else 20)) * (1.5 if elemental else 1)
    struck = "ABCD"[: area + 1]
    assert outcome.hits() == [(label, damage) for label in struck]
    given = [(label, *status) for label in struck for status in sorted(statuses.items())]
    assert outcome.of("status", "unit", "status", "count") == given
    assert outcome.of("healed", "unit", "amount") == ([("X", round(damage * drain))] if drain else [])
    assert board["X"]["cooldowns"] == ({name: cooldown} if cooldown else {})


@proves(skill="Mass Mend")
def test_mass_mend():
    healer = monster("Slime", level=9, skills=["Mass Mend"], ultimate=None, move=0)
    patients = {label: dummy(hp=500) for label in ("P", "Q", "R")}
    board = fight("A . X . . . P . Q R", A=post(), X=healer, **patients)
    assert board.ask("skills", "X")["bar"][0]["range"] == [1, 4]
    assert board.end_turn().of("healed", "unit", "amount") == [("P", 24), ("Q", 24)]  # 6 + 2 x 9
    assert board["X"]["cooldowns"] == {"Mass Mend": 3}


@proves(skill="Dark Pact")
def test_dark_pact():
    lord = monster("Demon Lord", skills=["Dark Pact"], move=0)
    board = fight("A X . . Y Z", A=post(), X=lord, Y=dummy(), Z=dummy(), rolls=[LOW])
    assert board.end_turn().of("status", "unit", "status", "count") == [("X", "rally", 2), ("Y", "rally", 2)]
    assert board["X"]["cooldowns"] == {"Dark Pact": 4}
