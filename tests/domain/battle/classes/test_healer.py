from functools import partial

import pytest

from tests.domain.battle.classes.drill import (
    Attack,
    adept,
    attacks,
    brute,
    buffs,
    check_ascension,
    check_attack,
    check_buff,
    check_lessons,
    dummies,
    friend,
    listed,
)
from tests.domain.battle.stage import dummy, fight, monster
from tests.helpers import refused
from tests.rulebook import proves, rule

healer = partial(adept, "Healer", level=47)  # at which a heal of power 1 restores 100
saint, oracle, plague_doctor = (
    partial(healer, ascension=name) for name in ("Saint", "Oracle", "Plague Doctor")
)
patient = partial(friend, hp=100)
spell = partial(Attack, range=(2, 6), magic=True)
CLEANSABLE = ["bleed", "snare", "stun", "break", "poison", "weak", "shock", "burn", "ivy"]


def heals(outcome):
    return dict(outcome.of("healed", "unit", "amount"))


def test_lessons():
    later = ["Radiant Burst", "Blessing", "Cleanse", "Holy Siphon", "Mass Heal"]
    later += ["Prism Aura", "Sacred Flame", "Resurrection", "Renewal"]
    check_lessons("Healer", ["Heal Ally", "Mend Self", "Divine Grace"], later, "Last Light")


@attacks(
    spell("Radiant Burst", 1, element="light"),
    spell("Holy Siphon", 0.9, cooldown=2, element="light"),
    spell("Sacred Flame", 1.1, area=1, cooldown=2, element="light"),
    spell("Pandemic", 1, area=2, cooldown=4, element="dark", gives={"bleed": 4}, ultimate=True),
)
def test_attacks(attack):
    check_attack("Healer", attack)


@buffs(
    ("Blessing", 4, 3, {"rally": 2}),
    ("Prism Aura", 4, 5, {"prism": 2}),
    ("Renewal", 4, 4, {"regen": 3}),
    ("Last Light", 3, 6, {"last_light": 2}, "ultimate"),
    ("Time Warp", 4, 6, {"haste": 2}, "ultimate"),
)
def test_buffs(buff):
    check_buff("Healer", *buff)


@pytest.mark.parametrize(
    "row",
    [
        ("Saint", "light", (131, 44, 12, 4), "Sanctuary", "Divine Choir"),
        ("Oracle", "lightning", (131, 44, 12, 5), "Time Warp", "Time Shift"),
        ("Plague Doctor", "dark", (131, 57, 12, 4), "Pandemic", "Plague Bloom"),
    ],
)
def test_ascensions(row):
    check_ascension("Healer", *row)


# Skills


@pytest.mark.parametrize(
    ("skill", "choices", "pick", "healed", "cooldown"),
    [
        pytest.param("Heal Ally", "AB", "B", {"B": 120}, 0, marks=proves(skill="Heal Ally")),
        pytest.param("Mend Self", "H", "H", {"H": 80}, 0, marks=proves(skill="Mend Self")),
        pytest.param("Divine Grace", "HABCDE", "E", {"E": 300}, 0, marks=proves(skill="Divine Grace")),
        pytest.param("Mass Heal", "ABC", "B", dict.fromkeys("ABCD", 100), 3, marks=proves(skill="Mass Heal")),
    ],
)
def test_heals(skill, choices, pick, healed, cooldown):
    battle = fight(
        "T H A F B C D E",
        H=healer("Heal Ally", "Mend Self", "Mass Heal", ultimate="Divine Grace", hp=100),
        **{label: patient() for label in "ABCDE"},
        F=friend(),
        T=dummy(hp=100),
    )
    assert battle.ask("aim", "H", skill=skill)["choices"] == [battle.ids[label] for label in choices]
    assert heals(battle.use("H", skill, pick)) == healed
    assert battle["H"]["cooldowns"].get(skill, 0) == cooldown
    assert battle.statuses("H") == ({"lock": 3} if skill == "Divine Grace" else {})


@proves(skill="Mass Heal")
def test_mass_heal_reaches_the_healer_but_no_enemy_or_frozen_ally():
    battle = fight(
        "H A F T",
        H=healer("Mass Heal", hp=950),
        A=patient(),
        F=patient(statuses={"frozen": 2}),
        T=dummy(hp=1),
    )
    assert heals(battle.use("H", "Mass Heal", "A")) == {"H": 50, "A": 100}


@proves(skill="Cleanse")
def test_cleanse_ends_nine_statuses_and_heals_nothing():
    others = {"slow": 2, "lock": 2, "mark": 2, "rally": 2}
    battle = fight(
        "H B . A C T",
        H=healer("Cleanse", statuses={"weak": 1}),
        A=patient(statuses=dict.fromkeys(CLEANSABLE, 2) | others),
        B=patient(statuses=others),
        C=patient(statuses={"bleed": 2}),
        T=dummy(),
    )
    assert battle.ask("aim", "H", skill="Cleanse")["choices"] == [battle.ids["H"], battle.ids["A"]]
    battle.use("H", "Cleanse", "A")
    assert (battle.statuses("A"), battle.hp("A"), battle["H"]["cooldowns"]) == (others, 100, {})


@proves(skill="Holy Siphon", trait="siphon")
@pytest.mark.parametrize(("own", "ally", "healed"), [(1000, 150, "B"), (200, 150, "H"), (1000, 125, "A")])
def test_holy_siphon_heals_the_lowest_share(own, ally, healed):
    battle = fight(
        "H . T A B",
        H=healer("Holy Siphon", hp=own),
        A=friend(max_hp=500, hp=ally),
        B=friend(hp=250),
        T=dummy(),
    )
    assert heals(battle.use("H", "Holy Siphon", "T")) == {healed: 90}


@rule("HIT-094")
@proves(skill="Last Light", trait="last_light")
def test_last_light():
    """Last Light restores 30% of max HP to the Healer and each ally within 3 tiles. For 2 turns no hit, nor
    any number of them, takes one of them below 1 HP."""
    battle = fight(
        "H . T A U",
        H=healer(hp=100),
        A=friend(max_hp=100, hp=10, atk=0),
        T=brute(),
        U=brute(),
    )
    assert heals(battle.use("H", "Last Light")) == {"H": 300, "A": 30}
    assert (battle.end_turn().hits(), battle.hp("A")) == ([("A", 100)] * 2, 1)
    assert battle.end_turn().of("died", "unit") == ["A"]


@rule("HIT-094")
def test_last_light_is_no_help_against_poison():
    battle = fight("H A . T", H=healer(), A=friend(hp=1, statuses={"last_light": 2, "poison": 2}), T=dummy())
    assert battle.end_turn().of("died", "unit") == ["A"]


@rule("HIT-094")
def test_last_light_is_a_buff_and_so_heals_a_frozen_ally():
    battle = fight("H A . T", H=healer(), A=patient(statuses={"frozen": 2}), T=dummy())
    assert heals(battle.use("H", "Last Light")) == {"A": 300}


@rule("ACT-007")
@proves(skill="Resurrection")
def test_resurrection():
    """Once a battle, Resurrection returns the most recently fallen ally to a free tile by the Healer. It has
    40% of its max HP and no statuses, and waits for the next turn."""
    battle = fight(
        ". H . . A T U B",
        H=healer("Resurrection"),
        B=friend(max_hp=104, hp=1, statuses={"weak": 9}),
        A=friend(hp=1),
        T=brute(),
        U=brute(),
    )
    assert battle.end_turn().of("died", "unit") == ["A", "B"]
    battle.use("H", "Resurrection")
    assert (battle.tile("B"), battle.hp("B"), battle.statuses("B")) == ((2, 0), 42, {})
    assert battle["B"]["finished"]
    battle.end_turn()
    assert ("A" in battle, battle["B"]["finished"]) == (False, False)
    assert battle["H"]["cooldowns"] == {"Resurrection": 99}
    with refused("on_cooldown"):
        battle.use("H", "Resurrection")


@rule("ACT-007")
@pytest.mark.parametrize(
    ("drawing", "tiles"),
    [
        (". . .\n. H T\n. . .", [[0, 1]]),
        (". . .\nw H T\n. . .", [[1, 2]]),
        (". . .\nw H T\n. m .", [[1, 0]]),
        (". w .\nw H T\n. m .", [[2, 2]]),
        ("w H T .", []),
    ],
)
def test_where_the_revived_stand(drawing, tiles):
    battle = fight(drawing, H=healer("Resurrection"), A=friend(fallen=True), T=dummy())
    assert [list(tile) for tile in battle.use("H", "Resurrection").of("revived", "tile")] == tiles
    assert battle["H"]["cooldowns"] == {"Resurrection": 99}


@rule("ACT-007")
@proves(trait="needs_fallen")
def test_resurrection_needs_a_fallen_ally():
    battle = fight(". H T", H=healer("Resurrection"), T=dummy(), U=dummy(fallen=True))
    with refused("bad_target"):
        battle.use("H", "Resurrection")


@rule("ACT-014")
def test_the_poisoned_can_be_revived():
    """A hero that poison kills counts among the fallen like any other, so Resurrection can return it."""
    battle = fight("A H . . T", H=healer("Resurrection"), A=friend(hp=1, statuses={"poison": 3}), T=dummy())
    assert battle.end_turn().of("died", "unit") == ["A"]
    battle.use("H", "Resurrection")
    assert (battle.hp("A"), battle.statuses("A")) == (400, {})


@rule("HIT-095")
def test_a_monster_revives_a_monster():
    """Monster healers have Resurrection too, and use it on whichever monster was the latest to fall."""
    battle = fight(
        "A H G B . S .",
        H=friend(),
        G=friend(),
        **dummies("BA", hp=1),
        S=monster("Slime", level=24, move=0),
    )
    battle.attack("H", "A")
    battle.attack("G", "B")
    assert battle.end_turn().of("revived", "unit", "by") == [("B", "S")]
    assert (battle.tile("B"), battle.hp("B"), "A" in battle) == ((6, 0), 400, False)


@proves(skill="Sanctuary", trait="needs_hurt")
def test_sanctuary_heals_the_whole_side():
    drawing = "H T" + " ." * 12 + " A"
    battle = fight(drawing, H=healer(ultimate="Sanctuary", hp=100), A=patient(), T=dummy(hp=1))
    assert listed(battle, "H", "Sanctuary")["ultimate"]
    assert heals(battle.use("H", "Sanctuary")) == {"H": 150, "A": 150}
    assert battle["H"]["cooldowns"] == {"Sanctuary": 5}
    with refused("bad_target"):
        fight(drawing, H=healer(ultimate="Sanctuary"), A=friend(), T=dummy(hp=1)).use("H", "Sanctuary")


@proves(skill="Time Warp")
def test_time_warp_readies_the_skills_of_the_others():
    cooldowns = {"Blessing": 2, "Resurrection": 99}
    waiting = partial(healer, "Blessing", "Resurrection", cooldowns=cooldowns, ability_cooldown=2)
    battle = fight("H . . . A B T", H=waiting(ultimate="Time Warp"), A=waiting(), B=waiting(), T=dummy())
    battle.use("H", "Time Warp")
    assert [battle[label]["cooldowns"] for label in "HAB"] == [cooldowns | {"Time Warp": 6}, {}, cooldowns]
    assert battle["A"]["ability_cooldown"] == 2


# The ability


@proves(trait="enlightenment")
@pytest.mark.parametrize(
    ("level", "turns", "healed", "left"),
    [
        pytest.param(2, 2, 16, {"snare", "burn", "lock", "slow"}, marks=proves(ability="Enlightenment")),
        pytest.param(17, 2, 67, {"burn", "lock", "slow"}, marks=proves(ability="Enlightenment+")),
        pytest.param(22, 3, 90, {"slow"}, marks=proves(ability="Enlightenment II")),
    ],
)
def test_stages_of_enlightenment(level, turns, healed, left):
    ailing = patient(statuses=dict.fromkeys(["burn", "lock", "slow", "snare"], 2))
    battle = fight("H A . . . . . T B", H=healer(level=level, hp=100), A=patient(), B=ailing, T=dummy(hp=1))
    battle.ability("H")
    assert heals(battle.use("H", "Heal Ally", "A")) == dict.fromkeys("HAB", healed)
    assert (set(battle.statuses("B")), battle.statuses("H")) == (left, {"enlightenment": turns})


# Ascensions


@proves(trait="saint")
@pytest.mark.parametrize(
    ("hp", "before", "healed", "after"),
    [(100, 0, 168, 0), (300, 10, 100, 78), (399, 90, 1, 200), (399, 300, 1, 300)],
)
def test_a_saint_heals_more_and_overflows_into_a_shield(hp, before, healed, after):
    battle = fight("H A . T", H=saint(), A=friend(max_hp=400, hp=hp, shield=before), T=dummy())
    assert (heals(battle.use("H", "Heal Ally", "A")), battle["A"]["shield"]) == ({"A": healed}, after)


@proves(trait="saint")
def test_wither_halves_a_saints_heal_and_stops_the_shield():
    battle = fight(
        "H A B T",
        H=saint(),
        A=friend(hp=990, statuses={"wither": 2}),
        B=patient(statuses={"wither": 2}),
        T=dummy(),
    )
    assert heals(battle.use("H", "Sanctuary")) == {"A": 10, "B": 105}
    assert battle["A"]["shield"] == 0


@proves(ability="Divine Choir", trait="divine_choir")
def test_divine_choir_heals_and_shields_more():
    battle = fight(
        "H A B C . T",
        H=saint(),
        A=patient(statuses={"bleed": 2, "lock": 2}),
        B=friend(hp=900),
        C=friend(max_hp=300),
        T=dummy(),
    )
    battle.ability("H")
    assert battle.statuses("H") == {"enlightenment": 3, "divine_choir": 3}
    assert heals(battle.use("H", "Heal Ally", "A")) == {"A": 269, "B": 100}
    assert ([battle[label]["shield"] for label in "ABC"], battle.statuses("A")) == ([0, 338, 300], {})


@proves(ability="Divine Choir")
@pytest.mark.parametrize(
    ("drawing", "revived"), [(". H . T", [([0, 0], 400)]), ("H w . T", [([2, 0], 400)]), ("H w T .", [])]
)
def test_divine_choir_revives_within_two(drawing, revived):
    outcome = fight(drawing, H=saint(), A=friend(fallen=True), T=dummy()).ability("H")
    assert [(list(tile), hp) for tile, hp in outcome.of("revived", "tile", "hp")] == revived


@proves(trait="oracle")
def test_an_oracle_hastens_and_is_not_locked():
    battle = fight("H A . T", H=oracle(ultimate="Divine Grace"), A=patient(), T=dummy())
    battle.use("H", "Divine Grace", "A")
    assert (battle.hp("A"), battle.statuses("A"), battle.statuses("H")) == (400, {"haste": 2}, {})


@proves(ability="Time Shift")
def test_time_shift():
    battle = fight("H" + " ." * 12 + " A . T", H=oracle(), A=friend(), T=dummy())
    battle.move("A", 14, 0)
    battle.attack("A", "T")
    for label in "HT":
        with refused("bad_target"):
            battle.ability("H", label)
    battle.ability("H", "A")
    assert battle.statuses("A") == {"haste": 2}
    battle.move("A", 9, 0)
    assert battle.use("A", "Fireball", "T").damage == 120


@proves(trait="plague_doctor")
def test_a_plague_doctors_hits_bleed_and_heal():
    battle = fight("A H . T", H=plague_doctor(hp=500), A=patient(), T=dummy())
    assert heals(battle.use("H", "Radiant Burst", "T")) == {"A": 50}
    assert battle.statuses("T") == {"bleed": 3}


@proves(ability="Plague Bloom", trait="plague_bloom")
def test_plague_bloom_hurts_enemies_near_each_patient():
    battle = fight(
        "H . A T B . U V",
        H=plague_doctor("Mass Heal"),
        A=friend(hp=999),
        B=friend(),
        **dummies("TUV", defense=40),
    )
    battle.ability("H")
    assert battle.statuses("H") == {"plague_bloom": 3}
    assert battle.use("H", "Mass Heal", "A").hits() == [("T", 50), ("T", 50), ("U", 50)]
    assert [battle.statuses(label) for label in "TUV"] == [{"poison": 3}, {"poison": 3}, {}]
